#pragma once

#include <thread>

#include "wakeline/core/descriptor.hpp"
#include "wakeline/water/case/water_case.hpp"
#include "wakeline/water/engine/osc_input.hpp"

namespace wakeline {

/// While it lives, a thread of its own passes what comes to a UDP port on to the input.
class OscListener {
 public:
  /// Throws InputError.
  OscListener(const OscPort& port, OscInput& input);

 private:
  Descriptor socket_;
  std::jthread thread_;
};

}  // namespace wakeline
