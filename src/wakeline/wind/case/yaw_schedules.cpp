#include "wakeline/wind/case/yaw_schedules.hpp"

#include <fmt/format.h>

#include "wakeline/wind/case/anchoring.hpp"
#include "wakeline/wind/rotor_room.hpp"

namespace wakeline::cases {
namespace {

struct ScheduledYaw {
  double time, degrees;
};

/// In the order of their times: the least and the greatest yaw in each sector of 5° that the
/// schedule comes to. Past those that are sampled here, the run guards itself.
std::vector<ScheduledYaw> yaws_to_try(const Formula& schedule, const Timing& timing,
                                      double time_step) {
  constexpr std::int64_t most_samples = 1'000'000;
  const std::int64_t last = timing.is_endless ? most_samples : timing.steps;
  std::map<double, std::array<ScheduledYaw, 2>> sectors;
  const auto within_a_turn = [](const ScheduledYaw& yaw) {
    return std::remainder(yaw.degrees, 360);
  };
  for (std::int64_t step = 1; step <= last; step += 1 + last / (most_samples + 1)) {
    const double time = double(step) * time_step;
    const ScheduledYaw now{time, schedule.at({}, time)};
    const double angle = within_a_turn(now);
    auto& ends = sectors.emplace(std::floor(angle / 5), std::array{now, now}).first->second;
    if (angle < within_a_turn(ends[0])) ends[0] = now;
    if (angle > within_a_turn(ends[1])) ends[1] = now;
  }
  std::vector<ScheduledYaw> yaws;
  for (const auto& sector : sectors) std::ranges::copy(sector.second, std::back_inserter(yaws));
  std::ranges::sort(yaws, {}, &ScheduledYaw::time);
  return yaws;
}

/// A schedule turns all that OpenFAST models about the tower's axis.
void check_turnable(const DeckFacts& deck, const std::string& key, double end) {
  if (deck.offshore_part) {
    throw InputError(
        *deck.offshore_part,
        fmt::format("the schedule in {} would turn the sea and the support with the nacelle", key),
        "give it a number, and yaw the turbine with YawDOF and ServoDyn's TYawManS, YawManRat and "
        "NacYawF, or with a controller");
  }
  if (deck.own_yaw_from && deck.own_yaw_from->number < end) {
    throw InputError(
        deck.own_yaw_from->where,
        fmt::format("with this, OpenFAST turns the nacelle itself, against the schedule in {}",
                    key),
        "set ElastoDyn's YawDOF to False, or give the yaw as a number");
  }
}

void check_room(const turbine::Turbine& turbine, double tilt, std::span<const ScheduledYaw> yaws,
                const Node& key, const wind::Model& model) {
  const auto fault = [&](const ScheduledYaw& yaw, const std::string& what) {
    return fmt::format("at t = {:.6g} s, a yaw of {:.4g} degrees would take turbine \"{}\" {}",
                       yaw.time, yaw.degrees, turbine.name, what);
  };
  const ScheduledYaw* first_stray = nullptr;
  Box3 needed = reach_of(model, turbine, tilt);
  for (const ScheduledYaw& yaw : yaws) {
    const turbine::Turbine turned = turbine.turned_to(radians(yaw.degrees));
    if (stray_rim(model, turned, tilt, 0) ||
        stray_rim(model, turned, tilt, turbine.sampling_distance())) {
      throw InputError(key.where(), fault(yaw, "or its samples of the wind out of the domain"),
                       "turn it less, move it, or enlarge the domain");
    }
    if (model.nests.empty()) continue;
    const Box3 reach = reach_of(model, turned, tilt);
    needed = needed.joined(reach);
    if (first_stray == nullptr && !is_anchored(model, reach)) first_stray = &yaw;
  }
  if (first_stray == nullptr) return;
  throw InputError(
      key.where(), fault(*first_stray, fmt::format("off level {}", model.anchor_level)),
      fmt::format("turn it less, or have that level, and no finer one, cover the box with {}",
                  room_in_words(needed, model)));
}

}  // namespace

void check_yaw_schedules(const std::vector<Origin>& origins, const wind::Model& model,
                         const Timing& timing) {
  std::map<std::string, std::vector<ScheduledYaw>> yaws_by_formula;
  for (std::size_t n = 0; n < origins.size(); ++n) {
    const turbine::Turbine& turbine = model.turbines[n];
    if (!turbine.yaw_schedule) continue;
    const Node& key = origins[n].yaw;
    const std::optional<DeckFacts>& deck = origins[n].deck;
    if (deck) check_turnable(*deck, key.path, double(timing.steps) * model.time_step);
    std::vector<ScheduledYaw>& yaws = yaws_by_formula[turbine.yaw_schedule->text()];
    if (yaws.empty()) yaws = yaws_to_try(*turbine.yaw_schedule, timing, model.time_step);
    check_room(turbine, deck ? deck->tilt : 0, yaws, key, model);
  }
}

}  // namespace wakeline::cases
