#pragma once

#include "wakeline/examples/examples.hpp"
#include "wakeline/run/wind/wind_engine.hpp"
#include "wakeline/validation/validation.hpp"

namespace wakeline {

inline std::unique_ptr<WindEngine> run_wind(CaseRunner& run, const Case& definition) {
  return as<WindEngine>(run.watch(definition, {}));
}

}  // namespace wakeline
