#pragma once

#include <cstdint>

namespace wakeline {

/// The steps whose samples make up the means, as they stand after the present one.
struct SamplingWindow {
  std::int64_t step, from;
  std::int64_t latest_from;  ///< where it may yet come to start
  std::int64_t least_steps;  ///< that it would span if it moved on now
  bool is_steady;            ///< the present flow is then better than any mean
};

}  // namespace wakeline
