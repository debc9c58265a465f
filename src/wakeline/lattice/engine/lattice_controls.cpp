// What a user who watches a lattice run may do to it.
#include "wakeline/lattice/engine/lattice_engine.hpp"

namespace wakeline {
namespace {

/// A dragged body follows the pointer as if on a critically damped spring, so that a jerk of the
/// hand makes no shock wave. This is its time constant, in steps of the finest level.
constexpr double drag_steps = 40;

class LatticeControls final : public LiveControls {
 public:
  explicit LatticeControls(LatticeEngine& engine)
      : LiveControls(engine.definition()), engine_(engine) {}

  int batch_steps() const override {
    return std::max(lattice::Batch::max_steps >> engine_.model().finest_level(), 1);
  }
  void stop_when_steady(std::optional<double> tolerance) override {
    engine_.stop_when_steady(tolerance);
  }

  void drag(const std::string& body, Vec2 offset) override {
    const auto& bodies = engine_.model().bodies;
    const auto found = std::ranges::find(bodies, body, &lattice::Body::name);
    if (found == bodies.end() || !found->motion || !found->motion->external) {
      throw InputError({}, "this body cannot be dragged through the flow",
                       "give it motion.type = \"external\"");
    }
    const Box<Dof::count>& range = found->motion->range;
    for (const int axis : {0, 1})
      offset[axis] = clamped(offset[axis], range.low[axis], range.high[axis]);
    const int index = int(found - bodies.begin());
    std::erase_if(drags_, [&](const Drag& drag) { return drag.body == index; });
    drags_.push_back({index, offset});
  }

  bool follow_drags() override {
    const lattice::Units units = engine_.model().units();
    const double steps = std::max(std::ldexp(drag_steps, -engine_.model().finest_level()), 4.0),
                 lag = steps * units.time;
    std::erase_if(drags_, [&](const Drag& drag) {
      const lattice::Motion& motion = engine_.model().bodies[drag.body].motion.value();
      const lattice::Readings::Load& now = engine_.solver().readings().bodies[drag.body];
      Vec2 offset = in_plane(linear_part(now.displacement)),
           velocity = in_plane(linear_part(now.velocity));
      Vec2 wanted = (drag.goal - offset) / (2 * lag);
      if (norm(wanted) + norm(velocity) < 1e-4 * units.speed()) return true;
      if (norm(wanted) > motion.max_speed) wanted = motion.max_speed / norm(wanted) * wanted;
      velocity += (2 / steps) * (wanted - velocity);
      for (const int axis : {0, 1}) {
        const double next = clamped(offset[axis] + units.time * velocity[axis],
                                    motion.range.low[axis], motion.range.high[axis]);
        velocity[axis] = (next - std::exchange(offset[axis], next)) / units.time;
      }
      engine_.set_body(drag.body, {in_space(offset, now.displacement[Dof::z]), in_space(velocity)});
      return false;
    });
    return !drags_.empty();
  }

 private:
  struct Drag {
    int body;
    Vec2 goal;
  };

  LatticeEngine& engine_;
  std::vector<Drag> drags_;
};

}  // namespace

std::unique_ptr<LiveControls> LatticeEngine::live_controls() {
  return std::make_unique<LatticeControls>(*this);
}

}  // namespace wakeline
