#pragma once

#include "wakeline/schema/node.hpp"
#include "wakeline/wind/inflow/stream_inflow.hpp"

namespace wakeline::cases {

/// The time step that a stream's wind allows.
double stream_step(const wind::Stream& stream, const wind::Model& model);

/// The fewest seconds that a stream's means must span for their interval to be believed.
double shortest_stream_window(const wind::Stream& stream, const wind::Model& model);

/// Fills in what [time] leaves open: the domain is flushed, and the run then averages until the
/// power is known. Throws InputError if it outlasts the stream's file.
void complete_stream_time(Node& time, const wind::Stream& stream, const wind::Model& model,
                          std::vector<std::string>& chosen_keys,
                          std::vector<std::string>& warnings);

}  // namespace wakeline::cases
