#pragma once

#include "wakeline/exec/arithmetic.hpp"
#include "wakeline/lattice/kernels/stencil.hpp"

// Between D3Q27's populations, their moments and their cumulants. The moment of order i along x, j
// along y and k along z has the place i + 3 j + 9 k, so the place of a product is a sum.

// Lambdas that are nested this deep escape GCC's `flatten`, and their packs then go through memory.
#ifdef __CUDACC__
#define WAKELINE_FLAT
#else
#define WAKELINE_FLAT __attribute__((always_inline))
#endif

namespace wakeline::lattice::moment_space {

template <class Value>
using Values = Populations<D3Q27, Value>;

/// The place of the first moment along an axis.
constexpr int unit(int axis) { return axis == 0 ? 1 : axis == 1 ? 3 : 9; }
constexpr int order_along(int axis, int place) { return place / unit(axis) % 3; }
constexpr int order_of(int place) {
  return order_along(0, place) + order_along(1, place) + order_along(2, place);
}

/// Calls `work` with the three values of each of the nine lines along an axis.
template <int Axis, class Value, class Work>
WAKELINE_INLINE void for_each_line(Values<Value>& m, const Work& work) {
  unroll<9>([&](auto n) WAKELINE_FLAT {
    constexpr int step = unit(Axis), first = n % step + n / step * 3 * step;
    work(m[first], m[first + step], m[first + 2 * step]);
  });
}

/// Like the populations, they are less those of the fluid at rest.
template <class Value>
WAKELINE_INLINE Values<Value> moments_of(Values<Value> f) {
  unroll<3>([&](auto axis) WAKELINE_FLAT {
    for_each_line<axis>(f, [](Value& back, Value& stay, Value& forth) WAKELINE_FLAT {
      const Value second = forth + back, first = forth - back;
      back = second + stay;
      stay = first;
      forth = second;
    });
  });
  return f;
}

/// A moment of the fluid at rest.
constexpr double at_rest(int place) {
  double value = 1;
  for (int axis = 0; axis < 3; ++axis)
    value *= order_along(axis, place) == 0 ? 1 : (order_along(axis, place) - 1) / 3.0;
  return value;
}

/// The way back to populations halves a moment for each axis that it has. That is done beforehand,
/// in the coefficients.
constexpr double scale_of(int place) {
  double value = 1;
  for (int axis = 0; axis < 3; ++axis) value *= order_along(axis, place) == 0 ? 1 : 0.5;
  return value;
}

/// The axis along which a moment has the lowest order but 0.
constexpr int leading_axis(int place) {
  int best = 0;
  for (int axis = 1; axis < 3; ++axis) {
    if ((order_along(axis, place) + 2) % 3 < (order_along(best, place) + 2) % 3) best = axis;
  }
  return best;
}

/// In how many ways the factors of `part` can be picked from those of `whole`.
constexpr int ways_to_pick(int part, int whole) {
  int ways = 1;
  for (int axis = 0; axis < 3; ++axis) {
    const int k = order_along(axis, part), n = order_along(axis, whole);
    ways *= k > n ? 0 : k == 1 ? n : 1;
  }
  return ways;
}

/// The populations whose cumulants, over the density, are `c` up to the order `Top` and zero above.
/// Those of order 2 along one axis are given less 1/3. Each moment follows from the lower ones:
///
///     m(n + e) = Σ over k ≤ n of binomial(n, k) c(k + e) m(n - k),   e a unit along any axis
template <int Top, class Real, class Value>
WAKELINE_INLINE Values<Value> populations_of(const Value& excess_density, const Values<Value>& c) {
  const auto times = [](auto factor, const Value& value) WAKELINE_FLAT {
    return factor() == 1 ? value : Value(Real(factor())) * value;
  };
  const auto whole = [&](auto place) WAKELINE_FLAT {
    if constexpr (order_of(place) == 2 && at_rest(place) != 0)
      return c[place] + Value(Real(1.0 / 3));
    return c[place];
  };
  Values<Value> m, with_rest;
  m[0] = excess_density;
  with_rest[0] = excess_density + Value(1);
  unroll<26>([&](auto before) WAKELINE_FLAT {
    constexpr int place = before + 1, e = unit(leading_axis(place)), n = place - e;
    constexpr double scale = scale_of(place), rest = scale * at_rest(place);
    // The lowest moments are known first, so their terms lead.
    Value sum(0);
    bool is_empty = true;
    const auto add_product = [&](const Value& a, const Value& b) WAKELINE_FLAT {
      sum = is_empty ? a * b : exec::multiply_add(a, b, sum);
      is_empty = false;
    };
    unroll<n + 1>([&](auto lower) WAKELINE_FLAT {
      constexpr int k = n - lower;
      if constexpr (ways_to_pick(k, n) > 0 && order_of(k) < Top) {
        constexpr double factor = ways_to_pick(k, n) * scale / scale_of(lower);
        // This term holds the moment at rest, which is left out and not subtracted.
        constexpr bool holds_rest = rest != 0 && k == e;
        const Value cumulant =
            times([] { return factor; }, whole(std::integral_constant<int, k + e>{}));
        if constexpr (holds_rest) add_product(Value(Real(3 * rest)), c[2 * e]);
        add_product(cumulant, holds_rest ? m[lower] : with_rest[lower]);
      }
    });
    m[place] = sum;
    with_rest[place] = rest == 0 ? sum : sum + Value(Real(rest));
  });
  unroll<3>([&](auto pass) WAKELINE_FLAT {
    for_each_line<2 - pass>(m, [](Value& zeroth, Value& first, Value& second) WAKELINE_FLAT {
      const Value stay = exec::multiply_add(Value(-2), second, zeroth);
      zeroth = second - first;
      second = second + first;
      first = stay;
    });
  });
  return m;
}

}  // namespace wakeline::lattice::moment_space
