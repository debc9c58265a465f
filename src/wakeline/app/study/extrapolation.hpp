#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

namespace wakeline::study {

struct Measurement {
  double value = 0;
  double error = 0;  ///< from the averaging window
};

/// A result, at a size of one source of error: a spacing, a Mach number or one over a width.
struct Trial : Measurement {
  double size = 0;
};

/// The result at a size of zero, as a weighted sum of the trials.
struct Limit {
  std::vector<double> weights;
  /// Empty if the trials are not converging. The limit is then the last of them.
  std::optional<double> uncertainty;
  /// The result is fitted by the limit + trend[0] size + trend[1] size². Empty if the trials show
  /// no order.
  std::optional<std::array<double, 2>> trend;

  double value(std::span<const Trial> trials) const;
};

/// These take sizes that shrink. Changes under 1 % of `scale` may be scatter, which is bounded
/// rather than extrapolated.
Limit limit_of_grids(const std::array<Trial, 3>& trials, double scale);
Limit limit_of_domains(const std::array<Trial, 3>& trials, double scale);

Limit limit_of_mach_numbers(const std::array<Trial, 2>& trials);

}  // namespace wakeline::study
