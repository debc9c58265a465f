#pragma once

#include <limits>
#include <vector>

#include "wakeline/exec/device_array.hpp"
#include "wakeline/exec/launcher.hpp"
#include "wakeline/wind/backend.hpp"
#include "wakeline/wind/kernels/ghosts.hpp"
#include "wakeline/wind/kernels/statistics.hpp"
#include "wakeline/wind/tables.hpp"

namespace wakeline::wind {

/// A list of a block's values, in the block's order.
template <class T>
View<T> packed(T* data, const Block& block) {
  const std::ptrdiff_t row = block.size(x);
  return {data, block.place({0, 0, 0}), row, row * block.size(z)};
}

/// All that a stage advances.
template <class Real>
struct Flow {
  Velocity<Real> velocity;
  View<Real> temperature;  ///< if the model carries heat
};

/// Owns the arrays in a launcher's memory (see exec/launcher.hpp). Rows start on cache lines, and
/// have room for a pack that runs past their end.
template <class Real, class Launcher>
class Storage {
 public:
  Storage(const Part& own_part, Launcher& own_launcher)
      : part(own_part),
        launcher(own_launcher),
        count_(part.model.mesh.grid().cells),
        row_((count_[x] + 2 * ghost_layers + line - 1) / line * line),
        list_(launcher, 0) {}

  const Part& part;
  Launcher& launcher;

  View<Real> field() { return array(true, true, true); }
  Velocity<Real> velocity() { return {{field(), field(), field()}}; }
  /// The same all along `axis`.
  View<Real> sheet(int axis) { return array(axis != x, axis != y, axis != z); }

  template <class T>
  const T* table(const std::vector<T>& values) {
    const std::size_t bytes = values.size() * sizeof(T);
    void* data = blocks_.emplace_back(launcher.allocate(bytes)).get();
    launcher.copy(data, values.data(), bytes);
    launcher.finish();
    return static_cast<const T*>(data);
  }

  /// This rank's cells and their ghosts.
  Block with_ghosts() const {
    Block block = part.cells();
    for (int axis = 0; axis < 3; ++axis) {
      block = block.along(axis, block.low[axis] - ghost_layers, block.high[axis] + ghost_layers);
    }
    return block;
  }

  /// All of `count` planes of a field, ghosts included.
  std::span<std::byte> planes(const View<Real>& field, int first, int count) const {
    Real* start = field.address(Site<Real>{-ghost_layers, first, -ghost_layers});
    return std::as_writable_bytes(std::span(start, count * field.plane));
  }

  /// The part of a block that this rank holds of a field.
  Block held_of(const View<Real>& field, const Block& block) const {
    return field.plane == 0 ? block : block.within(with_ghosts());
  }

  /// Into a list in the launcher's memory.
  void copy_out(const View<Real>& field, const Block& block, double* list) {
    launcher.for_each_anywhere(block, CopyValues<Real, double>{field, packed(list, block)});
  }
  std::vector<double> read(const View<Real>& field, const Block& block) {
    list_.reserve(block.count());
    copy_out(field, block, list_.data());
    return list_.first(block.count());
  }
  /// Skips the values of cells that this rank does not hold.
  void write(const View<Real>& field, const Block& block, std::span<const double> values,
             bool adds = false) {
    list_.assign(values);
    launcher.for_each_anywhere(held_of(field, block),
                               CopyValues<double, Real>{packed(list_.data(), block), field, adds});
  }
  /// Sets the cells of `block` to `value(cell)`.
  template <class Function>
  void tabulate(const View<Real>& field, const Block& block, const Function& value) {
    std::vector<double> values;
    for (int j = block.low[y]; j < block.high[y]; ++j, values.clear()) {
      block.layer(y, j).for_each([&](const Cell3& cell) { values.push_back(value(cell)); });
      write(field, block.layer(y, j), values);
    }
  }

 private:
  static constexpr int line = 16;

  View<Real> array(bool along_x, bool along_y, bool along_z) {
    const std::ptrdiff_t row = along_x ? row_ : 1;
    const std::ptrdiff_t plane = row * (along_z ? count_[z] + 2 * ghost_layers : 1);
    const Block held = with_ghosts();
    // Each starts a few lines after the last, so that one cell of all does not share a cache set.
    const std::ptrdiff_t lead = line * (1 + 5 * std::ssize(blocks_) % 64);
    const std::ptrdiff_t size = lead + plane * (along_y ? held.size(y) : 1) + 2 * line;
    if (!Launcher::is_cpu && size > std::numeric_limits<int>::max()) {
      throw InputError({}, "one GPU takes at most two billion cells of wind",
                       "use more GPUs with one MPI rank each, or --device cpu");
    }
    View<Real> view{nullptr, lead, along_z ? row : 0, along_y ? plane : 0};
    view.origin -= held.low[y] * view.plane + held.low[z] * view.row;
    view.data =
        static_cast<Real*>(blocks_.emplace_back(launcher.allocate(size * sizeof(Real))).get());
    return view;
  }

  Cell3 count_;
  int row_;
  exec::DeviceArray<double> list_;
  std::vector<exec::MemorySpace::Memory> blocks_;
};

/// The mesh as kernels see it.
template <class Real>
class Geometry {
 public:
  template <class Launcher>
  explicit Geometry(Storage<Real, Launcher>& storage) {
    const Model& model = storage.part.model;
    const Mesh& on_host = model.mesh;
    mesh = on_host.view(storage.table(on_host.tiers()), storage.table(on_host.ground()));
    open_.levels = closed_.levels = storage.table(Tables<Real>::levels(model)) + ghost_layers;
    if (!on_host.has_terrain()) return;
    const MeshView view = on_host.view();
    const auto tabulate_ground = [&](const auto& height) {
      const View<Real> sheet = storage.sheet(z);
      storage.tabulate(sheet, storage.with_ghosts().layer(z, 0), height);
      return sheet;
    };
    open_.ground = closed_.ground = tabulate_ground(
        [&](const Cell3& cell) { return view.ground_under(centers, cell[x], cell[y]); });
    if (!model.has(Boundary::Type::interface)) return;
    closed_.levels = storage.table(Tables<Real>::levels(model, true)) + ghost_layers;
    closed_.ground = tabulate_ground([&](const Cell3& cell) {
      return view.ground_under(centers, view.folded<x>(cell[x]), view.folded<y>(cell[y]));
    });
  }

  MeshView mesh;

  bool has_terrain() const { return bool(open_.ground); }
  template <bool Terrain>
  Metric<Real, Terrain> metric() const {
    return metric_of<Terrain>(open_);
  }
  /// With walls in place of a nest's interfaces, since pressure moves nothing across those.
  template <bool Terrain>
  Metric<Real, Terrain> closed_metric() const {
    return metric_of<Terrain>(closed_);
  }

 private:
  struct Shape {
    const Level<Real>* levels = nullptr;
    View<Real> ground;
  };

  template <bool Terrain>
  Metric<Real, Terrain> metric_of(const Shape& shape) const {
    return {shape.levels, shape.ground, Real(1 / mesh.top), Real(1 / mesh.grid.spacing)};
  }

  Shape open_, closed_;
};

/// Calls `use` with `flag` as a compile-time constant.
template <class Use>
auto with_constant(bool flag, const Use& use) {
  return flag ? use(std::true_type()) : use(std::false_type());
}

/// Likewise, with an axis.
template <class Use>
void with_axis(int axis, const Use& use) {
  unroll<3>([&](auto each) {
    if (each == axis) use(each);
  });
}

}  // namespace wakeline::wind
