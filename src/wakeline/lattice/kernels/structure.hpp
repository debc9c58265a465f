#pragma once

#include "wakeline/core/archive.hpp"
#include "wakeline/core/linear_system.hpp"
#include "wakeline/core/unroll.hpp"
#include "wakeline/exec/arithmetic.hpp"
#include "wakeline/geometry/rigid.hpp"

// A moving body's equations of motion, in lattice units.
namespace wakeline::lattice {

/// A body's displacement after a step, and its wall's velocity during that step.
struct Kinematics {
  DofVector displacement, velocity;
  Attitude attitude = upright;  ///< of a body that tumbles; another's follows from its angle

  /// `tumbles` says whether it is free to tilt.
  WAKELINE_INLINE Rotation turn(const Vec3& axis, bool tumbles) const {
    return tumbles ? Rotation::to(attitude)
                   : Rotation::about(axis, exec::direction(displacement[Dof::angle]));
  }

  void persist(Archive& archive) {
    archive({{"displacement", displacement}, {"velocity", velocity}, {"attitude", attitude}});
  }
};

/// What the host knows of a body's step beforehand.
struct Command {
  Kinematics prescribed;
  Vec3 buoyancy;  ///< for each unit of its volume
};

/// A rigid body's mass and springs, and the rule that moves each degree of freedom.
struct Structure {
  enum class Rule : std::uint8_t {
    given,   ///< a command gives displacement and velocity
    driven,  ///< a command gives the velocity
    sprung   ///< the fluid and a spring move it; a free body's springs have no stiffness
  };

  std::array<Rule, Dof::count> rules;
  Rotation frame;  ///< the directions of the tilts, and the axis
  DofVector stiffness, damping;
  double mass;
  /// These are about the pivot, before any turn. An imbalance is a mass times the arm to its
  /// centre.
  std::array<Vec3, 3> inertia;
  Vec3 imbalance;
  Vec3 gravity;
  double displaced_mass;  ///< of fluid, which buoys it up
  Vec3 displaced_imbalance;

  constexpr bool is_sprung(int freedom) const { return rules[freedom] == Rule::sprung; }
  constexpr bool tumbles() const { return is_sprung(Dof::first_tilt); }
  constexpr bool is_sprung() const {
    return is_sprung(Dof::x) || is_sprung(Dof::y) || is_sprung(Dof::z) || is_sprung(Dof::angle) ||
           tumbles();
  }

  WAKELINE_INLINE Rotation turn_at(const Kinematics& state) const {
    return state.turn(frame.axes[2], tumbles());
  }
  /// What a force and a torque do to each freedom.
  constexpr DofVector load_of(const Vec3& force, const Vec3& torque) const {
    return freedoms_of(force, frame.back(torque));
  }
};

/// The state in the step after `last`, with sprung degrees of freedom at their old velocity.
WAKELINE_INLINE Kinematics predict(const Structure& structure, const Kinematics& last,
                                   const Kinematics& command) {
  Kinematics next = command;
  unroll<Dof::count>([&](auto i) {
    if (structure.rules[i] == Structure::Rule::given) return;
    if (structure.is_sprung(i)) next.velocity[i] = last.velocity[i];
    next.displacement[i] = last.displacement[i] + next.velocity[i];
  });
  if (structure.tumbles())
    next.attitude = turned_on(last.attitude, Twist::of(next.velocity, structure.frame).spin);
  return next;
}

/// The body's velocity in this step, for its first `Count` freedoms. The fluid's `load(i)` is that
/// at the predicted velocity, and falls by `resistance(i, j)` times any change of it. Solving for
/// the load and the velocity together (Lowe, Frenkel & Masters 1995) keeps a body of any mass
/// stable. These are the Newton–Euler equations about the pivot:
///
///     M (v - v_last) = load - resistance (v - v_predicted) - damping v - stiffness x
///                      + weight + buoyancy - centrifugal and gyroscopic terms
template <int Count>
WAKELINE_INLINE DofVector respond(const Structure& structure, const Kinematics& last,
                                  const Kinematics& predicted, const Vec3& buoyancy,
                                  const auto& load, const auto& resistance) {
  const Rotation turn = structure.turn_at(predicted);
  const Vec3 s = turn(structure.imbalance);
  const auto angular_momentum = [&](const Vec3& spin) {
    return turn(Rotation{structure.inertia}(turn.back(spin)));
  };
  const auto momentum = [&](const DofVector& rates) {
    const auto [velocity, spin] = Twist::of(rates, structure.frame);
    return structure.load_of(structure.mass * velocity + cross3(spin, s),
                             cross3(s, velocity) + angular_momentum(spin));
  };
  const Vec3 spin = Twist::of(predicted.velocity, structure.frame).spin;
  const DofVector applied =
      structure.load_of(structure.mass * structure.gravity + structure.displaced_mass * buoyancy -
                            cross3(spin, cross3(spin, s)),
                        cross3(s, structure.gravity) +
                            cross3(turn(structure.displaced_imbalance), buoyancy) -
                            cross3(spin, angular_momentum(spin))) -
      momentum(predicted.velocity - last.velocity);

  std::array<Vec<Count>, Count> matrix{};
  Vec<Count> unbalanced;
  unroll<Count>([&](auto i) {
    matrix[i][i] = 1;
    if (!structure.is_sprung(i)) return;
    DofVector unit;
    unit[i] = 1;
    const DofVector inertia = momentum(unit);
    unroll<Count>([&](auto j) { matrix[i][j] = inertia[j] + resistance(i, j); });
    matrix[i][i] += structure.damping[i];
    unbalanced[i] = load(i) + applied[i] - structure.damping[i] * predicted.velocity[i] -
                    structure.stiffness[i] * predicted.displacement[i];
  });
  DofVector velocity = predicted.velocity;
  const Vec<Count> change = solve(matrix, unbalanced);
  unroll<Count>([&](auto i) {
    if (structure.is_sprung(i)) velocity[i] += change[i];
  });
  return velocity;
}

}  // namespace wakeline::lattice
