#pragma once

#include <memory>

#include "wakeline/exec/execution.hpp"
#include "wakeline/lattice/backend.hpp"
#include "wakeline/lattice/setup/plan.hpp"

namespace wakeline::lattice {

/// SIMD, threads and a wavefront in time. `plan` must outlive it.
std::unique_ptr<Backend> make_cpu_backend(const Plan& plan, Precision precision,
                                          const exec::Execution& execution);

}  // namespace wakeline::lattice
