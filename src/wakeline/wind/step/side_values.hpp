#pragma once

#include <numeric>

#include "wakeline/wind/kernels/sides.hpp"
#include "wakeline/wind/step/halos.hpp"

namespace wakeline::wind {

/// The side tables in the launcher's memory. It convects the outlets, balances the flow through the
/// open sides, and hands the result to the ghost rules.
template <class Real, class Launcher>
class SideValues {
 public:
  SideValues(Storage<Real, Launcher>& storage, const Geometry<Real>& geometry,
             Halos<Real, Launcher>& halos)
      : storage_(storage),
        launcher_(storage.launcher),
        model_(storage.part.model),
        geometry_(geometry),
        halos_(halos) {}

  void start(std::span<const SideTable> tables, bool balances) {
    while (arrays_.size() < tables.size()) add(tables[arrays_.size()]);
    for (std::size_t n = 0; n < tables.size(); ++n) arrays_[n].values.send(tables[n].values);
    if (balances) balance(tables, open_);
    for (std::size_t n = 0; n < tables.size(); ++n) publish(tables[n], arrays_[n], false);
    launcher_.finish();
  }

  void advance(std::span<const SideTable> tables, std::span<const Vec2> ambient,
               const Velocity<Real>& velocity) {
    ambient_.send(ambient);
    if (model_.has(Boundary::Type::outlet)) sum_fluxes(open_, true);
    OpenSides unbalanced = open_;
    for (std::size_t n = 0; n < tables.size(); ++n) {
      if (tables[n].is_outflow) {
        convect(tables[n], arrays_[n], velocity, ambient.empty() ? nullptr : ambient_.on_device());
        unbalanced[tables[n].side.number()].values = arrays_[n].convected.data();
      } else if (tables[n].changes) {
        arrays_[n].values.send(tables[n].values);
      }
    }
    balance(tables, unbalanced);
    for (std::size_t n = 0; n < tables.size(); ++n) {
      if (tables[n].changes) publish(tables[n], arrays_[n], true);
    }
  }

  std::vector<double> read(int table) const {
    const Arrays& own = arrays_[table];
    own.values.queue_download(own.faces.count());
    launcher_.finish();
    return {own.values.on_host(), own.values.on_host() + own.faces.count()};
  }

 private:
  struct Arrays {
    Block faces;
    double area;
    exec::MirroredArray<double> values, inside;
    exec::DeviceArray<double> convected;
  };

  void add(const SideTable& table) {
    const Block faces = side_cells(model_.mesh, table.side, 0);
    const std::size_t count = faces.count(), of_outlet = table.is_outflow ? count : 0;
    const std::vector<double>& weights = table.weights;
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    arrays_.push_back({faces,
                       std::abs(total),
                       {launcher_, count},
                       {launcher_, of_outlet},
                       {launcher_, of_outlet}});
    if (weights.empty()) return;
    open_[table.side.number()] = {int(count),
                                  table.side.inward(),
                                  table.is_outflow,
                                  table.takes_up_imbalance,
                                  total,
                                  storage_.table(weights),
                                  arrays_.back().values.on_device()};
  }

  void sum_fluxes(const OpenSides& sides, bool of_magnitudes) {
    launcher_.for_each_anywhere({0, 0, SumFluxes::strands, 6},
                                SumFluxes{sides, of_magnitudes, partial_fluxes_.data()});
    launcher_.for_each_anywhere(
        {0, 0, 6, 1},
        exec::AddPartialSums{partial_fluxes_.data(), SumFluxes::strands, 6, fluxes_.data()});
  }

  void convect(const SideTable& table, Arrays& own, const Velocity<Real>& velocity,
               const Vec2* ambient) {
    const Mesh& mesh = model_.mesh;
    const Side side = table.side;
    if (table.inside.empty()) {
      storage_.copy_out(velocity.components[side.axis], faces_inside(mesh, side),
                        own.inside.on_device());
    } else {
      own.inside.send(table.inside);
    }
    const double distance = side.axis == z
                                ? mesh.tier(side.high ? mesh.grid().cells[z] - 1 : 0).thickness
                                : mesh.grid().spacing;
    launcher_.for_each_anywhere(
        own.faces, ConvectOutlet{mesh.grid(), side, ambient, fluxes_.data() + side.number(),
                                 own.area, model_.time_step, distance, table.gust,
                                 packed(own.inside.on_device(), own.faces),
                                 packed(own.values.on_device(), own.faces),
                                 packed(own.convected.data(), own.faces)});
  }

  void balance(std::span<const SideTable> tables, const OpenSides& sides) {
    if (std::ranges::none_of(tables, &SideTable::takes_up_imbalance)) return;
    sum_fluxes(sides, false);
    launcher_.once(
        ShareImbalance{sides, model_.reference_speed, fluxes_.data(), corrections_.data()});
    for (std::size_t n = 0; n < tables.size(); ++n) {
      if (!tables[n].takes_up_imbalance) continue;
      const int side = tables[n].side.number();
      launcher_.for_each_anywhere({0, 0, sides[side].faces, 1},
                                  CorrectSide{sides[side].values, corrections_.data() + side,
                                              arrays_[n].values.on_device()});
    }
  }

  void publish(const SideTable& table, const Arrays& own, bool follows_a_step) {
    const GhostRule<Real>& rule = halos_.rule_with_values(table.side, table.field);
    launcher_.for_each_anywhere(
        storage_.held_of(rule.last, side_cells(model_.mesh, table.side, ghost_layers)),
        SetSideValues<Real>{geometry_.mesh, packed(own.values.on_device(), own.faces), rule.first,
                            rule.last, follows_a_step});
  }

  Storage<Real, Launcher>& storage_;
  Launcher& launcher_;
  const Model& model_;
  const Geometry<Real>& geometry_;
  Halos<Real, Launcher>& halos_;
  std::vector<Arrays> arrays_;  ///< by table
  OpenSides open_{};
  exec::MirroredArray<Vec2> ambient_{launcher_, 0};
  exec::DeviceArray<double> partial_fluxes_{launcher_, 6 * SumFluxes::strands};
  exec::DeviceArray<double> fluxes_{launcher_, 6}, corrections_{launcher_, 6};
};

}  // namespace wakeline::wind
