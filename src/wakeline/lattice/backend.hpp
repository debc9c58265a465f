#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "wakeline/lattice/kernels/census.hpp"
#include "wakeline/lattice/kernels/edges.hpp"

namespace wakeline::lattice {

/// What drives the edges for a few steps, tabulated on the host.
struct Batch {
  static constexpr int max_steps = outlet::delay;

  int steps = 0;
  std::array<std::array<double, 4>, max_steps> levels{};  ///< by step and side
  /// By step and slot. The stride is 0 if no velocity formula depends on time.
  std::vector<double> pushes;
  std::size_t push_stride = 0;
};

/// Owns the populations and their layout in memory, and runs the kernels over them. Between calls
/// every cell holds its own post-collision populations.
class Backend {
 public:
  using Row = std::vector<Populations<double>>;

  virtual ~Backend() = default;

  /// Several threads may read, or write different rows, at once. Doubles hold any precision
  /// exactly.
  virtual void read_row(int y, Row& row) const = 0;
  virtual void write_row(int y, const Row& row) = 0;
  /// Must follow the writing of rows. `outlet_trend` is by place on the perimeter.
  virtual void start(std::span<const double> outlet_trend) = 0;

  /// Sets `tallies`, by step and then by TallyLayout.
  virtual void advance(const Batch& batch, std::span<exec::Fixed> tallies) = 0;

  /// One census for each row. If `track_change`, the flow is also compared with the last one that
  /// was tracked, and replaces it.
  virtual std::vector<Census<double>> take_census(bool track_change) = 0;
};

}  // namespace wakeline::lattice
