#include "wakeline/water/model.hpp"

#include "wakeline/water/picture/scenery.hpp"
#include "wakeline/water/step/layout.hpp"
#include "wakeline/water/step/planes.hpp"

namespace wakeline::water {

double Model::ripple_substeps() const {
  const double c = ripple_speed / unit_speed(), d = ripple_damping * time_step;
  const double stable = (d + std::sqrt(squared(d) + 32 * squared(c))) / 4;  // 2n² − dn = 4c²
  return std::ceil(std::max({stable, d, 1.0}));
}

double Model::memory_bytes() const {
  const bool is_double = precision != Precision::float32;
  const Optics optics(*this, look.picture_size);
  const auto words = [](Cell2 size, int margin) {
    return double(size[0] + 2 * margin) * (size[1] + 2 * margin);
  };
  // The light has planes of its own, and copies of the fields that are not in float on its grid.
  constexpr int light_planes = 10, seen_fields = 6, margin = PlaneStore::margin;
  const int planes = light_planes + (optics.texels == grid.cells ? 0 : seen_fields);
  const double picture = words(optics.size, 0) + 2 * words(optics.pixels, Bed::border_for(optics)) +
                         planes * words(optics.texels, margin) +
                         (is_double ? seen_fields * words(grid.cells, margin) : 0);
  return double(Layout(grid.cells).values()) * (is_double ? 8 : 4) + 4 * picture;
}

}  // namespace wakeline::water
