#include "wakeline/wind/streaks.hpp"

namespace wakeline::wind {
namespace {

/// Over the reference speed. Both shift the flow by about a twentieth of the box's length in a
/// passage.
constexpr double uniform_drift = 0.06, peak_drift = 0.2;

struct Stretch {
  double start, length;
};

/// Along x, what must not drift: the turbines, and the nests that have upright interfaces.
std::vector<Stretch> fixtures(const Model& model) {
  std::vector<Stretch> all;
  all.reserve(model.turbines.size() + model.nests.size());
  for (const turbine::Turbine& turbine : model.turbines) all.push_back({turbine.hub.x(), 0});
  for (const Nest& nest : model.nests) {
    const Grid3& grid = nest.mesh.grid();
    if (!grid.periodic[x] || !grid.periodic[y])
      all.push_back({grid.origin.x(), nest.mesh.size().x()});
  }
  return all;
}

Stretch widest_gap(std::vector<Stretch> fixed, double period) {
  std::ranges::sort(fixed, {}, &Stretch::start);
  fixed.push_back({fixed.front().start + period, 0});
  Stretch widest{0, 0};
  double end = fixed.front().start;
  for (const Stretch& next : fixed) {
    if (next.start - end > widest.length) widest = {end, next.start - end};
    end = std::max(end, next.start + next.length);
  }
  return widest;
}

bool has_free_streaks(const Model& model) {
  const Grid3& grid = model.mesh.grid();
  return model.drifts_streaks && grid.periodic[x] && grid.periodic[y] &&
         model.ground().roughness > 0 && !model.mesh.has_terrain() &&
         !model.mesh.roughness_varies() &&
         std::ranges::none_of(model.forces,
                              [](const Force& each) { return each.region.has_value(); });
}

/// The drift goes with any wind along y, which would otherwise cancel it.
double drift_scale(const Model& model) {
  const double across = model.expected_wind(model.mesh.bounds().center()).y();
  return across < 0 ? -model.reference_speed : model.reference_speed;
}

}  // namespace

std::vector<double> streak_drift(const Model& patch) {
  const Model& model = patch.whole();
  const Grid3& grid = patch.mesh.grid();
  if (!has_free_streaks(model) || !grid.periodic[x] || !grid.periodic[y]) return {};
  std::vector<double> speeds(grid.cells[x], uniform_drift * drift_scale(model));
  const std::vector<Stretch> fixed = fixtures(model);
  if (fixed.empty()) return speeds;

  // Wakes must stay behind their rotors, so only the last third of a long gap drifts.
  double diameter = 0;
  for (const turbine::Turbine& turbine : model.turbines)
    diameter = std::max(diameter, turbine.diameter);
  const double period = model.mesh.size().x();
  const Stretch gap = widest_gap(fixed, period);
  if (gap.length < 20 * std::max(diameter, model.mesh.grid().spacing)) return {};
  const bool is_reversed = !model.turbines.empty() && model.turbines.front().downwind().x() < 0;
  const double length = gap.length / 3;
  const double start = gap.start + (is_reversed ? 2 * diameter : 2 * length - 2 * diameter);
  for (int i = 0; i < grid.cells[x]; ++i) {
    const double share =
        std::fmod(grid.center({i, 0, 0}).x() - start + 2 * period, period) / length;
    speeds[i] =
        share < 1 ? peak_drift * drift_scale(model) * std::sin(std::numbers::pi * share) : 0;
  }
  return speeds;
}

}  // namespace wakeline::wind
