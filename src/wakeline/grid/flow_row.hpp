#pragma once

#include <cstdint>
#include <vector>

namespace wakeline {

/// One row of cells of a plane flow, in SI units. Fields leave a solver as a stream of rows, from
/// y = 0 upward, so that nothing needs a second copy of the whole field. Solid cells read zero.
struct FlowRow {
  int y = 0;
  std::vector<double> ux, uy;
  std::vector<double> pressure;  ///< gauge
  std::vector<double> vorticity;
  std::vector<std::uint8_t> solid;
};

}  // namespace wakeline
