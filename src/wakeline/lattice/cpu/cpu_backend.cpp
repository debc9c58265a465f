#include "wakeline/lattice/cpu/cpu_backend.hpp"

#include <cstring>

#include <tuple>
#include "wakeline/exec/wavefront.hpp"
#include "wakeline/lattice/cpu/body_mover.hpp"
#include "wakeline/lattice/cpu/line_steps.hpp"
#include "wakeline/lattice/cpu/row_kernels.hpp"
#include "wakeline/lattice/cpu/side_copies.hpp"

namespace wakeline::lattice::cpu {
namespace {

/// In space: the steps of a pass, and the bytes of a tile in all of them. A tile should fit in a
/// thread's share of the last cache; about a fifth of the traffic then reaches the memory.
constexpr int tile_depth = 8;
constexpr std::size_t tile_bytes = 4 << 20;

/// A patch's lines take each phase of a step together, up to this many cells, which fill the first
/// cache.
constexpr int swept_cells(int dimensions) { return dimensions == 2 ? 1000 : 320; }

template <class StencilType, class RealType>
class CpuBackend final : public Backend {
 public:
  using Stencil = StencilType;
  using Real = RealType;
  using View = RowView<Stencil, Real>;
  static constexpr int dimensions = Stencil::dimensions;

  CpuBackend(const Plan& plan, const exec::Execution& execution)
      : plan_(plan),
        slab_(plan.slab),
        owned_(slab_.owned()),
        collision_(make_collision<Stencil, Real>(plan.relaxation)),
        kernels_(exec::dispatch(execution.instruction_set,
                                [](auto set) { return row_kernels<Stencil, Real, set>(); })),
        is_patch_(plan.source.has_interfaces()),
        order_(plan.grid.cells[0], kernels_.lanes, is_patch_),
        width_(order_.width()),
        layers_(plan.grid.cells[2]),
        swept_lines_(is_patch_ && plan.accelerations.profiles().empty()
                         ? std::max(swept_cells(dimensions) / order_.width(), 1)
                         : 1),
        bands_(count_bands(execution.threads)),
        wavefront_(
            bands_, execution.threads,
            std::min(execution.wavefront_depth, is_patch_         ? 2
                                                : dimensions == 2 ? Batch::max_steps
                                                                  : tile_depth),
            layers_,
            is_patch_
                ? layers_
                : std::clamp(int(tile_bytes / (tile_depth * Stencil::size * width_ * sizeof(Real))),
                             tile_depth, 64)),
        ring_(order_, plan.grid, slab_),
        side_copies_(plan, order_, ring_),
        solid_(start_of(owned_.end(), 0)),
        accelerations_(dimensions * width_ * plan.accelerations.profiles().size()),
        kept_{room_for(RowField::tracked_flow), room_for(means_in(0)), room_for(means_in(1))},
        donors_(plan.interfaces.donor_values),
        ghosts_(plan.interfaces.ghost_values),
        saved_(plan.saved_layout().size()),
        outlet_trend_(plan.perimeter),
        // One more step's worth takes the sums of halo rows, which other ranks count. The gap
        // keeps two threads out of one cache line.
        accumulators_(
            wavefront_.threads(),
            std::vector<exec::Fixed>((Batch::max_steps + 1) * plan.accumulators.size() + 16)),
        mover_(plan, wavefront_.threads()) {
    copy_accelerations();
  }

  void read_row(RowField field, int y, Row& row) const override {
    for_each_value(field, y, [&](std::size_t n, const Real& value, bool is_solid) {
      row[n] = is_solid ? 0 : value;
    });
  }

  void write_row(RowField field, int y, const Row& row) override {
    for_each_value(field, y,
                   [&](std::size_t n, Real& value, bool) { value = static_cast<Real>(row[n]); });
  }

  int block_rows() const override { return owned_.count; }

