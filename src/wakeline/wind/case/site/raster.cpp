#include "wakeline/wind/case/site/raster.hpp"

#include "wakeline/core/error.hpp"
#include "wakeline/core/interpolation.hpp"

namespace wakeline::cases {

Box2 Raster::covered() const {
  return {Vec2{coordinates[0].front(), coordinates[1].front()} - step() / 2,
          Vec2{coordinates[0].back(), coordinates[1].back()} + step() / 2};
}

double Raster::at(Vec2 point) const {
  if (std::isnan(point.x() + point.y())) return std::nan("");
  const Interval east = Interval::around(point.x(), coordinates[0]);
  const Interval north = Interval::around(point.y(), coordinates[1]);
  double sum = 0;
  for (int node = 0; node < 4; ++node) {
    const std::size_t i = east.first + node % 2, j = north.first + node / 2;
    const double weight = (node % 2 == 1 ? east.share : 1 - east.share) *
                          (node / 2 == 1 ? north.share : 1 - north.share);
    if (weight != 0) sum += weight * values[j * coordinates[0].size() + i];
  }
  return sum;
}

bool Raster::has_holes() const {
  return std::ranges::any_of(values, [](double value) { return std::isnan(value); });
}

/// Danielsson's (1980) distance transform: a sweep each way hands on the nearest known node.
void Raster::fill_holes() {
  if (!has_holes()) return;
  const auto is_hole = [](double value) { return std::isnan(value); };
  if (std::ranges::all_of(values, is_hole))
    throw InputError({file}, "the map has nothing but holes", "export a part that has values");

  const int columns = int(coordinates[0].size()), count = int(values.size());
  std::vector<int> nearest(count);
  for (int n = 0; n < count; ++n) nearest[n] = is_hole(values[n]) ? -1 : n;
  const auto place = [&](int n) {
    const int row = n / columns;
    return Vec2{coordinates[0][n % columns], coordinates[1][row]};
  };
  const auto learn = [&](int n, int from) {
    if (nearest[n] == n || from < 0 || from >= count || nearest[from] < 0) return;
    const Vec2 here = place(n);
    if (nearest[n] < 0 || norm(place(nearest[from]) - here) < norm(place(nearest[n]) - here))
      nearest[n] = nearest[from];
  };
  const auto sweep_row = [&](int first, int to_last_row) {
    for (int n = first; n < first + columns; ++n) learn(n, n + to_last_row);
    for (int n = first + 1; n < first + columns; ++n) learn(n, n - 1);
    for (int n = first + columns - 2; n >= first; --n) learn(n, n + 1);
  };
  for (int first = 0; first < count; first += columns) sweep_row(first, -columns);
  for (int first = count - columns; first >= 0; first -= columns) sweep_row(first, columns);
  for (int n = 0; n < count; ++n) values[n] = values[nearest[n]];
}

}  // namespace wakeline::cases
