#pragma once

#include <array>

#include "wakeline/exec/arithmetic.hpp"
#include "wakeline/lattice/kernels/collision.hpp"
#include "wakeline/lattice/kernels/interface.hpp"
#include "wakeline/lattice/kernels/sides.hpp"

// From one level's donors to the other's ghosts, on one face of a patch. This is the compact
// interpolation (Geier, Greiner & Korvink 2009): the stresses give the velocity's curvature, so two
// layers of donors suffice for the second order. A coarse cell stands for the mean of the fine ones
// in it, which keeps the flow rate through a face.
//
// All is in the face's own frame. Its last axis is the way that the ghosts' populations travel.
namespace wakeline::lattice {

/// One or two layers of cells beside a face, and where their values lie in an array.
struct Sheet {
  Side side;  ///< of the finer patch
  Block cells;
  int first, row;
  int layer;  ///< from one layer of donors to the next, or from one direction of the ghosts

  /// The axes along a row, from row to row, and across. Rows follow the order of a Block.
  constexpr std::array<int, 3> axes(int dimensions) const {
    if (dimensions == 2) return {1 - side.axis, 2, side.axis};
    return {side.axis == 0 ? 2 : 0, side.axis == 1 ? 2 : 1, side.axis};
  }
};

template <class Stencil, class Real>
class Transfer {
  using M = LowMoments<Stencil>;
  static constexpr int axes = M::axes, normal = axes - 1, corners = 1 << axes;

 public:
  /// The excess density, the velocity and the shear stresses over the density, in M's order.
  template <class Value>
  using State = typename M::template List<Value>;

  /// The populations that leave a ghost for the other level, by Slots.
  template <class Value>
  using Leaving = std::array<Value, Slots<Stencil>::count>;

  Transfer() = default;
  Transfer(const Sheet& from, Real* donors, int donor_pitch, const Relaxation& source,
           const Sheet& to, Real* ghosts, const Relaxation& target, bool refines)
      : donors_(donors + from.first),
        ghosts_(ghosts + to.first),
        from_(from),
        to_(to),
        way_(Real(refines ? to.side.inward() : -to.side.inward())),
        curvature_(Real(3 / (8 * source.time))),
        // The strain in a step goes with the step's length, and the stress with that times tau.
        stress_gain_(Real((refines ? 0.5 : 2) * (target.time - 1) / source.time)),
        // TRT keeps a third moment, (tau_odd - 1) (tau - 1/2) 3 ∇S, and S = -3 stress / (2 tau).
        odd_gain_(Real((refines ? 0.25 : 4) * (target.odd_time() - 1) * (target.time - 0.5) * -4.5 /
                       source.time)),
        is_central_(is_central(target.collision)) {
    const std::array own = to.axes(axes);
    const auto axis = [&](int a) { return own[a == normal ? 2 : a]; };
    for (int a = 0; a < axes; ++a) {
      rows_[M::momentum(a)] = M::momentum(axis(a)) * donor_pitch;
      for (int b = a; b < axes; ++b)
        rows_[M::second(a, b)] = M::second(axis(a), axis(b)) * donor_pitch;
    }
  }

  /// Fills the fine ghosts between the coarse donors at `i` and `i + 1` of rows `j` and `j + 1`.
  template <class Value>
  WAKELINE_INLINE void prolong(int i, int j) const {
    std::array<State<Value>, corners> at;
    unroll<corners>([&](auto corner) {
      const int layer = (corner >> normal) ^ int(way_ < 0),
                row = j + (axes == 2 ? 0 : corner / 2 % 2);
      const Real* donor = donors_ + layer * from_.layer + row * from_.row + i + corner % 2;
      at[corner] = state_of<Value>(
          [&](int moment) { return exec::Arithmetic<Value>::read(donor + moment); });
    });
    // Now at[0] has the means, at[1 << a] the slopes along a, and the others the mixed terms.
    unroll<axes>([&](auto a) {
      for_each_pair<a, corners>(at, [](Value& low, Value& high) {
        const Value slope = high - low;
        low = Value(Real(0.5)) * (low + high);
        high = slope;
      });
    });
    add_curvature(at);
    const Leaving<Value> odd = is_central_
                                   ? Leaving<Value>{}
                                   : odd_part<Value>([&](int a, int k) { return at[1 << a][k]; });
    // The ghosts lie a quarter of a coarse cell from the middle, along every axis.
    for_each_pair<normal, corners>(
        at, [](Value& mean, Value& slope) { mean -= Value(Real(0.25)) * slope; });
    unroll<normal>([&](auto a) {
      for_each_pair<a, corners / 2>(at, [](Value& mean, Value& slope) {
        const Value quarter = Value(Real(0.25)) * slope;
        slope = mean + quarter;
        mean -= quarter;
      });
    });
    unroll<corners / 4>([&](auto row) {
      const auto left = populations_of(at[2 * row], odd),
                 right = populations_of(at[2 * row + 1], odd);
      unroll<Slots<Stencil>::count>([&](auto t) {
        const std::array both = exec::Arithmetic<Value>::interleaved(left[t], right[t]);
        Real* ghost = ghosts_ + t * to_.layer + (2 * j + row) * to_.row + 2 * i;
        exec::Arithmetic<Value>::write(ghost, both[0]);
        exec::Arithmetic<Value>::write(ghost + exec::Arithmetic<Value>::lanes, both[1]);
      });
    });
  }

