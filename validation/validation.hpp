#pragma once

#include <cmath>
#include <functional>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <array>
#include "wakeline/run/run_case.hpp"
#include "wakeline/validation/outcome.hpp"

namespace wakeline {

/// A result beside the published or exact value that it must match. With none, it is only reported.
struct Comparison {
  enum class Scale { relative, absolute };

  std::string quantity;
  double result;
  double reference = std::numeric_limits<double>::quiet_NaN(), tolerance = 0;
  Scale scale = Scale::relative;

  bool is_judged() const { return tolerance > 0 || scale == Scale::absolute; }
  double error() const { return (result - reference) / (scale == Scale::relative ? reference : 1); }
  bool passed() const {
    return is_judged() ? std::abs(error()) <= tolerance : std::isfinite(result);
  }
};
using Comparisons = std::vector<Comparison>;
inline constexpr auto absolute = Comparison::Scale::absolute;

/// For a result that must lie in a range, which is shown as its middle and half its width.
inline Comparison within(std::string quantity, double result, double low, double high) {
  return {std::move(quantity), result, (low + high) / 2, (high - low) / 2, absolute};
}

/// Of the cylinder on a spring, at reduced velocities from 3 up (Ahn & Kallinderis 2006).
inline constexpr std::array vibration_amplitudes{0.071, 0.562, 0.523, 0.451, 0.371, 0.070};

class CaseRunner {
 public:
  virtual ~CaseRunner() = default;

  /// These run a case to its end.
  virtual std::unique_ptr<Engine> watch(const Case& definition, const StepObserver& observe) = 0;
  Outcome operator()(const Case& definition) { return Outcome(watch(definition, {})); }
  /// For one whose results another run reads.
  virtual std::unique_ptr<Engine> keep(const Case& definition,
                                       const std::filesystem::path& folder) = 0;
  /// For a validation that takes the steps itself.
  virtual std::unique_ptr<Engine> start(const Case& definition) = 0;
};

struct Validation {
  const char* name;
  const char* description;  ///< with the source of the references
  bool quick;               ///< takes seconds, not minutes
  Comparisons (*compare)(CaseRunner& run);
};

std::span<const Validation> lattice_validations();
std::span<const Validation> space_validations();
std::span<const Validation> stream_validations();
std::span<const Validation> ledger_validations();
std::span<const Validation> motion_validations();
std::span<const Validation> free_body_validations();
std::span<const Validation> wind_validations();
std::span<const Validation> atmosphere_validations();
std::span<const Validation> wake_validations();
std::span<const Validation> site_validations();
std::span<const Validation> water_validations();
/// All of those.
std::vector<Validation> validations();

}  // namespace wakeline
