#pragma once

#include "wakeline/io/farm_map.hpp"
#include "wakeline/wind/engine/wind_engine.hpp"

// What a run says of its turbines together.
namespace wakeline {

/// The farm's mean electrical power over its mean unwaked power, if that is known and positive.
std::optional<double> farm_efficiency(const WindEngine& engine, const Averages& averages);

/// Adds to the summary the efficiency, the shade and the power curves. There must be turbines.
void describe_farm(const WindEngine& engine, const Averages& averages, Json& summary);

/// It refers to the engine's model.
FarmMap farm_map_of(const WindEngine& engine, const Averages& averages);

}  // namespace wakeline