  /// Fills the coarse ghost at `i` of row `j` from the fine donors in it.
  template <class Value>
  WAKELINE_INLINE void restrict(int i, int j) const {
    using Lanes = exec::Arithmetic<Value>;
    const State<Value> mean = state_of<Value>([&](int moment) {
      const auto in_row = [&](int row) {
        const Real *near = donors_ + moment + row * from_.row + 2 * i, *far = near + from_.layer;
        return Lanes::pair_sums(Lanes::read(near) + Lanes::read(far),
                                Lanes::read(near + Lanes::lanes) + Lanes::read(far + Lanes::lanes));
      };
      return Value(Real(1.0 / corners)) *
             (axes == 2 ? in_row(0) : in_row(2 * j) + in_row(2 * j + 1));
    });
    const Leaving<Value> f =
        populations_of(mean, is_central_ ? Leaving<Value>{} : odd_part_within<Value>(i, j));
    unroll<Slots<Stencil>::count>(
        [&](auto t) { Lanes::write(ghosts_ + t * to_.layer + j * to_.row + i, f[t]); });
  }

  /// Gives a coarse donor beyond a wall or a slip side the moments that those inside lead to.
  /// `inward` is the step to the next place.
  WAKELINE_INLINE void extrapolate(int place, int inward) const {
    unroll<M::count>([&](auto k) {
      Real* value = donors_ + rows_[k] + place;
      const Real first = value[inward], second = value[2 * inward];
      const bool is_momentum = k >= M::momentum(0) && k <= M::momentum(normal);
      *value = is_momentum ? 3 * (first - second) + value[3 * inward] : 2 * first - second;
    });
  }

 private:
  /// Calls `work` with each moment of each two of the first `Count` corners that differ along an
  /// axis.
  template <int Axis, int Count, class Value, class Work>
  static WAKELINE_INLINE void for_each_pair(std::array<State<Value>, corners>& at,
                                            const Work& work) {
    for (int low = 0; low < Count; ++low) {
      if ((low >> Axis & 1) != 0) continue;
      for (int k = 0; k < M::count; ++k) work(at[low][k], at[low + (1 << Axis)][k]);
    }
  }

  template <class Value, class Read>
  WAKELINE_INLINE State<Value> state_of(const Read& read) const {
    State<Value> s;
    unroll<M::count>([&](auto k) { s[k] = read(rows_[k]); });
    s[M::momentum(normal)] *= Value(way_);
    unroll<normal>([&](auto a) { s[M::second(a, normal)] *= Value(way_); });
    const Value inverse = Value(1) / (s[M::density] + Value(1));
    unroll<M::count - 1>([&](auto k) { s[k + 1] *= inverse; });
    Value trace(0);
    unroll<axes>([&](auto a) {
      unroll<a + 1>([&](auto b) { s[M::second(a, b)] -= s[M::momentum(a)] * s[M::momentum(b)]; });
      trace += s[M::second(a, a)];
    });
    unroll<axes>([&](auto a) { s[M::second(a, a)] -= Value(Real(1.0 / axes)) * trace; });
    return s;
  }

  /// A fine cell's value is the multilinear one less an eighth of the Laplacian. In an
  /// incompressible flow, with the strain S = -3 stress / (2 tau),
  ///
  ///     ∇²u = 2 div S        ∇²rho = -3 ∇u : (∇u)ᵀ
  template <class Value>
  WAKELINE_INLINE void add_curvature(std::array<State<Value>, corners>& at) const {
    unroll<axes>([&](auto a) {
      unroll<axes>([&](auto b) {
        at[0][M::momentum(a)] += Value(curvature_) * at[1 << b][M::second(a, b)];
        at[0][M::density] +=
            Value(Real(3.0 / 8)) * at[1 << a][M::momentum(b)] * at[1 << b][M::momentum(a)];
      });
    });
  }

  static constexpr std::array<int, 3> direction_of(int t) {
    return {Slots<Stencil>::first(t), axes == 2 ? 1 : Slots<Stencil>::second(t), 1};
  }

  /// What TRT's third moments add, over the lattice weights. Without them it would be of the first
  /// order. `slope(a, k)` is that of the stress k along the axis a.
  template <class Value, class Slope>
  WAKELINE_INLINE Leaving<Value> odd_part(const Slope& slope) const {
    Leaving<Value> part;
    unroll<Slots<Stencil>::count>([&](auto t) {
      constexpr std::array c = direction_of(t);
      Value sum(0);
      unroll<axes>([&](auto a) {
        unroll<axes - 1>([&](auto n) {
          constexpr int b = (a + n + 1) % axes;
          sum += Value(Real(c[a] * (c[b] * c[b] - 1.0 / 3))) *
                 (slope(a, M::second(b, b)) + Value(2) * slope(b, M::second(a, b)));
        });
        if constexpr (axes == 3)
          sum += Value(Real(2 * c[0] * c[1])) * slope(a, M::second((a + 1) % 3, (a + 2) % 3));
      });
      part[t] = Value(odd_gain_) * sum;
    });
    return part;
  }

