#pragma once

#include "wakeline/exec/device_launcher.hpp"
#include "wakeline/water/step/stepper.hpp"

namespace wakeline::water {

template <class Device>
std::unique_ptr<Backend> make_device_backend(const Scheme& scheme, Device& device) {
  using InFloat = exec::DeviceLauncher<float, Device>;
  const auto painter = [&scheme, &device] {
    return std::make_unique<Painter<InFloat>>(scheme.model, device);
  };
  if (scheme.model.precision == Precision::float32) {
    return std::make_unique<Stepper<float, InFloat, InFloat>>(scheme, painter, device);
  }
  return std::make_unique<Stepper<double, exec::DeviceLauncher<double, Device>, InFloat>>(
      scheme, painter, device);
}

}  // namespace wakeline::water
