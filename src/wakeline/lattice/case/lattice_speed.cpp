#include "wakeline/lattice/case/lattice_speed.hpp"

#include <fmt/format.h>

#include "wakeline/core/statistics.hpp"
#include "wakeline/lattice/case/duct.hpp"
#include "wakeline/lattice/case/limits.hpp"
#include "wakeline/lattice/case/sampling.hpp"
#include "wakeline/lattice/case/sound.hpp"
#include "wakeline/lattice/hydrostatics.hpp"
#include "wakeline/lattice/patch_model.hpp"
#include "wakeline/schema/wording.hpp"

namespace wakeline::cases {
namespace {

/// In lattice units: the top speed, the change of density along a duct, and the relaxation time.
constexpr double top_lattice_speed = 0.1, top_compression = 0.01, top_relaxation_time = 1;
/// A flow that swings by its whole size errs by θ²/2, if θ is the phase that passes while sound
/// crosses. A weaker swing may have more, up to the second value; its own error is then 1.6 %.
constexpr double full_swing_lag = 0.1, weak_swing_lag = 0.18, least_swing = 0.001;
/// Sound has left, or died down, after this many crossings of the domain.
constexpr double lingering_crossings = 4;
/// A body's oscillation: its share of the lowest acoustic mode, and its lag across the body.
constexpr double quiet_mode_share = 0.25, body_lag = 0.15, least_shaking = 0.01;
/// An outlet damps the modes, and those of a wide tunnel are too weak to be worth a lower speed.
constexpr double least_speed_for_open_modes = 0.02;
/// Forces are held for 16 steps at a time.
constexpr double least_drive_period = 1000;

/// A signal within the averaging window, as the sinusoid that has its range and its total
/// variation. Unlike a derivative, that stays finite at a jump.
struct Swing {
  double amplitude = 0, angular_frequency = 0;
};

class Limits {
 public:
  /// Changes count from `lead` seconds before the averaging window.
  Limits(const Case& given, double lead)
      : given_(given),
        model_(given.as<LatticeCase>().model),
        unit_(model_.reference_speed),
        size_(model_.grid.bounds().size()),
        start_(std::max(double(given.timing.average_from) * model_.units().time - lead, 0.0)),
        end_(double(given.timing.steps) * model_.units().time) {}

  const SpeedLimit& lowest() const { return lowest_; }

  void add_speed(double speed, const std::string& reason) {
    lowest_.fastest = std::max(lowest_.fastest, speed);
    require(top_lattice_speed * unit_ / speed, reason);
  }

  void add_viscosity() {
    require((top_relaxation_time - 0.5) / 3 *
                std::ldexp(model_.cell_reynolds(), -model_.finest_level()),
            "the flow is slow and viscous");
  }

  void add_ducts() {
    if (model_.stream) return;
    for (int axis = 0; axis < model_.dimensions(); ++axis) {
      const double inflow = peak([&](double time) {
        return std::max(flow_through({axis, false}, time), flow_through({axis, true}, time));
      });
      const double drop = peak([&](double time) { return std::abs(driving_pressure(axis, time)); });
      if (inflow == 0 && drop == 0) continue;

      const Duct duct(lattice::moved_to_origin(model_), axis);
      // A force along a clear duct is balanced where it acts, and builds no pressure.
      const bool is_even =
          model_.bodies.empty() && !has_outlet_pressures() && has_only_whole_forces();
      add_pressure(std::max(duct.pressure_drop(inflow), is_even ? 0 : drop));
      const double driven =
          duct.resistance > 0 ? std::min(duct.flow_at(drop), duct.widest * impulse(axis)) : 0;
      add_speed(1.3 * std::max(inflow, driven) / duct.narrowest,
                "the flow is fast where its way is narrowest");
    }
  }

  void add_changing_sides() {
    for (int number = 0; number < model_.sides(); ++number) {
      const Side side = Side::numbered(number);
      const lattice::Boundary& boundary = model_.boundaries[number];
      const std::string reason =
          fmt::format("{} changes in the time that sound takes to cross", side.name());
      for (const double share : {0.21, 0.5, 0.83}) {
        const auto component = [&](int axis) {
          return swing_of([&](double time) {
            return boundary.ramp_factor(time) *
                   boundary.velocity.at(model_.grid.on_side(side, share), time)[axis];
          });
        };
        if (!boundary.velocity.uses('t') && boundary.ramp <= start_) continue;
        add_through_flow(component(side.axis), size_[side.axis], reason);
        for (const int along : axes_across(side.axis)) add_shaking(component(along), along, reason);
      }
      if (boundary.type != lattice::Boundary::Type::outlet || !boundary.pressure.uses('t'))
        continue;
      Swing pressure =
          swing_of([&](double time) { return lattice::outlet_overpressure(model_, number, time); });
      pressure.amplitude = unit_;
      add_through_flow(pressure, size_[side.axis], reason);
    }
  }

