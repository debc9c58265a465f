#include "wakeline/lattice/cpu/cpu_backend.hpp"

#include "wakeline/exec/wavefront.hpp"
#include "wakeline/lattice/cpu/edge_shortcuts.hpp"
#include "wakeline/lattice/cpu/row_kernels.hpp"

namespace wakeline::lattice::cpu {
namespace {

template <class Real>
RowKernels<Real> kernels_for([[maybe_unused]] exec::InstructionSet set) {
  using Set = exec::InstructionSet;
#ifdef __x86_64__
  if (set == Set::avx512) return row_kernels<Real, Set::avx512>();
  if (set == Set::avx2) return row_kernels<Real, Set::avx2>();
#endif
  return row_kernels<Real, Set::baseline>();
}

template <class Real>
class CpuBackend final : public Backend {
 public:
  CpuBackend(const Plan& plan, const exec::Execution& execution)
      : plan_(plan),
        rows_(plan.grid.cells[1]),
        collision_(plan.relaxation),
        kernels_(kernels_for<Real>(execution.instruction_set)),
        order_(plan.grid.cells[0], kernels_.lanes),
        width_(order_.width()),
        wavefront_(rows_, execution.threads, std::min(execution.wavefront_depth, Batch::max_steps)),
        ring_(order_, rows_, plan.grid.periodic[1] ? 0 : wavefront_.depth()),
        shortcuts_(plan, order_, ring_),
        edge_cells_(shortcuts_.remaining(plan.edge_cells)),
        edge_links_(shortcuts_.remaining(plan.edge_links)),
        solid_(width_ * rows_),
        accelerations_(2 * width_ * plan.accelerations.profiles().size()),
        last_flow_(plan.change_metrics ? 3 * width_ * rows_ : 0),
        edge_held_{std::vector<double>(3 * std::size_t(plan.perimeter)),
                   std::vector<double>(3 * std::size_t(plan.perimeter))},
        body_held_(2 * plan.body_links.all().size()),
        // The gap keeps two threads' sums out of one cache line.
        tallies_(wavefront_.threads(),
                 std::vector<exec::Fixed>(Batch::max_steps * plan.tallies.size() + 16)) {
    copy_solid_mask();
    copy_accelerations();
  }

  void read_row(int y, Row& row) const override {
    const RowView<Real> cells = ring_.row(y, 0);
    row.resize(order_.columns());
    for (int x = 0; x < order_.columns(); ++x) row[x] = outgoing_populations(cells, x, y);
  }

  void write_row(int y, const Row& row) override {
    const RowView<Real> cells = ring_.row(y, 0);
    for (int x = 0; x < order_.columns(); ++x) {
      unroll<Stencil::size>(
          [&](auto q) { cells.outgoing(x, y, q) = static_cast<Real>(row[x][q]); });
    }
  }

  void start(std::span<const double> outlet_trend) override {
    outlet_trend_.assign(outlet_trend.begin(), outlet_trend.end());
    const Step step = held_values(0);
    exec::for_each_band(wavefront_.threads(), rows_, [&](int first, int last) {
      for (int y = first; y < last; ++y) hold_row(ring_.row(y, 0), y, step);
    });
  }

  void advance(const Batch& batch, std::span<exec::Fixed> tallies) override {
    const int per_step = plan_.tallies.size();
    wavefront_.run(batch.steps, [&](const exec::Wavefront::Task& task) {
      Step step = held_values(task.step + 1);
      step.level = batch.levels[task.step];
      step.push = batch.pushes.data() + task.step * batch.push_stride;
      step.tallies = tallies_[task.worker].data() + task.step * per_step;
      update_row(task, step);
    });
    ring_.finish_steps(batch.steps);
    parity_ = (parity_ + batch.steps) % 2;

    std::ranges::fill(tallies, 0);
    for (std::vector<exec::Fixed>& own : tallies_) {
      for (std::size_t i = 0; i < tallies.size(); ++i) tallies[i] += std::exchange(own[i], 0);
    }
  }

  std::vector<Census<double>> take_census(bool track_change) override {
    std::vector<Census<double>> rows(rows_);
    exec::for_each_band(wavefront_.threads(), rows_, [&](int first, int last) {
      for (int y = first; y < last; ++y) {
        rows[y] = kernels_.take_census(whole(ring_.row(y, 0), y), solid_.data() + y * width_,
                                       track_change ? last_flow_.data() + 3 * y * width_ : nullptr);
      }
    });
    return rows;
  }

