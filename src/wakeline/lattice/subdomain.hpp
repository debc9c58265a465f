#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "wakeline/exec/execution.hpp"
#include "wakeline/grid/halo.hpp"
#include "wakeline/grid/window.hpp"
#include "wakeline/lattice/backend.hpp"
#include "wakeline/lattice/setup/plan.hpp"

namespace wakeline::lattice {

/// This rank's back end, joined to those of the other ranks so that they act as one lattice. Every
/// rank must make the same calls, but for read_row and write_row. A call that returns results
/// throws exec::DeviceLost on all ranks if any has lost its device.
class Subdomain {
 public:
  Subdomain(const Plan& plan, Precision precision, const exec::Execution& execution);

  /// Of an owned row. The populations of solid cells read zero. A device transfers many rows at
  /// once, so take them in order, or through for_each_band.
  void read_row(int y, Backend::Row& row, RowField field = RowField::populations) const {
    row.resize(row_size(field));
    backend_->read_row(field, y, row);
  }
  void write_row(int y, const Backend::Row& row, RowField field = RowField::populations) {
    backend_->write_row(field, y, row);
  }
  std::size_t row_size(RowField field = RowField::populations) const {
    return plan_.row_cells() * components_of(field, dimensions_of(plan_.grid));
  }

  /// Shares the owned rows among the threads, a block of Backend::block_rows at a time.
  void for_each_band(const std::function<void(Rows)>& work) const;

  /// Passes every row to `take` on the root, from the bottom up, one at a time.
  void gather(RowField field, const std::function<void(int, const Backend::Row&)>& take) const;

  /// The owned rows' populations as they lie in memory, on the CPU.
  std::size_t native_bytes() const {
    return backend_->packed_row_bytes() * plan_.slab.owned().count;
  }
  void read_native(std::span<std::byte> bytes) const { backend_->pack(plan_.slab.owned(), bytes); }
  void write_native(std::span<const std::byte> bytes) {
    backend_->unpack(plan_.slab.owned(), bytes);
  }

  void copy_accelerations() { backend_->copy_accelerations(); }

  /// The flow in a window, as `sampled_flow` gives it. Only the root gets all of it.
  std::vector<Flow<double>> sample(const Window3& window, FlowSource source = {}) const;
  /// Every rank gets these.
  std::vector<Flow<double>> sample(std::span<const Cell3> cells) const;
  void add_to(RowField means, bool is_first) { backend_->add_to(means, is_first); }

  /// The running mean of each outlet cell's outflow, by its index on the Perimeter.
  std::vector<double> outlet_trend() const;
  /// Makes the lattice ready to step. Must follow the writing of rows.
  void start(std::span<const double> outlet_trend, std::span<const Kinematics> bodies);

  /// The donors' moments, as Interfaces lays them out. Each rank has them all between steps.
  std::vector<double> donors() const;
  void set_donors(std::span<const double> values) { backend_->write_donors(values); }
  /// Takes them from the populations as they are, for a flow that has taken no step.
  void estimate_donors();
  /// Gives every rank those of the last step.
  void share_donors();
  void fill_ghosts(const Subdomain& source, const Handover& handover) {
    backend_->fill_ghosts(*source.backend_, handover);
  }

  /// The longest batch, and how many may be in flight. Together they stay within outlet::delay.
  int batch_steps() const;
  int queue_length() const;
  void submit(const Batch& batch);
  void collect(std::span<exec::Fixed> accumulators);

  /// The diagnostics of every row of the grid, as Backend::diagnose gives them.
  std::vector<Diagnostics<double>> diagnose(bool track_change);
  std::uint64_t hash() const;

 private:
  void exchange_halos();
  void for_each_trend(Rows rows,
                      const std::function<void(int, std::size_t, std::size_t)>& work) const;
  std::size_t trend_bytes_a_row() const;
  void check_devices() const;

  const Plan& plan_;
  exec::Ranks ranks_;
  int threads_;
  std::shared_ptr<exec::Device> device_;
  std::unique_ptr<Backend> backend_;
  HaloExchange populations_halo_, trend_halo_;
};

}  // namespace wakeline::lattice
