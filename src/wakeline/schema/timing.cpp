#include "wakeline/schema/timing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "wakeline/schema/limits.hpp"
#include "wakeline/schema/wording.hpp"

namespace wakeline::cases {
namespace {

std::int64_t step_count(const Node& table, double time_step) {
  if (const Node* steps = table.find("steps")) return std::llround(steps->number);
  const Node& end = table.at("end");
  if (std::isinf(end.number)) return std::llround(max_steps);
  if (end.number / time_step > max_steps) {
    throw InputError(end.where(),
                     fmt::format("time.end = {} takes {:.3g} steps of {:.3g} s; the limit is {:g}",
                                 end.number, end.number / time_step, time_step, max_steps),
                     fmt::format("use {} or less", rounded_down(max_steps * time_step)));
  }
  return std::llround(end.number / time_step);
}

}  // namespace

Schedule read_schedule(const Node& interval, double time_step) {
  if (interval.kind == Node::Kind::boolean) return {.enabled = interval.boolean};
  return {.every = std::llround(std::clamp(interval.number / time_step, 1.0, max_steps))};
}

Timing read_timing(Node& table, double time_step, std::vector<std::string>& warnings,
                   bool may_find_window) {
  Timing timing{.is_endless = !std::isfinite(table.number_or("end", 0)),
                .steps = step_count(table, time_step)};
  if (const Node* tolerance = table.find("steady_tolerance")) {
    timing.steady_tolerance = tolerance->number;
  }
  if (const Node* tolerance = table.find("mean_tolerance")) {
    timing.mean_tolerance = tolerance->number;
    timing.finds_window = may_find_window && table.find("average_from") == nullptr;
    if (timing.finds_window) return timing;
    if (table.find("average_from") == nullptr) {
      warnings.emplace_back(
          "time.mean_tolerance cannot stop the run in its first half; set time.average_from to the "
          "time that the flow takes to develop");
    }
  }

  if (const Node* from = table.find("average_from")) {
    if (const double step = std::round(from->number / time_step); step <= double(timing.steps)) {
      timing.average_from = std::llround(step);
      return timing;
    }
    warnings.push_back(
        fmt::format("time.average_from = {} is past the end of the run at {:g} s; averaging over "
                    "its second half",
                    from->number, double(timing.steps) * time_step));
  }
  timing.average_from = timing.is_endless ? 0 : timing.steps / 2;
  // Enough digits to round back to the same step, and too few to show rounding error.
  table.set_number("average_from", to_digits(double(timing.average_from) * time_step, 14));
  return timing;
}

void refuse_mean_tolerance(const Node& table, const std::string& remedy) {
  const Node* tolerance = table.find("mean_tolerance");
  if (tolerance == nullptr) return;
  throw InputError(tolerance->where(),
                   "time.mean_tolerance applies to loads, and the case has no body or turbine",
                   remedy);
}

OutputOptions read_schedules(const Node& table, double time_step) {
  return {.fields = read_schedule(table.at("fields_every"), time_step),
          .pictures = read_schedule(table.at("pictures_every"), time_step),
          .checkpoints = read_schedule(table.at("checkpoint_every"), time_step)};
}

OutputOptions read_output(const Node& table, double time_step) {
  OutputOptions output = read_schedules(table, time_step);
  output.streamlines = table.at("streamlines").boolean;
  for (const Node& quantity : table.at("pictures").children)
    output.pictured.push_back(quantity.text);
  return output;
}

}  // namespace wakeline::cases
