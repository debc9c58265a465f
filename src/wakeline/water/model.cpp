#include "wakeline/water/model.hpp"

#include "wakeline/water/step/layout.hpp"

namespace wakeline::water {

double Model::ripple_decay() const {
  double crossings = 0;
  for (const int axis : {0, 1}) {
    const double speed = std::abs(carrier[axis]);
    if (speed < ripple_speed) crossings += speed / size()[axis];
  }
  return std::max(ripple_damping, 4 * crossings);
}

double Model::ripple_substeps() const {
  const double c = ripple_speed / unit_speed(), d = ripple_decay() * time_step;
  const double stable = (d + std::sqrt(squared(d) + 32 * squared(c))) / 4;  // 2n² − dn = 4c²
  return std::ceil(std::max({stable, d, 1.0}));
}

double Model::memory_bytes() const {
  return double(Layout(grid.cells).values()) * (precision == Precision::float32 ? 4 : 8);
}

}  // namespace wakeline::water
