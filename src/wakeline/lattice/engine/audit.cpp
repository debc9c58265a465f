#include "wakeline/lattice/engine/audit.hpp"

namespace wakeline {
namespace {

constexpr int window_interval = 16, window_intervals = 8;
constexpr int window_steps = window_interval * window_intervals;
/// Steps into the averaging. Each later sampling window comes twice as far in.
constexpr std::int64_t first_window = 512;

}  // namespace

double Audit::Balance::mismatch(double least_force) const {
  return std::sqrt(squared_differences / std::max(squared_forces, windows * squared(least_force)));
}

Audit::Audit(std::size_t bodies, std::int64_t average_from)
    : from_(average_from), balances_(bodies) {}

std::int64_t Audit::window_start(std::int64_t step) const {
  const std::int64_t origin = from_ / window_interval * window_interval;
  std::int64_t delay = first_window;
  while (origin + delay + window_steps < step) delay *= 2;
  return origin + delay;
}

std::int64_t Audit::next_due(std::int64_t step) const {
  return std::max(window_start(step + 1), (step / window_interval + 1) * window_interval);
}

void Audit::add(const lattice::Readings& readings) {
  for (std::size_t body = 0; body < windows_.size(); ++body)
    windows_[body].recent += readings.bodies[body].force;
}

void Audit::SamplingWindow::add_interval(const ControlVolume::Sample& now, double weight,
                                         double seconds) {
  const ControlVolume::Sample before = last.value_or(now);
  surface += weight * std::exchange(recent, {}) / window_interval;
  volume +=
      weight * ((before.momentum - now.momentum) / seconds + 0.5 * (before.supply + now.supply));
}

void Audit::sample(const lattice::Solver& solver) {
  const std::int64_t taken = solver.step() - window_start(solver.step());
  if (taken < 0 || taken % window_interval != 0) return;
  if (taken == 0) windows_.assign(balances_.size(), {});
  // Hann's weights keep the sound that a moving body makes out of the mean.
  const double phase = std::numbers::pi * (double(taken) - window_interval / 2.0) / window_steps;
  const double weight = 2 * squared(std::sin(phase)) / window_intervals;

  const std::vector<Solid> shapes = solver.shapes();
  for (int body = 0; body < std::ssize(windows_); ++body) {
    SamplingWindow& window = windows_[body];
    if (taken == 0) window.box = ControlVolume::around(solver, shapes, body, window_steps);
    if (!window.box) continue;
    const std::optional<ControlVolume::Sample> now = window.box->sample(solver, shapes[body], body);
    if (window.last && now)
      window.add_interval(*now, weight, window_interval * solver.model().units().time);
    if (window.last || taken == 0) window.last = now;
    if (taken < window_steps || !window.last) continue;
    Balance& balance = balances_[body];
    ++balance.windows;
    balance.surface += window.surface;
    balance.volume += window.volume;
    balance.squared_forces += squared(norm(window.surface));
    balance.squared_differences += squared(norm(window.surface - window.volume));
  }
  if (taken == window_steps) windows_.clear();
}

}  // namespace wakeline
