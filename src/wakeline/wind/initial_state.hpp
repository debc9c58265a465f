#pragma once

#include "wakeline/wind/subdomain.hpp"

namespace wakeline::wind {

/// Sets this rank's velocity and temperature from the model's formulas and noise.
void write_initial_state(const Subdomain& subdomain, int threads);

}  // namespace wakeline::wind
