#pragma once

#include <array>
#include <span>
#include <string_view>

#include "wakeline/geometry/rigid.hpp"

/// The freedoms as a case gives them.
namespace wakeline::cases {

/// One name stands for both tilts.
inline constexpr std::array<std::string_view, Dof::count> freedom_names{"x", "y",    "angle",
                                                                        "z", "tilt", "tilt"};

inline constexpr std::array<int, 3> freedoms_in_a_plane{Dof::x, Dof::y, Dof::angle};
inline constexpr std::array<int, 4> freedoms_in_space{Dof::x, Dof::y, Dof::z, Dof::angle};

/// The freedoms that have a measure, in the order in which users list them.
constexpr std::span<const int> listed_freedoms(int dimensions) {
  return dimensions == 2 ? std::span<const int>(freedoms_in_a_plane) : freedoms_in_space;
}

/// From metres or degrees.
constexpr double offset_in_si(int freedom, double offset) {
  return freedom == Dof::angle ? radians(offset) : offset;
}

}  // namespace wakeline::cases
