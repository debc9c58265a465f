#pragma once

#include <functional>
#include <memory>

#include "wakeline/core/precision.hpp"

namespace wakeline::exec {

/// A batch of complex sequences. Neither direction is normalised.
struct FftShape {
  Precision precision;
  int length, count;
  int stride, distance;  ///< between the terms of one, and between two, in complex numbers
};

enum class FftDirection { forward, backward };

/// A device's transform of one array in place. Calling it queues the work.
using QueuedFft = std::function<void(FftDirection)>;

/// By FFTW, with a plan that does not depend on timing, so that neither does its rounding.
class Fft {
 public:
  Fft(const FftShape& shape, void* in, void* out);

  /// Any thread may call it, on arrays that are aligned as the first were. It may overwrite `in`.
  void operator()(FftDirection direction, void* in, void* out) const;

 private:
  Precision precision_;
  std::shared_ptr<void> forward_, backward_;
};

}  // namespace wakeline::exec
