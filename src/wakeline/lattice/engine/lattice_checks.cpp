// What a lattice run finds wrong with its own results.
#include <fmt/format.h>

#include "wakeline/lattice/case/resolution.hpp"
#include "wakeline/lattice/case/sound.hpp"
#include "wakeline/lattice/engine/lattice_engine.hpp"

namespace wakeline {
namespace {

/// From a large pressure drop, or from sound that cannot leave.
constexpr double max_density_drift = 0.02;
constexpr double max_mismatch = 0.03, max_backflow = 0.01;

void warn_of_extremes(const lattice::Model& model, const Extremes& extremes, double last_drift,
                      std::vector<std::string>& warnings) {
  const double drift = std::max(extremes.density_drift, last_drift,
                                [](double a, double b) { return std::abs(a) < std::abs(b); });
  const bool drifts = std::abs(drift) > max_density_drift;
  if (drifts || extremes.compression > max_density_drift) {
    warnings.push_back(
        fmt::format("the {} density gets {:.1f} % off the fluid's, so the loads are not reliable "
                    "at that time; use a lower lattice.speed{}",
                    drifts ? "mean" : "rms", 100 * (drifts ? drift : extremes.compression),
                    model.quiet_start ? "" : ", or initial.quiet = true"));
  }
  const bool has_pressures =
      std::ranges::any_of(model.boundaries, [](auto& side) { return !side.pressure.is_zero(); });
  if (extremes.backflow > max_backflow && !extremes.has_reversed && !has_pressures) {
    warnings.push_back(
        fmt::format("backflow at the outlet reaches {:.3g} % of the outflow, and disturbs the flow "
                    "upstream; lengthen the domain, so that the wake has recovered there",
                    100 * extremes.backflow));
  }
}

void warn_of_shedding(const lattice::Model& model, const Averages& averages,
                      std::vector<std::string>& warnings) {
  for (std::size_t i = 0; i < model.bodies.size(); ++i) {
    const std::optional<double> strouhal = BodyAverages{model, averages.channels[i]}.strouhal();
    if (!strouhal || model.bodies[i].motion) continue;
    const double frequency = *strouhal * model.reference_speed / model.reference_length;
    if (auto warning = cases::resonance_of_wake(model, model.bodies[i].name, frequency))
      return warnings.push_back(std::move(*warning));
  }
}

}  // namespace

std::vector<WatchedMean> LatticeEngine::watched_means(const Averages& averages) const {
  std::vector<WatchedMean> means;
  for (std::size_t i = 0; i < model().bodies.size(); ++i) {
    const std::span coefficients = BodyAverages{model(), averages.channels[i]}.coefficients();
    // Buoyancy may dwarf the loads of the flow, and says nothing of how well they are known.
    const auto [solver, index] = solver_.body(int(i));
    const Vec3 buoyancy =
        solver.plan().wetted_surfaces[index].buoyancy(solver.hydrostatic().gradient).force /
        unit_force(model());
    const std::array axes{model().drag_direction, model().lift_direction,
                          cross3(model().lift_direction, model().drag_direction)};
    Vec3 sizes;
    for (int n = 0; n < std::ssize(coefficients); ++n)
      sizes[n] = std::hypot(coefficients[n].mean() - dot(buoyancy, axes[n]),
                            coefficients[n].standard_deviation());
    for (int place = BodyAverages::place_of_cd(model());
         const Average& coefficient : coefficients) {
      // A stream owes the drag of a wing too, however large its lift.
      const double size =
          model().stream && &coefficient == coefficients.data() ? sizes[0] : norm(sizes);
      means.push_back(
          {fmt::format("the mean {} of \"{}\"", channels().stepped[i].quantities[place++].name,
                       model().bodies[i].name),
           &coefficient, std::max(least_coefficient, size),
           coefficient.meter ? &*coefficient.meter : nullptr});
    }
    // A light body's vibration can outlast any sign of it in the loads.
    const std::optional<lattice::Motion>& motion = model().bodies[i].motion;
    for (int freedom = 0; freedom < Dof::measured && motion && definition().timing.finds_window;
         ++freedom) {
      if (!motion->springs[freedom]) continue;
      const Average& swing = BodyAverages{model(), averages.channels[i]}.displacement(freedom);
      if (freedom == Dof::angle && swing.max() - swing.min() > 360) continue;  // it goes round
      means.push_back({fmt::format("the mean place of \"{}\"", model().bodies[i].name), &swing,
                       freedom == Dof::angle ? 1 / radians(1) : model().reference_length,
                       &swing.meter.value(), 1.03});
    }
  }
  return means;
}

/// Some four cycles of shedding.
double LatticeEngine::shortest_window() const {
  return 20 * (model().stream ? model().stream->width : model().reference_length) /
         model().reference_speed;
}

/// After a late move of the window, the mean fields may have only just started again.
bool LatticeEngine::may_settle() const {
  const std::int64_t first = means_.first_sample().value_or(step());
  return !definition().timing.finds_window || !means_.has_fields() ||
         3 * (step() - first) >= step() - average_from();
}

void LatticeEngine::add_warnings(std::vector<std::string>& warnings) const {
  warnings.insert(warnings.end(), setup_warnings_.begin(), setup_warnings_.end());
  if (divergence()) return;
  if (definition().timing.steady_tolerance && status() == Status::finished) {
    warnings.emplace_back("the run reached its end before the flow met time.steady_tolerance");
  }
  warn_of_extremes(model(), state_.extremes,
                   inspected_step_ >= 0 ? inspection_.mean_density / model().density - 1 : 0,
                   warnings);
  warn_of_shedding(model(), raw_averages(), warnings);
  means_.warn_of_other_starts(warnings);
  for (std::size_t i = 0; i < model().bodies.size(); ++i) {
    const double mismatch = force_mismatch(i).value_or(0);
    if (mismatch <= max_mismatch) continue;
    return warnings.push_back(
        fmt::format("the force on \"{}\" differs by {:.3g} % from a control volume's, so the flow "
                    "around it is not resolved; refine {}",
                    model().bodies[i].name, 100 * mismatch, cases::resolution_key(model())));
  }
}

/// Only the root has compared the forces.
Validity LatticeEngine::validity(std::size_t body) const {
  const Validity& expected = definition().validities[body];
  const double mismatch = force_mismatch(body).value_or(0);
  if (expected.verdict == Validity::under_resolved || mismatch <= max_mismatch) return expected;
  return {Validity::under_resolved,
          fmt::format("its force differs by {:.3g} % from a control volume's; refine {}{}",
                      100 * mismatch, cases::resolution_key(model()),
                      expected.is_plane ? "" : "; and " + expected.reason),
          expected.is_plane};
}

std::optional<double> LatticeEngine::force_mismatch(std::size_t body) const {
  const Audit::Balance& balance = state_.audit.balance(body);
  if (balance.windows == 0) return std::nullopt;
  return balance.mismatch(least_coefficient * unit_force(model()));
}

}  // namespace wakeline