  void sample(const Window3& window, FlowSource source,
              std::span<Flow<double>> flows) const override {
    for_each_row({0, window.count[1] * window.count[2]}, [&](int line) {
      Cell3 cell = window.cell({0, line / window.count[2], line % window.count[2]});
      const RowCells cells{ring_.row(cell[1], cell[2], 0), *this};
      for (Flow<double>& flow :
           flows.subspan(std::size_t(line) * window.count[0], window.count[0])) {
        flow = source.is_present()
                   ? sampled_flow(cells, cell, plan_.accelerations(cell))
                   : mean_flow<dimensions>(kept(source.field, cell), order_.lanes(), source.is_rms);
        cell[0] += window.stride;
      }
    });
  }

  void sample(std::span<const Cell3> cells, std::span<Flow<double>> flows) const override {
    for_each_row({0, int(cells.size())}, [&](int n) {
      const Cell3& cell = cells[n];
      flows[n] = sampled_flow(RowCells{ring_.row(cell[1], cell[2], 0), *this}, cell,
                              plan_.accelerations(cell));
    });
  }

  void add_to(RowField means, bool is_first) override {
    for_each_row(owned_, [&](int y) {
      for (int z = 0; z < layers_; ++z)
        kernels_.add_to_means(kernel_row(ring_.row(y, z, 0), y, z), solid_.data() + start_of(y, z),
                              kept(means, start_of(y, z)), is_first);
    });
  }

  void write_solid(int y, std::span<const std::uint8_t> row) override {
    std::fill_n(&solid({0, y, 0}), width_ * layers_, 1);  // the padding counts as solid
    const Block cells = all_cells(plan_.grid).layer(1, y);
    cells.for_each([&](const Cell3& cell) { solid(cell) = row[cells.place(cell)]; });
  }

  void place_bodies(std::span<const Kinematics> states) override { mover_.place(states); }

  void read_outlet_trend(int first, std::span<double> trend) const override {
    std::copy_n(outlet_trend_.begin() + first, trend.size(), trend.begin());
  }
  void write_outlet_trend(int first, std::span<const double> trend) override {
    std::ranges::copy(trend, outlet_trend_.begin() + first);
  }

  void read_donors(std::span<double> values) const override {
    std::copy_n(donors_.data(), values.size(), values.begin());
  }
  void write_donors(std::span<const double> values) override {
    std::ranges::transform(values, donors_.data(), [](double value) { return Real(value); });
  }

  void fill_ghosts(const Backend& source, const Handover& handover) override {
    const auto& other = static_cast<const CpuBackend&>(source);
    const auto transfer_of = [&](std::size_t face) {
      return handover.transfer<Stencil>(face, other.plan_, other.donors_.data(), plan_,
                                        ghosts_.data());
    };
    for (std::size_t face = 0; face < handover.from.size(); ++face) {
      for (const Interfaces::Face::Overhang& line : handover.from[face].overhangs) {
        const Transfer<Stencil, Real> transfer = transfer_of(face);
        for (int n = 0; n < 2 * line.count; ++n)
          transfer.extrapolate(line.place(n, handover.from[face].donors), line.inward);
      }
    }
    exec::in_parallel(dimensions == 2 ? 1 : wavefront_.threads(), [&](exec::Worker worker) {
      for (std::size_t face = 0; face < handover.to.size(); ++face) {
        const Transfer<Stencil, Real> transfer = transfer_of(face);
        const auto [count, rows] = handover.items(face, dimensions);
        const int end = worker.band_start(worker.index + 1, rows.count);
        for (int row = worker.band_start(worker.index, rows.count); row < end; ++row)
          (handover.refines ? kernels_.prolong : kernels_.restrict)(transfer, count,
                                                                    rows.first + row);
      }
    });
  }

  std::size_t packed_row_bytes() const override {
    return Stencil::size * width_ * layers_ * sizeof(Real);
  }
  void pack(Rows rows, std::span<std::byte> bytes) const override {
    for_each_line(rows, [&](const Real* line, std::size_t at, std::size_t size) {
      std::memcpy(&bytes[at], line, size);
    });
  }
  void unpack(Rows rows, std::span<const std::byte> bytes) override {
    for_each_line(rows, [&](Real* line, std::size_t at, std::size_t size) {
      std::memcpy(line, &bytes[at], size);
    });
  }