  void add_changing_forces() {
    for (const lattice::Force& force : model_.forces) {
      for (int axis = 0; axis < model_.dimensions(); ++axis) {
        if (!force.acceleration.components[axis].uses('t') ||
            lattice::is_balanced(model_, force.region, axis))
          continue;
        Swing swing = swing_of([&](double time) { return force.acceleration.at({}, time)[axis]; });
        if (swing.amplitude == 0) continue;
        swing.amplitude /= swing.angular_frequency;
        const std::string reason = fmt::format("force.{} changes quickly", force.name);
        const bool makes_sound = !model_.bodies.empty() || !has_only_whole_forces();
        add_through_flow(swing, makes_sound ? size_[axis] : 0, reason);
      }
    }
  }

  void add_changing_bodies() {
    for (std::size_t i = 0; i < model_.bodies.size(); ++i) {
      const lattice::Body& body = model_.bodies[i];
      const std::string reason = fmt::format("body.{} shakes the fluid", body.name);
      const auto add = [&](const Swing& swing, int axis) {
        add_shaking(swing, axis, reason);
        if (swing.amplitude > least_shaking * unit_)
          add_lag(body_lag, swing.angular_frequency, body.length(), reason);
      };
      for (int axis = 0; axis < model_.dimensions(); ++axis) {
        if (body.motion)
          add({unit_, 2 * std::numbers::pi *
                          shaking(body, given_.as<LatticeCase>().motions[i].frequency,
                                  std::ldexp(model_.grid.spacing, -model_.level_of(body)))[axis]},
              axis);
        for (const lattice::Jet& jet : body.jets) {
          if (jet.flow_rate.uses('t'))
            add(swing_of([&](double time) { return jet.flow_rate({}, time) / body.length(); }),
                axis);
        }
      }
      require(
          lattice_speed_for(
              std::ldexp(2 * min_period_steps, -model_.level_of(body)),
              std::ranges::max(given_.as<LatticeCase>().motions[i].frequency_in_vacuum.components)),
          fmt::format("the springs of body.{} are stiff", body.name));
    }
  }

 private:
  void require(double speed, const std::string& reason) {
    if (speed * (1 + rounding) < lowest_.speed) lowest_ = {speed, reason, lowest_.fastest};
  }

  double lattice_speed_for(double period_in_steps, double frequency) const {
    return unit_ / (frequency * period_in_steps * model_.grid.spacing);
  }

  /// `drop` is over the density.
  void add_pressure(double drop) {
    require(unit_ * std::sqrt(top_compression / (3 * drop)),
            "the pressure drop would compress the fluid");
  }

  void add_lag(double lag, double angular_frequency, double length, const std::string& reason) {
    require(lag * unit_ / (std::numbers::sqrt3 * angular_frequency * length), reason);
  }

  void add_through_flow(const Swing& swing, double length, const std::string& reason) {
    const double share = std::min(swing.amplitude / unit_, 1.0);
    if (share < least_swing) return;
    add_lag(std::min(full_swing_lag / std::sqrt(share), weak_swing_lag), swing.angular_frequency,
            length, reason);
    require(lattice_speed_for(least_drive_period, swing.angular_frequency / (2 * std::numbers::pi)),
            reason);
  }

  void add_shaking(const Swing& swing, int axis, const std::string& reason) {
    if (swing.amplitude < least_shaking * unit_) return;
    const double speed =
        2 * std::numbers::pi * quiet_mode_share * unit_ /
        (std::numbers::sqrt3 * swing.angular_frequency * longest_wave(model_, axis));
    require(model_.count_sides(lattice::Boundary::Type::outlet) > 0
                ? std::max(speed, least_speed_for_open_modes)
                : speed,
            reason);
  }

