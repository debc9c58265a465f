#pragma once

#include "wakeline/schema/schema.hpp"
#include "wakeline/schema/timing.hpp"

// The lines and planes through a flow on which it is recorded.
namespace wakeline::cases {

inline constexpr int max_lines = 64, max_planes = 256;

/// Of [line] and [plane].
std::vector<Key> cut_keys(const char* where_a_plane_lies);

/// Between two points that are in the domain. By default its points are `spacing` apart.
OutputOptions::Line read_line(const Node& table, const Vec3& from, const Vec3& to, double spacing);

}  // namespace wakeline::cases
