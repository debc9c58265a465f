#include "wakeline/geometry/bulk.hpp"

#include <boost/math/special_functions/ellint_rd.hpp>

#include "wakeline/geometry/moments.hpp"
#include "wakeline/geometry/solid_form.hpp"

namespace wakeline {
namespace {

/// Along each of two axes.
constexpr int measuring_rays = 160;

/// Sums over point masses, about an origin near them.
class PointMasses {
 public:
  explicit PointMasses(const Vec3& origin) : origin_(origin) {}

  void add(const Vec3& point, double mass) {
    const Vec3 arm = point - origin_;
    total_ += mass;
    first_ += mass * arm;
    for (const int axis : {0, 1, 2}) second_[axis] += mass * arm[axis] * arm;
  }

  double total() const { return total_; }
  Bulk bulk() const {
    const Vec3 mean = first_ / total_;
    Bulk bulk{total_, origin_ + mean};
    for (const int axis : {0, 1, 2}) bulk.spread[axis] = second_[axis] / total_ - mean[axis] * mean;
    return bulk;
  }

 private:
  Vec3 origin_, first_;
  std::array<Vec3, 3> second_;
  double total_ = 0;
};

Bulk bulk_of(const Shape& outline) {
  const auto [centroid, xx, xy, yy] = moments_of(outline);
  return {outline.area(), in_space(centroid), {{{xx, xy, 0}, {xy, yy, 0}, {}}}};
}

/// Two Gauss points give a stretch's moments exactly.
void add_ray(const Solid& solid, Vec3 from, const Vec3& to, double area,
             const std::function<bool(const Vec3&)>& is_inside, PointMasses& masses) {
  const Vec3 hair = 1e-7 * (to - from);
  for (bool goes_on = true; goes_on;) {
    const std::optional<double> hit = solid.first_hit(from, to);
    const Vec3 stretch = hit.value_or(1) * (to - from), middle = from + 0.5 * stretch;
    if (norm(stretch) > 0 && is_inside(middle)) {
      for (const double way : {-0.5, 0.5})
        masses.add(middle + way * std::numbers::inv_sqrt3 * stretch, area * norm(stretch) / 2);
    }
    from += stretch + hair;
    goes_on = hit && dot(to - from, hair) > 0;
  }
}

Bulk bulk_by_rays(const Solid& solid, const Box3& box,
                  const std::function<bool(const Vec3&)>& is_inside) {
  PointMasses masses(box.center());
  const Vec3 size = box.size();
  // Along each axis in turn, so that no thin part lies edge-on to all of them.
  for (int along = 0; along < 3 && std::ranges::min(size.components) > 0; ++along) {
    const int first = (along + 1) % 3, second = (along + 2) % 3;
    for (int n = 0; n < measuring_rays * measuring_rays; ++n) {
      const int row = n / measuring_rays;
      Vec3 from = box.low;
      from[first] += size[first] * (n % measuring_rays + 0.5) / measuring_rays;
      from[second] += size[second] * (row + 0.5) / measuring_rays;
      Vec3 to = from;
      to[along] = box.high[along];
      add_ray(solid, from, to, size[first] * size[second] / (3 * squared(measuring_rays)),
              is_inside, masses);
    }
  }
  if (solid.is_endless() && masses.total() == 0) return {0, box.center()};
  if (solid.is_endless() || masses.total() > 1e-5 * std::pow(norm(size), 3)) return masses.bulk();
  Bulk sheet = shell_of(solid);
  sheet.volume = 0;
  return sheet;
}

/// Lamb's α, β and γ, from the squares of the radii.
Vec3 shape_factors(const Vec3& squares) {
  Vec3 factors;
  for (const int i : {0, 1, 2}) {
    factors[i] = 2.0 / 3 * std::sqrt(squares[0] * squares[1] * squares[2]) *
                 boost::math::ellint_rd(squares[(i + 1) % 3], squares[(i + 2) % 3], squares[i]);
  }
  return factors;
}

}  // namespace

Bulk Bulk::over_span(double span) const {
  return {volume * span, centroid, {spread[0], spread[1], {0, 0, span * span / 12}}};
}

Bulk Bulk::per_span(double span) const {
  return {volume / span, centroid, {in_space(in_plane(spread[0])), in_space(in_plane(spread[1]))}};
}

std::array<Vec3, 3> Bulk::inertia(double mass, const Vec3& arm) const {
  const double trace = spread[0][0] + spread[1][1] + spread[2][2] + dot(arm, arm);
  std::array<Vec3, 3> tensor;
  for (const int axis : {0, 1, 2}) {
    tensor[axis] = -mass * (spread[axis] + arm[axis] * arm);
    tensor[axis][axis] += mass * trace;
  }
  return tensor;
}

Bulk bulk_of(const Solid& solid, const Box3& region,
             const std::function<bool(const Vec3&)>& is_inside) {
  const Solid::Form& form = solid.form();
  if (solid.is_endless()) {
    const Box2 across = in_plane(form.bounds.within(region));
    Bulk slice =
        in_plane(region).encloses(in_plane(form.bounds))
            ? bulk_of(solid.section())
            : bulk_by_rays(solid,
                           {in_space(across.low), in_space(across.high, norm(across.size()))},
                           is_inside)
                  .per_span(norm(across.size()));
    slice.centroid[2] = form.center.z();
    return slice;
  }
  if (solid.mesh() != nullptr || !region.encloses(form.bounds))
    return bulk_by_rays(solid, form.bounds.within(region), is_inside);

  const auto [a, b, c] = form.half.components;
  const Bulk own = form.outline ? bulk_of(*form.outline).over_span(2 * c)
                                : Bulk{4 * std::numbers::pi / 3 * a * b * c,
                                       {},
                                       {{{a * a / 5, 0, 0}, {0, b * b / 5, 0}, {0, 0, c * c / 5}}}};
  const Rotation turn{form.axes};
  Bulk placed{own.volume, form.to_world(own.centroid)};
  for (const int axis : {0, 1, 2})
    placed.spread[axis] = turn(Rotation{own.spread}(turn.back(Rotation{}.axes[axis])));
  return placed;
}

/// The middles of a triangle's edges have its moments.
Bulk shell_of(const Solid& solid) {
  PointMasses masses(solid.center());
  solid.for_each_facet(solid.bounds().grown(solid.length()), [&](const Triangle& corners) {
    const double area = norm(cross3(corners[1] - corners[0], corners[2] - corners[0])) / 2;
    for (const int n : {0, 1, 2}) masses.add(0.5 * (corners[n] + corners[(n + 1) % 3]), area / 3);
  });
  return masses.bulk();
}

DofVector ellipsoid_added_mass(const Bulk& bulk, const Vec3& pivot, const Vec3& axis) {
  const double flattest = 1e-8 * (bulk.spread[0][0] + bulk.spread[1][1] + bulk.spread[2][2]);
  const auto squares_along = [&](const Rotation& frame) {
    Vec3 squares;
    for (const int i : {0, 1, 2})
      squares[i] = 5 * std::max(dot(frame.axes[i], Rotation{bulk.spread}(frame.axes[i])), flattest);
    return squares;
  };
  const auto volume_of = [](const Vec3& squares) {
    return 4 * std::numbers::pi / 3 * std::sqrt(squares[0] * squares[1] * squares[2]);
  };
  const Vec3 upright_squares = squares_along({}), factors = shape_factors(upright_squares),
             swing = cross3(axis, bulk.centroid - pivot);
  Vec3 linear;
  double angular = 0;
  for (const int i : {0, 1, 2}) {
    linear[i] = volume_of(upright_squares) * factors[i] / (2 - factors[i]);
    angular += linear[i] * squared(swing[i]);
  }
  const Vec3 squares = squares_along(Rotation::of_z_to(axis)), across = shape_factors(squares);
  const double sum = squares[0] + squares[1], difference = squares[0] - squares[1],
               contrast = across[1] - across[0];
  if (std::abs(difference) > 1e-6 * sum)
    angular +=
        volume_of(squares) / 5 * squared(difference) * contrast / (2 * difference - contrast * sum);
  return freedoms_of(linear, {0, 0, angular});
}

}  // namespace wakeline
