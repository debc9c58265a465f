#include "wakeline/water/ripple_sources.hpp"

#include "wakeline/core/random.hpp"
#include "wakeline/water/limits.hpp"

namespace wakeline::water {
namespace {

// In metres and seconds.
constexpr double lifetime = 2, same_place = 0.02, nearby = 0.2, most_jitter = 0.04;
constexpr double source_radius = 0.035, bob_height = 0.065, bob_period = 0.5, bob_fade = 0.7;

double bob(double age) {
  return bob_height * std::sin(2 * std::numbers::pi * age / bob_period) * std::exp(-age / bob_fade);
}

}  // namespace

RippleSources::RippleSources(const Scheme& scheme) : scheme_(scheme) {
  sources_.reserve(limits::max_ripples);
  drops_.reserve(limits::max_ripples);
}

void RippleSources::add(Vec2 place, double power, std::int64_t step) {
  Source added{.asked = place - drift(step), .power = power, .start = step};
  double nearest = nearby;
  for (const Source& source : sources_)
    nearest = std::min(nearest, norm(source.asked - added.asked));
  if (nearest < same_place) return;

  const auto random = [&](int which) { return random_at({started_, which}); };
  if (nearest < nearby) added.jitter = most_jitter * Vec2{random(0), random(1)};
  added.lobe = rotated({source_radius, 0}, std::numbers::pi * random(2));
  ++started_;
  if (sources_.size() == limits::max_ripples) sources_.erase(sources_.begin());
  sources_.push_back(added);
}

std::span<const Drop> RippleSources::drops(std::int64_t step) {
  const double time_step = scheme_.model.time_step;
  const auto age_of = [&](const Source& source) { return double(step - source.start) * time_step; };
  std::erase_if(sources_, [&](const Source& source) { return age_of(source) >= lifetime; });

  drops_.clear();
  const double radius = std::max(scheme_.cells(source_radius), 1.5);
  for (const Source& source : sources_) {
    const Vec2 place = source.asked + source.jitter + drift(step);
    const double rise = bob(age_of(source)) - bob(age_of(source) + time_step);
    drops_.push_back({{scheme_.place(place), {1, 0}, radius, radius},
                      {scheme_.place(place + source.lobe), {1, 0}, 0.7 * radius, 0.7 * radius},
                      scheme_.cells(source.power * rise),
                      scheme_.place(source.asked + drift(source.start))});
  }
  return drops_;
}

}  // namespace wakeline::water
