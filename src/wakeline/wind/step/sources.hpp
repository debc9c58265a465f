#pragma once

#include <numeric>

#include "wakeline/wind/footprint_plan.hpp"
#include "wakeline/wind/step/storage.hpp"

namespace wakeline::wind {

/// The actuator points' momentum sources on one grid. Buffers are kept, and grow as needed.
template <class Real, class Launcher>
class Sources {
 public:
  Sources(Storage<Real, Launcher>& storage, const Geometry<Real>& geometry, int grid)
      : launcher_(storage.launcher),
        part_(storage.part),
        geometry_(geometry),
        grid_(grid),
        plan_(storage.part, grid) {}

  std::span<const double> place(std::span<const ActuatorPoint> actuators) {
    if (!plan_.place(actuators)) return volumes_;
    if constexpr (!Launcher::is_cpu) bins_.assign(plan_.bin_images());
    images_.assign(plan_.images);
    falloffs_.assign(plan_.falloffs);
    first_images_.assign(plan_.first_images);
    tiles_.assign(plan_.tiles);
    first_tiles_.assign(plan_.first_tiles);
    values_.reserve(plan_.tiles.size() * Tile::size);
    results_.reserve(std::max(actuators.size(), plan_.tiles.size()));
    partial_sums_.reserve(std::max(Normalise::strands, tile_strands) * results_.size());
    const int points = int(actuators.size());
    const Normalise normalise{footprints(), first_images_.data(), points, partial_sums_.data()};
    if constexpr (Launcher::is_cpu) {
      // In a farm, few rotors turn in any one step.
      volumes_.resize(actuators.size());
      launcher_.on_all_threads([&](exec::Worker worker) {
        for (std::size_t n = worker.index; n < plan_.moved.size(); n += worker.count) {
          const int point = plan_.moved[n];
          volumes_[point] = exec::sum_in_order(
              Normalise::strands, [&](int strand) { return normalise.sum_of(point, strand); });
        }
      });
      return volumes_;
    } else {
      launcher_.for_each_index(points * Normalise::strands, normalise);
      return volumes_ = add_up(Normalise::strands, points);
    }
  }

  double spread(std::span<const double> strengths) {
    const int tiles = int(plan_.tiles.size());
    if (tiles == 0) return 0;
    if constexpr (Launcher::is_cpu) {
      launcher_.on_all_threads([&](exec::Worker worker) { scatter(strengths, worker); });
    } else {
      strengths_.assign(strengths);
      launcher_.for_each_index(tiles * Tile::size,
                               GatherSources{footprints(), tiles_.data(), bins_.data(),
                                             strengths_.data(), values_.data()});
    }
    launcher_.for_each_index(tiles * tile_strands,
                             IntegrateSources{footprints(), tiles_.data(), values_.data(), tiles,
                                              tile_strands, partial_sums_.data()});
    const std::vector<double> forces = add_up(tile_strands, tiles);
    return std::accumulate(forces.begin(), forces.end(), 0.0);
  }

  template <int C, bool Terrain>
  void apply(const View<Real>& next, double duration) {
    int most = 0;
    for (std::size_t slab = 1; slab < plan_.first_tiles.size(); ++slab) {
      most = std::max(most, plan_.first_tiles[slab] - plan_.first_tiles[slab - 1]);
    }
    if (most == 0) return;
    launcher_.for_each_cell(part_.cells().along(x, 0, most * Tile::side).layer(z, 0),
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
  static constexpr int tile_strands = Launcher::is_cpu ? 1 : 64;

  std::vector<double> add_up(int strands, int count) {
    launcher_.for_each_anywhere(
        {0, 0, count, 1},
        exec::AddPartialSums{partial_sums_.data(), strands, count, results_.data()});
    return results_.first(count);
  }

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
    for (std::size_t n = 0; n < plan_.tiles.size(); ++n) {
      const int first = plan_.tiles[n].corner[y];
      for (int j = own_from(first, worker); j < first + Tile::side; j += worker.count) {
        std::fill_n(values_.data() + n * Tile::size + (j - first) * slice, slice, 0.0);
      }
    }
    for (const Image& image : plan_.images) {
      tiles_over(image.faces).for_each([&](const Cell3& key) {
        add_to_tile(image, Tile::faces(key).within(image.faces), strengths[image.point], worker);
      });
    }
  }

  static int own_from(int j, exec::Worker worker) {
    return j + (worker.index + worker.count - j % worker.count) % worker.count;
  }

  /// Over flat ground it takes the tile's whole rows, which the compiler can vectorise.
  void add_to_tile(const Image& image, const Block& faces, double strength,
                   exec::Worker worker) const {
    const Footprints kernels = footprints();
    double* const tile = values_.data() + std::ptrdiff_t(plan_.tile_of(faces.low)) * Tile::size;
    std::array<double, Tile::side> squares{}, weights{};
    for (int i = faces.low[x]; i < faces.high[x]; ++i) {
      squares[i % Tile::side] = kernels.falloffs[image.falloffs[x] + i].square;
      weights[i % Tile::side] = kernels.falloffs[image.falloffs[x] + i].weight;
    }
    for (int j = own_from(faces.low[y], worker); j < faces.high[y]; j += worker.count) {
      for (int k = faces.low[z]; k < faces.high[z]; ++k) {
        const Footprints::Row row = kernels.row(image, j, k);
        if (row.is_out_of_reach()) continue;
        double* __restrict values = tile + Tile::place(0, j, k);
        if (geometry_.has_terrain()) {
          for (int i = faces.low[x]; i < faces.high[x]; ++i) {
            values[i % Tile::side] += strength * row.weight(i);
          }
          continue;
        }
        for (int n = 0; n < Tile::side; ++n) {
          values[n] += strength * cut_gaussian({squares[n], weights[n]}, row.north, row.up);
        }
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
  Array<Image> images_{launcher_, 0};
  Array<Falloff> falloffs_{launcher_, 0};
  Array<Tile> tiles_{launcher_, 0};
  Array<int> first_images_{launcher_, 0}, first_tiles_{launcher_, 0};
  Array<int> bins_{launcher_, 0};
  Array<double> strengths_{launcher_, 0}, values_{launcher_, 0};
  Array<double> partial_sums_{launcher_, 0}, results_{launcher_, 0};
};

}  // namespace wakeline::wind
