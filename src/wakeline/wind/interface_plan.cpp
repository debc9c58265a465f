#include "wakeline/wind/interface_plan.hpp"

#include "wakeline/wind/kernels/ghosts.hpp"

namespace wakeline::wind {
namespace {

/// The two meshes along one axis, for a field on one grid.
class Line {
 public:
  Line(const Model& parent, const Model& nest, const Block& covered, int grid, int axis)
      : coarse_(parent.mesh.view()),
        fine_(nest.mesh.view()),
        grid_(grid),
        axis_(axis),
        first_(covered.low[axis]),
        roughness_(axis == z && grid < z ? parent.ground().roughness : 0) {}

  /// Ghosts repeat the values inside.
  Slope at(int index) const {
    const int count = fine_.grid.cells[axis_];
    index = fine_.grid.periodic[axis_] ? (index % count + count) % count
                                       : std::clamp(index, 0, fine_.last(grid_, axis_));
    return grid_ == axis_ ? between_faces(index) : within_cell(index);
  }

 private:
  Slope between_faces(int index) const {
    const int face = first_ + index / 2;
    if (index % 2 == 0) return {face, face, face, 0, 0, 0};
    const double share = (place(fine_, index) - place(coarse_, face)) /
                         (place(coarse_, face + 1) - place(coarse_, face));
    return {face, face, wrapped(face + 1), -share, 0, share};
  }

  /// The slope is centred, and the two halves of a cell keep its mean.
  Slope within_cell(int index) const {
    const int cell = first_ + index / 2, twin = index ^ 1;
    const double offset =
        (place(fine_, index) - place(fine_, twin)) * width(twin) / (width(index) + width(twin));
    if (roughness_ > 0 && cell == 0) return {0, 0, 0, offset / place(coarse_, 0), 0, 0};
    const bool is_periodic = coarse_.grid.periodic[axis_];
    const int below = is_periodic ? cell - 1 : std::max(cell - 1, 0);
    const int above = is_periodic ? cell + 1 : std::min(cell + 1, coarse_.last(grid_, axis_));
    const double weight = offset / (place(coarse_, above) - place(coarse_, below));
    return {cell, wrapped(below), wrapped(above), 0, -weight, weight};
  }

  /// The wind along a rough wall is linear in the height's logarithm.
  double place(const MeshView& mesh, int index) const {
    if (axis_ != z) return mesh.coordinate(grid_, axis_, index);
    const double height = mesh.level(grid_, index);
    return roughness_ > 0 ? std::log(height / roughness_) : height;
  }
  double width(int index) const { return axis_ == z ? fine_.thickness(grid_, index) : 1; }
  int wrapped(int index) const {
    const int count = coarse_.grid.cells[axis_];
    return coarse_.grid.periodic[axis_] ? (index + count) % count : index;
  }

  MeshView coarse_, fine_;
  int grid_, axis_, first_;
  double roughness_;
};

}  // namespace

InterfacePlan::InterfacePlan(const Model& parent, const Model& nest, const Block& covered) {
  for (int field = 0; field < parent.carried_fields(); ++field) {
    for (int axis = 0; axis < 3; ++axis) {
      const Line line(parent, nest, covered, field, axis);
      for (int n = -ghost_layers; n < nest.mesh.grid().cells[axis] + ghost_layers; ++n)
        slopes[field][axis].push_back(line.at(n));
    }
    for (const Side side : nest.interfaces()) add_sheet(parent.mesh, covered, side, field);
  }
  double area = 0;
  for (const double weight : weights) area += std::abs(weight);
  for (double& weight : weights) weight /= area;
}

/// It takes in a rim of one cell, for the slopes.
void InterfacePlan::add_sheet(const Mesh& mesh, const Block& covered, Side side, int field) {
  Block held = mesh.cells();
  if (field != centers && !mesh.grid().periodic[field]) ++held.high[field];
  const int face = (side.high ? covered.high : covered.low)[side.axis];
  const Block faces = covered.grown(1).within(held).layer(side.axis, face);
  const double share_ahead =
      side.axis == z ? mesh.tier(face - 1).thickness / (2 * mesh.tier(face).gap) : 0.5;
  sheets.push_back({side, field, faces, std::ssize(weights), share_ahead});
  faces.for_each([&](const Cell3& at) {
    const bool crosses = field == side.axis && covered.layer(side.axis, face).contains(at);
    const double height = side.axis == z ? mesh.grid().spacing : mesh.tier(at[z]).thickness;
    weights.push_back(crosses ? side.inward() * height : 0);
  });
}

}  // namespace wakeline::wind
