#pragma once

#include <deque>
#include <optional>

#include "wakeline/exec/buffer.hpp"
#include "wakeline/wind/cpu/poisson_loops.hpp"
#include "wakeline/wind/step/storage.hpp"
#include "wakeline/wind/step/transposition.hpp"

namespace wakeline::wind::cpu {

/// The transforms along x join the passes before and after, so only the work along y and z takes a
/// trip through memory of its own.
template <class Real, class Launcher>
class Poisson {
 public:
  explicit Poisson(Storage<Real, Launcher>& storage)
      : launcher_(storage.launcher),
        part_(storage.part),
        count_(part_.model.mesh.grid().cells),
        loops_(exec::dispatch(launcher_.instruction_set(),
                              [](auto set) { return poisson_loops<Real, set>(); })),
        tables_(part_.model),
        plan_{.is_periodic_in_z = part_.model.mesh.grid().periodic[z],
              .levels = whole_batches(count_[z]),
              .planes = whole_batches(count_[y]),
              .columns = {tables_.masses.data(),
                          tables_.links.data(),
                          tables_.scale,
                          {tables_.axes[y].eigenvalues.data()},
                          tables_.axes[x].eigenvalues.data(),
                          tables_.axes[z].eigenvalues.data()}},
        own_modes_(modes_of_rank(part_, part_.ranks.index())),
        by_plane_(count_[x], part_.slab.owned(), plan_.levels) {
    const std::size_t lines = std::size_t(loops_.lanes) * distance(std::ranges::max(count_));
    const std::size_t columns = std::size_t(plan_.planes) * count_[z];
    for (int worker = 0; worker < launcher_.threads(); ++worker) {
      Real* first = buffers_.emplace_back(3 * lines + 2 * columns).data();
      scratch_.push_back({first, first + lines, first + 2 * lines, first + 3 * lines,
                          first + 3 * lines + columns});
    }
    const int last_levels = count_[z] - (plan_.levels - 2 * loops_.lanes);
    for (const int axis : {x, y}) {
      plan_.axes[axis] = plan_lines(axis, loops_.lanes);
      plan_.last_axes[axis] = plan_lines(axis, std::min(last_levels, loops_.lanes));
    }
    plan_.axes[z] = plan_lines(z, plan_.is_periodic_in_z ? loops_.lanes : 0);
    if (part_.ranks.count() > 1) plan_transposition();
  }

  /// `result` may be `source`.
  void solve(const View<Real>& source, const View<Real>& result) {
    launcher_.for_each_plane([this, source](int j, int worker) {
      loops_.to_modes(plan_, scratch_[worker], source, j, by_plane_[j]);
    });
    launcher_.finish();
    if (by_mode_) exec::Ranks::transfer(of_planes_, of_modes_);
    const Spectrum& all = by_mode_ ? *by_mode_ : by_plane_;
    launcher_.on_all_threads([&](exec::Worker worker) {
      const int end = worker.band_start(worker.index + 1, own_modes_.count);
      for (int n = worker.band_start(worker.index, own_modes_.count); n < end; ++n) {
        loops_.solve(plan_, scratch_[worker.index], own_modes_.first + n,
                     all[0] + std::ptrdiff_t(n) * plan_.levels, all.stride);
      }
    });
    if (by_mode_) exec::Ranks::transfer(of_modes_, of_planes_);
    launcher_.for_each_plane([this, result](int j, int worker) {
      loops_.from_modes(plan_, scratch_[worker], by_plane_[j], result, j);
    });
  }

 private:
  /// [plane][mode along x][level].
  struct Spectrum {
    Spectrum(int modes, Rows own_planes, int levels)
        : planes(own_planes),
          stride(((std::ptrdiff_t(modes) * levels / 16 + 1) | 1) * 16),  // odd in cache lines
          buffer(stride * (planes.count + 1)) {}

    Real* operator[](int j) const { return buffer.data() + (j - planes.first) * stride; }

    Rows planes;
    std::ptrdiff_t stride;
    exec::Buffer<Real> buffer;
  };

  int whole_batches(int count) const {
    const int batch = 2 * loops_.lanes;
    return (count + batch - 1) / batch * batch;
  }
  static int distance(int count) { return ((count / 8 + 2) | 1) * 16; }

  /// With an FFT of that many `sequences`, if there are any.
  LinePlan<Real> plan_lines(int axis, int sequences) {
    const auto& table = tables_.axes[axis];
    const int apart = distance(count_[axis]);
    const exec::FftShape shape{part_.model.precision, count_[axis], sequences, 1, apart / 2};
    return {{count_[axis], table.order.data(), table.turns.data()},
            sequences > 0 ? &ffts_.emplace_back(shape, scratch_[0].fft_in, scratch_[0].fft_out)
                          : nullptr,
            apart};
  }

  void plan_transposition() {
    by_mode_.emplace(own_modes_.count, Rows{0, count_[y]}, plan_.levels);
    const auto bytes = [&](Real* plane, int first, int count) {
      return std::as_writable_bytes(std::span(plane + std::ptrdiff_t(first) * plan_.levels,
                                              std::size_t(count) * plan_.levels));
    };
    for (int j = 0; j < count_[y]; ++j) {
      of_modes_.push_back({part_.slab.owner(j), bytes((*by_mode_)[j], 0, own_modes_.count)});
      for (int rank = 0; rank < part_.ranks.count() && part_.slab.owned().contains(j); ++rank) {
        const Rows modes = modes_of_rank(part_, rank);
        of_planes_.push_back({rank, bytes(by_plane_[j], modes.first, modes.count)});
      }
    }
  }

  Launcher& launcher_;
  const Part& part_;
  Cell3 count_;
  PoissonLoops<Real> loops_;
  PoissonTables<Real> tables_;
  PoissonPlan<Real> plan_;
  std::deque<exec::Fft> ffts_;
  std::vector<exec::Buffer<Real>> buffers_;
  std::vector<PoissonScratch<Real>> scratch_;
  Rows own_modes_;
  Spectrum by_plane_;
  std::optional<Spectrum> by_mode_;  ///< with several ranks
  std::vector<exec::Ranks::Message> of_planes_, of_modes_;
};

}  // namespace wakeline::wind::cpu
