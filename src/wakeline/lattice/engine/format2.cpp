// The lattice's share of the migration of checkpoints of format 2.
#include <fmt/format.h>

#include "wakeline/lattice/engine/lattice_engine.hpp"
#include "wakeline/lattice/start/initial_state.hpp"
#include "wakeline/run/format2.hpp"
#include "wakeline/schema/conform.hpp"
#include "wakeline/schema/time_table.hpp"

namespace wakeline {
namespace {

constexpr const char* old_lattice_solver =
    "readings(step bodies[force*2 torque displacement*3 velocity*3 ledger(link_cme*2 "
    "link_wen_correction*2 node_cover*2 node_uncover*2 link_dm mass_cover mass_uncover covered "
    "uncovered eq_only no_donor)] probes[velocity*2 pressure] sensors[velocity*2 pressure] inflow "
    "outflow) feedback(net_outflow(latest history*16) mass_error[latest history*16]) "
    "last_tracked_step outlet_trend[*1] moving_bodies[displacement*3 velocity*3] "
    "controls[pending[offset*2 velocity*2] angular_velocity[*1] flow_rates[[*1]]]";

/// With the layouts of an average and a meter. Its averages came in the order of today's channels.
constexpr const char* old_lattice_engine =
    "from bodies[/channels*7({0}) /channels.meter({1}) moves[/channels({0}) "
    "/channels.meter*3({1})]] probes[/channels*3({0})] sensors[/channels*3({0})] "
    "kinetic_energy({0}) change[ux uy density] steady_tolerance[*1] quiet_inspections eq_only[*1] "
    "audit(from windows[box[low*2 high*2 rim] last[momentum*2 supply*2] recent*2 surface*2 "
    "volume*2] balances[windows surface*2 volume*2 squared_forces squared_differences]) "
    "extremes(backflow)";

/// Some drawings were read as other shapes. The checkpoint shows where its run had solids: their
/// populations are zero, as those beside moving fluid are not.
void require_same_solids(const StateReader& checkpoint, const lattice::Plan& plan,
                         lattice::Subdomain& subdomain, const char* remedy) {
  using Cell = lattice::Populations<lattice::D2Q9, double>;
  const Cell3 cells = plan.grid.cells;
  const StateReader::Field field =
      checkpoint.field("populations", {cells[1], cells[0], Cell().size()});
  const auto size = [](const Cell& f) { return std::abs(f[1]) + std::abs(f[3]); };
  std::vector<Cell> stored(cells[0]);
  lattice::Backend::Row fluid;
  for (int y = plan.slab.owned().first; y < plan.slab.owned().end(); ++y) {
    field.read_row(y, std::as_writable_bytes(std::span(stored)));
    lattice::Backend::Row row(subdomain.row_size(), 1);
    subdomain.write_row(y, row);
    subdomain.read_row(y, fluid);
    field.read_row(y, std::as_writable_bytes(std::span(row)));
    subdomain.write_row(y, row);
    for (std::size_t x = 1; x < stored.size(); ++x) {
      const bool was_solid = stored[x] == Cell{}, is_solid = fluid[x * Cell().size()] == 0;
      if (was_solid == is_solid || (was_solid && size(stored[x - 1]) < 1e-6)) continue;
      throw InputError({checkpoint.file()},
                       "the release that began this run read its drawing as another shape", remedy);
    }
  }
}

/// The density bore the weight of the fluid.
void remove_weight(const lattice::Solver& solver, lattice::Subdomain& subdomain) {
  const lattice::Model& model = solver.model();
  const lattice::HydrostaticPressure weight = solver.hydrostatic();
  const Vec3 half_impulse = weight.gradient / (2 * model.density * model.units().acceleration());
  lattice::Backend::Row row;
  for (int y = solver.plan().slab.owned().first; y < solver.plan().slab.owned().end(); ++y) {
    subdomain.read_row(y, row);
    lattice::for_each_cell(row, 2, [&](std::size_t x, auto& f) {
      const double excess =
          weight(model.grid.center({int(x), y, 0})) / model.units().gauge_pressure(1);
      f = lattice::shifted(f, {-excess, lattice::to_vector(-half_impulse)});
    });
    subdomain.write_row(y, row);
  }
}

class LatticeMigration final : public Migration {
 public:
  void name_values(Format2& checkpoint) const override {
    checkpoint.name("scales", "cells*2 spacing time_step");

    // Every force had a value, set or not.
    const std::vector<double> forces = checkpoint.name("accelerations", "all[*2]").at("all");
    std::vector<double>& set =
        checkpoint.name("solver", old_lattice_solver)["set_forces"] = {forces[0]};
    for (std::size_t n = 1; n < forces.size(); n += 2)
      set.insert(set.end(), {1, forces[n], forces[n + 1]});

    NamedValues& engine = checkpoint.name(
        "engine", fmt::format(old_lattice_engine, Format2::average(), Format2::meter));
    std::vector<double>& lengths = engine["channels"];
    for (const double moves : engine["bodies.moves"]) lengths.push_back(7 + moves);
    lengths.insert(lengths.end(), std::size_t(engine["probes"][0] + engine["sensors"][0]), 3);
    lengths.insert(lengths.begin(), double(lengths.size()));
    checkpoint.groups["averages"] = engine;
  }

  void complete_case(cases::Node& stored, const Case& now) const override {
    cases::Node& reference = stored.at("reference");
    if (reference.find("drag_direction") != nullptr) return;
    reference.set_vector("drag_direction",
                         in_plane(now.as<LatticeCase>().model.drag_direction).components);
    cases::conform(stored, now.kind->schema());
  }

  void require_read_alike(const Case& now) const override {
    for (const Setting& setting : now.settings) {
      if (setting.is_time_table) require_table_alike(now, setting, cases::time_form());
    }
  }

  void mend(Engine& engine, const StateReader& checkpoint) const override {
    lattice::Solver& solver = dynamic_cast<LatticeEngine&>(engine).solver().patch(0);
    if (std::ranges::count(engine.definition().settings, R"("svg")", &Setting::value) > 0) {
      solver.restore(solver.state(), [&](auto& subdomain) {
        require_same_solids(checkpoint, solver.plan(), subdomain, remedy);
      });
    }
    if (solver.hydrostatic().gradient != Vec3{})
      solver.restore(solver.state(), [&](auto& subdomain) { remove_weight(solver, subdomain); });
  }
};

}  // namespace

const Migration& lattice_migration() {
  static const LatticeMigration migration;
  return migration;
}

}  // namespace wakeline
