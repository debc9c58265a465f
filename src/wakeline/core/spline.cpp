#include "wakeline/core/spline.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

namespace wakeline {
namespace {

struct Chord {
  double width, slope;
};

/// One equation for the slopes at a knot and at its neighbours.
struct SlopeEquation {
  double before, own, after, sum;
};

/// At the first knot, given the chord that it starts and the next.
SlopeEquation end_equation(Chord outer, Chord inner, std::size_t knots) {
  if (knots == 3) return {0, 1, 1, 2 * outer.slope};
  const double both = outer.width + inner.width;
  return {0, inner.width, both,
          ((outer.width + 2 * both) * inner.width * outer.slope +
           outer.width * outer.width * inner.slope) /
              both};
}

std::vector<double> knot_slopes(const std::vector<double>& times,
                                const std::vector<double>& values) {
  const std::size_t knots = times.size();
  const auto chord = [&](std::size_t i) {
    const double width = times[i + 1] - times[i];
    return Chord{width, (values[i + 1] - values[i]) / width};
  };
  std::vector<double> slopes(knots, chord(0).slope);
  if (knots == 2) return slopes;

  std::vector<SlopeEquation> rows{end_equation(chord(0), chord(1), knots)};
  for (std::size_t i = 1; i + 1 < knots; ++i) {
    const Chord left = chord(i - 1), right = chord(i);
    rows.push_back({right.width, 2 * (left.width + right.width), left.width,
                    3 * (right.width * left.slope + left.width * right.slope)});
  }
  rows.push_back(end_equation(chord(knots - 2), chord(knots - 3), knots));
  std::swap(rows.back().before, rows.back().after);

  for (std::size_t i = 1; i < knots; ++i) {
    const double factor = rows[i].before / rows[i - 1].own;
    rows[i].own -= factor * rows[i - 1].after;
    rows[i].sum -= factor * rows[i - 1].sum;
  }
  double next = 0;
  for (std::size_t i = knots; i-- > 0;) {
    slopes[i] = next = (rows[i].sum - rows[i].after * next) / rows[i].own;
  }
  return slopes;
}

}  // namespace

Spline::Spline(std::vector<double> times, std::vector<double> values)
    : times_(std::move(times)), values_(std::move(values)), slopes_(knot_slopes(times_, values_)) {}

double Spline::operator()(double time) const {
  const auto after = std::upper_bound(times_.begin() + 1, times_.end() - 1, time);
  const auto i = std::size_t(after - times_.begin()) - 1;
  const double width = times_[i + 1] - times_[i];
  const double s = std::clamp((time - times_[i]) / width, -1.0, 2.0);
  const double rise = values_[i + 1] - values_[i];
  const double bow = (1 - s) * (width * slopes_[i] - rise) - s * (width * slopes_[i + 1] - rise);
  return values_[i] + s * (rise + (1 - s) * bow);
}

}  // namespace wakeline
