// Compiled once for each instruction set.
#include "wakeline/wind/cpu/poisson_loops.hpp"

#include "wakeline/exec/simd.hpp"

namespace wakeline::wind::cpu {
namespace {

template <class Real>
struct SpectralLoops {
  using Pack = exec::Pack<Real>;
  using Plan = PoissonPlan<Real>;
  using Scratch = PoissonScratch<Real>;
  static constexpr int lanes = Pack::size, batch = 2 * lanes;

  /// Equally spaced rows. Those past `count` read as 0 and are not written.
  struct Rows {
    Real* first;
    std::ptrdiff_t stride;
    int count;

    WAKELINE_INLINE Real* operator[](int row) const { return first + row * stride; }
    WAKELINE_INLINE Complex<Pack> pair(int row) const {
      return {exec::load((*this)[row]), exec::load((*this)[row] + lanes)};
    }
    WAKELINE_INLINE void set(int row, const Complex<Pack>& pair) const {
      pair.re.store_aligned((*this)[row]);
      pair.im.store_aligned((*this)[row] + lanes);
    }
    WAKELINE_INLINE Rows batch_from(int row) const {
      return {(*this)[row], stride, count - row < batch ? count - row : batch};
    }
  };

  /// Of `rows` rows of `from`.
  __attribute__((flatten)) static void transpose(const Rows from, int rows, const Rows to) {
    for (int row = 0; row < rows; row += lanes) {
      for (int column = 0; column < to.count; column += lanes) {
        const bool is_whole = row + lanes <= from.count && column + lanes <= to.count;
        exec::Square<Real> square;
        unroll<lanes>([&](auto n) {
          square[n] =
              is_whole || row + n < from.count ? exec::load(from[row + n] + column) : Pack(0);
        });
        square = exec::transposed<Real>(square);
        unroll<lanes>([&](auto n) {
          if (is_whole || column + n < to.count) square[n].store_aligned(to[column + n] + row);
        });
      }
    }
  }

  /// Takes the FFT of the rows `from_row(n)`, and leaves it in the rows `to_row(n)`. FFTW is
  /// fastest on contiguous sequences, so the lanes are made into those and back.
  template <class From, class To>
  static WAKELINE_INLINE void fourier(const LinePlan<Real>& plan, const Scratch& scratch,
                                      exec::FftDirection direction, From from_row, To to_row) {
    const int count = plan.modes.count;
    const Rows in{scratch.fft_in, plan.distance}, out{scratch.fft_out, plan.distance};
    exec::Square<Real> square;
    for (int first = 0; first < count; first += lanes / 2) {
      unroll<lanes>(
          [&](auto n) { square[n] = exec::load(from_row(first + n / 2) + n % 2 * lanes); });
      square = exec::transposed<Real>(square);
      unroll<lanes>([&](auto n) { square[n].store_aligned(in[n] + 2 * first); });
    }
    (*plan.fft)(direction, in.first, out.first);
    for (int first = 0; first < count; first += lanes / 2) {
      unroll<lanes>([&](auto n) { square[n] = exec::load(out[n] + 2 * first); });
      square = exec::transposed<Real>(square);
      unroll<lanes>([&](auto n) {
        if (first + n / 2 < count) square[n].store_aligned(to_row(first + n / 2) + n % 2 * lanes);
      });
    }
  }

  __attribute__((flatten, noinline)) static void forward(const LinePlan<Real>& plan,
                                                         const Scratch& scratch, const Rows from,
                                                         const Rows to) {
    const Modes<Real> modes = plan.modes;
    const Rows raw{scratch.lines, batch};
    fourier(
        plan, scratch, exec::FftDirection::forward, [&](int n) { return from[modes.order[n]]; },
        [&](int n) { return raw[n]; });
    for (int mode = 0; 2 * mode <= modes.count; ++mode) {
      const int mirror = modes.mirror(mode);
      const auto pair =
          separate(ModePair<Pack>{raw.pair(mode), raw.pair(mirror)}, modes.turns[mode]);
      to.set(mirror, pair.mirror);
      to.set(mode, pair.mode);
    }
  }

