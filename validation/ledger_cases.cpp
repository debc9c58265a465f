// Moving bodies against what the method itself must give: rest, conservation and a change of frame.
#include <fmt/format.h>

#include "wakeline/app/solvers.hpp"
#include "wakeline/validation/history.hpp"

namespace wakeline {
namespace {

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
    holds("same if movable", moving.engine().state_hash() == fixed.engine().state_hash());
    holds("drag is positive", moving.average("cylinder", "cd").mean() > 0);
  }
  return comparisons;
}

/// Of the fluid, over that of one cell at rest. Mass is in two parts, so that the small one is
/// exact.
struct Totals {
  Vec3 momentum;
  double cells = 0, excess_mass = 0;

  double mass_over(const Totals& earlier) const {
    return (cells - earlier.cells) + (excess_mass - earlier.excess_mass);
  }
};

/// The density is 1 + p / c², where c is the speed of sound.
Totals totals_of(const Outcome& flow, double sound_speed) {
  const auto ux = flow.field("ux"), uy = flow.field("uy"), pressure = flow.field("pressure");
  const bool is_plane = flow.engine().definition().cells().size() == 2;
  const auto uz = is_plane ? std::vector<double>(ux.size()) : flow.field("uz");
  const std::size_t columns = flow.engine().definition().cells()[0];
  Totals totals{.cells = double(std::ranges::count(flow.field("solid"), 0))};
  for (std::size_t first = 0; first < ux.size(); first += columns) {
    Totals row;
    for (std::size_t n = first; n < first + columns; ++n) {
      const double excess = pressure[n] / squared(sound_speed);
      row.momentum += (1 + excess) * Vec3{ux[n], uy[n], uz[n]};
      row.excess_mass += excess;
    }
    totals.momentum += row.momentum;
    totals.excess_mass += row.excess_mass;
  }
  return totals;
}

/// A residual is what the fluid gains in a step less what the ledger says. Its norm is the largest
/// in the first cycle, over the largest gain in any step of that cycle.
Comparisons close_ledgers(CaseRunner& run, std::vector<std::string> overrides) {
  Comparisons comparisons;
  for (const auto& [precision, tolerance] : {std::pair{"float", 5e-6}, {"double", 2e-13}}) {
    overrides.push_back(fmt::format("precision={}", precision));
    const Outcome flow(run.start(cylinder_in_box(overrides)));
    Engine& engine = flow.engine();
    const Case::Discretisation& grid = engine.definition().discretisation;
    const int axes = int(engine.definition().cells().size());
    const double cell_mass = std::pow(grid.spacing, axes),
                 sound_speed = 1 / flow.number("/setup/mach");
    const std::int64_t cycle = engine.definition().timing.steps / 10;
    const Totals first = totals_of(flow, sound_speed);
    const auto last = [&](const std::string& name) { return quantity_named(engine, name).read(); };
    const auto force = [&](const std::string& name) {
      return Vec3{last(name + "_x"), last(name + "_y"), axes == 3 ? last(name + "_z") : 0};
    };

    Statistics momentum_gains, momentum_residuals, mass_gains, mass_residuals;
    for (Totals before = first; engine.step() < cycle;) {
      engine.run(1);
      const Totals after = totals_of(flow, sound_speed);
      const Vec3 momentum =
          grid.time_step * (force("node_uncover") - force("node_cover") - force("link_cme"));
      const double mass = last("link_dm") - last("mass_cover") + last("mass_uncover");
      momentum_gains.add(norm(momentum));
      momentum_residuals.add(norm(cell_mass * (after.momentum - before.momentum) - momentum));
      mass_gains.add(std::abs(mass));
      mass_residuals.add(std::abs(cell_mass * after.mass_over(before) - mass));
      before = after;
    }
    engine.run(9 * cycle);
    const double drift = totals_of(flow, sound_speed).mass_over(first) / first.cells;
    comparisons.insert(comparisons.end(),
                       {{fmt::format("momentum, {}", precision),
                         momentum_residuals.max() / momentum_gains.max(), 0, tolerance, absolute},
                        {fmt::format("mass, {}", precision),
                         mass_residuals.max() / mass_gains.max(), 0, tolerance, absolute},
                        {fmt::format("ten-cycle drift, {}", precision), drift, 0, 1e-4, absolute}});
  }
  return comparisons;
}

Comparisons ledgers(CaseRunner& run) {
  return close_ledgers(run, {"time.end=40", "body.cylinder.angular_velocity=0.6",
                             "body.cylinder.motion={type='prescribed', offset=['0.6 * (1 - "
                             "cos(pi*t/2))', '0.2 * (1 - cos(pi*t))']}"});
}

/// A plate under half a cell thick tumbles about a slanting axis, and crosses the periodic sides.
Comparisons ledgers_in_space(CaseRunner& run) {
  return close_ledgers(
      run, {"domain={size=[2.2, 2, 2], spacing=0.0625, periodic=[x, y, z]}", "time.end=5",
            "body={plate={shape=box, center=[0.7, 1.02, 0.9], size=[1, 0.8, 0.03], angle=40, "
            "axis=[1, 2, 2], angular_velocity=0.8}}",
            "body.plate.motion={type='prescribed', offset=['-0.4*t', '0.1 * (1 - cos(4*t))', "
            "'0.3*t']}"});
}

/// Slow steady towing, over 100 whole crossings of a cell. The reported force and the ledger's have
/// one mean. With spin, Wen's term is the lift of the displaced fluid, rho A omega U.
Comparisons force_estimators(CaseRunner& run) {
  Comparisons comparisons;
  for (const double spin : {0.0, 1.0}) {
    const std::string axis = spin == 0 ? "x" : "y";
    const History history(
        run,
        cylinder_in_box({"domain.size=[16, 8]", "lattice.speed=0.02", "time.end=10",
                         "body.cylinder.center=[13.013, 4.02]",
                         fmt::format("body.cylinder.angular_velocity={}", spin),
                         "body.cylinder.motion={type='prescribed', offset=['-t', 0]}"}),
        {"f" + axis, "link_cme_" + axis, "link_wen_correction_" + axis, "node_cover_" + axis,
         "node_uncover_" + axis});
    const std::vector<double>&wen = history.of("link_wen_correction_" + axis),
          &reported = history.of("f" + axis);
    std::vector<double> with_impulse = history.of("link_cme_" + axis);
    for (std::size_t n = 0; n < with_impulse.size(); ++n)
      with_impulse[n] +=
          history.of("node_cover_" + axis)[n] - history.of("node_uncover_" + axis)[n];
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
  const std::vector<std::string> forces{"fx", "fy"};
  const History first(run, fixed, forces), second(run, moving, forces);
  double differences = 0, squares = 0;
  for (const std::string& force : forces) {
    const std::vector<double>&a = first.of(force), &b = second.of(force);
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
    {"ledgers-in-space", "The same for a thin plate in three dimensions (exact)", true,
     ledgers_in_space},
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
