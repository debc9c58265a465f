#include "wakeline/lattice/engine/surface_terms.hpp"

#include "wakeline/lattice/engine/lattice_channels.hpp"

namespace wakeline {
namespace {

/// The terms are the body's, then each panel's, then two for each point of the wake's axis: whether
/// it is in the fluid, and its speed downstream.
struct BodyTerm {
  static constexpr std::size_t samples = 0, pressure_force = 1, friction_force = 4, size = 7;
};
struct PanelTerm {
  static constexpr std::size_t samples = 0, pressure = 1, over_upstream = 2, shear = 3, size = 6;
};

/// Along the axis, points lie a cell apart, or this share of their distance from the body.
constexpr double axis_growth = 0.03;
/// Of the reference speed. Slower flow than this has no direction.
constexpr double least_backflow = 1e-4;

Vec3 vector_at(std::span<const double> terms, std::size_t first) {
  return {terms[first], terms[first + 1], terms[first + 2]};
}

void add_vector(std::span<double> terms, std::size_t first, const Vec3& vector) {
  for (const int axis : {0, 1, 2}) terms[first + axis] += vector[axis];
}

/// A body that crosses a periodic side stays whole.
Box3 box_in_domain(const lattice::Body& body, const Grid3& grid) {
  const Box3 own = body.shape.bounds();
  return own.within(period_around(own, grid));
}

Vec3 middle_of(const lattice::Body& body, const lattice::Model& model) {
  const Vec3 middle = box_in_domain(body, model.grid).center();
  return model.is_plane() ? in_space(in_plane(middle)) : middle;
}

struct WayOut {
  Side side;
  double distance = INFINITY;
};

WayOut way_out(const lattice::Model& model, const Vec3& from, const Vec3& direction) {
  const Box3 domain = model.grid.bounds();
  WayOut nearest{};
  for (int axis = 0; axis < model.dimensions(); ++axis) {
    if (direction[axis] == 0) continue;
    const bool is_high = direction[axis] > 0;
    const double distance = ((is_high ? domain.high : domain.low) - from)[axis] / direction[axis];
    if (distance < nearest.distance) nearest = {{axis, is_high}, distance};
  }
  return nearest;
}

/// Where the axis leaves the body for the last time, or else passes its box.
Vec3 rear_of(const lattice::Body& body, const lattice::Model& model, const Vec3& middle) {
  const Box3 box = box_in_domain(body, model.grid);
  double half = 0;
  for (const int axis : {0, 1, 2})
    half += std::abs(model.drag_direction[axis]) * box.size()[axis] / 2;
  const Vec3 behind = middle + 2 * half * model.drag_direction;
  return behind -
         body.shape.first_hit(behind, middle - 2 * half * model.drag_direction).value_or(0.25) * 4 *
             half * model.drag_direction;
}

/// The wet panels of each ring, in unbroken stretches. `places` has each one's point, or -1.
std::vector<std::vector<std::uint32_t>> stretches_of(const Panelling& panelling,
                                                     std::span<const int> places) {
  std::vector<std::vector<std::uint32_t>> lines;
  for (std::size_t first = 0; const std::uint32_t end : panelling.ring_ends) {
    const std::span ring = places.subspan(first, end - first);
    const std::size_t start = std::ranges::find(ring, -1) - ring.begin();
    lines.emplace_back();
    for (std::size_t n = 0; n <= ring.size() && !ring.empty(); ++n) {
      const int place = ring[(start + n) % ring.size()];
      if (place < 0) lines.emplace_back();
      if (place >= 0) lines.back().push_back(place);
    }
    first = end;
  }
  std::erase_if(lines, std::ranges::empty);
  return lines;
}

}  // namespace

SurfaceTerms::SurfaceTerms(const lattice::Hierarchy& flow, int body)
    : flow_(flow),
      model_(flow.model()),
      body_(model_.bodies[body]),
      middle_(middle_of(body_, model_)),
      rear_(rear_of(body_, model_, middle_)),
      distances_(distances_along_the_wake()),
      wall_(flow, body),
      points_(flow, gauged_points()) {}

std::vector<double> SurfaceTerms::distances_along_the_wake() const {
  std::vector<double> all;
  if (body_.motion || body_.hollow) return all;
  const double spacing = std::ldexp(model_.grid.spacing, -model_.level_of(body_));
  const double room = way_out(model_, rear_, model_.drag_direction).distance;
  double end = room;
  for (const lattice::Body& other : model_.bodies) {
    if (&other == &body_ || other.motion || room <= 0) continue;
    end = std::min(
        end, room * other.shape.first_hit(rear_, rear_ + room * model_.drag_direction).value_or(1));
  }
  double distance = spacing / 2;
  while (distance < end - spacing) {
    all.push_back(distance);
    distance += std::max(spacing, axis_growth * distance);
  }
  return all;
}

/// Cp is against the pressure straight upstream, just inside the inlet.
std::vector<Vec3> SurfaceTerms::gauged_points() const {
  std::vector<Vec3> points;
  points.reserve(distances_.size() + 1);
  for (const double distance : distances_)
    points.push_back(rear_ + distance * model_.drag_direction);
  const auto [side, distance] = way_out(model_, middle_, -model_.drag_direction);
  if (model_.boundaries[side.number()].type == lattice::Boundary::Type::inlet)
    points.push_back(middle_ -
                     std::max(distance - model_.grid.spacing, 0.0) * model_.drag_direction);
  for (Vec3& point : points) point += -periods_in(point, model_.grid);
  return points;
}

std::size_t SurfaceTerms::size() const {
  return BodyTerm::size + PanelTerm::size * wall_.panelling().panels.size() + 2 * distances_.size();
}

std::vector<double> SurfaceTerms::sample() const {
  const std::vector<lattice::CellFlow> flows = points_.read();
  const double upstream = flows.size() > distances_.size() ? flows.back().pressure : 0;
  const lattice::HydrostaticPressure hydrostatic = flow_.hydrostatic();
  const Placement place = wall_.placement();

  std::vector<double> terms(size());
  terms[BodyTerm::samples] = 1;
  std::span own = std::span(terms).subspan(BodyTerm::size);
  const std::vector<lattice::WallGauge::Stress> stresses = wall_.read();
  const double seeping = wall_.pressure_at_the_rim(stresses);
  add_vector(terms, BodyTerm::pressure_force, wall_.buoyancy());
  for (const Panel* panel = wall_.panelling().panels.data(); const auto& stress : stresses) {
    if (stress.is_wet) {
      own[PanelTerm::samples] = 1;
      own[PanelTerm::pressure] = stress.pressure + hydrostatic(place.moved(panel->at));
      own[PanelTerm::over_upstream] = stress.pressure - upstream;
      add_vector(own, PanelTerm::shear, place.turn.back(stress.shear));
      // As in the body's load, its dry parts bear the pressure that seeps in around them.
      add_vector(terms, BodyTerm::pressure_force,
                 (seeping - stress.pressure) * place.turn(panel->area));
      add_vector(terms, BodyTerm::friction_force, norm(panel->area) * stress.shear);
    }
    ++panel;
    own = own.subspan(PanelTerm::size);
  }
  for (std::size_t n = 0; n < distances_.size(); ++n) {
    own[2 * n] = flows[n].is_solid ? 0 : 1;
    own[2 * n + 1] = dot(flows[n].velocity, model_.drag_direction);
  }
  return terms;
}

SurfaceMap SurfaceTerms::map(std::span<const double> sums, bool as_it_stands) const {
  const Panelling& panelling = wall_.panelling();
  const Placement place = as_it_stands ? wall_.placement() : Placement{};
  const double dynamic_pressure = 0.5 * model_.density * squared(model_.reference_speed);
  SurfaceMap map{.name = body_.name};
  std::vector<int> places(panelling.panels.size(), -1);
  for (std::size_t n = 0; n < places.size(); ++n) {
    const std::span own = sums.subspan(BodyTerm::size + n * PanelTerm::size);
    const double samples = own[PanelTerm::samples];
    if (samples == 0) continue;
    const Panel& panel = panelling.panels[n];
    const Vec3 normal = place.turn(panel.area / norm(panel.area)),
               shear = place.turn(vector_at(own, PanelTerm::shear) / samples);
    const double wall_shear = model_.is_plane() ? cross3(shear, normal).z() : norm(shear);
    places[n] = int(map.points.size());
    map.points.push_back({place.moved(panel.corner), normal, norm(panel.area), panel.s,
                          own[PanelTerm::pressure] / samples,
                          own[PanelTerm::over_upstream] / samples / dynamic_pressure, shear,
                          wall_shear, wall_shear / dynamic_pressure});
  }
  for (const auto& [a, b, c] : panelling.triangles) {
    if (std::min({places[a], places[b], places[c]}) < 0) continue;
    map.triangles.push_back(
        {std::uint32_t(places[a]), std::uint32_t(places[b]), std::uint32_t(places[c])});
  }
  map.lines = stretches_of(panelling, places);
  return map;
}

SurfaceTerms::Forces SurfaceTerms::forces(std::span<const double> sums) {
  return {vector_at(sums, BodyTerm::pressure_force) / sums[BodyTerm::samples],
          vector_at(sums, BodyTerm::friction_force) / sums[BodyTerm::samples]};
}

std::optional<double> SurfaceTerms::recirculation_length(std::span<const double> sums) const {
  const std::span axis = sums.last(2 * distances_.size());
  const auto speed = [&](std::size_t n) { return axis[2 * n + 1] / std::max(axis[2 * n], 1.0); };
  bool has_turned = false;
  for (std::size_t n = 0; n < distances_.size(); ++n) {
    if (has_turned && speed(n) > 0)
      return std::lerp(distances_[n - 1], distances_[n], speed(n - 1) / (speed(n - 1) - speed(n)));
    // Flow that turns back far behind the body does so for another.
    if (!has_turned && distances_[n] > body_.length()) break;
    has_turned = has_turned || speed(n) < -least_backflow * model_.reference_speed;
  }
  return has_turned || distances_.empty() ? std::nullopt : std::optional(0.0);
}

}  // namespace wakeline
