#include "wakeline/io/streaklines.hpp"

#include "wakeline/exec/threads.hpp"

namespace wakeline {
namespace {

Vec3 wrapped_into(const Grid3& grid, Vec3 point) {
  for (int axis = 0; axis < dimensions_of(grid); ++axis) {
    const double period = grid.cells[axis] * grid.spacing;
    if (grid.periodic[axis])
      point[axis] -= period * std::floor((point[axis] - grid.origin[axis]) / period);
  }
  return point;
}

}  // namespace

bool Streaklines::carry(Particle& particle, const NestedVelocity& flow, double seconds,
                        double sub_step) {
  const int count = std::max(int(std::ceil(seconds / sub_step)), 1);
  const double dt = seconds / count;
  for (int n = 0; n < count; ++n) {
    std::optional<Vec3> velocity = flow.at(particle.at);
    if (velocity) velocity = flow.at(wrapped_into(flow.domain(), particle.at + dt / 2 * *velocity));
    if (!velocity || !std::isfinite(dot(*velocity, *velocity))) return false;
    particle.velocity = *velocity;
    particle.at = wrapped_into(flow.domain(), particle.at + dt * *velocity);
  }
  return true;
}

void Streaklines::advance(const NestedVelocity& flow, std::span<const Vec3> sources,
                          const Pace& pace, double time, int threads) {
  const auto first_release = [&](double from) {
    return std::int64_t(std::ceil(from / pace.release));
  };
  for (std::int64_t n = first_release(time_); n < first_release(time); ++n) {
    for (const Vec3& source : sources) particles_.push_back({source, {}, double(n) * pace.release});
  }
  exec::for_each_band(threads, int(particles_.size()), [&](int first, int end) {
    for (Particle& particle : std::span(particles_).subspan(first, end - first)) {
      if (!carry(particle, flow, time - std::max(time_, particle.birth), pace.sub_step))
        particle.birth = -std::numeric_limits<double>::infinity();
    }
  });
  std::erase_if(particles_,
                [&](const Particle& each) { return each.birth < time - pace.lifetime; });
  time_ = time;
}

std::vector<Vec3> Streaklines::positions(double time) const {
  std::vector<Vec3> all;
  for (const Particle& particle : particles_) {
    if (particle.birth <= time) all.push_back(particle.at + (time - time_) * particle.velocity);
  }
  return all;
}

}  // namespace wakeline
