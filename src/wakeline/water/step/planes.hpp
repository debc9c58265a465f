#pragma once

#include "wakeline/exec/device_array.hpp"
#include "wakeline/water/kernels/texels.hpp"

namespace wakeline::water {

/// Gives planes of zeros, each with a margin all round, that last as long as it does.
class PlaneStore {
 public:
  static constexpr int margin = 32;

  explicit PlaneStore(exec::MemorySpace& memory) : memory_(memory) {}

  Plane make(Cell2 size) {
    const int pitch = pitch_for(size[x]);
    // Planes that are read together start in different sets of the cache.
    const std::size_t stagger = 5 * line * arrays_.size();
    arrays_.emplace_back(memory_, stagger + std::size_t(pitch) * (size[y] + 2 * margin));
    return {arrays_.back().data() + stagger + margin * pitch + margin, pitch, size[x], size[y]};
  }

  /// With `value(i, j)` in its rows, and in the margins at their ends.
  template <class Function>
  Plane make(Cell2 size, const Function& value) {
    const Plane plane = make(size);
    std::vector<float> values;
    values.reserve(std::size_t(plane.pitch) * size[y]);
    for (int j = 0; j < size[y]; ++j) {
      for (int i = -margin; i < plane.pitch - margin; ++i) values.push_back(float(value(i, j)));
    }
    arrays_.back().upload(plane.address(-margin, 0) - arrays_.back().data(), values);
    return plane;
  }

 private:
  static constexpr int line = 16;

  /// An odd number of cache lines.
  static int pitch_for(int columns) {
    return ((columns + 2 * margin + line - 1) / line | 1) * line;
  }

  exec::MemorySpace& memory_;
  std::vector<exec::DeviceArray<float>> arrays_;
};

}  // namespace wakeline::water
