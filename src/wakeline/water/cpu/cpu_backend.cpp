#include "wakeline/exec/cpu_launcher.hpp"
#include "wakeline/water/step/stepper.hpp"

namespace wakeline::water {

std::unique_ptr<Backend> make_cpu_backend(const Scheme& scheme, const exec::Execution& execution) {
  constexpr int fewest_rows_a_thread = 16;
  const int threads =
      std::clamp(scheme.model.grid.cells[y] / fewest_rows_a_thread, 1, execution.threads);
  const exec::InstructionSet set = execution.instruction_set;
  using InFloat = exec::CpuLauncher<float>;
  const auto painter = [&scheme, set, threads] {
    return std::make_unique<Painter<InFloat>>(scheme.model, set, threads);
  };
  if (scheme.model.precision == Precision::float32) {
    return std::make_unique<Stepper<float, InFloat, InFloat>>(scheme, painter, set, threads);
  }
  return std::make_unique<Stepper<double, exec::CpuLauncher<double>, InFloat>>(scheme, painter, set,
                                                                               threads);
}

}  // namespace wakeline::water
