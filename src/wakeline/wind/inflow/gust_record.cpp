#include "wakeline/wind/inflow/gust_record.hpp"

#include <array>
#include <cmath>
#include <cstdint>

namespace wakeline::wind {

/// Catmull and Rom's spline. A straight line would take variance from the fastest gusts.
void GustRecord::add_column(double time, int component, int number, double weight,
                            std::span<double> sums) const {
  const double whole = std::floor(time), t = time - whole, s = 1 - t;
  const std::array shares{-t * s * s / 2, s + t * s * (1 - 1.5 * t), t + t * s * (1 - 1.5 * s),
                          -t * t * s / 2};
  for (int n = 0; n < 4; ++n) {
    const auto plane = int((std::int64_t(whole) + n - 1 + planes_) % planes_);
    const std::span<const float> values = column(plane, component, number);
    for (int k = 0; k < levels_; ++k) sums[k] += weight * shares[n] * values[k];
  }
}

}  // namespace wakeline::wind
