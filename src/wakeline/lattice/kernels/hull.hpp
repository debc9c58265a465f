#pragma once

#include "wakeline/geometry/ellipsoid.hpp"
#include "wakeline/geometry/rigid.hpp"
#include "wakeline/lattice/kernels/facets.hpp"
#include "wakeline/lattice/kernels/outline.hpp"

namespace wakeline::lattice {

/// A moving body's surface, as kernels see it. Points and distances are in cells. `Dim` is 2 where
/// the flow is known to be plane, which leaves only the outline's code.
struct Hull {
  enum class Kind : std::uint8_t { outline, ellipsoid, facets };

  Kind kind;
  Outline outline;  ///< of an endless prism; of the others it has only the body
  Ellipsoid ellipsoid;
  Facets facets;
  /// The frame of those two.
  Vec3 origin;
  Rotation axes;
  Box3 bounds;

  template <int Dim = 3>
  constexpr bool is_outline() const {
    return Dim == 2 || kind == Kind::outline;
  }

  /// The signed distance to the surface, negative in the solid. It may be an underestimate and, if
  /// it is `Rough`, zero near the surface.
  template <int Dim = 3, bool Rough = false>
  WAKELINE_INLINE double clearance(const Vec3& point) const {
    if (is_outline<Dim>()) return outline.clearance(in_plane(point));
    const Vec3 own = axes.back(point - origin);
    return kind == Kind::ellipsoid ? ellipsoid.signed_distance(own)
                                   : facets.signed_distance<Rough>(own);
  }

  /// Of a segment along `step`, whose start is known to be `clear` of it.
  template <int Dim = 3>
  WAKELINE_INLINE Hit first_hit(const Vec3& from, const Vec3& step, double clear = 0) const {
    if (is_outline<Dim>()) {
      const std::optional<double> at = outline.first_hit(in_plane(from), in_plane(from + step));
      return at ? Hit{*at, true} : Hit{};
    }
    const Vec3 start = axes.back(from - origin), own = axes.back(step);
    if (kind == Kind::facets) return facets.first_hit(start, own, clear);
    const auto [fraction, exists] = ellipsoid.first_crossing(start, own);
    return exists ? Hit{fraction, true} : Hit{};
  }

  /// Puts it where `placement` takes the same hull from `rest`.
  template <int Dim = 3>
  WAKELINE_INLINE void place(const Hull& rest, const Placement& placement) {
    if (rest.is_outline<Dim>()) {
      const double spacing = rest.outline.spacing;
      outline.shape = rest.outline.shape.moved(spacing * in_plane(placement.pivot),
                                               in_plane(placement.turn.axes[0]),
                                               spacing * in_plane(placement.offset));
      bounds = {in_space(outline.bounds().low, rest.bounds.low.z()),
                in_space(outline.bounds().high, rest.bounds.high.z())};
      return;
    }
    origin = placement.moved(rest.origin);
    axes = placement.turn.after(rest.axes);
    bounds = placement.moved(rest.bounds);
  }
};

}  // namespace wakeline::lattice