  void copy_accelerations() override {
    Real* along_x = accelerations_.data();
    for (const Accelerations::Profile& profile : plan_.accelerations.profiles()) {
      for (int x = 0; x < order_.columns(); ++x) {
        for (int axis = 0; axis < dimensions; ++axis)
          along_x[axis * width_ + order_.places()[x]] = static_cast<Real>(to_vec(profile[x])[axis]);
      }
      along_x += dimensions * width_;
    }
  }

  void save_boundary_values(Rows rows) override {
    for_each_row(rows, [&](int y) {
      for (int z = 0; z < layers_; ++z) save_line(y, z, 0, lists_of(y, z, 1));
    });
  }

  int queue_length() const override { return 1; }

  void submit(const Batch& batch) override {
    const auto update = [&](const exec::Wavefront::Task& task) {
      is_patch_ ? take_band(batch, task) : take_row(batch, task);
    };
    std::optional<exec::Wavefront::Coupling> coupling;
    if (plan_.moving.carried_here) {
      coupling = mover_.begin(batch);
      coupling->rows = by_band(std::move(coupling->rows));
      coupling->couple = [&](const exec::Worker& member, int worker, int k) {
        mover_.take_step(member, SeamCells{{ring_, k}, *this, k}, batch, k,
                         step_of(batch, k, worker, true));
      };
    }
    wavefront_.run(batch.steps, update, coupling ? &*coupling : nullptr);
    ring_.finish_steps(batch.steps);
    steps_taken_ += batch.steps;
  }

  void collect(std::span<exec::Fixed> accumulators) override {
    std::ranges::fill(accumulators, 0);
    for (std::vector<exec::Fixed>& own : accumulators_) {
      for (std::size_t i = 0; i < accumulators.size(); ++i)
        accumulators[i] += std::exchange(own[i], 0);
    }
  }

  void diagnose(bool track_change, std::span<Diagnostics<double>> rows) override {
    for_each_row(owned_, [&](int y) {
      Diagnostics<double>& row = rows[y - owned_.first] = {};
      for (int z = 0; z < layers_; ++z) row.merge(diagnostics_of(y, z, 0, track_change));
    });
  }

 private:
  using LineStep = cpu::LineStep<CpuBackend>;
  using PatchStep = cpu::PatchStep<CpuBackend>;
  friend LineStep;
  friend PatchStep;

  /// The `Cells` of the moving bodies' kernels.
  struct SeamCells : RowRing<StencilType, RealType>::Locator {
    using Stencil = StencilType;
    using Real = RealType;

    CpuBackend& backend;
    int steps_ahead;

    std::uint8_t& solid(const Cell3& cell) const { return backend.solid(cell); }
    [[gnu::noinline]] void save_at_sides(int y, int z) const {
      backend.save_line(y, z, steps_ahead, {.side_cells = backend.plan_.side_cells.line(y, z)});
    }
  };

  /// The `Cells` of the other kernels.
  struct RowCells : View {
    const CpuBackend& backend;

    std::uint8_t& solid(const Cell3& cell) const { return backend.solid(cell); }
  };

  void save_line(int y, int z, int steps_ahead, const StepLists& lists) {
    const StepData step = saved_values(steps_ahead);
    LineStep line{{ring_.row(y, z, steps_ahead), *this}, y, z, {}, step};
    save_for_next_step(line, lists);
    side_copies_.keep(y, z, line.cells);
  }

  int count_bands(int threads) const {
    const int rows = slab_.local_rows(), most = threads * swept_lines_;
    return is_patch_ && dimensions == 2 ? std::min((rows + most - 1) / most * threads, rows) : rows;
  }
  int first_row_of(int band) const { return int(std::int64_t{band} * slab_.local_rows() / bands_); }

