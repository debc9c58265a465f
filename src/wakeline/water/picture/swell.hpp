#pragma once

#include <span>

#include "wakeline/water/picture/optics.hpp"

namespace wakeline::water {

/// The small waves that are drawn on calm water, and do not move it. Each travels at the speed that
/// its length gives it. Their wave vectors are every pair from two short lists, so hundreds of
/// them cost a point only `modes` products; the lists are uneven, so the pattern never repeats.
class Swell {
 public:
  /// Along each axis: the cosine and the sine of each wave number.
  static constexpr int numbers = 12, modes = 2 * numbers;

  Swell(const Model& model, const Optics& optics);

  /// At a place in texels.
  double mode(int axis, int index, int place) const;
  /// Sets the height in texels of each product of modes, as [along x][along y].
  void find_amplitudes(double time, std::span<float> amplitudes) const;

 private:
  struct Wave {
    Cell2 number, sign;  ///< by axis: its place in the list, and its direction
    double height, frequency, phase;
  };

  double units_;                                               ///< in a texel
  std::array<std::array<double, numbers>, 2> wave_numbers_{};  ///< in radians a texel
  std::vector<Wave> waves_;
};

}  // namespace wakeline::water
