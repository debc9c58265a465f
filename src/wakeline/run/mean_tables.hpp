#pragma once

#include "wakeline/io/surface_map.hpp"
#include "wakeline/run/engine.hpp"

// The tables of means along lines and over surfaces.
namespace wakeline {

/// What a point of a line adds to its sums in a sample: 1, its velocity and pressure, and their
/// squares. In a solid it adds zeros.
struct LineTerms {
  static constexpr std::size_t size = 9;

  static void append(std::vector<double>& terms, const Vec3& velocity, double pressure,
                     bool is_solid = false);
};

/// Of each line in turn.
std::vector<Vec3> points_of(std::span<const OutputOptions::Line> lines);
/// From the `sums` of those points' terms.
std::vector<NumberTable> tables_of(std::span<const OutputOptions::Line> lines,
                                   std::span<const double> sums, int dimensions);

/// Of a map over a solid, or along an outline.
NumberTable table_of(const SurfaceMap& map, int dimensions, const std::string& folder = "surfaces");

}  // namespace wakeline
