#pragma once

#include "wakeline/schema/inputs.hpp"
#include "wakeline/water/model.hpp"

namespace wakeline::cases {

/// Gives a model that has its floor, hulls and rowers their look. Throws InputError.
void read_look(Node& root, InputReader& inputs, water::Model& model);

}  // namespace wakeline::cases
