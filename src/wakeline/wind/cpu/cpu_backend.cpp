#include "wakeline/wind/cpu/launcher.hpp"
#include "wakeline/wind/step/stepper.hpp"

namespace wakeline::wind {

std::unique_ptr<Backend> make_cpu_backend(const Part& part, const exec::Execution& execution) {
  if (part.model.precision == Precision::float32) {
    return std::make_unique<Stepper<float, cpu::Launcher<float>>>(part, execution);
  }
  return std::make_unique<Stepper<double, cpu::Launcher<double>>>(part, execution);
}

}  // namespace wakeline::wind
