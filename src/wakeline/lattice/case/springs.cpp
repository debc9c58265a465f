#include "wakeline/lattice/case/springs.hpp"

#include <fmt/format.h>

#include <limits>

#include "wakeline/lattice/case/inertia.hpp"
#include "wakeline/lattice/case/limits.hpp"
#include "wakeline/lattice/case/scales.hpp"
#include "wakeline/schema/freedoms.hpp"
#include "wakeline/schema/wording.hpp"

namespace wakeline::cases {
namespace {

constexpr double full_turn = 2 * std::numbers::pi;

/// Reads one [body.NAME.motion] of type "spring" or "free".
class SpringReader {
 public:
  SpringReader(const Node& body_table, const lattice::Body& body, const lattice::Model& model)
      : table_(body_table.at("motion")),
        axes_(table_.find("axes") != nullptr ? table_.at("axes") : table_),
        body_(body),
        model_(model),
        added_mass_(added_mass_of(model, body)) {
    const Node* own = length_of(body_table);
    length_ = own != nullptr ? own->number : model.reference_length;
  }

  bool is_sprung(int freedom) const { return is_left_to_the_flow(table_, body_, freedom); }

  /// Refuses what is given for a freedom that has no spring, or has another unit.
  void check_axes() const {
    if (is_sprung(Dof::first_tilt) && (body_.shape.is_endless() || !is_sprung(Dof::angle))) {
      throw InputError(axes_.where(), axes_.path + " lets the body tilt",
                       body_.shape.is_endless()
                           ? "an outline with no end has only x, y and angle"
                           : "add \"angle\": a body that tilts turns every way");
    }
    for (const Node& entry : table_.children) {
      for (const Node& part : entry.children) {
        const auto freedom = std::ranges::find(freedom_names, part.key) - freedom_names.begin();
        if (entry.kind == Node::Kind::table && !is_sprung(int(freedom)))
          throw unsprung(part, part.key);
      }
    }
    for (const int freedom : listed_freedoms(model_.dimensions())) {
      for (const Node* start : {&initial_offset(freedom), &initial_velocity(freedom)}) {
        if (start->number == 0 || is_sprung(freedom)) continue;
        throw unsprung(*start, freedom_names[freedom]);
      }
    }
    if (!is_sprung(Dof::angle) || axes_.children.size() == 1) return;
    for (const char* name : {"stiffness", "damping", "added_mass"}) {
      const Node* value = table_.find(name);
      if (value == nullptr || value->kind == Node::Kind::table || value->number == 0) continue;
      throw InputError(blame({value, &axes_}),
                       value->path + " is one number, but has another unit for the angle",
                       fmt::format("give it by axis, as {} = {{ y = ..., angle = ... }}", name));
    }
  }

  double added_mass(int freedom) const {
    const Node* given = along(freedom, "added_mass");
    return given != nullptr ? given->number : added_mass_[freedom];
  }

  /// `mass` is that of the body alone or, for the angle, its moment of inertia.
  lattice::Motion::Spring spring(int freedom, double mass) const {
    lattice::Motion::Spring spring{
        .stiffness = table_.at("type").text == "free" ? 0 : stiffness(freedom, mass),
        .initial_offset = offset_in_si(freedom, initial_offset(freedom).number),
        .initial_velocity = initial_velocity(freedom).number};
    if (const Node* damping = along(freedom, "damping")) spring.damping = damping->number;
    if (const Node* ratio = along(freedom, "damping_ratio");
        ratio != nullptr && ratio->number * spring.stiffness > 0) {
      spring.damping =
          2 * ratio->number * std::sqrt(spring.stiffness * defining_mass(freedom, mass, *ratio));
    }
    return spring;
  }

  void check_period(int freedom, double frequency) const {
    const double steps = 1 / (frequency * model_.units().time);
    if (steps >= min_period_steps * (1 - rounding)) return;
    const double slower = rounded_down(model_.lattice_speed * steps / min_period_steps);
    throw InputError(
        blame({&rate(), &table_}),
        fmt::format("{} gives {} a natural period in vacuum of {:.3g} steps; the least is {}",
                    rate().path, freedom_names[freedom], steps, min_period_steps),
        slower >= lattice::limits::min_lattice_speed
            ? fmt::format("soften the spring, or use lattice.speed = {} or less", slower)
            : "soften the spring, or refine the grid; a body this stiff may as well be fixed");
  }

  /// How far the freedom may go, given where it starts.
  double limit(int freedom, double start) const {
    const std::string_view name = freedom_names[freedom];
    const std::optional<double> limit = max_offset_of(table_, freedom);
    // A stream lays its finest cells over the range.
    if (!limit && (freedom == Dof::angle || !model_.stream))
      return std::numeric_limits<double>::infinity();
    if (!limit) {
      throw InputError(
          blame({&table_.at("max_offset"), &axes_}),
          fmt::format("in a stream, {} needs max_offset.{}", table_.path, name),
          fmt::format("add max_offset = {{ {} = ... }}: how far the body may go either "
                      "way, in m",
                      name));
    }
    if (std::abs(start) >= *limit) {
      const Node& given = table_.at("max_offset").at(name);
      throw InputError(blame({&given, &initial_offset(freedom)}),
                       fmt::format("{} = {} leaves no room, as the body starts at {}", given.path,
                                   given.number, initial_offset(freedom).number),
                       "make it larger");
    }
    return *limit;
  }

