#pragma once

#include "wakeline/wind/kernels/nesting.hpp"
#include "wakeline/wind/kernels/projection.hpp"
#include "wakeline/wind/step/storage.hpp"

namespace wakeline::wind {

/// Fills ghost cells: from the boundary conditions, and from the neighbouring ranks.
template <class Real, class Launcher>
class Halos {
 public:
  Halos(Storage<Real, Launcher>& storage, const Geometry<Real>& geometry)
      : storage_(storage), geometry_(geometry), model_(storage.part.model) {
    for (int number = 0; number < 6; ++number) {
      const Side side = Side::numbered(number);
      for (int c = 0; c < 3; ++c) rules_[c][number] = velocity_rule(side, c);
      rules_[int(Field::temperature)][number] = mirrored(side, type(side) == Type::inlet ? -1 : 1);
      rules_[int(Field::pressure)][number] = mirrored(side, 1);
      viscosity_rules_[number] = viscosity_rule(side);
      if (is_two_way(side)) open_both_ways(side);
    }
  }

  /// The layers that advection reads. DampOutflow and Restrict may read two of the next rank's.
  int depth() const {
    if (model_.advection != Advection::centered) return ghost_layers;
    return model_.level > 0 && storage_.part.ranks.count() > 1 ? 2 : 1;
  }

  /// Whether the side is an interface that slopes with the terrain.
  bool leans(Side side) const {
    return side.axis == z && geometry_.has_terrain() && model_.has_interface(side);
  }

  /// A field's rule on a side, with arrays for its values there.
  const GhostRule<Real>& rule_with_values(Side side, Field field) {
    Rule& rule = rules_[int(field)][side.number()];
    if (!rule.first) add_tables(rule, side);
    return rule;
  }

  /// `progress` is how far through the step the values are.
  void fill(const Velocity<Real>& velocity, double progress) {
    for (const int c : {x, y}) fill(velocity.components[c], rules_[c], depth(), progress);
    if (geometry_.has_terrain()) follow_levels(velocity, progress);
    fill(velocity.components[z], rules_[z], depth(), progress);
  }
  /// Only what a cell's net outflow reads.
  void fill_for_outflow(const Velocity<Real>& velocity, double progress) {
    if (leans({z, false}) || leans({z, true})) return fill(velocity, progress);
    fill_along<x>(velocity.components[x], rules_[x], 1, progress);
    fill_along<z>(velocity.components[z], rules_[z], 1, progress);
    fill_along<y>(velocity.components[y], rules_[y], 1, progress);
  }
  void fill_temperature(const View<Real>& field, double progress) {
    fill(field, rules_[int(Field::temperature)], depth(), progress);
  }
  /// With no gradient across any side, as pressure has.
  void fill_mirrored(const View<Real>& field) { fill(field, rules_[int(Field::pressure)], 1, 0); }
  void fill_viscosity(const View<Real>& field) { fill(field, viscosity_rules_, 1, 0); }

 private:
  using Rule = GhostRule<Real>;
  using Kind = typename Rule::Kind;
  using Rules = std::array<Rule, 6>;
  using Type = Boundary::Type;

  Type type(Side side) const { return model_.boundaries[side.number()].type; }
  bool is_rough(Side side) const { return model_.boundaries[side.number()].roughness > 0; }

  bool is_two_way(Side side) const {
    if (type(side) == Type::interface) return true;
    return type(side) == Type::outlet ? model_.has_ambient_wind()
                                      : type(side) == Type::inlet && model_.has(Type::outlet);
  }

  void add_tables(Rule& rule, Side side) {
    rule.first = storage_.sheet(side.axis);
    rule.last = storage_.sheet(side.axis);
  }

  /// Air that enters takes the side's values, and air that leaves has no gradient across the side.
  /// Where nothing crosses, an outlet acts as for outflow and any other side as for inflow.
  void open_both_ways(Side side) {
    Rule& across = rules_[side.axis][side.number()];
    add_tables(across, side);
    for (const Field field : {Field::u, Field::v, Field::w, Field::temperature}) {
      if (int(field) == side.axis) continue;
      Rule& rule = rules_[int(field)][side.number()];
      rule.mirror = -1;
      rule.crossing = across.last;
      rule.inward = Real(side.inward());
      rule.least_inflow =
          Real((type(side) == Type::outlet ? 1e-4 : -1e-4) * model_.reference_speed);
    }
  }

  Rule mirrored(Side side, double mirror) const {
    return {type(side) == Type::periodic ? Kind::periodic : Kind::centered, Real(mirror)};
  }

