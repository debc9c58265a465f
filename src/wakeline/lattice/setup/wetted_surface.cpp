#include "wakeline/lattice/setup/wetted_surface.hpp"

#include <numeric>

#include "wakeline/geometry/moments.hpp"
#include "wakeline/lattice/setup/body_links.hpp"
#include "wakeline/lattice/setup/neighbourhood.hpp"

namespace wakeline::lattice {
namespace {

/// In cells: the length of the pieces of an outline, and a gap that counts as contact.
constexpr double piece_length = 1.0 / 32, contact_gap = 1e-3;

DofVector load_of(Vec2 force, Vec2 arm) { return {force.x(), force.y(), cross(arm, force)}; }

/// A walk along one fixed body's outline, in cells. A piece of it is wet if the point `gap` off it
/// is in the fluid.
class OutlineWalk {
 public:
  OutlineWalk(const Model& model, const Obstacles& obstacles, int body, double gap)
      : grid_(in_plane(model.grid)), domain_{{}, grid_.bounds().high / grid_.spacing}, gap_(gap) {
    const Shape& shape = model.bodies[body].outline();
    for (const Obstacle& image : obstacles) {
      if (image.body != body) continue;
      near_ = overlapping(obstacles, image.bounds().grown(2));
      for (Ring ring : shape.outline()) {
        for (Vec2& point : ring) point = (point - shape.pose().center) / grid_.spacing;
        walk_around(*image.outline(), ring);
      }
    }
  }

  /// The points in the fluid, `gap` off the surface, at which its wet stretches end.
  const std::vector<Vec2>& ends() const { return ends_; }

  bool is_wet() const { return is_wet_; }

  /// The load of a unit pressure gradient along `axis`, with the ends' mean pressure as zero.
  DofVector load_per_gradient(int axis) const {
    const Vec2 sum = std::accumulate(ends_.begin(), ends_.end(), Vec2{});
    return per_gradient_[axis] - sum[axis] / std::max(double(ends_.size()), 1.0) * per_pressure_;
  }

 private:
  void walk_around(const Outline& image, const Ring& arms) {
    std::optional<Vec2> first, last;  // points in the fluid
    bool has_begun = false;
    for (std::size_t i = 0; i < arms.size(); ++i) {
      const Vec2 side = arms[(i + 1) % arms.size()] - arms[i];
      for (double done = 0, length = norm(side); done < length;) {
        const Vec2 start = arms[i] + done / length * side;
        const double piece =
            std::min(length - done, std::max(piece_length, beyond_domain(image.center() + start)));
        const auto wet = add_piece(image, start + piece / 2 / length * side, piece / length * side);
        if (!std::exchange(has_begun, true)) first = last = wet;
        note_end(std::exchange(last, wet), wet);
        done += piece;
      }
    }
    note_end(last, first);
  }

  /// Returns its point in the fluid, if it is wet.
  std::optional<Vec2> add_piece(const Outline& image, Vec2 arm, Vec2 along) {
    const Vec2 at = image.center() + arm, normal = image.normal(at), off = at + gap_ * normal;
    const auto covers = [&](const Obstacle& other) {
      const bool is_self = other.body == image.body && in_plane(other.pivot) == image.center();
      return !is_self && other.clearance(in_space(off)) < 0;
    };
    if (beyond_domain(off) > 0 || std::ranges::any_of(near_, covers)) return std::nullopt;
    if (domain_.contains(at)) {
      const DofVector load = load_of(-norm(along) * normal, arm);
      per_pressure_ += load;
      for (const int axis : {0, 1}) per_gradient_[axis] += at[axis] * load;
    }
    is_wet_ = true;
    return off;
  }

  void note_end(const std::optional<Vec2>& before, const std::optional<Vec2>& after) {
    const std::optional<Vec2>& wet = before ? before : after;
    if (wet && before.has_value() != after.has_value() && domain_.contains(*wet))
      ends_.push_back(*wet);
  }