  std::vector<bool> by_band(std::vector<bool> rows) const {
    for (int band = 0; band < bands_; ++band)
      rows[band] = std::any_of(rows.begin() + first_row_of(band),
                               rows.begin() + first_row_of(band + 1), std::identity());
    return rows;
  }

  [[gnu::flatten, gnu::noinline]] void take_row(const Batch& batch,
                                                const exec::Wavefront::Task& task) {
    if (slab_.is_current(task.row, task.step + 1))
      take_lines<false>(batch, task, slab_.global(task.row), 1);
  }

  /// Rows go together as far as they follow each other in memory and in the grid, and are alike to
  /// this rank.
  [[gnu::flatten, gnu::noinline]] void take_band(const Batch& batch,
                                                 const exec::Wavefront::Task& task) {
    const auto kind_of = [&](int row) {
      return std::tuple(slab_.is_current(row, task.step + 1), slab_.global(row) - row,
                        owned_.contains(slab_.global(row)));
    };
    const int end = first_row_of(task.row + 1);
    for (int row = first_row_of(task.row), rows = 1; row < end; row += rows) {
      const int y = slab_.global(row),
                most = std::min(end - row, ring_.lines_in_a_row(y, 0, task.step + 1));
      for (rows = 1; rows < most && kind_of(row + rows) == kind_of(row);) ++rows;
      if (slab_.is_current(row, task.step + 1)) take_lines<true>(batch, task, y, rows);
    }
  }

  /// The task's lines in `rows` rows from `y` on. In space that is one row.
  template <bool IsPatch>
  WAKELINE_INLINE void take_lines(const Batch& batch, const exec::Wavefront::Task& task, int y,
                                  int rows) {
    const int ahead = task.step + 1;
    const StepData step = step_of(batch, task.step, task.worker, owned_.contains(y));
    const bool is_guarded = owned_.contains(y) && batch.is_guarded(task.step);
    for (int line = task.first_line, lines = rows; line < task.end_line; line += lines) {
      const int z = dimensions == 2 ? 0 : line < layers_ ? line : line % layers_;
      if (IsPatch && dimensions == 3)
        lines = std::min(
            {swept_lines_, task.end_line - line, layers_ - z, ring_.lines_in_a_row(y, z, ahead)});
      const StepLists lists = lists_of(y, z, lines);
      if constexpr (dimensions == 3) prefetch_following(lists, step);
      if constexpr (IsPatch) {
        PatchStep together{
            {{ring_.row(y, z, ahead), *this}, y, z, task, step}, lines, order_.width()};
        advance(together, lists);
      } else {
        LineStep alone{{ring_.row(y, z, ahead), *this}, y, z, task, step};
        advance(alone, lists);
      }
      for (int n = 0; n < lines && is_guarded; ++n)
        guard_line(following(dimensions, y, z, n), ahead, step);
    }
  }

  void guard_line(Cell2 line, int steps_ahead, const StepData& step) const {
    if (line[0] % guard::row_spacing != 0) return;
    const double found = diagnostics_of(line[0], line[1], steps_ahead, false).unhealthy_cells;
    step.accumulators[AccumulatorLayout::unhealthy_cells] += static_cast<exec::Fixed>(found);
  }

  WAKELINE_INLINE StepLists lists_of(int y, int z, int lines) const {
    const auto of = [&](const auto& list) { return list.line(y, z, lines); };
    return {of(plan_.side_links),
            of(plan_.body_links),
            of(plan_.imposed_cells),
            of(plan_.side_cells),
            of(plan_.cells_behind),
            of(plan_.probe_weights),
            is_patch_ ? of(plan_.interfaces.links) : std::span<const InterfaceRun>(),
            is_patch_ ? of(plan_.interfaces.donors) : std::span<const DonorRun>()};
  }

