#pragma once

#include "wakeline/core/random.hpp"
#include "wind/wind_cases.hpp"

namespace wakeline::test {

/// A log law with waves on it, in place of a boundary layer that takes a while to grow.
inline wind::BoundaryLayer made_up_layer() {
  constexpr int planes = 192, columns = 16, levels = wind::BoundaryLayer::levels;
  wind::BoundaryLayer layer{.gusts = {planes, columns, levels}, .interval = 0.07};
  for (int plane = 0; plane < planes; ++plane) {
    for (int n = 0; n < 3 * columns; ++n) {
      for (int k = n % 3 == wind::z ? 1 : 0; k < levels; ++k) {
        const double phase = 0.2 * plane + std::numbers::pi * random_at({n, k});
        layer.gusts.column(plane, n % 3, n / 3)[k] =
            float(2 * std::numbers::sqrt2 * std::sin(phase));
      }
    }
  }
  for (int k = 0; k <= levels; ++k)
    layer.faces.push_back(k <= 10 ? k : 10 * std::exp(k / 10.0 - 1));
  for (int k = 0; k < levels; ++k)
    layer.winds.push_back(std::log((layer.faces[k] + layer.faces[k + 1]) / 2 / 0.0025) /
                          wind::karman);
  layer.deviations.assign(levels, 2);
  layer.lost_stresses.assign(levels + 1, 0);
  return layer;
}

}  // namespace wakeline::test
