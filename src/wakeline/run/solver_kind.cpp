#include "wakeline/run/solver_kind.hpp"

#include <fmt/format.h>

#include "wakeline/exec/device_queue.hpp"
#include "wakeline/run/variations.hpp"

namespace wakeline {

double SolverKind::buffer_bytes(const Case& /*given*/) const {
  return exec::DeviceQueue::argument_bytes + exec::DeviceQueue::list_bytes;
}

bool SolverKind::gains_from_a_gpu(const Case& given) const {
  return given.cell_updates() >= 20'000;
}

std::string SolverKind::flow_in_words(const Case& given) const {
  return fmt::format(" of {:.6g} s", given.time_step());
}

std::optional<Variation> SolverKind::other_mach_number(const Case& /*given*/) const { return {}; }

std::vector<Variation> SolverKind::widenings(const Case& /*given*/, int /*count*/) const {
  return {};
}

}  // namespace wakeline
