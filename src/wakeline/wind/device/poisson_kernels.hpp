#pragma once

#include "wakeline/wind/kernels/spectral.hpp"

namespace wakeline::wind::device {

/// One thread for each term of a pair of lines along `Axis`. The two lines are neighbours along
/// `across`, and a site's index there counts pairs.
template <class Real, int Axis>
struct TransformLines {
  enum class Task { gather, separate, merge, scatter };
  static constexpr int across = Axis == z ? y : z;

  Task task;
  Modes<Real> modes;
  int lines_across;
  View<Real> field;
  View<Complex<Real>> work;

  using At = Site<Real>;

  WAKELINE_INLINE void operator()(At at) const {
    const int n = at.template index<Axis>(), mirror = modes.mirror(n);
    if (task == Task::gather) term(at, n) = pair(at, modes.order[n]);
    if (task == Task::scatter) set_pair(at, modes.order[n], term(at, n));
    if (2 * n > modes.count) return;
    if (task == Task::separate) {
      const auto result = separate(ModePair<Real>{term(at, n), term(at, mirror)}, modes.turns[n]);
      set_pair(at, mirror, result.mirror);
      set_pair(at, n, result.mode);
    } else if (task == Task::merge) {
      const Complex<Real> other = mirror == n ? Complex<Real>{0, 0} : pair(at, mirror);
      const auto result = merge(ModePair<Real>{pair(at, n), other}, modes.turns[n]);
      term(at, mirror) = result.mirror;
      term(at, n) = result.mode;
    }
  }

  WAKELINE_INLINE Complex<Real>& term(At at, int n) const {
    return *work.address(at.template moved_to<Axis>(n));
  }
  WAKELINE_INLINE At first_of_pair(At at, int n) const {
    return at.template moved_to<Axis>(n).template next<across>(at.template index<across>());
  }
  WAKELINE_INLINE bool has_second(At first) const {
    return first.template index<across>() + 1 < lines_across;
  }
  WAKELINE_INLINE Complex<Real> pair(At at, int n) const {
    const At first = first_of_pair(at, n);
    return {field[first], has_second(first) ? field[first.template next<across>()] : 0};
  }
  WAKELINE_INLINE void set_pair(At at, int n, Complex<Real> values) const {
    const At first = first_of_pair(at, n);
    field.set(first, values.re);
    if (has_second(first)) field.set(first.template next<across>(), values.im);
  }
};

/// One thread a column, or one a mode if z is periodic.
template <class Real>
struct SolveColumns {
  static constexpr bool needs_registers = true;
  /// There are too few columns to hide the wait for memory, so each loads this many levels at once.
  static constexpr int at_once = 8;
  using Row = typename Columns<Real>::template Row<Real>;

  Columns<Real> columns;
  int levels;
  bool is_periodic;

  WAKELINE_INLINE void operator()(Site<Real> at) const {
    if (is_periodic) return columns.divide(at);
    const auto level = [&](int k) { return at.template next<z>(std::clamp(k, 0, levels - 1)); };
    Row last{};
    for (int first = 0; first < levels; first += at_once) {
      std::array<Real, at_once> sources;
      unroll<at_once>([&](auto n) { sources[n] = columns.values[level(first + n)]; });
      unroll<at_once>([&](auto n) {
        if (first + n >= levels) return;
        last = columns.eliminated(level(first + n), sources[n], last);
        columns.store(level(first + n), last);
      });
    }
    for (int first = levels - 2; first >= 0; first -= at_once) {
      std::array<Row, at_once> rows;
      unroll<at_once>([&](auto n) { rows[n] = columns.row(level(first - n)); });
      unroll<at_once>([&](auto n) {
        if (n > first) return;
        last.value = columns.substituted(rows[n], last.value);
        columns.values.set(level(first - n), last.value);
      });
    }
  }
};

}  // namespace wakeline::wind::device
