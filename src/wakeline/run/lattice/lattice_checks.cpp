// What a lattice run finds wrong with its own results.
#include <fmt/format.h>

#include "wakeline/case/sound.hpp"
#include "wakeline/run/lattice/lattice_engine.hpp"

namespace wakeline {
namespace {

/// From a large pressure drop, or from sound that cannot leave.
constexpr double max_density_drift = 0.02;
constexpr double max_mismatch = 0.03, max_backflow = 0.01;

void warn_of_shedding(const lattice::Model& model, const Averages& averages,
                      std::vector<std::string>& warnings) {
  for (std::size_t i = 0; i < model.bodies.size(); ++i) {
    const std::optional<double> strouhal = averages.bodies[i].strouhal(model);
    if (!strouhal || model.bodies[i].motion) continue;
    const double frequency = *strouhal * model.reference_speed / model.reference_length;
    if (auto warning = cases::resonance_of_wake(model, model.bodies[i].name, frequency))
      return warnings.push_back(std::move(*warning));
  }
}

}  // namespace

std::vector<WatchedMean> LatticeEngine::watched_means() const {
  std::vector<WatchedMean> means;
  for (std::size_t i = 0; i < model().bodies.size(); ++i) {
    const Averages::Body& body = state_.averages.bodies[i];
    const double scale = std::max(BodyQuantity::least_coefficient,
                                  std::hypot(root_mean_square(body[BodyQuantity::cd]),
                                             root_mean_square(body[BodyQuantity::cl])));
    for (const auto quantity : {BodyQuantity::cd, BodyQuantity::cl}) {
      means.push_back({fmt::format("the mean {} of \"{}\"", BodyQuantity::names[quantity],
                                   model().bodies[i].name),
                       &body[quantity], scale});
    }
  }
  return means;
}

/// Some four cycles of shedding.
double LatticeEngine::shortest_window() const {
  return 20 * model().reference_length / model().reference_speed;
}

void LatticeEngine::add_warnings(std::vector<std::string>& warnings) const {
  warnings.insert(warnings.end(), setup_warnings_.begin(), setup_warnings_.end());
  if (divergence()) return;
  if (definition().timing.steady_tolerance && status() == Status::finished) {
    warnings.emplace_back("the run reached its end before the flow met time.steady_tolerance");
  }
  const double drift = inspection_.mean_density / model().density - 1;
  if (inspected_step_ >= 0 && std::abs(drift) > max_density_drift) {
    warnings.push_back(fmt::format(
        "the mean density is {:+.1f} % off the fluid's, so the loads are not reliable; use a "
        "lower lattice.speed, and start the flow with a ramp",
        100 * drift));
  }
  if (state_.audit.backflow() > max_backflow) {
    warnings.push_back(
        fmt::format("backflow at the outlet reaches {:.3g} % of the outflow, and disturbs the flow "
                    "upstream; lengthen the domain, so that the wake has recovered there",
                    100 * state_.audit.backflow()));
  }
  warn_of_shedding(model(), state_.averages, warnings);
  for (std::size_t i = 0; i < model().bodies.size(); ++i) {
    const double mismatch = force_mismatch(i).value_or(0);
    if (mismatch <= max_mismatch) continue;
    return warnings.push_back(
        fmt::format("the force on \"{}\" differs by {:.3g} % from a control volume's, so the flow "
                    "around it is not resolved; refine domain.spacing",
                    model().bodies[i].name, 100 * mismatch));
  }
}

std::optional<double> LatticeEngine::force_mismatch(std::size_t body) const {
  const Audit::Balance& balance = state_.audit.balance(body);
  if (balance.spells == 0) return std::nullopt;
  return balance.mismatch(BodyQuantity::least_coefficient * BodyQuantity::unit_force(model()));
}

}  // namespace wakeline
