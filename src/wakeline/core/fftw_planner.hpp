#pragma once

#include <mutex>

namespace wakeline {

/// To be held while a plan is made or destroyed, as FFTW's planner is not thread-safe.
inline std::mutex fftw_planner;

}  // namespace wakeline
