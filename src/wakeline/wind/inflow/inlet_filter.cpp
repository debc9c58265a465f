#include "wakeline/wind/inflow/inlet_filter.hpp"

#include <map>

#include "wakeline/core/statistics.hpp"

namespace wakeline::wind {
namespace {

/// In the inlet's cells.
constexpr double fade_cells = 3;

/// Evenly spaced points of a file, between which its values are linear.
struct FileAxis {
  double first, spacing;
  int points;
  bool is_periodic = false;
};

/// What one of the inlet's points takes from those along an axis.
struct BoxFilter {
  BoxFilter(const FileAxis& axis, double place, double width, double fade_length) {
    const double last = axis.points - 1, middle = (place - axis.first) / axis.spacing;
    const double outside =
        axis.is_periodic ? 0 : std::max({-middle, middle - last, 0.0}) * axis.spacing / fade_length;
    is_inside = outside == 0;
    if (outside >= 1) return;
    const double fade = squared(std::cos(std::numbers::pi / 2 * outside));
    const int samples = int(clamped(std::ceil(4 * width / axis.spacing), 1, 4.0 * axis.points));
    std::map<int, double> sums;
    for (int n = 0; n < samples; ++n) {
      double at = middle + ((n + 0.5) / samples - 0.5) * width / axis.spacing;
      at =
          axis.is_periodic ? at - axis.points * std::floor(at / axis.points) : clamped(at, 0, last);
      const auto below = int(at);
      sums[below % axis.points] += fade / samples * (below + 1 - at);
      sums[(below + 1) % axis.points] += fade / samples * (at - below);
    }
    weights.assign(sums.begin(), sums.end());
  }

  std::vector<std::pair<int, double>> weights;  ///< by the file's point
  bool is_inside;
};

/// One component at a time, by the file's columns and then its levels.
std::vector<double> filtered_in_time(const GustRecord& gusts, int component,
                                     const BoxFilter& filter) {
  std::vector<double> values(std::size_t(gusts.columns()) * gusts.levels());
  for (const auto& [plane, weight] : filter.weights) {
    const float* from = gusts.column(plane, component, 0).data();
    for (double& value : values) value += weight * *from++;
  }
  return values;
}

double filtered_at(std::span<const double> plane, std::size_t levels, const BoxFilter& across,
                   const BoxFilter& upward) {
  double sum = 0;
  for (const auto& [column, outer] : across.weights) {
    for (const auto& [level, inner] : upward.weights)
      sum += outer * inner * plane[column * levels + level];
  }
  return sum;
}

/// Of the wind along x in time, over the points that `counts`.
template <class Choice>
double deviation_of(const GustRecord& gusts, const Choice& counts) {
  Statistics variances;
  for (int j = 0; j < gusts.columns(); ++j) {
    std::vector<Statistics> winds(gusts.levels());
    for (int plane = 0; plane < gusts.planes(); ++plane) {
      for (int k = 0; k < gusts.levels(); ++k) winds[k].add(gusts.column(plane, x, j)[k]);
    }
    for (int k = 0; k < gusts.levels(); ++k) {
      if (counts(j, k)) variances.add(squared(winds[k].standard_deviation()));
    }
  }
  return variances.count() > 0 ? std::sqrt(variances.mean()) : 0;
}

}  // namespace

InletGusts::InletGusts(const GustFile& file, const Mesh& mesh, double middle)
    : cells_(mesh.grid().cells) {
  const MeshView view = mesh.view();
  const GustRecord& gusts = file.gusts;
  const double cell = view.grid.spacing, fade = fade_cells * cell;
  const auto column_at = [&](double offset) {
    return int(clamped(view.in_cells(y, middle + offset), 0, cells_[y] - 1));
  };
  first_column_ = column_at(-file.width() / 2 - fade);
  const int steps =
      int(clamped(std::ceil(file.duration() * file.mean.speed / cell), 1, gusts.planes()));
  interval_ = file.duration() / steps;
  // One that does not repeat holds its ends for the spline, which reads around them.
  record_ = {file.is_periodic ? steps : steps + 4,
             column_at(file.width() / 2 + fade) + 1 - first_column_,
             view.level_below(z, file.top() + fade) + 1};

  const FileAxis in_time{0, file.interval, gusts.planes(), file.is_periodic},
      along_y{middle - file.width() / 2, file.spacing[0], gusts.columns()},
      along_z{file.bottom, file.spacing[1], gusts.levels()};
  for (const int c : {z, y, x}) {
    std::vector<BoxFilter> across, upward;
    for (int j = first_column_; j < first_column_ + record_.columns(); ++j)
      across.emplace_back(along_y, view.coordinate(c, y, j), cell, fade);
    while (std::ssize(upward) < record_.levels()) {
      const auto k = int(upward.size());
      upward.emplace_back(along_z, view.level(c, k), view.thickness(c, k), fade);
    }
    if (c == z) upward.front().weights.clear();  // nothing passes the ground
    for (int plane = 0; plane < record_.planes(); ++plane) {
      const int step = plane == steps + 3 ? 0 : std::min(plane, steps);
      const std::vector<double> values =
          filtered_in_time(gusts, c, {in_time, step * interval_, interval_, INFINITY});
      for (int j = 0; j < record_.columns(); ++j) {
        for (int k = 0; k < record_.levels(); ++k) {
          record_.column(plane, c, j)[k] =
              float(filtered_at(values, gusts.levels(), across[j], upward[k]));
        }
      }
    }
    if (c != x) continue;
    deviation = deviation_of(
        record_, [&](int j, int k) { return across[j].is_inside && upward[k].is_inside; });
  }
  file_deviation = deviation_of(gusts, [](int, int) { return true; });
}

std::vector<double> InletGusts::plane(double time, int component) const {
  std::vector<double> values(std::size_t(cells_[y]) * cells_[z]);
  for (int j = 0; j < record_.columns(); ++j) {
    record_.add_column(time / interval_, component, j, 1,
                       std::span(values).subspan(std::size_t(first_column_ + j) * cells_[z]));
  }
  return values;
}

}  // namespace wakeline::wind
