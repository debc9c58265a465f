#pragma once

#include "wakeline/wind/kernels/view.hpp"

namespace wakeline::wind {

/// The layers of cells beyond each side that the widest stencil reads.
inline constexpr int ghost_layers = 3;

/// How one field goes on beyond one side.
template <class Real>
struct GhostRule {
  enum class Kind {
    none,
    periodic,
    centered,    ///< ghost = mirror × image + 2 value
    on_face,     ///< the outermost face is on the side, and takes the value
    about_face,  ///< likewise, but it keeps its own
  };

  Kind kind = Kind::none;
  Real mirror = 1;
  Real value = 0;
  /// If set, they give the value on the side at the two ends of the step.
  View<Real> first, last;
  /// If set, the velocity across the side. A centred field then goes on unchanged wherever that,
  /// times `inward`, is under `least_inflow`.
  View<Real> crossing;
  Real inward = 0, least_inflow = 0;
};

/// Fills both ends of the line along `Axis` through a site whose index on it is 0.
template <class Real, int Axis>
struct FillGhosts {
  View<Real> field;
  GhostRule<Real> low, high;
  int cells, depth;
  Real progress;  ///< through the step, from 0 to 1

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> at) const {
    fill<-1>(low, at, 0);
    fill<1>(high, at, cells);
  }

  template <int Outward, class Value>
  WAKELINE_INLINE void fill(const GhostRule<Real>& rule, Site<Value> at, int face) const {
    using Kind = typename GhostRule<Real>::Kind;
    const auto site = [&](int index) { return at.template next<Axis>(index); };
    const int outside = Outward > 0 ? face : -1, inside = outside - Outward;
    if (rule.kind == Kind::none) return;
    if (rule.kind == Kind::periodic) {
      // On an axis with fewer cells than ghosts, each layer copies one that is already filled.
      for (int n = 0; n < depth; ++n) {
        field.set(site(outside + Outward * n), field[site(outside + Outward * (n - cells))]);
      }
      return;
    }
    Value value(rule.value);
    if (rule.first) value = (1 - progress) * rule.first[at] + progress * rule.last[at];
    if (rule.kind == Kind::centered) {
      Value mirror(rule.mirror);
      if (rule.crossing) {
        const auto leaves = rule.inward * rule.crossing[at] < Value(rule.least_inflow);
        mirror = exec::select(leaves, Value(1), mirror);
        value = exec::select(leaves, Value(0), value);
      }
      for (int n = 0; n < depth; ++n) {
        field.set(site(outside + Outward * n),
                  mirror * field[site(inside - Outward * n)] + Real(2) * value);
      }
      return;
    }
    if (rule.kind == Kind::about_face) value = field[site(face)];
    field.set(site(face), value);
    for (int n = 1; n < depth; ++n) {
      field.set(site(face + Outward * n), Real(2) * value - field[site(face - Outward * n)]);
    }
  }
};

}  // namespace wakeline::wind
