#pragma once

#include "wakeline/wind/inflow/gust_file.hpp"
#include "wakeline/wind/mesh.hpp"

namespace wakeline::wind {

/// A file's gusts as an inlet can carry them: averaged over each of its cells, and over the time
/// that the wind takes through one. Beyond the file's edges they fade out.
struct InletGusts {
  /// The file's middle column lies at y = `middle`.
  InletGusts(const GustFile& file, const Mesh& mesh, double middle);

  /// On all of the inlet, by column and then level.
  std::vector<double> plane(double time, int component) const;

  double deviation = 0, file_deviation = 0;  ///< of the wind along x, within the file's edges

 private:
  Cell3 cells_;
  int first_column_ = 0;
  double interval_ = 0;
  GustRecord record_;  ///< from that column and from the ground, as far as they reach
};

}  // namespace wakeline::wind
