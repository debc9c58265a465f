#pragma once

#include <memory>
#include <string>

#include "wakeline/core/error.hpp"
#include "wakeline/core/vector.hpp"

namespace wakeline {

/// A number, or an expression in x, y, z, t, pi and the ground's height h.
/// Evaluation uses scratch space inside the object: each thread needs its own copy.
class Formula {
 public:
  static constexpr std::size_t max_length = 4096;

  Formula(double constant = 0);  // NOLINT(google-explicit-constructor): a number is a formula
  /// Throws InputError, placed at `where`, if `text` is not one valid expression.
  Formula(const std::string& text, Location where);
  Formula(const Formula& other);
  Formula(Formula&& other) noexcept;
  Formula& operator=(Formula other) noexcept;
  ~Formula();

  /// Throws InputError if the value there and then is not finite.
  double operator()(Vec2 point, double time) const;
  double at(const Vec3& point, double time, double ground = 0) const;

  /// The same field, carried along by `by`.
  Formula shifted(const Vec3& by) const;

  /// Whether the value depends on `variable`: 'x', 'y', 'z', 't' or 'h'.
  bool uses(char variable) const;
  bool is_constant() const { return expression_ == nullptr; }
  bool is_zero() const { return is_constant() && constant_ == 0; }
  std::string text() const;

 private:
  class Expression;
  double constant_ = 0;
  Vec3 shift_;
  std::unique_ptr<Expression> expression_;
};

/// One formula for each component. In a plane, the third is zero.
struct VectorFormula {
  std::array<Formula, 3> components;

  Vec3 at(const Vec3& point, double time) const {
    return {components[0].at(point, time), components[1].at(point, time),
            components[2].at(point, time)};
  }
  Vec2 operator()(Vec2 point, double time) const { return in_plane(at(in_space(point), time)); }
  VectorFormula shifted(const Vec3& by) const {
    return {{components[0].shifted(by), components[1].shifted(by), components[2].shifted(by)}};
  }
  bool uses(char variable) const {
    return std::ranges::any_of(components, [&](const Formula& one) { return one.uses(variable); });
  }
  bool varies_in_space() const { return uses('x') || uses('y') || uses('z'); }
  bool is_zero() const { return std::ranges::all_of(components, &Formula::is_zero); }
};

}  // namespace wakeline