  /// The value of `key` for one freedom, if there is one.
  const Node* along(int freedom, std::string_view key) const {
    const Node* value = table_.find(key);
    if (value == nullptr || value->kind != Node::Kind::table) return value;
    return value->find(freedom_names[freedom]);
  }

 private:
  /// Whichever of the three ways to give the stiffness the table uses.
  const Node& rate() const {
    for (const char* name : {"reduced_velocity", "natural_frequency"}) {
      if (const Node* given = table_.find(name)) return *given;
    }
    return table_.at("stiffness");
  }

  double stiffness(int freedom, double mass) const {
    const Node* given = along(freedom, rate().key);
    if (given == nullptr) {
      throw InputError(blame({&rate(), &axes_}),
                       fmt::format("{} has no value for {}", rate().path, freedom_names[freedom]),
                       "give one for each of the axes");
    }
    if (rate().key == "stiffness" || given->number == 0) return given->number;
    const double frequency = rate().key == "natural_frequency"
                                 ? given->number
                                 : model_.reference_speed / (given->number * length_);
    return defining_mass(freedom, mass, *given) * std::pow(full_turn * frequency, 2);
  }

  /// The mass to which `user`, a frequency or a damping ratio, refers.
  double defining_mass(int freedom, double mass, const Node& user) const {
    const Node* medium = table_.find("frequency_in");
    if (medium == nullptr) {
      throw InputError(user.where(), fmt::format("{} needs frequency_in beside it", user.path),
                       "add frequency_in = \"vacuum\" if it refers to the body's mass alone, or "
                       "\"fluid\" if to that and the added mass");
    }
    return medium->text == "fluid" ? mass + added_mass(freedom) : mass;
  }

  const Node& initial_offset(int freedom) const {
    return freedom == Dof::angle ? table_.at("initial_angle")
                                 : table_.at("initial_offset").children[Dof::axis_of(freedom)];
  }
  const Node& initial_velocity(int freedom) const {
    return freedom == Dof::angle ? table_.at("initial_angular_velocity")
                                 : table_.at("initial_velocity").children[Dof::axis_of(freedom)];
  }

  InputError unsprung(const Node& value, std::string_view name) const {
    return {blame({&value, &axes_}),
            fmt::format("{} is given, but {} does not list {}", value.path, axes_.path, name),
            fmt::format("remove it, or add \"{}\" to the axes", name)};
  }

  const Node& table_;
  const Node& axes_;
  const lattice::Body& body_;
  const lattice::Model& model_;
  DofVector added_mass_;
  double length_;  ///< in the reduced velocity
};

}  // namespace

bool is_left_to_the_flow(const Node& motion, const lattice::Body& body, int freedom) {
  if (const Node* axes = motion.find("axes")) return axes->lists(freedom_names[freedom]);
  return motion.at("type").text == "free" &&
         freedom < Dof::count_in(body.shape.is_endless() ? 2 : 3);
}

void read_springs(const Node& table, const lattice::Model& model, lattice::Body& body,
                  MotionFigures& figures, std::vector<std::string>& warnings) {
  lattice::Motion& motion = *body.motion;
  const SpringReader reader(table, body, model);
  reader.check_axes();
  read_inertia(table.at("motion"), model, body);

  DofVector release;  // the top speeds that the initial energy alone would give
  for (int freedom = 0; freedom < Dof::measured; ++freedom) {
    if (!reader.is_sprung(freedom)) continue;
    if (freedom == Dof::z && body.shape.is_endless()) continue;  // which is refused
    const double mass = freedom == Dof::angle ? motion.moment_of_inertia(body.axis) : motion.mass;
    const lattice::Motion::Spring spring = reader.spring(freedom, mass);
    motion.springs[freedom] = spring;
    motion.range.high[freedom] = reader.limit(freedom, spring.initial_offset);
    motion.range.low[freedom] = -motion.range.high[freedom];

    const double in_fluid = std::sqrt(spring.stiffness / (mass + reader.added_mass(freedom)));
    figures.frequency[freedom] = in_fluid / full_turn;
    figures.frequency_in_vacuum[freedom] = std::sqrt(spring.stiffness / mass) / full_turn;
    release[freedom] = std::hypot(spring.initial_velocity, in_fluid * spring.initial_offset);
    if (const Node* ratio = reader.along(freedom, "damping_ratio");
        spring.stiffness == 0 && ratio != nullptr && ratio->number > 0) {
      warnings.push_back(
          fmt::format("{} does not damp {}, which has no stiffness; give damping in its place",
                      ratio->path, freedom_names[freedom]));
    }
  }
  figures.top_speed +=
      surface_speed(release, body.radius()) + falling_speed(table.at("motion"), model, body);
}

void check_periods(const Node& table, const lattice::Model& model, const lattice::Body& body,
                   const MotionFigures& figures) {
  for (int freedom = 0; freedom < Dof::count; ++freedom) {
    if (const double frequency = figures.frequency_in_vacuum[freedom]; frequency > 0)
      SpringReader(table, body, model).check_period(freedom, frequency);
  }
}

std::optional<double> max_offset_of(const Node& motion, int freedom) {
  const Node* given = motion.at("max_offset").find(freedom_names[freedom]);
  if (given == nullptr) return std::nullopt;
  return offset_in_si(freedom, given->number);
}

}  // namespace wakeline::cases
