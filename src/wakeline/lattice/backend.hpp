#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "wakeline/grid/slab.hpp"
#include "wakeline/grid/window.hpp"
#include "wakeline/lattice/batch.hpp"
#include "wakeline/lattice/kernels/diagnostics.hpp"
#include "wakeline/lattice/kernels/means.hpp"
#include "wakeline/lattice/setup/plan.hpp"

namespace wakeline::lattice {

enum class RowField {
  populations,
  /// What the change metrics compare with: the excess density and the velocity at the last
  /// `diagnose` to track change.
  tracked_flow,
  /// MeanSlots, over two windows in time.
  means,
  other_means
};

constexpr RowField means_in(int bank) { return RowField(int(RowField::means) + bank); }

/// The flow of this moment, or the mean or rms of its samples.
struct FlowSource {
  RowField field = RowField::populations;
  bool is_rms = false;

  bool is_present() const { return field == RowField::populations; }
};

constexpr int components_of(RowField field, int dimensions) {
  if (field == RowField::populations) return Directions{dimensions}.size();
  return field == RowField::tracked_flow ? 1 + dimensions : MeanSlots{dimensions}.size();
}

/// What a plan's back end keeps for each cell, of a field other than the populations.
inline int kept_components(const Plan& plan, RowField field) {
  const bool is_kept = field == RowField::tracked_flow ? plan.change_metrics
                                                       : field < means_in(plan.source.mean_banks);
  return is_kept ? components_of(field, dimensions_of(plan.grid)) : 0;
}

/// Calls `work` with the place and the Populations of each cell in a row of them.
template <class Work>
void for_each_cell(std::vector<double>& row, int dimensions, const Work& work) {
  with_stencil(dimensions, [&]<class Stencil>(Stencil) {
    Populations<Stencil, double> f;
    for (std::size_t place = 0; place < row.size() / f.size(); ++place) {
      std::copy_n(&row[place * f.size()], f.size(), f.begin());
      work(place, f);
      std::ranges::copy(f, &row[place * f.size()]);
    }
  });
}

/// The faces across which one patch fills another's ghosts.
struct Handover {
  std::span<const Interfaces::Face> from, to;
  bool refines;  ///< the parent fills its child's
  int copy;      ///< where the ghosts start

  /// The part of a face's ghosts that this rank needs. An item is what one call of Transfer fills.
  struct Items {
    int count;
    Rows rows;
  };
  Items items(std::size_t face, int dimensions) const {
    const Sheet& ghosts = to[face].ghosts;
    const Rows rows = to[face].ghost_rows;
    const int count = ghosts.cells.size(ghosts.axes(dimensions)[0]);
    if (!refines || rows.count == 0) return {count, rows};
    return {count / 2, {rows.first / 2, (rows.end() + 1) / 2 - rows.first / 2}};
  }

  template <class Stencil, class Real>
  Transfer<Stencil, Real> transfer(std::size_t face, const Plan& source, Real* donors,
                                   const Plan& target, Real* ghosts) const {
    return {from[face].donors, donors,          source.interfaces.donor_pitch,
            source.relaxation, to[face].ghosts, ghosts + copy,
            target.relaxation, refines};
  }
};

/// Owns one slab's populations and their layout in memory, and runs lattice/step.hpp over them.
/// When no batch is in flight, every cell holds its own post-collision populations. Rows are
/// numbered in the whole grid. In space, a row is all the cells at one y: a line along x for each
/// z.
class Backend {
 public:
  /// The values of a row's cells, one cell after another in the order of a Block. Doubles hold
  /// either precision exactly.
  using Row = std::vector<double>;

  virtual ~Backend() = default;

  /// These take a whole owned row. Several threads may call them at once, for different rows. The
  /// populations of solid cells read zero.
  virtual void read_row(RowField field, int y, Row& row) const = 0;
  virtual void write_row(RowField field, int y, const Row& row) = 0;
  /// Each cell's CellKind. Moving bodies then keep it up to date.
  virtual void write_solid(int y, std::span<const std::uint8_t> row) = 0;
  /// A device transfers the owned rows in blocks of this many, so callers of the above should
  /// finish one block before they go on to the next.
  virtual int block_rows() const = 0;

  /// The flow in a window of the owned rows, as `sampled_flow` gives it.
  virtual void sample(const Window3& window, FlowSource source,
                      std::span<Flow<double>> flows) const = 0;
  virtual void sample(std::span<const Cell3> cells, std::span<Flow<double>> flows) const = 0;
  /// Adds the flow to a field of means or, if it `is_first`, starts that with it.
  virtual void add_to(RowField means, bool is_first) = 0;

  virtual void place_bodies(std::span<const Kinematics> states) = 0;

  /// StepData::outlet_trend, from the cell `first` of the perimeter on.
  virtual void read_outlet_trend(int first, std::span<double> trend) const = 0;
  virtual void write_outlet_trend(int first, std::span<const double> trend) = 0;

  /// The donors' moments, as Interfaces lays them out.
  virtual void read_donors(std::span<double> values) const = 0;
  virtual void write_donors(std::span<const double> values) = 0;
  /// Fills ghosts from the donors of `source`, which is a back end of the same kind.
  virtual void fill_ghosts(const Backend& source, const Handover& handover) = 0;

  /// Populations in the back end's own format, for one of the same kind. At most a block of rows.
  virtual std::size_t packed_row_bytes() const = 0;
  virtual void pack(Rows rows, std::span<std::byte> bytes) const = 0;
  virtual void unpack(Rows rows, std::span<const std::byte> bytes) = 0;

  /// Must follow a change to the plan's accelerations.
  virtual void copy_accelerations() = 0;
  /// Saves what the next step's boundaries need, as a step does at its end. Must follow any change
  /// to the populations or outlet trends of these rows.
  virtual void save_boundary_values(Rows rows) = 0;

  /// How many batches may be submitted and not yet collected.
  virtual int queue_length() const = 0;
  virtual void submit(const Batch& batch) = 0;
  /// The sums of the oldest batch over the owned rows, by step and then by AccumulatorLayout.
  virtual void collect(std::span<exec::Fixed> accumulators) = 0;

  /// Gives each owned row's diagnostics. If `track_change`, the flow is also compared with the last
  /// one that was tracked, and replaces it.
  virtual void diagnose(bool track_change, std::span<Diagnostics<double>> rows) = 0;
};

}  // namespace wakeline::lattice