  /// The next line's items follow this one's, and are likely as many. Each list is too short for
  /// the processor to see that in time.
  static WAKELINE_INLINE void prefetch_following(const StepLists& lists, const StepData& step) {
    const auto prefetch = [](const auto* first, std::size_t count) {
      for (std::size_t byte = 0; byte < count * sizeof(*first); byte += 64)
        __builtin_prefetch(reinterpret_cast<const char*>(first + count) + byte);
    };
    prefetch(lists.side_links.data(), lists.side_links.size());
    prefetch(lists.side_cells.data(), lists.side_cells.size());
    prefetch(lists.imposed_cells.data(), lists.imposed_cells.size());
    for (const SideCell& cell : lists.side_cells) {
      constexpr int slots = Slots<Stencil>::count;
      for (const double* values :
           std::array<const double*, 3>{step.side_terms, step.side_saved_before, step.side_saved})
        prefetch(values + slots * cell.index, slots);
      prefetch(step.outlet_trend + cell.index, 1);
    }
  }

  Diagnostics<double> diagnostics_of(int y, int z, int steps_ahead, bool track_change) const {
    const std::size_t start = start_of(y, z);
    return kernels_.diagnose(kernel_row(ring_.row(y, z, steps_ahead), y, z), solid_.data() + start,
                             track_change ? kept(RowField::tracked_flow, start) : nullptr);
  }

  /// Only the wavefront's leading row comes from memory. The rows of the wavefront each
  /// prefetch some directions of the next such row, so that loading overlaps with arithmetic.
  auto upcoming_lines(const exec::Wavefront::Task& task, int z, const View& cells) const {
    typename RowKernels<Stencil, Real>::Upcoming lines;

    const int y = slab_.global(task.next_row),
              leading_z = dimensions == 2 ? 0 : (z + task.level) % layers_;
    for (int n = 0; n < std::ssize(lines); ++n) {
      const int q = task.level * int(lines.size()) + n;
      lines[n] = q < Stencil::size ? ring_.line_at(y, leading_z, q, task.step - task.level + 1)
                                   : cells.lines[0];
    }
    return lines;
  }

  StepData step_of(const Batch& batch, int k, int worker, bool counted) {
    StepData step = saved_values(k + 1);
    step.side_amplitudes = batch.side_amplitudes[k].data();
    step.side_terms = batch.side_terms.row(k);
    step.mass_corrections = batch.mass_corrections.data() + k * plan_.accumulators.bodies;
    step.walls = batch.walls.row(k);
    if (is_patch_)
      step.interface = plan_.interfaces.data(donors_.data(), ghosts_.data(), batch.done + k,
                                             batch.interface_density);
    step.accumulators =
        accumulators_[worker].data() + (counted ? k : Batch::max_steps) * plan_.accumulators.size();
    return step;
  }

  /// That of the step `steps_ahead` of the last batch's end, without its tables and sums.
  StepData saved_values(int steps_ahead) {
    StepData step{.sides = plan_.sides.data(),
                  .body_links = plan_.body_links.all().data(),
                  .outlet_trend = outlet_trend_.data(),
                  .kept_stress = 1 - 1 / plan_.relaxation.time,
                  .sum_scale = plan_.accumulators.scale};
    plan_.saved_layout().point(step, saved_.data(), steps_taken_ + steps_ahead);
    return step;
  }

  WAKELINE_INLINE typename RowKernels<Stencil, Real>::Row kernel_row(const View& cells, int y,
                                                                     int z) const {
    const std::optional<int> profile = plan_.accelerations.profile_of(y, z);
    if (!profile) return {cells, order_.width(), {}};
    const Real* along_x = accelerations_.data() + dimensions * width_ * *profile;
    return {cells, order_.width(), {along_x, along_x + width_, along_x + 2 * width_}};
  }

  /// Of a line, in an array that has a value for each owned cell.
  std::size_t start_of(int y, int z) const {
    return (std::size_t(y - owned_.first) * layers_ + z) * width_;
  }

  std::uint8_t& solid(const Cell3& cell) const {
    return solid_.data()[start_of(cell[1], cell[2]) + order_.places()[cell[0]]];
  }

