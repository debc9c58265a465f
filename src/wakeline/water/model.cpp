#include "wakeline/water/model.hpp"

#include "wakeline/water/step/layout.hpp"

namespace wakeline::water {

double Model::ripple_substeps() const {
  const double c = ripple_speed / unit_speed(), d = ripple_damping * time_step;
  const double stable = (d + std::sqrt(squared(d) + 32 * squared(c))) / 4;  // 2n² − dn = 4c²
  return std::ceil(std::max({stable, d, 1.0}));
}

double Model::memory_bytes() const {
  return double(Layout(grid.cells).values()) * (precision == Precision::float32 ? 4 : 8);
}

}  // namespace wakeline::water
