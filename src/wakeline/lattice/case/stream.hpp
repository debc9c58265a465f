#pragma once

#include "wakeline/lattice/case/lattice_case.hpp"

/// [stream] stands for the tables that a case would need for an unbounded flow. These write them
/// into the case, which is then read like any other. Mistakes throw InputError.
namespace wakeline::cases {

/// A grid as good as unbounded, in which to read the bodies. Gives them their default centres.
Grid3 open_space(Node& root, int dimensions);

/// Once the bodies are read: [reference] and [time], as far as they are not given.
void complete_stream(Node& root, lattice::Model& model, std::vector<std::string>& chosen_keys);

/// The spacing that the finest level is to have, if memory allows.
double wanted_spacing(const Node& root, const lattice::Model& model);

/// [boundary], and unless the case has a [domain], that and [refine]. The bodies of `model` must
/// have the ranges of their motions.
void lay_out_stream(Node& root, const lattice::Model& model, double memory, Case& result);

/// Throws if a [domain] that the case gives does not fit its stream. Records the cells that it has.
void check_layout(Node& root, const lattice::Model& model);

}  // namespace wakeline::cases