  /// How far a point is past a side that is not periodic.
  double beyond_domain(Vec2 point) const {
    double beyond = 0;
    for (const int axis : {0, 1}) {
      if (!grid_.periodic[axis])
        beyond = std::max({beyond, -point[axis], point[axis] - domain_.high[axis]});
    }
    return beyond;
  }

  Grid2 grid_;
  Box2 domain_;
  double gap_;
  Obstacles near_;
  bool is_wet_ = false;
  std::vector<Vec2> ends_;
  DofVector per_pressure_;
  std::array<DofVector, 2> per_gradient_;
};

bool has_weight(const Model& model) { return model.gravity != Vec3{} || !model.forces.empty(); }

bool is_negligible(const Wrench& per_pressure, const Model& model, const Body& body) {
  const double arm = max_arm(model, body) * model.grid.spacing;
  return std::hypot(norm(per_pressure.force), norm(per_pressure.torque) / arm) <
         1e-4 * model.units().area();
}

Wrench as_wrench(const DofVector& load) { return {linear_part(load), {0, 0, load[Dof::angle]}}; }

/// The load that a body's links give at some pressures, which are at most about 1.
Wrench link_load(const Model& model, int body, std::span<const BodyLink> links,
                 const std::function<double(const BodyLink&)>& pressure, const exec::Ranks& ranks) {
  const double scale = sum_scale_for(model.grid);
  std::vector<exec::Fixed> sums(BodySums::size);
  for (const BodyLink& link : links) {
    with_stencil(model.dimensions(), [&]<class Stencil>(Stencil) {
      add_load<Stencil>(sums.data(), link.scaled_arm(),
                        6 * link.lattice_weight * pressure(link) * link.direction, scale);
    });
  }
  ranks.sum(sums);
  return model.units().area() *
         wrench_of(sums.data(), scale, max_arm(model, model.bodies[body]) * model.grid.spacing);
}

/// Where a body's wet surface ends at a link: on a side, or at another body. In cells.
std::optional<Vec3> end_at(const Grid3& grid, const BodyLink& link,
                           const RowLists<BodyLink>& all_links) {
  Vec3 place = center_of(link.at);
  for (const int axis : {0, 1, 2}) {
    if (grid.periodic[axis]) continue;
    if (link.at[axis] == 0) place[axis] = 0;
    if (link.at[axis] == grid.cells[axis] - 1) place[axis] = grid.cells[axis];
  }
  const auto is_foreign = [&](const BodyLink& other) { return other.body != link.body; };
  const bool is_end =
      place != center_of(link.at) || std::ranges::any_of(links_of(all_links, link.at), is_foreign);
  return is_end ? std::optional(place) : std::nullopt;
}

std::vector<ProbeSite::Share> mean_over(std::span<const Vec2> points, const Model& model,
                                        const Obstacles& obstacles) {
  std::vector<ProbeSite::Share> shares;
  int count = 0;
  for (const Vec2 point : points) {
    const ProbeSite site =
        locate_probe(model, obstacles, {"", in_space(model.grid.spacing * point)});
    shares.insert(shares.end(), site.shares.begin(), site.shares.end());
    count += site.shares.empty() ? 0 : 1;
  }
  for (ProbeSite::Share& share : shares) share.weight /= count;
  return shares;
}

}  // namespace

WettedSurface::WettedSurface(const Model& model, const Obstacles& obstacles, int body,
                             std::span<const BodyLink> links, const RowLists<BodyLink>& all_links,
                             const exec::Ranks& ranks) {
  if (const Body& own = model.bodies[body]; own.motion) {
    const Bulk bulk = model.bulk_of(own);
    for (const int axis : {0, 1, 2}) {
      // With both its ends beyond the sides, nothing presses along it.
      if (pierces(model, own, {axis, false}) && pierces(model, own, {axis, true})) continue;
      const Vec3 force = -bulk.volume * Rotation{}.axes[axis];
      load_per_gradient[axis] = {force, cross3(bulk.centroid - own.pivot(), force)};
    }
    return;
  }
  // Around a whole body, the links give no load at a uniform pressure.
  const Wrench left_out = link_load(
      model, body, links, [](const BodyLink&) { return -1; }, ranks);
  if (model.is_plane()) {
    follow_outline(model, obstacles, body, left_out);
  } else {
    follow_links(model, body, links, all_links, left_out, ranks);
  }
}

void WettedSurface::follow_outline(const Model& model, const Obstacles& obstacles, int body,
                                   const Wrench& left_out) {
  const Body& own = model.bodies[body];
  const double spacing = model.grid.spacing,
               displaced = (own.hollow ? -1 : 1) * own.outline().area();
  const Vec2 arm = moments_of(own.outline()).centroid - in_plane(own.pivot());
  load_per_gradient = {as_wrench(load_of({-displaced, 0}, arm)),
                       as_wrench(load_of({0, -displaced}, arm))};
  if (has_weight(model)) {
    const OutlineWalk walk(model, obstacles, body, contact_gap);
    for (int axis = 0; axis < 2 && (!walk.ends().empty() || !walk.is_wet()); ++axis) {
      DofVector load = walk.load_per_gradient(axis);
      load[Dof::angle] *= spacing;
      load_per_gradient[axis] = as_wrench(spacing * spacing * load);
    }
  }
  if (is_negligible(left_out, model, own)) return;
  // A gap of under a cell may hold no links, so it counts as contact.
  for (const double gap : {1.0, 2.0}) {
    auto shares = mean_over(OutlineWalk(model, obstacles, body, gap).ends(), model, obstacles);
    if (shares.empty()) continue;
    contact = {left_out, std::move(shares)};
    return;
  }
}

/// The links are a quadrature of the surface, which needs neither normals nor a closed mesh.
void WettedSurface::follow_links(const Model& model, int body, std::span<const BodyLink> links,
                                 const RowLists<BodyLink>& all_links, const Wrench& left_out,
                                 const exec::Ranks& ranks) {
  std::vector<ProbeSite::Share> ends;
  std::vector<std::uint64_t> sums(4);  // of twice the ends' coordinates, and their number
  for (const BodyLink& link : links) {
    const std::optional<Vec3> place = end_at(model.grid, link, all_links);
    if (!place || (!ends.empty() && ends.back().cell == link.at)) continue;
    ends.push_back({link.at, 0});
    for (const int axis : {0, 1, 2}) sums[axis] += std::lround(2 * (*place)[axis]);
    ++sums[3];
  }
  ranks.sum(sums);
  const Body& own = model.bodies[body];
  const double count = std::max(double(sums[3]), 1.0), spacing = model.grid.spacing;
  for (int axis = 0; axis < 3 && has_weight(model); ++axis) {
    const auto height = [&](const BodyLink& link) { return link.scaled_arm()[axis]; };
    const double level = spacing * double(sums[axis]) / (2 * count) - own.pivot()[axis];
    load_per_gradient[axis] =
        max_arm(model, own) * spacing * link_load(model, body, links, height, ranks) +
        (sums[3] > 0 ? level : 0) * left_out;
  }
  if (sums[3] == 0 || is_negligible(left_out, model, own)) return;
  for (ProbeSite::Share& end : ends) end.weight = 1 / count;
  contact = {left_out, std::move(ends)};
}

Wrench WettedSurface::buoyancy(const Vec3& gradient, const Rotation& turn) const {
  const auto load_in = [&](const Vec3& of) {
    return of.x() * load_per_gradient[0] + of.y() * load_per_gradient[1] +
           of.z() * load_per_gradient[2];
  };
  return {load_in(gradient).force, turn(load_in(turn.back(gradient)).torque)};
}

}  // namespace wakeline::lattice
