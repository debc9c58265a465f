#pragma once

#include "wakeline/exec/device_array.hpp"
#include "wakeline/water/backend.hpp"
#include "wakeline/water/kernels/pressure.hpp"
#include "wakeline/water/step/layout.hpp"

namespace wakeline::water {

/// Every field, in one allocation.
template <class Real>
class Fields {
 public:
  Fields(exec::MemorySpace& memory, Cell2 cells) : layout(cells), values_(memory, layout.values()) {
    const Sheet& fine = layout.levels[0];
    for (int n = 0; n < std::ssize(named_); ++n) named_[n] = carve(fine, Field(n));
    spare_faces = carve_faces(fine);
    for (View<Real>& field : spare) field = carve(fine);
    conductance = carve_faces(fine);
    for (std::size_t n = 1; n < layout.levels.size(); ++n) {
      const Sheet& sheet = layout.levels[n];
      coarse.push_back({carve_faces(sheet), carve(sheet), carve(sheet)});
    }
  }

  View<Real>& operator[](Field field) { return named_[int(field)]; }
  Pair<View<Real>> velocity() { return {(*this)[Field::u], (*this)[Field::v]}; }

  Layout layout;
  /// A pass that cannot work in place writes to these, and swaps them with the fields that it read.
  Pair<View<Real>> spare_faces;
  std::array<View<Real>, 3> spare;
  Pair<View<Real>> conductance;
  /// Their sources and solutions are spare too, outside the projection.
  std::vector<MultigridLevel<Real>> coarse;

 private:
  View<Real> carve(const Sheet& sheet, Field like = Field::dye) {
    const Cell2 extent = extent_of(like, sheet.cells);
    Real* const first = values_.data() + std::exchange(used_, used_ + sheet.size());
    return {first + Sheet::rows_below * sheet.pitch(), sheet.pitch(), extent[x], extent[y]};
  }
  Pair<View<Real>> carve_faces(const Sheet& sheet) {
    return {carve(sheet, Field::u), carve(sheet, Field::v)};
  }

  exec::DeviceArray<Real> values_;
  std::size_t used_ = 0;
  std::array<View<Real>, int(Field::hull_nearness) + 1> named_;
};

using exec::anywhere;

/// The faces toward −x and −y of a field's cells, and those on the far edges.
template <class Real>
Range faces_of(const View<Real>& cells) {
  return {0, 0, cells.columns + 1, cells.rows + 1};
}

/// The sites of `whole` in `box`, from the start of a pack.
inline Range part_of(const Range& whole, const Box2& box) {
  const auto index = [](double place, int end) { return int(clamped(std::ceil(place), 0, end)); };
  return {index(box.low[x], whole.high[x]) / Sheet::widest_pack * Sheet::widest_pack,
          index(box.low[y], whole.high[y]), index(box.high[x], whole.high[x]),
          index(box.high[y], whole.high[y])};
}

/// The sites from which `split` reaches every cell of `fine`.
template <class Real>
Range halves_of(const View<Real>& fine) {
  return {0, 0, (fine.columns + 1) / 2, fine.rows};
}

/// The sites from which `sum_into` fills `coarse`.
template <class Real>
Range row_pairs_of(const View<Real>& coarse) {
  return {0, 0, coarse.columns, 2 * coarse.rows - 1};
}

}  // namespace wakeline::water