  __attribute__((flatten, noinline)) static void backward(const LinePlan<Real>& plan,
                                                          const Scratch& scratch, const Rows from,
                                                          const Rows to) {
    const Modes<Real> modes = plan.modes;
    const Rows raw{scratch.lines, batch};
    for (int mode = 0; 2 * mode <= modes.count; ++mode) {
      const int mirror = modes.mirror(mode);
      const Complex<Pack> other = mirror == mode ? Complex<Pack>{0, 0} : from.pair(mirror);
      const auto pair = merge(ModePair<Pack>{from.pair(mode), other}, modes.turns[mode]);
      raw.set(mirror, pair.mirror);
      raw.set(mode, pair.mode);
    }
    fourier(
        plan, scratch, exec::FftDirection::backward, [&](int n) { return raw[n]; },
        [&](int n) { return to[modes.order[n]]; });
  }

  /// For the batch of levels from `k` on.
  static const LinePlan<Real>& line_plan(const Plan& plan, int axis, int k) {
    return k + batch < plan.levels ? plan.axes[axis] : plan.last_axes[axis];
  }

  static void to_modes(const Plan& plan, const Scratch& scratch, const View<Real>& field, int j,
                       Real* spectrum) {
    const Rows cells{field.address(Site<Real>{0, j, 0}), field.row, plan.axes[z].modes.count};
    const Rows lines{scratch.lines, batch, plan.axes[x].modes.count};
    for (int k = 0; k < plan.levels; k += batch) {
      transpose(cells.batch_from(k), batch, lines);
      forward(line_plan(plan, x, k), scratch, lines, {spectrum + k, plan.levels});
    }
  }

  static void from_modes(const Plan& plan, const Scratch& scratch, Real* spectrum,
                         const View<Real>& field, int j) {
    const Rows cells{field.address(Site<Real>{0, j, 0}), field.row, plan.axes[z].modes.count};
    const Rows lines{scratch.lines, batch, plan.axes[x].modes.count};
    for (int k = 0; k < plan.levels; k += batch) {
      backward(line_plan(plan, x, k), scratch, {spectrum + k, plan.levels}, lines);
      transpose(lines, lines.count, cells.batch_from(k));
    }
  }

  static void solve(const Plan& plan, const Scratch& scratch, int mode, Real* spectrum,
                    std::ptrdiff_t stride) {
    const Rows lines{scratch.lines, batch, plan.axes[y].modes.count};
    const Rows levels{scratch.values, plan.planes, plan.axes[z].modes.count};
    for (int k = 0; k < plan.levels; k += batch) {
      forward(line_plan(plan, y, k), scratch, {spectrum + k, stride}, lines);
      transpose(lines, plan.planes, levels.batch_from(k));
    }
    solve_columns(plan, scratch, mode);
    for (int k = 0; k < plan.levels; k += batch) {
      for (int j = 0; j < lines.count; ++j) {  // the next mode's
        exec::prefetch(spectrum + j * stride + plan.levels + k);
        exec::prefetch(spectrum + j * stride + plan.levels + k + lanes);
      }
      transpose(levels.batch_from(k), batch, lines);
      backward(line_plan(plan, y, k), scratch, lines, {spectrum + k, stride});
    }
  }

  __attribute__((flatten)) static void solve_columns(const Plan& plan, const Scratch& scratch,
                                                     int mode) {
    Columns<Real> columns = plan.columns;
    columns.values = {scratch.values, 0, plan.planes};
    columns.shares = {scratch.shares, 0, plan.planes};
    const int levels = plan.axes[z].modes.count;
    if (plan.is_periodic_in_z) {
      for (int first = 0; first < plan.planes; first += batch) {
        const Rows rows{scratch.values + first, plan.planes};
        forward(plan.axes[z], scratch, rows, rows);
        for (int k = 0; k < levels; ++k) {
          for (const int i : {first, first + lanes}) columns.divide(Site<Pack>{i, mode, k});
        }
        backward(plan.axes[z], scratch, rows, rows);
      }
      return;
    }
    for (int k = 0; k < levels; ++k) {
      for (int i = 0; i < plan.planes; i += lanes) columns.eliminate(Site<Pack>{i, mode, k});
    }
    for (int k = levels - 2; k >= 0; --k) {
      for (int i = 0; i < plan.planes; i += lanes) columns.substitute(Site<Pack>{i, mode, k});
    }
  }
};

}  // namespace

template <class Real, exec::InstructionSet Set>
PoissonLoops<Real> poisson_loops() {
  using Loops = SpectralLoops<Real>;
  return {Loops::lanes, Loops::to_modes, Loops::from_modes, Loops::solve};
}

template PoissonLoops<float> poisson_loops<float, exec::InstructionSet::WAKELINE_INSTRUCTION_SET>();
template PoissonLoops<double>
poisson_loops<double, exec::InstructionSet::WAKELINE_INSTRUCTION_SET>();

}  // namespace wakeline::wind::cpu
