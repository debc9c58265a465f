#pragma once

#include "wakeline/run/case.hpp"
#include "wakeline/wind/case/turbines/rotors.hpp"

namespace wakeline::cases {

/// Each turbine must be able to follow its schedule until the run ends, with room in the domain and
/// on the anchor level. Throws InputError.
void check_yaw_schedules(const std::vector<Origin>& origins, const wind::Model& model,
                         const Timing& timing);

}  // namespace wakeline::cases
