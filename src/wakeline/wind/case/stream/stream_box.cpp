#include "wakeline/wind/case/stream/stream_box.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "wakeline/core/statistics.hpp"
#include "wakeline/schema/toml_text.hpp"
#include "wakeline/schema/wording.hpp"
#include "wakeline/wind/case/nests.hpp"

namespace wakeline::cases {
namespace {

using wind::x, wind::y, wind::z;
using Gusts = wind::Stream::Gusts;

/// In diameters.
struct Room {
  double ahead, behind, beside;

  Box2 around(const RotorPlace& rotor) const {
    return {rotor.at - rotor.diameter * Vec2{ahead, beside},
            rotor.at + rotor.diameter * Vec2{behind, beside}};
  }
};

/// A nest starts well before its rotor, since its own eddies take time to grow, and holds the wake
/// lines. A file's gusts fade on their way, so they start nearer.
constexpr Room domain_room{10, 14, 7}, nest_room{7, 10.5, 2};
constexpr Room file_domain_room{4, 12, 4}, file_nest_room{2.5, 10.5, 1.5};
constexpr double nest_headroom = 1.5, file_headroom = 5;
/// A wake that meets a rotor within so many diameters stays in one nest with it.
constexpr double longest_nested_wake = 25;
/// Between nests. Wakes would wander across a narrower one, and lose their small eddies there.
constexpr double narrowest_gap = 5;
/// The flow that a farm turns aside needs this share of the farm's width on each side.
constexpr double bypass_share = 0.1;
/// Over the terrain's relief: the room around a rotor or probe, and the height of the lid. A lid
/// that is as high as the domain is long is not felt.
constexpr double reach_over_relief = 5, depth_over_relief = 20;
/// In the root's cells: what a probe keeps from the sides, where the ground is blended away.
constexpr double side_clearance = 20;

/// The coarsest cells that carry the wind to these rotors. A boundary layer's have a hub in their
/// fourth level, and all of a rotor among the cubic ones.
double wanted_root_spacing(std::span<const RotorPlace> rotors, Gusts gusts) {
  double lowest_hub = INFINITY, highest_tip = 0, smallest = INFINITY;
  for (const RotorPlace& rotor : rotors) {
    lowest_hub = std::min(lowest_hub, rotor.hub_height);
    highest_tip = std::max(highest_tip, rotor.hub_height + rotor.diameter / 2);
    smallest = std::min(smallest, rotor.diameter);
  }
  return gusts == Gusts::of_file ? smallest / 12 : std::max(lowest_hub / 3.5, highest_tip / 8);
}

std::vector<Vec3> measured_points(const Node& root) {
  std::vector<Vec3> points;
  for (const Node& probe : root.at("probe").children) points.push_back(probe.at("at").vector3());
  for (const Node& line : root.at("line").children)
    points.insert(points.end(), {line.at("from").vector3(), line.at("to").vector3()});
  return points;
}

/// From the lowest ground in a region to the highest.
double relief_in(const Node& root, const Site& site, const Box2& region) {
  constexpr int samples = 64;
  const Node* given = root.find_path("terrain.height");
  const Formula formula = given != nullptr ? given->formula() : 0;
  Statistics heights;
  Block{{}, {samples + 1, samples + 1, 1}}.for_each([&](const Cell3& at) {
    const Vec2 point =
        region.low + Vec2{at[x] * region.size().x(), at[y] * region.size().y()} / samples;
    if (const auto height = given != nullptr ? formula(point, 0) : site.height_at(point))
      heights.add(*height);
  });
  return heights.max() - heights.min();
}

/// Joins those that come within a `gap` of each other.
void add_box(Box3 box, double gap, std::vector<Box3>& boxes) {
  const auto absorbs = [&](const Box3& other) {
    const bool meets = box.grown(gap).overlaps(other);
    if (meets) box = box.joined(other);
    return meets;
  };
  while (std::erase_if(boxes, absorbs) > 0) continue;
  boxes.push_back(box);
}

/// Over high ground the levels are thinner, by up to `jacobian`.
std::vector<Box3> nest_boxes(std::span<const RotorPlace> rotors, const Room& room,
                             double jacobian) {
  std::vector<Box3> boxes;
  for (const RotorPlace& rotor : rotors) {
    Box2 plan = room.around(rotor);
    const Box2 wake = Room{0, longest_nested_wake, room.beside}.around(rotor);
    for (const RotorPlace& other : rotors) {
      if (wake.contains(other.at)) plan = plan.joined({other.at, other.at});
    }
    const double top = (rotor.hub_height + nest_headroom * rotor.diameter) / jacobian;
    add_box({in_space(plan.low), in_space(plan.high, top)}, narrowest_gap * rotor.diameter, boxes);
  }
  return boxes;
}

/// Cubes up to one height, and above that levels that grow by a tenth each.
struct StretchedLevels {
  double spacing, cubic_to;

