#include "wakeline/wind/turbines.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "wakeline/core/stopwatch.hpp"

namespace wakeline::wind {
namespace {

/// Each turbine goes to the rank that has fewest, and among those to the nearest. OpenFAST's go
/// first, as they cost far more.
std::vector<int> turbines_of_rank(const Part& part) {
  const Model& model = part.model;
  std::vector<int> counts(part.ranks.count()), own;
  for (const bool is_coupled : {true, false}) {
    for (int n = 0; n < std::ssize(model.turbines); ++n) {
      if ((model.turbines[n].openfast() != nullptr) != is_coupled) continue;
      const int under = part.slab.owner(model.mesh.cell_at(model.turbines[n].hub)[y]);
      const auto cost = [&](int rank) { return std::pair(counts[rank], std::abs(rank - under)); };
      int best = 0;
      for (int rank = 1; rank < part.ranks.count(); ++rank) {
        if (cost(rank) < cost(best)) best = rank;
      }
      ++counts[best];
      if (best == part.ranks.index()) own.push_back(n);
    }
  }
  std::ranges::sort(own);
  return own;
}

std::vector<const turbine::Turbine*> chosen(const Model& model, const std::vector<int>& numbers) {
  std::vector<const turbine::Turbine*> turbines;
  turbines.reserve(numbers.size());
  for (const int n : numbers) turbines.push_back(&model.turbines[n]);
  return turbines;
}

}  // namespace

Turbines::Turbines(const Hierarchy& flow)
    : flow_(flow),
      ranks_(flow.root().ranks()),
      model_(flow.model()),
      own_(turbines_of_rank(flow.root().part())),
      farm_(chosen(model_, own_), {model_.spacing_on(model_.anchor_level), model_.time_step,
                                   [&model = model_](Vec2 at) { return model.ground_at(at); }}) {}

void Turbines::agree_on(const std::string& failure, const char* remedy) const {
  const std::string first = ranks_.first_text(failure);
  if (!first.empty()) throw Breakdown(first, remedy);
}

/// A row of loads bears the time at the end of its step, and has the yaw of that time. Every rank
/// works out all the schedules, so that all fail together.
void Turbines::follow_schedules(double time) {
  const double end = (std::round(time / model_.time_step) + 1) * model_.time_step;
  for (int n = 0; n < std::ssize(model_.turbines); ++n) {
    const std::optional<Formula>& schedule = model_.turbines[n].yaw_schedule;
    if (!schedule) continue;
    try {
      const double yaw = radians(schedule->at({}, end));
      if (const std::optional<int> own = own_number(n)) farm_.steer(*own, yaw);
    } catch (const InputError& error) {
      throw Breakdown(
          fmt::format("in the yaw of turbine \"{}\", {}", model_.turbines[n].name, error.cause()),
          error.remedy());
    }
  }
}

void Turbines::begin_step(double time) {
  const Stopwatch stopwatch;
  follow_schedules(time);
  const std::vector<Vec3>& nodes = farm_.nodes();
  // A tower's foot is on the ground, which is known only to within the mesh.
  const double slack = 1e-3 * model_.mesh.grid().spacing;
  const auto stray =
      std::ranges::find_if(nodes, [&](const Vec3& node) { return !model_.contains(node, slack); });
  agree_on(stray == nodes.end()
               ? ""
               : fmt::format("turbine \"{}\" samples the wind at ({:.6g}) m, outside the domain",
                             farm_.owner_of_node(stray - nodes.begin()).name,
                             fmt::join(stray->components, ", ")),
           "move the turbine, or enlarge the domain");

  const std::vector<Vec3> wind = wind_at(nodes, time);
  const bool is_finite =
      std::ranges::all_of(wind, [](const Vec3& each) { return std::isfinite(dot(each, each)); });
  agree_on(is_finite ? "" : "the wind at a turbine is not finite", "use a shorter time.step");
  // While an inlet ramps up, the disks' time averages of the wind start anew in every step.
  const double ramp = std::ranges::max(model_.boundaries, {}, &Boundary::ramp).ramp;
  if (time < ramp + model_.time_step) farm_.forget_wind();
  farm_.begin_step(wind);
  coupling_seconds_ += stopwatch.seconds();
}

std::vector<Vec3> Turbines::wind_at(const std::vector<Vec3>& nodes, double time) const {
  std::vector<Vec3> wind(nodes.size());
  if (const auto& formula = model_.prescribed_velocity) {
    for (std::size_t n = 0; n < nodes.size(); ++n) {
      const double ground = model_.ground_at(in_plane(nodes[n]));
      for (int c = 0; c < 3; ++c) wind[n][c] = (*formula)[c].at(nodes[n], time, ground);
    }
    return wind;
  }
  const auto values = flow_.sample(std::array{Field::u, Field::v, Field::w}, nodes);
  for (std::size_t n = 0; n < nodes.size(); ++n)
    wind[n] = {values[x][n], values[y][n], values[z][n]};
  return wind;
}

Turbines::Result Turbines::finish_step() {
  const Stopwatch waiting;
  farm_.wait();
  waiting_seconds_ += waiting.seconds();

  const Stopwatch stopwatch;
  Result result{std::vector<turbine::Loads>(model_.turbines.size())};
  std::string failure;
  try {
    const std::vector<turbine::Loads> loads = farm_.finish_step(points_);
    for (std::size_t n = 0; n < own_.size(); ++n) result.loads[own_[n]] = loads[n];
  } catch (const Error& error) {
    failure = error.what();
  }
  if (model_.uses_openfast()) share_warnings();
  agree_on(failure, "run the deck alone in OpenFAST in this wind; a shorter DT often helps");
  ranks_.combine(result.loads);
  if (!model_.nests.empty()) require_anchored();
  result.source = flow_.spread(points_);
  coupling_seconds_ += stopwatch.seconds();
  return result;
}

/// A rotor may yaw or drift from where the case has put it.
void Turbines::require_anchored() const {
  const auto stray = std::ranges::find_if(points_, [&](const turbine::ForcePoint& point) {
    return model_.level_of(model_.patch_at(point.position)) != model_.anchor_level;
  });
  agree_on(stray == points_.end()
               ? ""
               : fmt::format("a rotor has left level {}, at ({:.6g}) m", model_.anchor_level,
                             fmt::join(stray->position.components, ", ")),
           "give it more room among the [refine] boxes");
}

void Turbines::share_warnings() {
  const std::span<const std::string> own = farm_.warnings();
  while (true) {
    const std::string offered = shared_warnings_ < own.size() ? own[shared_warnings_] : "";
    const std::string first = ranks_.first_text(offered);
    if (first.empty()) return;
    if (first == offered) ++shared_warnings_;
    warnings.add(first);
  }
}

std::optional<int> Turbines::own_number(int turbine) const {
  const auto found = std::ranges::find(own_, turbine);
  return found == own_.end() ? std::nullopt : std::optional<int>(found - own_.begin());
}

void Turbines::turn(int turbine, std::optional<double> yaw) {
  if (const std::optional<int> own = own_number(turbine)) farm_.turn(*own, yaw);
}

std::vector<turbine::Stance> Turbines::stances() const {
  std::vector<turbine::Stance> all(model_.turbines.size());
  for (int n = 0; n < std::ssize(own_); ++n) all[own_[n]] = farm_.stance(n);
  ranks_.combine(all);
  return all;
}

std::string Turbines::output(int turbine) const {
  const std::optional<int> own = own_number(turbine);
  return ranks_.first_text(own ? farm_.output(*own) : "");
}

turbine::Files Turbines::save(int turbine) {
  const std::optional<int> own = own_number(turbine);
  turbine::Files files = own ? farm_.save(*own) : turbine::Files{}, shared;
  auto next = files.begin();
  for (std::uint64_t left = ranks_.sum(files.size()); left > 0; --left) {
    const std::string name = ranks_.first_text(own ? next->first : "");
    shared[name] = ranks_.first_text(own ? std::move(next++->second) : "");
  }
  return shared;
}

void Turbines::restore(const std::function<turbine::Files(int)>& saved, const Location& origin) {
  std::vector<turbine::Files> files;
  std::ranges::transform(own_, std::back_inserter(files), saved);
  farm_.restore(files, origin);
}

}  // namespace wakeline::wind