  /// The same from the fine donors in a coarse ghost.
  template <class Value>
  WAKELINE_INLINE Leaving<Value> odd_part_within(int i, int j) const {
    using Lanes = exec::Arithmetic<Value>;
    const auto sign = [](const Value& n) {
      return Value(2) * n - Value(4) * exec::round_down(Value(Real(0.5)) * n) - Value(1);
    };
    std::array<State<Value>, corners / 2> sums, rises;
    for (int line = 0; line < corners / 2; ++line) {
      const int layer = (line >> (normal - 1)) ^ int(way_ < 0),
                row = axes == 2 ? 0 : 2 * j + line % 2;
      std::array<State<Value>, 2> fine;
      for (int half = 0; half < 2; ++half) {
        const Real* donor =
            donors_ + layer * from_.layer + row * from_.row + 2 * i + half * Lanes::lanes;
        fine[half] = state_of<Value>([&](int moment) { return Lanes::read(donor + moment); });
      }
      for (int k = 0; k < M::count; ++k) {
        sums[line][k] = Lanes::pair_sums(fine[0][k], fine[1][k]);
        rises[line][k] =
            Lanes::pair_sums(sign(Lanes::lane_numbers()) * fine[0][k],
                             sign(Lanes::lane_numbers() + Value(Lanes::lanes)) * fine[1][k]);
      }
    }
    return odd_part<Value>([&](int a, int k) {
      Value sum(0);
      for (int line = 0; line < corners / 2; ++line)
        sum += a == 0                       ? rises[line][k]
               : (line >> (a - 1) & 1) != 0 ? sums[line][k]
                                            : -sums[line][k];
      return Value(Real(2.0 / corners)) * sum;
    });
  }

  /// They have the equilibrium of the level
  /// that they enter, or a uniform stream would not stay so.
  template <class Value>
  WAKELINE_INLINE Leaving<Value> populations_of(State<Value> s, const Leaving<Value>& odd) const {
    unroll<M::count - 1 - axes>([&](auto k) { s[1 + axes + k] *= Value(stress_gain_); });
    using Slot = Slots<Stencil>;
    Leaving<Value> leaving;
    if (is_central_) {
      const Populations<Stencil, Value> f = with_maxwellian(s);
      unroll<Slot::count>([&](auto t) {
        constexpr int q = axes == 2 ? Stencil::direction(Slot::first(t), 1, 0)
                                    : Stencil::direction(Slot::first(t), Slot::second(t), 1);
        leaving[t] = f[q];
      });
      return leaving;
    }
    unroll<Slot::count>([&](auto t) {
      constexpr std::array c = direction_of(t);
      Value sum = odd[t];  // 3 c·u + 4.5 (cc - 1/3) : (uu + stress)
      unroll<axes>([&](auto a) {
        const Value& u = s[M::momentum(a)];
        sum += Value(Real(3 * c[a])) * u;
        unroll<a + 1>([&](auto b) {
          sum += Value(Real(a == b ? 4.5 * c[a] * c[a] - 1.5 : 9 * c[a] * c[b])) *
                 exec::multiply_add(u, s[M::momentum(b)], s[M::second(a, b)]);
        });
      });
      leaving[t] = Value(Real(Slot::weight(t))) *
                   exec::multiply_add(s[M::density] + Value(1), sum, s[M::density]);
    });
    return leaving;
  }

  template <class Value>
  static WAKELINE_INLINE Populations<Stencil, Value> with_maxwellian(const State<Value>& s) {
    if constexpr (axes == 2) {
      const Value density = s[M::density] + Value(1);
      const Vector<Value> u{s[M::momentum(0)], s[M::momentum(1)]};
      return CentralMoments<Real>::populations_of(
          typename CentralMoments<Real>::template Prepared<Value>{s[M::density],
                                                                  {density * u.x, density * u.y},
                                                                  u,
                                                                  density * s[M::second(0, 0)],
                                                                  density * s[M::second(0, 1)],
                                                                  Value(1)});
    } else {
      moment_space::Values<Value> cumulants;
      unroll<axes>([&](auto a) {
        cumulants[moment_space::unit(a)] = s[M::momentum(a)];
        unroll<a + 1>([&](auto b) {
          cumulants[moment_space::unit(a) + moment_space::unit(b)] = s[M::second(a, b)];
        });
      });
      return moment_space::populations_of<2, Real>(s[M::density], cumulants);
    }
  }

  Real *donors_, *ghosts_;
  Sheet from_, to_;
  std::array<int, M::count> rows_{};  ///< where each moment of this frame starts
  Real way_;                          ///< +1 if the populations travel up the grid's axis, else -1
  Real curvature_, stress_gain_, odd_gain_;
  bool is_central_;
};

}  // namespace wakeline::lattice