  Rule velocity_rule(Side side, int c) const {
    if (c == side.axis && type(side) != Type::periodic) {
      const bool is_terrain = c == z && !side.high && geometry_.has_terrain();
      return {is_terrain || leans(side) ? Kind::about_face : Kind::on_face};
    }
    if (is_rough(side)) {
      // So that the centred difference at the lowest level is the log law's shear.
      const double log_height = std::log(model_.mesh.tier(0).center / model_.ground().roughness);
      return mirrored(side, std::max(1 - (4 - std::log(3.0)) / log_height, -1.0));
    }
    return mirrored(side, type(side) == Type::wall || type(side) == Type::inlet ? -1 : 1);
  }

  /// The viscosity on a smooth wall is the molecular one. A rough wall's fluxes are added
  /// separately.
  Rule viscosity_rule(Side side) const {
    if (type(side) != Type::wall) return mirrored(side, 1);
    const double molecular = model_.viscosity / model_.mesh.grid().spacing;
    return {Kind::centered, -1, Real(is_rough(side) ? 0 : molecular)};
  }

  /// Sets w on the ground, and on the interfaces that slope with it.
  void follow_levels(const Velocity<Real>& velocity, double progress) {
    const Metric<Real, true> metric = geometry_.template metric<true>();
    const Block cells = storage_.part.cells();
    if (!leans({z, false}))
      storage_.launcher.for_each(cells.layer(z, 0), 1, FollowGround<Real>{metric, velocity});
    for (const Side side : {Side{z, false}, Side{z, true}}) {
      if (!leans(side)) continue;
      const Rule& rule = rules_[z][side.number()];
      storage_.launcher.for_each_cell(
          cells.layer(z, side.high ? cells.high[z] : 0),
          CrossLevel<Real>{metric, velocity, rule.first, rule.last, Real(progress)}, 1);
    }
    // These faces lie above the levels whose ghosts along x fill() sets.
    if (!leans({z, true})) return;
    storage_.launcher.for_each_cell(
        cells.layer(z, cells.high[z]).layer(x, 0),
        ghosts_along<x>(velocity.components[z], rules_[z], depth(), progress));
  }

  /// Each axis takes in the ghosts of those before it, which fills the edges and corners.
  void fill(const View<Real>& field, const Rules& rules, int depth, double progress) {
    fill_along<x>(field, rules, depth, progress);
    fill_along<z>(field, rules, depth, progress);
    fill_along<y>(field, rules, depth, progress);
  }

  template <int Axis>
  FillGhosts<Real, Axis> ghosts_along(const View<Real>& field, const Rules& rules, int depth,
                                      double progress) const {
    return {field, rules[2 * Axis], rules[2 * Axis + 1], model_.mesh.grid().cells[Axis],
            depth, Real(progress)};
  }

  template <int Axis>
  void fill_along(const View<Real>& field, const Rules& rules, int depth, double progress) {
    const Part& part = storage_.part;
    const Grid3& grid = model_.mesh.grid();
    FillGhosts<Real, Axis> kernel = ghosts_along<Axis>(field, rules, depth, progress);
    const Block rows = part.cells().along(x, -ghost_layers, grid.cells[x] + ghost_layers);
    if constexpr (Axis == x) {
      storage_.launcher.for_each_cell(rows.layer(x, 0), kernel);
    } else if constexpr (Axis == z) {
      storage_.launcher.for_each(rows.layer(z, 0), 0, kernel);
    } else {
      const int rank = part.ranks.index(), ranks = part.ranks.count();
      const bool wraps = ranks > 1 && grid.periodic[y];
      const Rows owned = part.slab.owned();
      std::vector<exec::Ranks::Swap> swaps;
      if (wraps || rank > 0) {
        kernel.low.kind = Kind::none;
        swaps.push_back({(rank + ranks - 1) % ranks, 0, 1,
                         storage_.planes(field, owned.first, depth),
                         storage_.planes(field, owned.first - depth, depth)});
      }
      if (wraps || rank < ranks - 1) {
        kernel.high.kind = Kind::none;
        swaps.push_back({(rank + 1) % ranks, 1, 0,
                         storage_.planes(field, owned.end() - depth, depth),
                         storage_.planes(field, owned.end(), depth)});
      }
      storage_.launcher.for_each_at_edges(rows.layer(y, 0).along(z, -depth, grid.cells[z] + depth),
                                          kernel);
      if (!swaps.empty()) storage_.launcher.exchange(std::move(swaps));
    }
  }

  Storage<Real, Launcher>& storage_;
  const Geometry<Real>& geometry_;
  const Model& model_;
  std::array<Rules, 5> rules_;  ///< by Field
  Rules viscosity_rules_;
};

}  // namespace wakeline::wind
