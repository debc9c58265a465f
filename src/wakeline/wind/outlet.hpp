#pragma once

#include <span>

#include "wakeline/wind/model.hpp"

namespace wakeline::wind {

/// The wind beyond the outlets: each level's mean over the upright inlets. Empty without those.
using AmbientWind = std::vector<Vec2>;

/// Takes the velocity across an outlet one step on, by du/dt + U . grad u = 0, upwind. U is the
/// outlet's mean speed across it, and the ambient wind along it. What leaves comes from the faces
/// just `inside`; what enters, across the outlet or at its upwind edge, is the ambient wind.
void convect_outlet(const Model& model, Side side, std::span<const double> weights,
                    std::span<const double> inside, const AmbientWind& ambient,
                    std::vector<double>& values);

}  // namespace wakeline::wind
