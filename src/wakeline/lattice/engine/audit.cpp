#include "wakeline/lattice/engine/audit.hpp"
#include <map>

namespace wakeline {
namespace {

/// In steps of the finest level, as far as that leaves one of the coarsest.
constexpr int usual_interval = 16;
/// In intervals: a sampling window, and how far into the averaging the first comes. Each later one
/// comes twice as far in.
constexpr int window_intervals = 8, first_window = 32;

}  // namespace

double Audit::Balance::mismatch(double least_force) const {
  return std::sqrt(squared_differences / std::max(squared_forces, windows * squared(least_force)));
}

Audit::Audit(const lattice::Model& model, std::int64_t average_from)
    : from_(average_from),
      interval_(std::max(usual_interval >> model.finest_level(), 1)),
      balances_(model.bodies.size()) {}

std::int64_t Audit::window_start(std::int64_t step) const {
  const std::int64_t origin = from_ / interval_ * interval_;
  std::int64_t delay = std::int64_t{first_window} * interval_;
  while (origin + delay + std::int64_t{window_intervals} * interval_ < step) delay *= 2;
  return origin + delay;
}

std::int64_t Audit::next_due(std::int64_t step) const {
  return std::max(window_start(step + 1), (step / interval_ + 1) * interval_);
}

void Audit::add(const lattice::Readings& readings) {
  for (std::size_t body = 0; body < windows_.size(); ++body) {
    const lattice::Readings::Load& load = readings.bodies[body];
    const Vec3 moved = linear_part(load.displacement) - windows_[body].first_offset;
    windows_[body].recent += {load.force, load.torque + cross3(moved, load.force)};
  }
}

void Audit::SamplingWindow::add_interval(const ControlVolume::Sample& now, double weight, int steps,
                                         double seconds) {
  const ControlVolume::Sample before = last.value_or(now);
  surface += weight / steps * std::exchange(recent, {});
  volume += weight *
            (1 / seconds * (before.momentum - now.momentum) + 0.5 * (before.supply + now.supply));
}

void Audit::sample(const lattice::Hierarchy& solver) {
  const int window_steps = window_intervals * interval_;
  const std::int64_t taken = solver.step() - window_start(solver.step());
  if (taken < 0 || taken % interval_ != 0) return;
  if (taken == 0) windows_.assign(balances_.size(), {});
  // Hann's weights keep the sound that a moving body makes out of the mean.
  const double phase = std::numbers::pi * (double(taken) - interval_ / 2.0) / window_steps;
  const double weight = 2 * squared(std::sin(phase)) / window_intervals;

  std::map<const lattice::Solver*, std::vector<Solid>> shapes_by_patch;
  for (int body = 0; body < std::ssize(windows_); ++body) {
    SamplingWindow& window = windows_[body];
    const auto [patch, index] = solver.body(body);
    std::vector<Solid>& shapes = shapes_by_patch[&patch];
    if (shapes.empty()) shapes = patch.shapes();
    if (taken == 0) {
      window.box =
          ControlVolume::around(patch, shapes, index, window_steps * patch.model().substeps());
      window.first_offset = linear_part(solver.readings().bodies[body].displacement);
    }
    if (!window.box) continue;
    const std::optional<ControlVolume::Sample> now =
        window.box->sample(patch, shapes[index], index);
    if (window.last && now)
      window.add_interval(*now, weight, interval_, interval_ * solver.model().units().time);
    if (window.last || taken == 0) window.last = now;
    if (taken < window_steps || !window.last) continue;
    Balance& balance = balances_[body];
    ++balance.windows;
    balance.surface += window.surface;
    balance.volume += window.volume;
    balance.squared_forces += squared(norm(window.surface.force));
    balance.squared_differences += squared(norm(window.surface.force - window.volume.force));
  }
  if (taken == window_steps) windows_.clear();
}

}  // namespace wakeline
