#pragma once

#include <string>
#include <vector>

#include "wakeline/case/case.hpp"
#include "wakeline/case/node.hpp"

/// The tables that count in steps of `time_step` seconds, whatever the solver.
namespace wakeline::cases {

/// Records in `table` the `average_from` that it defaults to. Throws InputError.
Timing read_timing(Node& table, double time_step, std::vector<std::string>& warnings);

Schedule read_schedule(const Node& interval, double time_step);

/// Of [output], and the same with its pictures.
OutputOptions read_schedules(const Node& table, double time_step);
OutputOptions read_output(const Node& table, double time_step);

}  // namespace wakeline::cases
