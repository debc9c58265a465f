#include "wakeline/run/wind/slices.hpp"

#include <fmt/format.h>

#include "wakeline/output/picture.hpp"
#include "wakeline/wind/coupling.hpp"

namespace wakeline {
namespace {

/// A surface through the domain, with square samples on it.
class Slice {
 public:
  Slice(const wind::Model& model, Viewpoint viewpoint)
      : model_(model),
        mesh_(model.mesh),
        upward_(viewpoint == Viewpoint::above ? wind::y : wind::z) {
    const Vec3 size = mesh_.size();
    through_ = model.turbines.empty() ? size / 2 : model.turbines.front().hub;
    clearance_ = model.turbines.empty() && model.ground().roughness > 0
                     ? size.z() / 8
                     : through_.z() - ground(through_);
    double spacing = mesh_.grid().spacing;
    if (upward_ == wind::z) spacing = std::min(spacing, mesh_.tier(0).thickness);
    spacing = std::max(spacing, std::max(size.x(), size[upward_]) / Snapshot::max_side);
    const auto count = [&](double length) {
      return std::max(int(std::round(length / spacing)), 1);
    };
    grid = {{count(size.x()), count(size[upward_])}, spacing};
  }

  Grid2 grid;

  int upward() const { return upward_; }
  std::string caption() const {
    return upward_ == wind::y ? fmt::format("{:.4g} m above the ground", clearance_)
                              : fmt::format("y = {:.5g} m", through_.y());
  }

  /// Those under the ground are moved up to it.
  std::vector<Vec3> points() const {
    std::vector<Vec3> all;
    Block{{}, {grid.cells[0], grid.cells[1], 1}}.for_each([&](const Cell3& cell) {
      const Vec2 place = grid.center({cell[0], cell[1]});
      Vec3 point = through_;
      point[wind::x] = std::min(place.x(), mesh_.size().x());
      point[upward_] = std::min(place.y(), mesh_.size()[upward_]);
      const double height = upward_ == wind::y ? ground(point) + clearance_ : point.z();
      point[wind::z] = clamped(height, ground(point), mesh_.size().z());
      all.push_back(point);
    });
    return all;
  }

  std::vector<PicturedBody> bodies() const {
    std::vector<PicturedBody> all;
    for (const turbine::Turbine& turbine : model_.turbines) {
      if (upward_ == wind::z && std::abs(turbine.hub.y() - through_.y()) > turbine.radius())
        continue;
      const Pose pose{{turbine.hub.x(), turbine.hub[upward_]},
                      upward_ == wind::y ? turbine.yaw : 0};
      all.push_back({Shape::rectangle({0.02 * turbine.diameter, turbine.diameter}).placed(pose)});
    }
    if (upward_ == wind::y || !mesh_.has_terrain()) return all;
    const double length = grid.bounds().high.x(),
                 floor = std::min(std::ranges::min(mesh_.ground()), 0.0) - length / 100;
    Ring outline{{length, floor}, {0, floor}};
    for (int i = 0; i <= grid.cells[0]; ++i) {
      outline.push_back({i * grid.spacing, ground({i * grid.spacing, through_.y(), 0})});
    }
    all.push_back({Shape::polygon({outline})});
    return all;
  }

 private:
  double ground(const Vec3& point) const { return mesh_.ground_at({point.x(), point.y()}); }

  const wind::Model& model_;
  const wind::Mesh& mesh_;
  int upward_;
  Vec3 through_;
  double clearance_;
};

/// `values` are the two velocities in the slice, and the pressure over `density`.
Snapshot snapshot_of(const Grid2& grid, const std::vector<std::vector<double>>& values,
                     double density) {
  const auto at = [&](int field, int i, int j) {
    return values[field][std::size_t(std::clamp(j, 0, grid.cells[1] - 1)) * grid.cells[0] +
                         std::clamp(i, 0, grid.cells[0] - 1)];
  };
  Snapshot snapshot(grid);
  for (int j = 0; j < grid.cells[1]; ++j) {
    FlowRow row{.y = j, .solid = std::vector<std::uint8_t>(grid.cells[0])};
    for (int i = 0; i < grid.cells[0]; ++i) {
      row.ux.push_back(at(0, i, j));
      row.uy.push_back(at(1, i, j));
      row.pressure.push_back(density * at(2, i, j));
      row.vorticity.push_back(
          (at(1, i + 1, j) - at(1, i - 1, j) - at(0, i, j + 1) + at(0, i, j - 1)) /
          (2 * grid.spacing));
    }
    snapshot.add(row);
  }
  return snapshot;
}

}  // namespace

Viewpoint main_viewpoint(const wind::Model& model) {
  const Cell3& cells = model.mesh.grid().cells;
  return model.mesh.has_terrain() || 2 * cells[wind::y] < cells[wind::z] ? Viewpoint::side
                                                                         : Viewpoint::above;
}

void draw_slice(const WindEngine& engine, Viewpoint viewpoint, const std::string& quantity,
                const std::optional<std::filesystem::path>& path) {
  const Slice slice(engine.model(), viewpoint);
  const bool is_mean = quantity == "mean_speed" && engine.means().samples() > 0;
  if (is_mean) engine.solver().subdomain().backend().fill_ghosts_of_means();
  const wind::Field first = is_mean ? wind::Field::mean_u : wind::Field::u;
  const auto values = wind::sample(engine.solver().subdomain(),
                                   std::array{first, first + slice.upward(), wind::Field::pressure},
                                   path ? slice.points() : std::vector<Vec3>());
  if (!path) return;
  write_picture(*path, snapshot_of(slice.grid, values, engine.model().density),
                {.title = fmt::format("{}, {}{}", engine.definition().name, slice.caption(),
                                      is_mean ? ", mean" : ""),
                 .time = engine.time(),
                 .field = quantity == "mean_speed" ? "speed" : quantity,
                 .bodies = slice.bodies(),
                 .streamlines = engine.definition().output.streamlines,
                 .upward = "xyz"[slice.upward()]});
}

}  // namespace wakeline
