#pragma once

#include <cmath>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "wakeline/run/engine.hpp"

namespace wakeline {

/// A result beside the published or exact value that it must match.
struct Comparison {
  enum class Scale { relative, absolute };

  std::string quantity;
  double result, reference, tolerance;
  Scale scale = Scale::relative;

  double error() const { return (result - reference) / (scale == Scale::relative ? reference : 1); }
  bool passed() const { return std::abs(error()) <= tolerance; }
};

/// Runs a case to its end.
using CaseRunner = std::function<std::unique_ptr<Engine>(const Case&)>;

struct Validation {
  const char* name;
  const char* description;  ///< with the source of the references
  bool quick;               ///< takes seconds, not minutes
  std::vector<Comparison> (*compare)(const CaseRunner& run);
};

std::span<const Validation> validations();

}  // namespace wakeline
