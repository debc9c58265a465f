#pragma once

#include <new>

#include "wakeline/lattice/kernels/moving_body.hpp"

// The search, at every step, for the cells and links that a moving body changes. It reads no
// population. Cells are numbered as Extent says.
namespace wakeline::lattice {

template <class Stencil>
constexpr Cell3 direction_of(int q) {
  return {Stencil::cx(q), Stencil::cy(q), Stencil::cz(q)};
}

/// Whether `q` is in a set of directions that has a bit for each.
constexpr bool has(unsigned directions, int q) { return (directions >> q & 1U) != 0; }

/// The neighbours that an uncovered cell is refilled from.
struct Donors {
  unsigned directions = 0;
  int outermost = -1;  ///< the direction that lies best along the normal, if any is outward
};

/// A cell that a body has just covered or uncovered. A thin part that passes over it does both.
struct CellChange {
  Cell3 cell;
  int mover;
  bool covered, uncovered;
  Donors donors;
};

/// A link that a moving body cuts in this step. Its cell is one of the domain.
struct MovingLink {
  BodyLink link;
  int mover;
  LinkValues inputs;
};

/// No surface moves as far as a link reaches, so only cells this near to it can be affected.
constexpr bool is_near(double clearance, int dimensions) {
  return clearance > -link_reach_in(dimensions) && clearance < link_reach_in(dimensions);
}

/// A link cannot be cut if the clearances of its two ends add up to more than its length.
constexpr bool may_be_cut(double clearance, double beyond, const Cell3& c) {
  const int squared_length = c[0] * c[0] + c[1] * c[1] + c[2] * c[2];
  const double length = squared_length == 1   ? 1
                        : squared_length == 2 ? std::numbers::sqrt2
                                              : std::numbers::sqrt3;
  return squared_length > 0 && clearance + beyond <= length + 2 * limits::surface_tolerance;
}

template <class Stencil>
WAKELINE_INLINE unsigned suspects_by_clearance(const auto& survey, const Cell3& cell, double own) {
  unsigned suspects = 0;
  unroll<Stencil::size>([&](auto q) {
    constexpr Cell3 c = direction_of<Stencil>(q);
    suspects |= unsigned(may_be_cut(own, survey.clearance(offset_by(cell, c)), c)) << q;
  });
  return suspects;
}

/// What a CutSearch asks about the surface after the move, answered straight from its hull. Another
/// survey may know the same more quickly.
template <class Stencil>
struct HullSurvey {
  const Hull& hull;

  /// Or any nearer to zero that is not `is_near`.
  WAKELINE_INLINE double clearance(const Cell3& cell) const {
    return hull.clearance<Stencil::dimensions>(center_of(cell));
  }
  /// A set with every direction in which a link may be cut, from a cell with this clearance.
  WAKELINE_INLINE unsigned suspects(const Cell3& /*cell*/, double /*own*/) const { return ~0U; }
  WAKELINE_INLINE Hit first_hit(const Cell3& cell, const Cell3& c, double own) const {
    return hull.first_hit(center_of(cell), as_vec(c), own);
  }
};

/// The search around one body in one step.
template <class Stencil, class Survey>
struct CutSearch {
  static constexpr int dimensions = Stencil::dimensions;

  const MovingData& data;
  int mover;
  const Survey& survey;
  const MovingBody& body = data.bodies[mover];
  const BodyStep& step = data.body_steps[mover];

  /// Passes to `found.add` a CellChange if the body has changed `cell`, and fills a
  /// `found.new_link()` for each of its links that the body cuts. Several calls may share out
  /// the `directions`; the change goes with that of rest.
  template <class Findings>
  WAKELINE_INLINE void visit(const Cell3& cell, double clearance, Findings& found,
                             unsigned directions = (1U << Stencil::size) - 1) const {
    const bool solid = is_solid(clearance);
    if (has(directions, Stencil::rest)) {
      const bool was = was_solid(cell, clearance);
      const bool is_passed = !solid && !was && is_passed_over(cell, clearance);
      if (solid != was || is_passed)
        found.add(CellChange{cell, mover, solid || is_passed, !solid,
                             solid ? Donors{} : find_donors(cell, clearance)});
    }
    if (solid) return;

    const bool is_inner = data.extent.is_inner(cell, dimensions);
    const Cell3 own = data.extent.wrapped(cell);
    const unsigned suspects = is_inner ? survey.suspects(cell, clearance) : ~0U;
    for (unsigned left = suspects & directions; left != 0; left &= left - 1) {
      const int q = exec::lowest_bit(left);
      const Cell3 c = direction_of<Stencil>(q), ahead = is_inner ? c : course(cell, c);
      const double fraction = cut(cell, clearance, ahead);
      if (fraction == no_hit) continue;
      bool fluid_behind = true;
      if (has(suspects, Stencil::opposite(q))) {
        const Cell3 behind = course(cell, offset_by({}, c, -1));
        fluid_behind = !is_still(behind) && cut(cell, clearance, behind) == no_hit;
      }
      if (MovingLink* moving = found.new_link()) {
        // Built in place: to copy it straight after would stall the processor.
        ::new (&moving->link) BodyLink(link(cell, own, q, ahead, fraction, fluid_behind));
        moving->mover = mover;
      }
    }
  }

