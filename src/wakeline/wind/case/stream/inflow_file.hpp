#pragma once

#include "wakeline/wind/case/turbines/survey.hpp"
#include "wakeline/wind/inflow/stream_inflow.hpp"

// The TurbSim file or the Mann box of a [stream]. Mistakes throw InputError.
namespace wakeline::cases {

/// A Mann box takes `mean` for its own.
wind::GustFile read_inflow_file(Node& stream, InputReader& inputs, const wind::WindProfile& mean);

/// Gives `stream` the gusts on its inlet, with their middle before that of the rotors.
void fit_inflow_file(const Node& table, const wind::GustFile& file,
                     std::span<const RotorPlace> rotors, const wind::Mesh& mesh,
                     wind::Stream& stream, std::vector<std::string>& warnings);

}  // namespace wakeline::cases
