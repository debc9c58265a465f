#include "wakeline/lattice/case/scales.hpp"

#include <fmt/format.h>

#include "wakeline/lattice/case/boundaries.hpp"
#include "wakeline/lattice/case/inertia.hpp"
#include "wakeline/lattice/case/limits.hpp"
#include "wakeline/lattice/case/solids.hpp"
#include "wakeline/schema/domain.hpp"
#include "wakeline/schema/wording.hpp"

namespace wakeline::cases {
namespace {

/// The default of a key of [reference]: the one value that all its candidates share.
class CommonValue {
 public:
  CommonValue(std::string_view key, std::string_view meaning) : key_(key), meaning_(meaning) {}

  void offer(double value, const Node& giver, double tolerance = rounding) {
    if (giver_ == nullptr) {
      value_ = value;
      giver_ = &giver;
    } else if (std::abs(value - value_) > tolerance * value_) {
      throw required(blame({&giver, giver_}),
                     fmt::format("{} and {} differ", giver_->path, giver.path));
    }
  }

  bool empty() const { return giver_ == nullptr; }
  double value() const { return value_; }

  InputError required(const Location& where, std::string_view reason) const {
    return {where, fmt::format("reference.{} is required, because {}", key_, reason),
            fmt::format("add {} under [reference]: {}", key_, meaning_)};
  }

 private:
  std::string_view key_, meaning_;
  double value_ = 0;
  const Node* giver_ = nullptr;
};

double default_speed(const Node& root, const lattice::Model& model) {
  CommonValue speed("speed",
                    "the flow's typical speed in m/s, which sets the time step, the Reynolds "
                    "number and the coefficients");
  for (int number = 0; number < std::ssize(model.boundaries); ++number) {
    const Node* side = root.at("boundary").find(Side::numbered(number).name());
    const Node* drive = side != nullptr ? drive_of(*side) : nullptr;
    if (drive == nullptr) continue;

    if (const Node* profile = side->find("profile"); profile && profile->text != "uniform") {
      throw speed.required(profile->where(),
                           side->path + " is parabolic, and its peak or its mean could be meant");
    }
    const VectorFormula& velocity = model.boundaries[number].velocity;
    if (velocity.varies_in_space() || velocity.uses('t')) {
      throw speed.required(drive->where(), drive->path + " varies");
    }
    if (const double value = norm(velocity.at({}, 0)); value >= min_positive) {
      speed.offer(value, *drive);
    }
  }
  if (!speed.empty()) return speed.value();
  double fastest = 0;
  for (const lattice::Body& body : model.bodies) {
    if (body.angular_velocity.is_constant())
      fastest = std::max(fastest, std::abs(body.angular_velocity({}, 0)) * body.radius());
    if (const Node* motion = root.at("body").at(body.name).find("motion");
        motion && model.viscosity > 0)
      fastest = std::max(fastest, falling_speed(*motion, model, body));
    if (const Node* thrown = root.at("body").at(body.name).find_path("motion.initial_velocity"))
      fastest = std::max(fastest, norm(thrown->vector3()));
  }
  if (fastest >= min_positive) return to_digits(fastest, 3);
  throw speed.required(root.at("reference").where(),
                       "no inlet, moving wall, steady spin or fall gives a speed");
}

/// The domain, but what crosses a periodic side comes back in through the other, unless it spans
/// it.
Box3 counted_region(const lattice::Body& body, const lattice::Model& model) {
  Box3 region = model.grid.bounds();
  const Box3 own = body.shape.bounds();
  for (const int axis : {0, 1, 2}) {
    if (!model.grid.periodic[axis] || own.size()[axis] > region.size()[axis]) continue;
    region.low[axis] = own.low[axis] - model.grid.spacing;
    region.high[axis] = own.high[axis] + model.grid.spacing;
  }
  return region;
}

double default_length(const Node& root, const lattice::Model& model) {
  CommonValue length("length", "the length in m in the Reynolds number and the coefficients");
  for (const lattice::Body& own : model.bodies) {
    const Node& body = root.at("body").at(own.name);
    if (own.hollow && !model.is_plane() && model.bodies.size() > 1) continue;
    if (!is_outline(body)) {
      length.offer(length_in_domain(own, model), body);
      continue;
    }
    const Node* size = length_of(body);
    if (size == nullptr) {
      throw length.required(body.at("shape").where(), body.path + " has no diameter or chord");
    }
    length.offer(size->number, *size);
  }
  return length.empty() ? root.at("domain").at("size").vector().y() : length.value();
}

}  // namespace

void read_scales(Node& root, lattice::Model& model) {
  model.density = root.at("fluid").at("density").number;
  if (const Node* gravity = root.at("fluid").find("gravity")) model.gravity = gravity->vector3();

  Node& reference = root.at("reference");
  // A viscosity that follows from a Reynolds number waits for the speed.
  model.viscosity = root.at("fluid").find("reynolds") != nullptr ? 0 : kinematic_viscosity(root);
  if (reference.find("speed") == nullptr) reference.set_number("speed", default_speed(root, model));
  if (reference.find("length") == nullptr)
    reference.set_number("length", default_length(root, model));
  model.reference_speed = reference.at("speed").number;
  model.reference_length = reference.at("length").number;
  model.viscosity = kinematic_viscosity(root);
}

void read_reference_area(Node& root, lattice::Model& model) {
  Node& reference = root.at("reference");
  refuse_in_a_plane(reference, "area", model.grid);
  if (reference.find("area") == nullptr && !model.is_plane() && !model.bodies.empty()) {
    CommonValue area("area", "the area in m² in the coefficients");
    const bool are_all_hollow = std::ranges::all_of(model.bodies, &lattice::Body::hollow);
    for (const lattice::Body& body : model.bodies) {
      if (body.hollow && !are_all_hollow) continue;
      const Node& table = root.at("body").at(body.name);
      const double frontal = frontal_area(body, model);
      if (frontal < 1e-6 * squared(length_in_domain(body, model)))
        throw area.required(table.where(), table.path + " is edge-on to the stream");
      area.offer(frontal, table, 2e-3);
    }
    reference.set_number("area", area.value());
  }
  model.reference_area = reference.number_or("area", 1);
}

double frontal_area(const lattice::Body& body, const lattice::Model& model) {
  return body.shape.frontal_area(model.drag_direction, counted_region(body, model));
}

double length_in_domain(const lattice::Body& body, const lattice::Model& model) {
  const Box3 region = counted_region(body, model), own = body.shape.bounds();
  if (body.shape.is_endless() || region.encloses(own)) return body.length();
  double longest = 0;
  for (const int axis : {0, 1, 2})
    longest = std::max(longest, std::min(own.high[axis], region.high[axis]) -
                                    std::max(own.low[axis], region.low[axis]));
  return longest > 0 ? std::min(longest, body.length()) : body.length();
}

double width_in_domain(const lattice::Body& body, const lattice::Model& model) {
  const double length = length_in_domain(body, model);
  if (body.shape.is_endless()) return length;
  double shadow = 0;
  for (const Vec3& along : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}})
    shadow = std::max(shadow, body.shape.frontal_area(along, counted_region(body, model)));
  return clamped(4 / std::numbers::pi * shadow / length, rounding * length, length);
}

const Node* length_of(const Node& body) {
  const Node* diameter = body.find("diameter");
  return diameter != nullptr ? diameter : body.find("chord");
}

}  // namespace wakeline::cases
