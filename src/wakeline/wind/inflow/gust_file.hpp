#pragma once

#include <array>
#include <string>

#include "wakeline/grid/grid.hpp"
#include "wakeline/wind/inflow/gust_record.hpp"
#include "wakeline/wind/inflow/wind_profile.hpp"

namespace wakeline::wind {

/// Turbulence on a grid of a file's own, in SI units. Its columns run along +y.
struct GustFile {
  GustRecord gusts;  ///< departures from `mean`
  WindProfile mean;
  double interval = 0;  ///< between planes
  Vec2 spacing;         ///< across and up
  double bottom = 0;    ///< the lowest level's height above the ground
  bool is_periodic = true;

  double width() const { return (gusts.columns() - 1) * spacing[0]; }
  double top() const { return bottom + (gusts.levels() - 1) * spacing[1]; }
  double duration() const { return (gusts.planes() - (is_periodic ? 0 : 1)) * interval; }
};

// These throw InputError, naming the file.

/// TurbSim's full-field binary file. Its mean is the power law that fits it best.
GustFile read_turbsim(std::string_view bytes, const std::string& file);

/// Mann's turbulence as HAWC2 stores it: a file of floats for each component, with no header.
class MannBox {
 public:
  /// Its middle is at the height of the `mean`, whose speed carries it.
  MannBox(const Cell3& points, const Vec3& spacing, const WindProfile& mean)
      : points_(points), spacing_(spacing), mean_(mean) {}

  void read(int component, std::string_view bytes, const std::string& file);
  GustFile finish() &&;

 private:
  Cell3 points_;
  Vec3 spacing_;
  WindProfile mean_;
  GustRecord gusts_;
};

}  // namespace wakeline::wind
