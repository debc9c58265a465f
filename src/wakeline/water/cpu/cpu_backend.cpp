#include "wakeline/water/cpu/launcher.hpp"
#include "wakeline/water/step/stepper.hpp"

namespace wakeline::water {

std::unique_ptr<Backend> make_cpu_backend(const Scheme& scheme, const exec::Execution& execution) {
  if (scheme.model.precision == Precision::float32) {
    return std::make_unique<Stepper<float, cpu::Launcher<float>>>(scheme, execution);
  }
  return std::make_unique<Stepper<double, cpu::Launcher<double>>>(scheme, execution);
}

}  // namespace wakeline::water
