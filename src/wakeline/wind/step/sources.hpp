#pragma once

#include <numeric>

#include "wakeline/wind/footprint_plan.hpp"
#include "wakeline/wind/step/storage.hpp"

namespace wakeline::wind {

/// The actuators' momentum sources on one grid. Buffers are kept, and grow as needed.
template <class Real, class Launcher>
class Sources {
 public:
  Sources(Storage<Real, Launcher>& storage, const Geometry<Real>& geometry, int grid)
      : launcher_(storage.launcher),
        part_(storage.part),
        geometry_(geometry),
        grid_(grid),
        plan_(storage.part, grid) {}

  std::span<const double> place(std::span<const Spot> spots) {
    if (!plan_.place(spots)) return volumes_;
    if constexpr (!Launcher::shares_host_memory) bins_.assign(plan_.bin_images());
    images_.assign(plan_.images);
    falloffs_.assign(plan_.falloffs);
    first_images_.assign(plan_.first_images);
    tiles_.assign(plan_.tiles);
    first_tiles_.assign(plan_.first_tiles);
    values_.reserve(plan_.tiles.size() * Tile::size);
    results_.reserve(std::max(spots.size(), plan_.tiles.size()));
    launcher_.each(int(spots.size()),
                   Normalise{footprints(), first_images_.data(), results_.data()});
    return volumes_ = results_.first(spots.size());
  }

  double spread(std::span<const double> strengths) {
    const int tiles = int(plan_.tiles.size());
    if (tiles == 0) return 0;
    if constexpr (Launcher::shares_host_memory) {
      launcher_.on_all_threads([&](exec::Worker worker) { scatter(strengths, worker); });
    } else {
      strengths_.assign(strengths);
      launcher_.each(tiles * Tile::size, GatherSources{footprints(), tiles_.data(), bins_.data(),
                                                       strengths_.data(), values_.data()});
    }
    launcher_.each(tiles,
                   IntegrateSources{footprints(), tiles_.data(), values_.data(), results_.data()});
    const std::vector<double> forces = results_.first(tiles);
    return std::accumulate(forces.begin(), forces.end(), 0.0);
  }

  template <int C, bool Terrain>
  void apply(const View<Real>& next, double duration) {
    int most = 0;
    for (std::size_t slab = 1; slab < plan_.first_tiles.size(); ++slab) {
      most = std::max(most, plan_.first_tiles[slab] - plan_.first_tiles[slab - 1]);
    }
    if (most == 0) return;
    launcher_.items(most * Tile::side,
                    ApplySources<Real, Terrain, C>{geometry_.template metric<Terrain>(),
                                                   geometry_.mesh.grid.cells, tiles_.data(),
                                                   first_tiles_.data(), values_.data(),
                                                   duration / part_.model.density, next});
  }

  std::vector<double> on_all_faces() const {
    const Block all = part_.cells();
    const std::vector<double> tiled = values_.first(plan_.tiles.size() * Tile::size);
    std::vector<double> values(all.count());
    all.for_each([&](const Cell3& face) {
      if (plan_.tile_of(face) >= 0) values[all.place(face)] = tiled[place_of(face)];
    });
    return values;
  }

 private:
  Footprints footprints() const {
    return {geometry_.mesh, grid_, images_.data(), falloffs_.data()};
  }
  std::ptrdiff_t place_of(const Cell3& face) const {
    return std::ptrdiff_t(plan_.tile_of(face)) * Tile::size +
           Tile::place(face[x], face[y], face[z]);
  }

  /// Each image adds into the faces that it reaches. The workers take the planes in turn.
  void scatter(std::span<const double> strengths, exec::Worker worker) const {
    constexpr int slice = Tile::side * Tile::side;
    const auto own_from = [&](int j) {
      return j + (worker.index + worker.count - j % worker.count) % worker.count;
    };
    for (std::size_t n = 0; n < plan_.tiles.size(); ++n) {
      const int first = plan_.tiles[n].corner[y];
      for (int j = own_from(first); j < first + Tile::side; j += worker.count) {
        std::fill_n(values_.data() + n * Tile::size + (j - first) * slice, slice, 0.0);
      }
    }
    const Footprints kernels = footprints();
    for (const Image& image : plan_.images) {
      for (int j = own_from(image.faces.low[y]); j < image.faces.high[y]; j += worker.count) {
        for (int k = image.faces.low[z]; k < image.faces.high[z]; ++k) {
          add_row(kernels.row(image, j, k), strengths[image.point]);
        }
      }
    }
  }

  void add_row(const Footprints::Row& row, double strength) const {
    if (row.is_out_of_reach()) return;
    const int end = row.image.faces.high[x];
    for (int i = row.image.faces.low[x]; i < end;) {
      double* __restrict value = values_.data() + place_of({i, row.j, row.k});
      for (const int stop = std::min(end, (i / Tile::side + 1) * Tile::side); i < stop; ++i) {
        *value++ += strength * row.weight(i);
      }
    }
  }

  template <class T>
  using Array = exec::DeviceArray<T>;

  Launcher& launcher_;
  const Part& part_;
  const Geometry<Real>& geometry_;
  int grid_;
  FootprintPlan plan_;
  std::vector<double> volumes_;
  Array<Image> images_{launcher_.memory(), 0};
  Array<Falloff> falloffs_{launcher_.memory(), 0};
  Array<Tile> tiles_{launcher_.memory(), 0};
  Array<int> first_images_{launcher_.memory(), 0}, first_tiles_{launcher_.memory(), 0};
  Array<int> bins_{launcher_.memory(), 0};
  Array<double> strengths_{launcher_.memory(), 0}, values_{launcher_.memory(), 0};
  Array<double> results_{launcher_.memory(), 0};
};

}  // namespace wakeline::wind
