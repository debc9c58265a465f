#pragma once

namespace wakeline {

/// The floating-point type in which a solver stores and updates its fields.
enum class Precision { float32, float64 };

}  // namespace wakeline