  Swing swing_of(const std::function<double(double)>& signal) const {
    constexpr int samples = 4093;  // a prime, so as not to keep step with a period
    Statistics values;
    double variation = 0;
    for (int n = 0; n <= samples; ++n) {
      const double value = signal(start_ + (end_ - start_) * n / samples);
      if (n > 0) variation += std::abs(value - values.last());
      values.add(value);
    }
    const double amplitude = (values.max() - values.min()) / 2;
    if (amplitude == 0) return {};
    return {amplitude, std::numbers::pi / 2 * variation / ((end_ - start_) * amplitude)};
  }

  double peak(const std::function<double(double)>& signal) const {
    double highest = 0;
    for (const double time : instants(false, end_)) highest = std::max(highest, signal(time));
    return highest;
  }

  double flow_through(Side side, double time) const {
    const lattice::Boundary& boundary = model_.boundaries[side.number()];
    if (boundary.type != lattice::Boundary::Type::inlet ||
        (time > 0 && !boundary.velocity.uses('t')))
      return 0;
    return std::abs(velocity_integral(model_, side, time)[side.axis]);
  }

  /// Over the density: what the outlets and the forces add up to along an axis.
  double driving_pressure(int axis, double time) const {
    double sum = size_[axis] * lattice::driving_gravity(model_)[axis];
    for (const lattice::Force& force : model_.forces) {
      sum += std::min(force.region.size()[axis], size_[axis]) *
             lattice::driving_part(model_, force.region, force.acceleration.at({}, time))[axis];
    }
    for (const Side side : {Side{axis, false}, Side{axis, true}}) {
      if (model_.boundaries[side.number()].type == lattice::Boundary::Type::outlet)
        sum += side.inward() * lattice::outlet_overpressure(model_, side.number(), time) /
               model_.density;
    }
    return sum;
  }

  /// The highest speed that they would give a fluid with no friction.
  double impulse(int axis) const {
    const std::vector<double> times = instants(false, end_);
    double speed = 0, highest = 0;
    for (const double time : times) {
      speed += driving_pressure(axis, time) / size_[axis] * times[1];
      highest = std::max(highest, std::abs(speed));
    }
    return highest;
  }

  bool has_outlet_pressures() const {
    return std::ranges::any_of(model_.boundaries,
                               [](const auto& side) { return !side.pressure.is_zero(); });
  }

  bool has_only_whole_forces() const {
    return std::ranges::all_of(model_.forces, [&](const lattice::Force& force) {
      return force.region.contains(model_.grid.origin) &&
             force.region.contains(model_.grid.bounds().high);
    });
  }

  const Case& given_;
  const lattice::Model& model_;
  double unit_;  ///< the reference speed
  Vec3 size_;
  double start_, end_;  ///< of the time in which changes count
  SpeedLimit lowest_;
};

/// So that a small change of a case seldom changes its time step.
double round_speed(double speed) {
  const double decade = std::pow(10, std::floor(std::log10(speed)));
  for (const double step : {8.0, 6.0, 5.0, 4.0, 3.0, 2.5, 2.0, 1.6, 1.25}) {
    if (step * decade <= speed * (1 + rounding)) return to_digits(step * decade, 3);
  }
  return to_digits(decade, 3);
}

}  // namespace

SpeedLimit needed_lattice_speed(const Case& given, const DrivenSpeeds& speeds) {
  Limits limits(given, 0);
  for (const DrivenSpeed& driven : speeds)
    limits.add_speed(driven.speed, driven.given->path + " is fast");
  limits.add_viscosity();
  limits.add_ducts();
  limits.add_changing_sides();
  limits.add_changing_forces();
  limits.add_changing_bodies();
  SpeedLimit limit = limits.lowest();
  // The sound of an earlier change must be gone when the window opens, or else be weak.
  for (const lattice::Model& model = given.as<LatticeCase>().model;
       limit.speed > lattice::limits::min_lattice_speed;) {
    const double crossing = std::ranges::max(model.grid.bounds().size().components) *
                            std::numbers::sqrt3 * limit.speed / model.reference_speed;
    Limits earlier(given, lingering_crossings * crossing);
    earlier.add_changing_sides();
    if (earlier.lowest().speed >= limit.speed) break;
    limit = {std::max(earlier.lowest().speed, limit.speed / 2), earlier.lowest().reason,
             limit.fastest};
  }
  limit.speed = round_speed(std::max(limit.speed, lattice::limits::min_lattice_speed));
  return limit;
}

}  // namespace wakeline::cases
