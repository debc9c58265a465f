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

  void persist(Archive& archive) {
    archive({{"displacement", displacement}, {"velocity", velocity}});
  }
};

/// By rows.
using DofMatrix = std::array<DofVector, Dof::count>;

/// A rigid body's mass and springs, and the rule that moves each degree of freedom.
struct Structure {
  enum class Rule : std::uint8_t {
    given,   ///< a command gives displacement and velocity
    driven,  ///< a command gives the velocity
    sprung   ///< the fluid and a spring move it
  };

  std::array<Rule, Dof::count> rules;
  DofVector stiffness, damping;
  double mass, moment_of_inertia;
  Vec2 imbalance;  ///< mass times the arm from the pivot to the centre of mass, at zero angle
  Vec2 gravity;
  double displaced_mass;  ///< of fluid, which buoys it up
  Vec2 displaced_imbalance;

  constexpr bool is_sprung() const {
    return rules[0] == Rule::sprung || rules[1] == Rule::sprung || rules[2] == Rule::sprung;
  }
};

/// The state in the step after `last`, with sprung degrees of freedom at their old velocity.
WAKELINE_INLINE Kinematics predict(const Structure& structure, const Kinematics& last,
                                   const Kinematics& command) {
  Kinematics next = command;
  unroll<Dof::count>([&](auto i) {
    if (structure.rules[i] == Structure::Rule::given) return;
    if (structure.rules[i] == Structure::Rule::sprung) next.velocity[i] = last.velocity[i];
    next.displacement[i] = last.displacement[i] + next.velocity[i];
  });
  return next;
}

/// The body's velocity in this step. The fluid's `load` is that at the predicted velocity, and
/// falls by `resistance` times any change of it. Solving for the load and the velocity together
/// (Lowe, Frenkel & Masters 1995) keeps a body of any mass stable:
///
///     M (v - v_last) = load - resistance (v - v_predicted) - damping v - stiffness x
///                      + weight - buoyancy
WAKELINE_INLINE DofVector respond(const Structure& structure, const Kinematics& last,
                                  const Kinematics& predicted, const DofVector& load,
                                  const DofMatrix& resistance) {
  const Vec2 turn = exec::direction(predicted.displacement[Dof::angle]);
  const Vec2 s = rotated(structure.imbalance, turn);
  const Vec2 sinking = (structure.mass - structure.displaced_mass) * structure.gravity;
  const DofVector weight{
      sinking.x(), sinking.y(),
      cross(s - rotated(structure.displaced_imbalance, turn), structure.gravity)};
  const DofMatrix inertia{DofVector{structure.mass, 0, -s.y()}, DofVector{0, structure.mass, s.x()},
                          DofVector{-s.y(), s.x(), structure.moment_of_inertia}};
  const double spin = predicted.velocity[Dof::angle];
  const DofVector centrifugal = spin * spin * DofVector{s.x(), s.y(), 0};

  DofMatrix matrix{};
  DofVector unbalanced;
  unroll<Dof::count>([&](auto i) {
    matrix[i][i] = 1;
    if (structure.rules[i] != Structure::Rule::sprung) return;
    matrix[i] = inertia[i] + resistance[i];
    matrix[i][i] += structure.damping[i];
    unbalanced[i] = load[i] + weight[i] + centrifugal[i] -
                    dot(inertia[i], predicted.velocity - last.velocity) -
                    structure.damping[i] * predicted.velocity[i] -
                    structure.stiffness[i] * predicted.displacement[i];
  });
  DofVector velocity = predicted.velocity;
  const DofVector change = solve(matrix, unbalanced);
  unroll<Dof::count>([&](auto i) {
    if (structure.rules[i] == Structure::Rule::sprung) velocity[i] += change[i];
  });
  return velocity;
}

}  // namespace wakeline::lattice
