#include "wakeline/wind/inflow/patchwork.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "wakeline/core/random.hpp"

namespace wakeline::wind {
namespace {

/// The weights of a piece and of the one before it, so far `into` the first. They share its `seam`.
std::array<double, 2> seam_weights(double into, double seam) {
  if (into >= seam) return {1, 0};
  const double angle = std::numbers::pi / 4 * (1 - std::cos(std::numbers::pi * into / seam));
  return {std::sin(angle), std::cos(angle)};
}

}  // namespace

Patchwork::Patchwork(const GustRecord& record, int columns, std::int64_t seed)
    : record_(record),
      columns_(columns),
      seed_(seed),
      seam_columns_(std::min(record.columns() / 8, columns / 2)),
      strips_((columns - 1) / (record.columns() - seam_columns_) + 1),
      seam_planes_(record.planes() / 64),
      piece_planes_(record.planes() / 6) {}

std::vector<double> Patchwork::plane(double time, int component) const {
  std::vector<double> values(std::size_t(columns_) * record_.levels());
  const auto first_column = [&](int strip) { return strip * columns_ / strips_; };
  // A lone turbine, in the middle, then stands behind no seam.
  const int turn = (columns_ - first_column(1) - seam_columns_) / 2 + columns_;
  const auto add_piece = [&](std::int64_t row, int strip, double weight) {
    const auto draw = [&](int what, int count) {
      return int((1 + random_at({seed_, row, strip, what})) / 2 * count);
    };
    // The spline reads one plane before the piece, and two after.
    const double start = 1 + draw(0, record_.planes() - piece_planes_ - seam_planes_ - 3);
    const int shift = draw(1, record_.columns());
    const int width = first_column(strip + 1) - first_column(strip);
    for (int n = 0; n < width + seam_columns_; ++n) {
      const double share = n < width ? seam_weights(n + 0.5, seam_columns_)[0]
                                     : seam_weights(n - width + 0.5, seam_columns_)[1];
      const std::size_t column = (first_column(strip) + n + turn) % columns_;
      record_.add_column(start + time - double(row * piece_planes_), component,
                         (shift + n) % record_.columns(), weight * share,
                         std::span(values).subspan(column * record_.levels()));
    }
  };
  const auto row = std::int64_t(time / piece_planes_);
  const std::array weights = seam_weights(time - double(row * piece_planes_), seam_planes_);
  for (int before = 0; before < 2 && (before == 0 || weights[1] > 0); ++before) {
    for (int strip = 0; strip < strips_; ++strip) add_piece(row - before, strip, weights[before]);
  }
  return values;
}

}  // namespace wakeline::wind
