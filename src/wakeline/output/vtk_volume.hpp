#pragma once

#include <optional>
#include <span>
#include <vector>

#include "wakeline/core/precision.hpp"
#include "wakeline/grid/grid.hpp"
#include "wakeline/output/output_file.hpp"

namespace wakeline {

/// Writes values at the points of a block as VTK XML, an array after another: ImageData (.vti) if
/// the points are evenly spaced, and else a StructuredGrid (.vts), whose first array is the points.
class VtkVolumeWriter {
 public:
  struct Array {
    std::string name;
    int components;
  };
  struct EvenSpacing {
    Vec3 origin, step;  ///< the first is where index 0 would be
  };

  VtkVolumeWriter(const std::filesystem::path& path, const Block& points,
                  const std::optional<EvenSpacing>& spacing, const std::vector<Array>& arrays,
                  Precision precision);

  /// The next values of one array, with x running fastest, then y, then z.
  void add(std::span<const double> values);
  void finish();

 private:
  OutputFile file_;
  Precision precision_;
  std::vector<std::uint64_t> lengths_;  ///< of the arrays still to begin, the last first
  std::uint64_t left_ = 0;              ///< of the present one
};

}  // namespace wakeline
