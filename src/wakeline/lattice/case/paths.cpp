#include "wakeline/lattice/case/paths.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "wakeline/core/spline.hpp"
#include "wakeline/lattice/case/limits.hpp"
#include "wakeline/schema/freedoms.hpp"
#include "wakeline/schema/time_table.hpp"

namespace wakeline::cases {
namespace {

/// A run's own series starts one row after t = 0, and its end is rounded to a whole step.
void check_coverage(const TimeTable& table, const std::string& file, double duration,
                    double time_step) {
  constexpr double few_digits = 1.001;
  const std::vector<double>& times = table.times;
  if (times[0] > few_digits * (times[1] - times[0])) {
    throw InputError({file, table.first_line},
                     fmt::format("the table starts at t = {} s, and the run at 0", times[0]),
                     "add a row for t = 0, or subtract the first time from all");
  }
  if (times.back() < duration - few_digits * time_step / 2) {
    throw InputError(
        {file, table.last_line},
        fmt::format("the table ends at t = {} s, and the run at {:g}", times.back(), duration),
        times.back() > 0 ? fmt::format("add rows, or use time.end = {}", times.back())
                         : "add rows up to the end of the run");
  }
}

}  // namespace

PathReader::PathReader(InputReader& inputs, int dimensions, double time_step, std::int64_t steps,
                       std::vector<std::string>& warnings)
    : inputs_(inputs),
      warnings_(warnings),
      dimensions_(dimensions),
      time_step_(time_step),
      duration_(double(steps) * time_step) {}

PathReader::Paths PathReader::read(Node& motion) {
  if (Node* path = motion.find("path")) return from_table(*path);
  Paths paths;
  for (const int freedom : listed_freedoms(dimensions_)) {
    Formula formula = path_formula(motion, freedom).formula();
    if (formula.is_zero()) continue;
    paths[freedom] = [freedom, formula = std::move(formula)](double time) {
      return offset_in_si(freedom, formula({}, time));
    };
  }
  return paths;
}

PathReader::Paths PathReader::from_table(Node& path) {
  const InputReader::Input input = inputs_.read(path, max_total_table_bytes);
  if (const auto known = parsed_.find(input.number); known != parsed_.end()) return known->second;
  parsed_bytes_ += input.contents.size();
  if (parsed_bytes_ > max_total_table_bytes) {
    throw InputError(
        path.where(),
        fmt::format("the time tables come to over {} MiB", max_total_table_bytes / mebibyte),
        "keep fewer rows, and only the columns of the motion");
  }
  const TimeTable table = parse_time_table(input.contents, input.file, dimensions_);
  check_coverage(table, input.file, duration_, time_step_);
  warnings_.insert(warnings_.end(), table.warnings.begin(), table.warnings.end());

  Paths& paths = parsed_[input.number];
  for (const int freedom : listed_freedoms(dimensions_)) {
    const std::vector<double>& values = table.columns[freedom];
    if (std::ranges::count(values, 0.0) == std::ssize(values)) continue;
    paths[freedom] = [spline = std::make_shared<const Spline>(table.times, values)](double time) {
      return (*spline)(time);
    };
  }
  return paths;
}

const Node& path_formula(const Node& motion, int freedom) {
  return freedom == Dof::angle ? motion.at("angle")
                               : motion.at("offset").children[Dof::axis_of(freedom)];
}

}  // namespace wakeline::cases