  /// The neighbours in the domain that have stayed fluid, and that no thin part hides or has
  /// passed.
  WAKELINE_INLINE Donors find_donors(const Cell3& cell, double clearance) const {
    Donors donors;
    Vec3 normal;
    for (int q = 0; q < Stencil::size; ++q) {
      const Cell3 c = direction_of<Stencil>(q), donor = offset_by(cell, c);
      if (q == Stencil::rest || !is_still(offset_by(course(cell, c), c, -1))) continue;
      const double beyond = survey.clearance(donor);
      if (is_solid(beyond) || was_solid(donor, beyond) || is_passed_over(donor, beyond) ||
          (body.has_thin_parts && cut(cell, clearance, c) != no_hit))
        continue;
      donors.directions |= 1U << q;
      normal += Stencil::relative_weight(q) * as_vec(c);
    }
    // A mesh has no smooth distance to take a normal from, so in space the donors show the way out.
    if constexpr (dimensions == 2)
      normal = in_space(step.now.outline.normal(center_of(in_plane(cell))));
    double best = 0;
    for (int q = 0; q < Stencil::size; ++q) {
      const double outward = dot(as_vec(direction_of<Stencil>(q)), normal);
      if (!has(donors.directions, q) || outward <= best) continue;
      best = outward;
      donors.outermost = q;
    }
    return donors;
  }

 private:
  static constexpr bool is_still(const Cell3& c) { return (c[0] | c[1] | c[2]) == 0; }

  WAKELINE_INLINE bool is_within_travel(double clearance) const {
    return std::abs(clearance) <= step.travel + 4 * limits::surface_tolerance;
  }

  WAKELINE_INLINE bool was_solid(const Cell3& cell, double clearance) const {
    return is_solid(is_within_travel(clearance)
                        ? step.before.template clearance<dimensions>(center_of(cell))
                        : clearance);
  }

  /// Whether the surface has crossed a cell's centre, as that would see it from the body.
  WAKELINE_INLINE bool is_passed_over(const Cell3& cell, double clearance) const {
    if (!body.has_thin_parts || step.travel == 0 || !is_within_travel(clearance)) return false;
    const Vec3 center = center_of(cell),
               move = step.to.moved(step.from.moved_back(center)) - center;
    return dot(move, move) > 1e-20 &&
           step.now.template first_hit<dimensions>(center, move).fraction != no_hit;
  }

  /// The step to the cell at which a link along `c` ends. A slip side turns it back within the same
  /// layer, and any other side that is not periodic stops it.
  WAKELINE_INLINE Cell3 course(const Cell3& cell, Cell3 c) const {
    bool is_stopped = false;
    unroll<dimensions>([&](auto axis) {
      const int target = cell[axis] + c[axis];
      if (data.extent.periodic[axis] || unsigned(target) < unsigned(data.extent.cells[axis]))
        return;
      is_stopped |= !(target < 0 ? data.extent.slips[2 * axis] : data.extent.slips[2 * axis + 1]);
      c[axis] = 0;
    });
    return is_stopped ? Cell3{} : c;
  }

  /// The fraction of the way to a neighbour at which the surface lies.
  WAKELINE_INLINE double cut(const Cell3& cell, double clearance, const Cell3& c) const {
    const double beyond = survey.clearance(offset_by(cell, c));
    if (!may_be_cut(clearance, beyond, c)) return no_hit;

    if (step.now.template is_outline<dimensions>()) {
      if (c[0] == 0 && c[1] == 0) return no_hit;
      const auto contact = find_cut(std::span(&step.now.outline, 1),
                                    path_of<2>(cell, c, is_solid(beyond)), body.walls);
      return contact ? contact.distance : no_hit;
    }
    if (body.walls == Walls::stair_stepped) return is_solid(beyond) ? 0.5 : no_hit;
    const Hit hit = survey.first_hit(cell, c, clearance);
    if (!is_solid(beyond))
      return hit.is_square || hit.fraction == no_hit || !grazes(cell, c) ? hit.fraction : no_hit;
    if (hit.fraction != no_hit) return hit.fraction;
    // It ends on the surface, or has gone through a hole in a mesh.
    return step.now.kind == Hull::Kind::ellipsoid ? 1 : 0.5;
  }

  /// As in `find_cut`, a link that meets an edge is cut only if it is so when moved to either side.
  WAKELINE_INLINE bool grazes(const Cell3& cell, const Cell3& c) const {
    for (int side = -1; side <= 1; side += 2) {
      const Vec3 start = center_of(cell) + sideways(as_vec(c), side * 1e-4);
      if (step.now.first_hit(start, as_vec(c)).fraction == no_hit) return true;
    }
    return false;
  }

  template <int Dim>
  static WAKELINE_INLINE Path<Dim> path_of(const Cell3& cell, const Cell3& c, bool ends_in_solid) {
    if constexpr (Dim == 2) {
      const Vec2 along = in_plane(as_vec(c));
      return {center_of(in_plane(cell)), along, along, Path<2>::Kind::straight, ends_in_solid};
    } else {
      return {center_of(cell), as_vec(c), as_vec(c), Path<3>::Kind::straight, ends_in_solid};
    }
  }

  /// Where a slip side turns the link, its `course` is the mean of its two directions.
  WAKELINE_INLINE BodyLink link(const Cell3& cell, const Cell3& own, int q, const Cell3& course,
                                double fraction, bool fluid_behind) const {
    Path<dimensions> path = path_of<dimensions>(cell, direction_of<Stencil>(q), false);
    if (!is_still(offset_by(course, direction_of<Stencil>(q), -1))) {
      path.kind = Path<dimensions>::Kind::turned;
      path.second = 2 * path_of<dimensions>(cell, course, false).first - path.first;
    }
    const LinkWeights weights =
        !fluid_behind && body.damps_in_gaps
            ? parabolic(fraction, 0.5)
            : link_weights(body.walls, body.relaxation_time, fraction, fluid_behind);
    return cut_link(own, q, {dimensions}, path, ContactWith<Outline>{&step.now.outline, fraction},
                    fluid_behind, weights, {step.pivot(), body.max_arm});
  }
};

}  // namespace wakeline::lattice
