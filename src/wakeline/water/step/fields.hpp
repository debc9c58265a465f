#pragma once

#include "wakeline/exec/device_array.hpp"
#include "wakeline/water/backend.hpp"
#include "wakeline/water/kernels/pressure.hpp"
#include "wakeline/water/step/layout.hpp"

namespace wakeline::water {

/// Every field. Those of numbers share one allocation.
template <class Real>
class Fields {
 public:
  Fields(exec::MemorySpace& memory, Cell2 cells) : layout(cells), values_(memory, layout.values()) {
    const Sheet& fine = layout.levels[0];
    for (int n = 0; n < std::ssize(named_); ++n) named_[n] = carve(fine, Field(n));
    spare_faces = carve_faces(fine);
    for (View<Real>& field : spare) field = carve(fine);
    direction = checkered(carve(fine));
    for (const Sheet& sheet : layout.levels) {
      const Pair<View<Real>> faces = carve_faces(sheet);
      levels.push_back({{checkered(faces[x]), checkered(faces[y])},
                        checkered(carve(sheet)),
                        checkered(carve(sheet)),
                        open_water_.emplace_back(memory, sheet.size() / 2).data()});
    }
  }

  View<Real>& operator[](Field field) { return named_[int(field)]; }
  Pair<View<Real>> velocity() { return {(*this)[Field::u], (*this)[Field::v]}; }

  Layout layout;
  /// A pass that cannot work in place writes to these, and swaps them with the fields that it read.
  Pair<View<Real>> spare_faces;
  Pair<View<Real>> spare;
  /// The projection's, from the finest.
  std::vector<MultigridLevel<Real>> levels;
  Checkered<Real> direction;

 private:
  View<Real> carve(const Sheet& sheet, Field like = Field::dye) {
    const Cell2 extent = extent_of(like, sheet.cells);
    Real* const first = values_.data() + std::exchange(used_, used_ + sheet.size());
    return {first + Sheet::rows_below * sheet.pitch(), sheet.pitch(), extent[x], extent[y]};
  }
  Pair<View<Real>> carve_faces(const Sheet& sheet) {
    return {carve(sheet, Field::u), carve(sheet, Field::v)};
  }
  static Checkered<Real> checkered(const View<Real>& room) {
    return {room.origin, room.pitch, (room.pitch + Sheet::widest_pack) / 2, room.columns,
            room.rows};
  }

  exec::DeviceArray<Real> values_;
  std::vector<exec::DeviceArray<bool>> open_water_;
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

}  // namespace wakeline::water
