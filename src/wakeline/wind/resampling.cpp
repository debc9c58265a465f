#include "wakeline/wind/resampling.hpp"

#include "wakeline/core/interpolation.hpp"

namespace wakeline::wind {

Resampling::Resampling(const Model& model, int grid, int axis, std::span<const double> faces) {
  constexpr int nothing = -1;  // stands for a value of 0
  const MeshView mesh = model.mesh.view();
  const int count = int(faces.size()) - 1;
  const double length = faces.back(), roughness = model.ground().roughness;
  const bool is_logarithmic = axis == z && grid < z && roughness > 0;

  std::vector<double> places;
  std::vector<int> cells;
  const auto add = [&](int cell, double place) {
    cells.push_back(cell);
    places.push_back(is_logarithmic ? std::log(place) : place);
  };
  const auto place_of = [&](int n) {
    return grid == axis ? faces[n] : (faces[n] + faces[n + 1]) / 2;
  };
  if (mesh.grid.periodic[axis]) add(count - 1, place_of(count - 1) - length);
  if (is_logarithmic) add(nothing, std::min(roughness, place_of(0) / 2));
  for (int n = 0; n < count; ++n) add(n, place_of(n));
  if (mesh.grid.periodic[axis]) {
    add(0, place_of(0) + length);
  } else {
    add(axis == z && grid == z ? nothing : count - 1, length);
  }

  for (int n = 0; n < mesh.grid.cells[axis]; ++n) {
    const double place =
        axis == z ? mesh.level(grid, n)
                  : mesh.coordinate(grid, axis, n) - model.whole().mesh.grid().origin[axis];
    auto [first, share] = Interval::around(is_logarithmic ? std::log(place) : place, places);
    // The same cells must keep their bits.
    if (std::abs(share - std::round(share)) < 1e-6) share = std::round(share);
    terms_.push_back({Term{cells[first], cells[first] == nothing ? 0 : 1 - share},
                      Term{cells[first + 1], cells[first + 1] == nothing ? 0 : share}});
  }
}

std::vector<double> even_faces(int count, double length) {
  std::vector<double> faces(count + 1);
  for (int n = 0; n <= count; ++n) faces[n] = length * n / count;
  return faces;
}

}  // namespace wakeline::wind
