#pragma once

#include "wakeline/io/scene.hpp"
#include "wakeline/wind/turbine/rotor.hpp"

namespace wakeline {

/// Adds a turbine of the usual proportions, with a tower if it is given the `ground`'s height. A
/// prescribed disk is shown with three blades, which turn as the wind runs `wind_run` metres.
void add_turbine(Scene& scene, const turbine::Turbine& turbine, turbine::Stance stance,
                 double wind_run, std::optional<double> ground);

}  // namespace wakeline
