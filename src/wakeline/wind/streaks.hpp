#pragma once

#include <vector>

#include "wakeline/wind/model.hpp"

namespace wakeline::wind {

/// In a periodic box, a streak as long as the box feeds itself and stays in place, so that no point
/// sees the mean wind. Shifted periodic sides (Munters, Meneveau & Meyers 2016) move it across at
/// each passage. This spreads that shift along x, as a speed along y that carries the whole flow
/// and is no part of its velocity. Where it is uniform, the flow is just seen from a moving frame.
///
/// Gives that speed by column along x, or nothing if the model's streaks are to stay.
std::vector<double> streak_drift(const Model& patch);

}  // namespace wakeline::wind
