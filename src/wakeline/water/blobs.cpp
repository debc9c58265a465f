#include "wakeline/water/blobs.hpp"

#include "wakeline/water/limits.hpp"
#include "wakeline/water/tracking.hpp"

namespace wakeline::water {

Blobs::Blobs(const Scheme& scheme, RippleSources& ripples)
    : scheme_(scheme), model_(scheme.model), ripples_(ripples) {
  tracks_.reserve(limits::max_blobs);
  blobs_.reserve(limits::max_blobs);
}

Blobs::Pose Blobs::pose_of(const Event& event) const {
  const double width = event.size.x() > 0 ? event.size.x() : 2 * model_.pointer_radius;
  Pose pose{model_.in_metres(event.place),
            {width, event.size.y() > 0 ? event.size.y() : width},
            radians(event.azimuth)};
  for (double& side : pose.size.components)
    side = clamped(side, 3 * model_.grid.spacing, 2 * norm(model_.size()));
  if (pose.size.y() > pose.size.x()) {
    std::swap(pose.size[0], pose.size[1]);
    pose.angle += radians(90);
  }
  return pose;
}

bool Blobs::hear(const Event& event, std::int64_t step) {
  constexpr double jitter = 0.25;  // m
  const Pose target = pose_of(event);
  // One that cannot have got there, as when a tracker swaps two ids, leaves and enters anew.
  lift_if(step, [&](const Track& track) {
    const double reach = Model::top_speed * double(step - track.heard) * model_.time_step;
    return track.id == event.id &&
           norm(target.place - track.target.place) > std::min(reach + jitter, tracking::leap);
  });
  auto track = std::ranges::find(tracks_, event.id, &Track::id);
  if (track == tracks_.end()) {
    if (tracks_.size() == limits::max_blobs) return false;
    track = tracks_.insert(track, {.id = event.id, .pose = target, .entered = step});
  }
  track->target = target;
  track->power = event.power;
  track->heard = step;
  return true;
}

void Blobs::lift_if(std::int64_t step, const auto& is_gone) {
  for (const Track& track : tracks_) {
    if (is_gone(track)) ripples_.add(track.pose.place, std::min(track.power, 1.0), step);
  }
  std::erase_if(tracks_, is_gone);
}

void Blobs::lift(double id, std::int64_t step) {
  lift_if(step, [&](const Track& track) { return track.id == id; });
}

std::span<const Blob> Blobs::move(std::int64_t step) {
  lift_if(step, [&](const Track& track) { return model_.has_expired(step - track.heard); });
  blobs_.clear();
  for (Track& track : tracks_) {
    follow(track);
    blobs_.push_back(blob_of(track, step));
  }
  return blobs_;
}

void Blobs::follow(Track& track) const {
  Pose& pose = track.pose;
  const double share = tracking::share(model_, tracking::place_lag);
  const Vec2 way = tracking::way_toward(model_, track.target.place - pose.place);
  const double turn = share * std::remainder(track.target.angle - pose.angle, std::numbers::pi);
  pose = {pose.place + way, pose.size + share * (track.target.size - pose.size), pose.angle + turn};

  const double fresh = tracking::share(model_, tracking::velocity_lag);
  track.way += fresh * (way - track.way);
  track.turn += fresh * (turn - track.turn);
  track.waded += norm(way - model_.time_step * model_.carrier) / pose.size.y();
}

/// The water in a turning ellipse moves as ω (a² − b²)/(a² + b²) (t, s), with s along its longer
/// side. That vanishes for a circle, whose angle a tracker can only guess. Water also circles
/// along the outline, each way in turn, which starts eddies far sooner than they would grow.
Blob Blobs::blob_of(const Track& track, std::int64_t step) const {
  constexpr double entry = 0.1, splash_fade = 0.5;  // s
  constexpr double circling = 0.9;                  // of its speed through the water
  const double age = double(step + 1 - track.entered) * model_.time_step;
  const Vec2 radii = 0.5 * track.pose.size / model_.grid.spacing;
  const Vec2 velocity = track.way / model_.grid.spacing - scheme_.carrier;
  const double a = radii.x(), b = radii.y();
  const double strain = track.turn * (a * a - b * b) / (a * a + b * b);
  const double swirl = circling * norm(velocity) * tracking::shedding_swing(3 * track.waded);
  return {.center = scheme_.place(track.pose.place),
          .axis = rotated({1, 0}, track.pose.angle),
          .radii = radii,
          .velocity = velocity,
          .shear = {strain - swirl / b, strain + swirl * b / (a * a)},
          .presence = {.grip = std::min(age / entry, 1.0),
                       .power = track.power,
                       .age = age,
                       .splash = std::exp(-age / splash_fade)}};
}

}  // namespace wakeline::water
