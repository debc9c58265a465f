// Moving bodies against what the method itself must give: rest, conservation and a change of frame.
#include <fmt/format.h>

#include "wakeline/validation/history.hpp"

namespace wakeline {
namespace {

using Load = lattice::Readings::Load;

/// A cylinder of unit diameter in a periodic box. Overrides give the flow and the motion.
Case cylinder_in_box(const std::vector<std::string>& overrides) {
  constexpr std::string_view text = R"(
    format = 1
    solver = "lattice"
    fluid = { density = 1, reynolds = 40 }
    domain = { size = [6, 5], spacing = 0.05, periodic = ["x", "y"] }
    reference = { speed = 1, length = 1 }
    lattice = { speed = 0.05 }
    time = { end = 2 }
    body.cylinder = { shape = "circle", center = [3.013, 2.52], diameter = 1 }
  )";
  return parse_case(text, "cylinder-in-box.toml", overrides);
}

std::uint64_t hash_of(const LatticeEngine& engine) { return engine.solver().subdomain().hash(); }

Comparisons bodies_at_rest(CaseRunner& run) {
  Comparisons comparisons;
  for (const double spin : {0.0, 1.5}) {
    std::vector<std::string> overrides{"initial.velocity=[1, 0]",
                                       fmt::format("body.cylinder.angular_velocity={}", spin)};
    const auto fixed = run(cylinder_in_box(overrides));
    overrides.emplace_back("body.cylinder.motion={type='prescribed', offset=[0, 0]}");
    const auto moving = run(cylinder_in_box(overrides));
    const auto holds = [&](const char* claim, bool is_true) {
      comparisons.push_back({fmt::format("{}: {}", spin == 0 ? "fixed" : "spinning", claim),
                             is_true ? 1.0 : 0.0, 1, 0, absolute});
    };
    holds("same if movable", hash_of(*moving) == hash_of(*fixed));
    holds("drag is positive", moving->averages().bodies[0][BodyQuantity::cd].mean() > 0);
  }
  return comparisons;
}

/// From the stored populations, in SI units. Mass is in two parts, so that the small one is exact.
struct Totals {
  Vec2 momentum;
  double cells = 0, excess_mass = 0;
};

Totals totals_of(const lattice::Solver& solver) {
  const lattice::Units units = solver.model().units();
  Totals totals;
  solver.subdomain().gather<lattice::Populations<double>>(
      [&](int, const lattice::Backend::Row& row) {
        Totals of_row;
        for (const lattice::Populations<double>& f : row) {
          const lattice::Moments<double> m = lattice::moments(f);
          of_row.momentum += Vec2{m.momentum.x, m.momentum.y};
          of_row.excess_mass += m.excess_density;
        }
        totals.momentum += units.force() * units.time * of_row.momentum;
        totals.excess_mass += units.mass() * of_row.excess_mass;
      });
  solver.scan(
      [&](const FlowRow& row) { totals.cells += double(std::ranges::count(row.solid, 0)); });
  return totals;
}

/// A residual is what the fluid gains in a step less what the ledger says. Its norm is the largest
/// in the first cycle, over the largest gain in any step of that cycle.
Comparisons ledgers(CaseRunner& run) {
  Comparisons comparisons;
  for (const auto& [precision, tolerance] : {std::pair{"float", 5e-6}, {"double", 2e-13}}) {
    const auto engine = as<LatticeEngine>(
        run.start(cylinder_in_box({fmt::format("precision={}", precision), "time.end=40",
                                   "body.cylinder.angular_velocity=0.6",
                                   "body.cylinder.motion={type='prescribed', offset=['0.6 * (1 - "
                                   "cos(pi*t/2))', '0.2 * (1 - cos(pi*t))']}"})));
    const lattice::Solver& solver = engine->solver();
    const lattice::Units units = engine->model().units();
    const std::int64_t cycle = engine->definition().timing.steps / 10;
    const Totals first = totals_of(solver);
    const auto mass_gain = [&](const Totals& from, const Totals& to) {
      return units.mass() * (to.cells - from.cells) + (to.excess_mass - from.excess_mass);
    };

    Statistics momentum_gains, momentum_residuals, mass_gains, mass_residuals;
    for (Totals before = first; engine->step() < cycle;) {
      engine->run(1);
      const Totals after = totals_of(solver);
      const lattice::Ledger& ledger = solver.readings().bodies[0].ledger;
      const Vec2 momentum =
          units.time * (ledger.node_uncover - ledger.node_cover - ledger.link_cme);
      const double mass = ledger.link_dm - ledger.mass_cover + ledger.mass_uncover;
      momentum_gains.add(norm(momentum));
      momentum_residuals.add(norm(after.momentum - before.momentum - momentum));
      mass_gains.add(std::abs(mass));
      mass_residuals.add(std::abs(mass_gain(before, after) - mass));
      before = after;
    }
    engine->run(9 * cycle);
    const double drift = mass_gain(first, totals_of(solver)) / (units.mass() * first.cells);
    comparisons.insert(comparisons.end(),
                       {{fmt::format("momentum, {}", precision),
                         momentum_residuals.max() / momentum_gains.max(), 0, tolerance, absolute},
                        {fmt::format("mass, {}", precision),
                         mass_residuals.max() / mass_gains.max(), 0, tolerance, absolute},
                        {fmt::format("ten-cycle drift, {}", precision), drift, 0, 1e-4, absolute}});
  }
  return comparisons;
}

/// Slow steady towing, over 100 whole crossings of a cell. The reported force and the ledger's have
/// one mean. With spin, Wen's term is the lift of the displaced fluid, rho A omega U.
Comparisons force_estimators(CaseRunner& run) {
  Comparisons comparisons;
  for (const double spin : {0.0, 1.0}) {
    const History history(
        run, cylinder_in_box({"domain.size=[16, 8]", "lattice.speed=0.02", "time.end=10",
                              "body.cylinder.center=[13.013, 4.02]",
                              fmt::format("body.cylinder.angular_velocity={}", spin),
                              "body.cylinder.motion={type='prescribed', offset=['-t', 0]}"}));
    const int axis = spin == 0 ? 0 : 1;
    const auto wen =
        history.of([&](const Load& on) { return on.ledger.link_wen_correction[axis]; });
    const auto impulse = [&](const Load& on) {
      return (on.ledger.node_cover - on.ledger.node_uncover)[axis];
    };
    const auto with_impulse =
        history.of([&](const Load& on) { return on.ledger.link_cme[axis] + impulse(on); });
    const auto reported = history.of([&](const Load& on) { return on.force[axis]; });
    const char* force = spin == 0 ? "drag" : "lift";
    comparisons.push_back({fmt::format("mean {}, by impulses", force), mean_of(with_impulse),
                           mean_of(reported), 0.005});
    comparisons.push_back({fmt::format("noise ratio, {}", force),
                           roughness_of(with_impulse) / roughness_of(reported)});
    if (spin == 0) continue;
    comparisons.push_back(
        {"Wen's term, with spin", std::abs(mean_of(wen)), std::numbers::pi / 4 * spin, 0.05});
  }
  return comparisons;
}

/// The rms difference of the raw forces over the averaging window, over the rms of the first.
double force_difference(CaseRunner& run, const Case& fixed, const Case& moving) {
  const History first(run, fixed), second(run, moving);
  double differences = 0, squares = 0;
  for (int axis = 0; axis < 2; ++axis) {
    const auto force = [&](const Load& on) { return on.force[axis]; };
    const std::vector<double> a = first.of(force), b = second.of(force);
    for (std::size_t i = 0; i < a.size(); ++i) {
      differences += std::pow(a[i] - b[i], 2);
      squares += a[i] * a[i];
    }
  }
  return std::sqrt(differences / squares);
}

/// At 20 and 40 cells a diameter, with one relaxation time.
Comparisons compare_frames(CaseRunner& run, const std::vector<std::string>& both,
                           const std::vector<std::string>& fixed,
                           const std::vector<std::string>& moving) {
  const auto difference_at = [&](double spacing) {
    const auto in_frame = [&](const std::vector<std::string>& frame) {
      std::vector<std::string> overrides = both;
      overrides.insert(overrides.end(), frame.begin(), frame.end());
      overrides.insert(overrides.end(), {fmt::format("domain.spacing={}", spacing),
                                         fmt::format("lattice.speed={}", spacing)});
      return cylinder_in_box(overrides);
    };
    return force_difference(run, in_frame(fixed), in_frame(moving));
  };
  const double coarse = difference_at(0.05), fine = difference_at(0.025);
  return {{"rms difference, 20 cells", coarse},
          {"rms difference, 40 cells", fine, 0, 0.02, absolute},
          {"their ratio", fine / coarse, 0, 1, absolute}};
}

/// Both start with the same ramp of four seconds.
Comparisons towed_cylinder(CaseRunner& run) {
  return compare_frames(
      run,
      {"domain.size=[32, 8]", "domain.periodic=[]", "time.end=14", "time.average_from=8",
       "boundary.y_min.type=slip", "boundary.y_max.type=slip"},
      {"body.cylinder.center=[12.013, 4.02]", "boundary.x_min={type='inlet', speed=1, ramp=4}",
       "boundary.x_max.type=outlet"},
      {"body.cylinder.center=[22.013, 4.02]", "boundary.x_min.type=wall",
       "boundary.x_max.type=wall",
       "body.cylinder.motion={type='prescribed', offset=['t < 4 ? 2/pi * sin(pi*t/4) - t/2 : 2 - "
       "t', 0]}"});
}

Comparisons boosted_cylinder(CaseRunner& run) {
  return compare_frames(run,
                        {"domain.size=[16, 8]", "time.end=10", "time.average_from=4",
                         "body.cylinder.center=[11.013, 3.02]"},
                        {"initial.velocity=[1, 0]"},
                        {"initial.velocity=[0.5, 0.2]",
                         "body.cylinder.motion={type='prescribed', offset=['-0.5*t', '0.2*t']}"});
}

constexpr Validation ledger_cases[] = {
    {"bodies-at-rest", "A fixed body and a movable one that stays put (exact)", true,
     bodies_at_rest},
    {"ledgers", "Momentum and mass ledgers of a moving body (exact)", true, ledgers},
    {"force-estimators", "The reported force against the impulses of crossing cells (exact)", true,
     force_estimators},
    {"towed-cylinder", "A towed cylinder against a fixed one in a stream, Re 40 (exact)", true,
     towed_cylinder},
    {"boosted-cylinder", "A cylinder in a periodic box from two frames, Re 40 (exact)", true,
     boosted_cylinder},
};

}  // namespace

std::span<const Validation> ledger_validations() { return ledger_cases; }

}  // namespace wakeline