 private:
  /// One time step of one row.
  void update_row(const exec::Wavefront::Task& task, const Step& step) {
    const int y = task.row;
    const RowView<Real> cells = ring_.row(y, task.step + 1);
    const auto row = whole(cells, y);

    shortcuts_.slip(y, task.step, cells);
    kernels_.join_pieces(row);
    shortcuts_.wrap_around(y, cells);
    shortcuts_.bounce_back(y, task.step, cells);
    for (const EdgeLink& link : edge_links_.row(y)) release(cells, link, step);
    for (const BodyLink& link : plan_.body_links.row(y)) release(cells, link, index(link), step);
    for (const EdgeCell& cell : plan_.zou_he_cells.row(y))
      reconstruct(cells, edge(cell), cell, step);

    kernels_.collide(row, collision_, upcoming_line(task, cells));

    for (const Tap& tap : plan_.taps.row(y)) measure(cells, tap, step);
    for (const EdgeCell& cell : edge_cells_.row(y)) measure(cells, edge(cell), cell, step);
    hold_row(cells, y, step);
  }

  void hold_row(const RowView<Real>& cells, int y, const Step& step) {
    for (const EdgeCell& cell : edge_cells_.row(y)) hold(cells, edge(cell), cell, step);
    for (const BodyLink& link : plan_.body_links.row(y)) hold(cells, link, index(link), step);
  }

  /// Only the leading row of the wavefront comes from memory. The first nine rows that trail it
  /// each fetch one line of the next, so that the memory works while the core does.
  const Real* upcoming_line(const exec::Wavefront::Task& task, const RowView<Real>& cells) const {
    if (task.level >= Stencil::size) return cells.lines[0];
    return ring_.row(task.next_row, task.step - task.level + 1).lines[task.level];
  }

  Step held_values(int steps_ahead) {
    const int parity = (parity_ + steps_ahead) % 2;
    return {.edge_held_before = edge_held_[1 - parity].data(),
            .edge_held = edge_held_[parity].data(),
            .body_held = body_held_.data(),
            .outlet_trend = outlet_trend_.data()};
  }

  typename RowKernels<Real>::Row whole(const RowView<Real>& cells, int y) const {
    const std::optional<int> profile = plan_.accelerations.profile_of(y);
    if (!profile) return {cells, order_.width(), {nullptr, nullptr}};
    const Real* along_x = accelerations_.data() + 2 * width_ * *profile;
    return {cells, order_.width(), {along_x, along_x + width_}};
  }

  const Edge& edge(const EdgeCell& cell) const { return plan_.edges[cell.side]; }
  std::ptrdiff_t index(const BodyLink& link) const { return &link - plan_.body_links.all().data(); }

  void copy_solid_mask() {
    exec::for_each_band(wavefront_.threads(), rows_, [&](int first, int last) {
      for (int y = first; y < last; ++y) {
        std::uint8_t* row = solid_.data() + y * width_;
        std::fill_n(row, width_, 1);  // the padding counts as solid
        for (int x = 0; x < order_.columns(); ++x) row[order_.places()[x]] = plan_.solid({x, y});
      }
    });
  }

  void copy_accelerations() {
    Real* along_x = accelerations_.data();
    for (const Accelerations::Profile& profile : plan_.accelerations.profiles()) {
      for (int x = 0; x < order_.columns(); ++x) {
        along_x[order_.places()[x]] = static_cast<Real>(profile[x].x);
        along_x[width_ + order_.places()[x]] = static_cast<Real>(profile[x].y);
      }
      along_x += 2 * width_;
    }
  }

  const Plan& plan_;
  int rows_;
  Trt<Real> collision_;
  RowKernels<Real> kernels_;
  RowOrder order_;
  std::size_t width_;
  exec::Wavefront wavefront_;
  RowRing<Real> ring_;
  EdgeShortcuts<Real> shortcuts_;
  RowLists<EdgeCell> edge_cells_;
  RowLists<EdgeLink> edge_links_;
  exec::Buffer<std::uint8_t> solid_;
  exec::Buffer<Real> accelerations_, last_flow_;
  int parity_ = 0;
  std::array<std::vector<double>, 2> edge_held_;
  std::vector<double> body_held_, outlet_trend_;
  std::vector<std::vector<exec::Fixed>> tallies_;  ///< by thread
};

}  // namespace
}  // namespace wakeline::lattice::cpu

namespace wakeline::lattice {

std::unique_ptr<Backend> make_cpu_backend(const Plan& plan, Precision precision,
                                          const exec::Execution& execution) {
  if (precision == Precision::float64) {
    return std::make_unique<cpu::CpuBackend<double>>(plan, execution);
  }
  return std::make_unique<cpu::CpuBackend<float>>(plan, execution);
}

}  // namespace wakeline::lattice
