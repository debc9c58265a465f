#pragma once

#include "wakeline/case/case.hpp"

// The same flow, with one source of numerical error made smaller.
namespace wakeline::cases {

struct Variation {
  double size;                         ///< a spacing, a lattice speed or a factor on the domain
  std::vector<std::string> overrides;  ///< to follow the case's own
};

/// About 1, 1.5, 2, 3, 4 ... times as fine as the case, at spacings that divide its domain.
std::vector<Variation> refinements(const Case& given, int count);

/// At half the lattice speed or, if the case does not allow that, another. Empty if it allows none.
std::optional<Variation> other_mach_number(const Case& given);

/// 2, 4, 8 ... times as far from the bodies to each open side. Empty unless it is an open stream.
std::vector<Variation> widenings(const Case& given, int count);

bool allows(const Case& given, const Variation& variation);

/// Throws InputError.
Case with_overrides(CaseSource source, std::span<const std::string> overrides,
                    double memory = exec::memory_limit());

}  // namespace wakeline::cases