  std::string formula() const {
    constexpr int growth = wind::BoundaryLayer::cubic_levels;
    const double start = cubic_to - growth * spacing;
    return fmt::format("max({:.12g}, {} / {})", spacing,
                       start > rounding * spacing ? fmt::format("(z - {:.12g})", start) : "z",
                       growth);
  }
  double first_face_from(double height) const {
    const double scale = wind::BoundaryLayer::cubic_levels * spacing;
    const double more = std::ceil(scale / spacing * std::log1p((height - cubic_to) / scale) - 1e-6);
    return cubic_to + scale * std::expm1(more * spacing / scale);
  }
};

/// On multiples of the spacing, and with counts of cells that transform quickly.
Box2 in_whole_cells(const Box2& plan, double spacing) {
  Box2 whole;
  for (const int axis : {x, y}) {
    auto count = int(std::min(std::ceil(plan.size()[axis] / spacing - rounding), 1e8));
    while (count % 2 == 1 || !has_small_factors(count)) ++count;
    whole.low[axis] = spacing * std::round(plan.center()[axis] / spacing - count / 2.0);
    whole.high[axis] = whole.low[axis] + spacing * count;
  }
  return whole;
}

void set_table(Node& parent, std::string_view name, const std::string& toml, const Node& stream) {
  Node& table = parent.set(name, parse_toml_value(toml, stream).value());
  table.path = parent.path_to(name);
  for (Node& value : table.children) value.path = table.path_to(value.key);
}

}  // namespace

void lay_out_box(Node& root, std::span<const RotorPlace> rotors, const Site& site, Gusts gusts) {
  const Node stream = root.at("stream");
  const bool is_from_file = gusts == Gusts::of_file;
  const double finest =
      std::ranges::min(rotors, {}, &RotorPlace::diameter).diameter / stream.at("cells").number;
  const int level =
      std::max(int(std::floor(std::log2(1.25 * wanted_root_spacing(rotors, gusts) / finest))), 0);
  const double spacing = to_digits(std::ldexp(finest, level), 9);

  Box2 farm{rotors.front().at, rotors.front().at}, plan = farm;
  double highest_hub = 0, largest = 0;
  for (const RotorPlace& rotor : rotors) {
    farm = farm.joined({rotor.at, rotor.at});
    // A small rotor on a tall tower stands among eddies that are as large as the tower.
    const double scale = is_from_file ? rotor.diameter : std::max(rotor.diameter, 4 * spacing);
    plan = plan.joined((is_from_file ? file_domain_room : domain_room)
                           .around({.at = rotor.at, .diameter = scale}));
    highest_hub = std::max(highest_hub, rotor.hub_height);
    largest = std::max(largest, rotor.diameter);
  }
  const Vec2 bypass{0, bypass_share * farm.size().y()};
  plan = {plan.low - bypass, plan.high + bypass};
  Box2 watched = farm;
  for (const Vec3& point : measured_points(root))
    watched = watched.joined({in_plane(point), in_plane(point)});
  plan = plan.joined(watched.grown(side_clearance * spacing));
  // More ground may bring more relief.
  double relief = 0;
  for (int round = 0; round < 3; ++round) {
    relief = relief_in(root, site, plan);
    plan = plan.joined(
        watched.grown(std::max(reach_over_relief * relief, side_clearance * spacing + relief)));
  }
  plan = in_whole_cells(plan, spacing);

  StretchedLevels levels{spacing, wind::BoundaryLayer::cubic_levels * spacing};
  double depth = wind::BoundaryLayer::depth() * spacing;
  if (is_from_file) {
    levels.cubic_to =
        std::max(levels.cubic_to, spacing * std::ceil((highest_hub + largest) / spacing));
    depth = highest_hub + file_headroom * largest;
  }
  const double top = levels.first_face_from(
      std::max(depth + relief, std::min(depth_over_relief * relief, plan.size().x())));
  set_table(root, "domain",
            fmt::format(R"({{size = [{:.12g}, {:.12g}], spacing = {:.12g}, origin = [{:.12g}], )"
                        R"(vertical_spacing = "{}", periodic = ["y"]}})",
                        fmt::join(plan.size().components, ", "), top, spacing,
                        fmt::join(plan.low.components, ", "), levels.formula()),
            stream);
  if (level == 0) return;

  std::vector<Box3> boxes =
      nest_boxes(rotors, is_from_file ? file_nest_room : nest_room, 1 - relief / top);
  if (boxes.size() > max_refinements)
    add_box(Box3{in_space(farm.low), in_space(farm.high)}, INFINITY, boxes);
  for (std::size_t n = 0; n < boxes.size(); ++n) {
    set_table(root.at("refine"), n == 0 ? "farm" : fmt::format("farm-{}", n + 1),
              fmt::format("{{center = [{:.10g}], size = [{:.10g}], level = {}}}",
                          fmt::join(boxes[n].center().components, ", "),
                          fmt::join(boxes[n].size().components, ", "), level),
              stream);
  }
}

}  // namespace wakeline::cases