  exec::Buffer<Real> room_for(RowField field) const {
    return exec::Buffer<Real>(kept_components(plan_, field) * start_of(owned_.end(), 0));
  }

  /// The fields other than the populations have, for each pack of cells, a pack of each component.
  Real* kept(RowField field, std::size_t pack_start) const {
    return kept_[int(field) - 1].data() + components_of(field, dimensions) * pack_start;
  }
  Real* kept(RowField field, const Cell3& cell) const {
    const int place = order_.places()[cell[0]], lane = place % order_.lanes();
    return kept(field, start_of(cell[1], cell[2]) + place - lane) + lane;
  }

  /// Calls `work` with each value's place in a Row, the value, and whether it is a solid's
  /// population.
  template <class Work>
  void for_each_value(RowField field, int y, const Work& work) const {
    std::size_t n = 0;
    for (int z = 0; z < layers_; ++z) {
      const View cells = ring_.row(y, z, 0);
      for (Cell3 cell{0, y, z}; cell[0] < order_.columns(); ++cell[0]) {
        if (field == RowField::populations) {
          const bool is_solid = solid(cell) == CellKind::solid;
          for (int q = 0; q < Stencil::size; ++q) work(n++, cells.outgoing(cell, q), is_solid);
          continue;
        }
        Real* first = kept(field, cell);
        for (int i = 0; i < components_of(field, dimensions); ++i)
          work(n++, first[i * order_.lanes()], false);
      }
    }
  }

  void for_each_row(Rows rows, const std::function<void(int)>& work) const {
    exec::for_each_band(wavefront_.threads(), rows.count, [&](int first, int last) {
      for (int y = rows.first + first; y < rows.first + last; ++y) work(y);
    });
  }

  /// Calls `work` with each direction of each row, and its place and size in bytes among the packed
  /// rows.
  template <class Work>
  void for_each_line(Rows rows, Work work) const {
    const std::size_t size = width_ * sizeof(Real);
    for_each_row(rows, [&](int y) {
      std::size_t at = (y - rows.first) * packed_row_bytes();
      for (int q = 0; q < Stencil::size; ++q) {
        for (int z = 0; z < layers_; ++z, at += size) work(ring_.line_at(y, z, q, 0), at, size);
      }
    });
  }

  const Plan& plan_;
  Slab slab_;
  Rows owned_;
  AnyCollision<Stencil, Real> collision_;
  RowKernels<Stencil, Real> kernels_;
  bool is_patch_;
  RowOrder order_;
  std::size_t width_;
  int layers_;
  int swept_lines_;
  int bands_;  ///< of rows, which the wavefront takes for its rows
  exec::Wavefront wavefront_;
  RowRing<Stencil, Real> ring_;
  SideCopies<Stencil, Real> side_copies_;
  exec::Buffer<std::uint8_t> solid_;
  exec::Buffer<Real> accelerations_;
  std::array<exec::Buffer<Real>, 3> kept_;  ///< each RowField after the populations
  exec::Buffer<Real> donors_, ghosts_;
  std::size_t steps_taken_ = 0;
  std::vector<double> saved_, outlet_trend_;
  std::vector<std::vector<exec::Fixed>> accumulators_;  ///< by thread
  BodyMover mover_;
};

}  // namespace
}  // namespace wakeline::lattice::cpu

namespace wakeline::lattice {

std::unique_ptr<Backend> make_cpu_backend(const Plan& plan, Precision precision,
                                          const exec::Execution& execution) {
  return with_stencil(
      dimensions_of(plan.grid), [&]<class Stencil>(Stencil) -> std::unique_ptr<Backend> {
        if (precision == Precision::float64)
          return std::make_unique<cpu::CpuBackend<Stencil, double>>(plan, execution);
        return std::make_unique<cpu::CpuBackend<Stencil, float>>(plan, execution);
      });
}

}  // namespace wakeline::lattice
