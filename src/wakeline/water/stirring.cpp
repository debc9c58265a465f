#include "wakeline/water/stirring.hpp"

#include "wakeline/water/limits.hpp"
#include "wakeline/water/rower.hpp"
#include "wakeline/water/tracking.hpp"

namespace wakeline::water {
namespace {

using Kind = Event::Kind;

/// How a pointer or a blade drags the water.
struct Grip {
  double length, width;  ///< in pointer radii
  double rate;           ///< in 1/s, at which water takes up its velocity
  double max_force;      ///< m/s²; 7.2 and 7.8 cells a step squared at 0.01 m and 1/60 s
};
constexpr Grip pointer_grip{1.4, 1, 12, 259.2}, blade_grip{2, 0.7, 40, 280.8};

constexpr int most_trail_points = 4 * batch_size;

/// A smooth push would leave a straight jet, so a leg drags the water from side to side as it goes.
Vec2 shedding_pull(Vec2 way, double radii_waded) {
  constexpr double along = 0.45, across = 0.6;
  return along * way + across * tracking::shedding_swing(radii_waded) * perpendicular(way);
}

}  // namespace

Stirring::Stirring(const Scheme& scheme)
    : scheme_(scheme), model_(scheme.model), oars_(2 * model_.rowers.size()), ripples_(scheme) {
  pointers_.reserve(limits::max_pointers);
  strokes_.reserve(limits::event_burst + 1);
  drawn_.reserve(limits::strokes_a_step);
  trails_.reserve((limits::max_pointers + oars_.size()) * most_trail_points / batch_size);
}

Disturbance Stirring::follow(std::span<const Event> events, std::int64_t step) {
  std::erase_if(pointers_,
                [&](const Pointer& pointer) { return model_.has_expired(step - pointer.heard); });
  for (const Event& event : events) hear(event, step);
  for (std::size_t n = 0; n < oars_.size(); ++n) {
    const double time = double(step + 1) * model_.time_step;
    aim(oars_[n], oar_of(model_.rowers[n / 2], n % 2 == 0 ? 1 : -1, time, model_.size()), step);
  }

  trails_.clear();
  for (Pointer& oar : oars_) move(oar, step);
  for (Pointer& pointer : pointers_) {
    if (pointer.is(Kind::pointer) || pointer.is(Kind::oar)) move(pointer, step);
  }
  const auto rest =
      strokes_.begin() + std::min<std::size_t>(strokes_.size(), limits::strokes_a_step);
  drawn_.assign(strokes_.begin(), rest);
  strokes_.erase(strokes_.begin(), rest);
  const std::span<const Blob> blobs = blobs_.move(step);
  return {drawn_, trails_, ripples_.drops(step), blobs};
}

std::vector<double> Stirring::ids() const {
  std::vector<double> all(pointers_.size());
  std::ranges::transform(pointers_, all.begin(), &Pointer::id);
  blobs_.list_ids(all);
  return all;
}

void Stirring::hear(const Event& event, std::int64_t step) {
  if (event.kind == Kind::lift) {
    std::erase_if(pointers_, [&](const Pointer& pointer) { return pointer.id == event.id; });
    return blobs_.lift(event.id, step);
  }
  if (event.kind == Kind::blob) {
    turned_away_ += int(!blobs_.hear(event, step));
    return;
  }
  if (event.kind == Kind::clear) {
    strokes_.clear();
    const double everything = 2 * (norm(model_.size()) + Scheme::horizon * model_.grid.spacing);
    return add_stroke({}, {}, everything, true);
  }
  if (event.kind == Kind::ripple) {
    Pointer finger;
    aim(finger, event, step);
    return ripples_.add(finger.target, event.power, step);
  }

  auto known = std::ranges::find_if(pointers_, [&](const Pointer& pointer) {
    return pointer.is(event.kind) && pointer.id == event.id;
  });
  if (known == pointers_.end() && pointers_.size() == limits::max_pointers) {
    ++turned_away_;
    return;
  }
  Pointer& pointer = known != pointers_.end() ? *known : pointers_.emplace_back();
  aim(pointer, event, step);
  if (event.kind == Kind::draw || event.kind == Kind::erase) {
    const bool erases = event.kind == Kind::erase;
    add_stroke(pointer.place, pointer.target, (erases ? 4 : 1) * model_.brush_width, erases);
    pointer.place = pointer.target;
  }
}

void Stirring::aim(Pointer& pointer, const Event& event, std::int64_t step) const {
  pointer.target = model_.in_metres(event.place);
  if (std::exchange(pointer.heard, step) < 0) pointer.place = pointer.target;
  pointer.kind = int(event.kind);
  pointer.id = event.id;
  pointer.power = event.power;
  pointer.roll = event.roll;
  pointer.azimuth = event.azimuth;
}

void Stirring::add_stroke(Vec2 from, Vec2 to, double width, bool erases) {
  constexpr double thinnest = 0.501;  // which covers a cell in every row or column that it crosses
  if (strokes_.size() > limits::event_burst) {
    ++turned_away_;
    return;
  }
  strokes_.push_back({scheme_.place(from), scheme_.place(to),
                      std::max(scheme_.cells(width / 2), thinnest), erases});
}

void Stirring::move(Pointer& pointer, std::int64_t step) {
  if (norm(pointer.target - pointer.place) > tracking::leap) pointer.place = pointer.target;
  const Vec2 from = pointer.place;
  pointer.place += tracking::way_toward(model_, pointer.target - from);
  pointer.waded += norm(pointer.place - from - model_.time_step * model_.carrier);
  start_rings(pointer, step);
  if (pointer.ring) add_trail(pointer, from);
}

void Stirring::add_trail(const Pointer& pointer, Vec2 from) {
  constexpr double dye_rate = 1.5, dye_per_metre = 7, bloom_share = 0.8;
  const bool is_oar = pointer.is(Kind::oar);
  const Grip& grip = is_oar ? blade_grip : pointer_grip;
  const Vec2 way = pointer.place - from, through_water = way - model_.time_step * model_.carrier;
  const double radius = std::max(scheme_.cells(model_.pointer_radius), 1.5);
  Vec2 axis = rotated({1, 0}, radians(pointer.azimuth));
  if (!is_oar && norm(through_water) > 0) axis = through_water / norm(through_water);
  const Vec2 pull =
      is_oar ? through_water : shedding_pull(through_water, pointer.waded / model_.pointer_radius);

  const int points = int(clamped(std::ceil(2 * scheme_.cells(norm(way)) / (grip.width * radius)), 1,
                                 most_trail_points));
  const double share = pointer.bite() / points;
  const double dye = share * (scheme_.per_step(dye_rate) + dye_per_metre * norm(through_water));
  for (int n = 0; n < points; ++n) {
    if (n % batch_size == 0) {
      trails_.push_back({.velocity = pull / model_.grid.spacing,
                         .grip = share * scheme_.per_step(grip.rate),
                         .dye = dye,
                         .bloom = bloom_share * dye,
                         .max_force = scheme_.force(grip.max_force)});
    }
    Splats& batch = trails_.back();
    batch.bumps[batch.count++] = {scheme_.place(from + (n + 0.5) / points * way), axis,
                                  grip.length * radius, grip.width * radius};
  }
}

/// A ripple starts when a pointer enters or leaves the water, when it has moved `stride` through
/// it, and when a blade has rolled or swung by `turn`.
void Stirring::start_rings(Pointer& pointer, std::int64_t step) {
  constexpr double least_bite = 0.01, stride = 0.7, turn = 45;
  std::optional<Pointer::Ring>& ring = pointer.ring;
  const bool is_wet = pointer.bite() > least_bite;
  const auto has_turned = [](double a, double b) {
    return std::abs(std::remainder(a - b, 360)) > turn;
  };
  if (ring) ring->place += model_.time_step * model_.carrier;
  const bool has_changed = ring ? !is_wet || norm(ring->place - pointer.place) > stride ||
                                      has_turned(ring->roll, pointer.roll) ||
                                      has_turned(ring->azimuth, pointer.azimuth)
                                : is_wet;
  if (!has_changed) return;
  // A blade goes in with a fraction of its power, and comes out with none.
  const double power = std::min(is_wet ? pointer.power : ring->power, 2.0);
  const double trailing = pointer.is(Kind::oar) ? 0.5 : 0.22;  // a foot's would hide its eddies
  const double strength = ring && is_wet ? trailing * power : std::min(2.5 * power, 1.0);
  ripples_.add(pointer.place, strength, step);
  ring.reset();
  if (is_wet) ring = {pointer.place, pointer.roll, pointer.azimuth, pointer.power};
}

}  // namespace wakeline::water
