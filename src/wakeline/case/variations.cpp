#include "wakeline/case/variations.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <regex>

#include "wakeline/case/conform.hpp"
#include "wakeline/case/limits.hpp"
#include "wakeline/case/toml_text.hpp"
#include "wakeline/case/wording.hpp"

namespace wakeline::cases {
namespace {

Node tree_of(const Case& given) {
  Node root = parse_toml(given.resolved, given.source.file);
  conform(root);
  return root;
}

/// A count of cells along x, between `least` and `most` and as near `wanted` as can be, whose
/// spacing divides every one of `sizes`.
std::optional<int> dividing_count(std::span<const double> sizes, double wanted, double least,
                                  int most) {
  std::optional<int> best;
  for (int count = int(std::ceil(least)); count <= most; ++count) {
    const bool divides = std::ranges::all_of(sizes, [&](double size) {
      const double cells = count * size / sizes.front();
      return std::abs(cells - std::round(cells)) < 1e-7 * cells;
    });
    if (divides && (!best || std::abs(count - wanted) <= std::abs(*best - wanted))) best = count;
  }
  return best;
}

/// The time step shrinks with the cells.
void refine_wind(const Case& given, const Node& root, double factor, Variation& variation) {
  if (const Node* height = root.at("domain").find("vertical_spacing")) {
    variation.overrides.push_back(
        height->kind == Node::Kind::number
            ? fmt::format("domain.vertical_spacing={}", to_digits(factor * height->number, 12))
            : "domain.vertical_spacing=" +
                  toml_string(fmt::format("{} * ({})", factor, height->text)));
  }
  if (std::abs(factor - 1) < rounding) return;
  // With OpenFAST it is left to the default, which suits the decks.
  const Node& time = root.at("time");
  std::string keys = fmt::format("end={:.12g}", double(given.timing.steps) * given.time_step());
  if (!given.wind_model().uses_openfast())
    keys += fmt::format(", step={:.12g}", factor * given.time_step());
  for (const char* key : {"average_from", "mean_tolerance"}) {
    if (const Node* value = time.find(key)) keys += fmt::format(", {}={}", key, value->number);
  }
  variation.overrides.push_back("time={" + keys + "}");
}

/// The change in a step goes with the step.
void scale_steady_tolerance(const Case& given, double factor, Variation& variation) {
  if (const auto& tolerance = given.timing.steady_tolerance)
    variation.overrides.push_back(fmt::format("time.steady_tolerance={}", factor * *tolerance));
}

/// Overrides that move all that `node` places in the domain.
void shift_places(const Node& node, const std::string& key, Vec2 by,
                  std::vector<std::string>& overrides) {
  if (node.kind == Node::Kind::table) {
    for (const Node& child : node.children)
      shift_places(child, key + (key.empty() ? "" : ".") + toml_key(child.key), by, overrides);
  } else if (is_among(node.key, {"center", "at", "pivot", "center_of_mass"})) {
    const Vec2 moved = node.vector() + by;
    overrides.push_back(fmt::format("{}=[{}]", key, fmt::join(moved.components, ", ")));
  } else if (is_among(node.key, {"velocity", "surface_velocity"})) {
    std::string formulas = toml_value(node);
    for (const int axis : {0, 1}) {
      formulas = std::regex_replace(formulas, std::regex(fmt::format("\\b{}\\b", "xy"[axis])),
                                    fmt::format("({} - {})", "xy"[axis], by[axis]));
    }
    overrides.push_back(key + "=" + formulas);
  }
}

/// By Side::number(). One that a body touches is a plane of symmetry, and stays.
std::array<bool, 4> open_sides(const lattice::Model& model, const Box2& bodies) {
  using Type = lattice::Boundary::Type;
  std::array<bool, 4> open{};
  bool has_inlet = false;
  for (int number = 0; number < 4; ++number) {
    const Side side = Side::numbered(number);
    const lattice::Boundary& boundary = model.boundaries[number];
    if (boundary.velocity.uses('x') || boundary.velocity.uses('y')) return {};
    const bool is_touched = side.high
                                ? bodies.high[side.axis] >= model.grid.bounds().high[side.axis]
                                : bodies.low[side.axis] <= 0;
    open[number] = boundary.type != Type::wall && boundary.type != Type::periodic && !is_touched;
    has_inlet = has_inlet || boundary.type == Type::inlet;
  }
  const int across = model.axis_across_the_stream();
  const bool is_open = open[Side{across, false}.number()] || open[Side{across, true}.number()];
  return has_inlet && is_open ? open : std::array<bool, 4>{};
}

}  // namespace

Case with_overrides(CaseSource source, std::span<const std::string> overrides, double memory) {
  source.overrides.insert(source.overrides.end(), overrides.begin(), overrides.end());
  return parse_case(std::move(source), memory);
}

bool allows(const Case& given, const Variation& variation) {
  try {
    with_overrides(given.source, variation.overrides);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

std::vector<Variation> refinements(const Case& given, int count) {
  const Node root = tree_of(given);
  const std::vector<int> cells = given.cells();
  const double spacing =
      given.is_wind() ? given.wind_model().mesh.grid().spacing : given.lattice_model().grid.spacing;
  std::vector<double> sizes;
  for (const Node& size : root.at("domain").at("size").children) sizes.push_back(size.number);
  const std::span divided(sizes.data(),
                          root.at("domain").find("vertical_spacing") != nullptr ? 2 : sizes.size());

  std::vector<std::string> common{
      fmt::format("time.end={}", to_digits(double(given.timing.steps) * given.time_step(), 12))};
  // The runs differ in their grid alone, so they keep what was chosen for the case.
  std::ranges::copy(choices_in(given, given.resolved, given.source.file),
                    std::back_inserter(common));
  std::optional<int> coarsest =
      dividing_count(divided, cells[0], 0.95 * cells[0], 3 * cells[0] / 2);
  if (!coarsest) {  // so the domain stays as the case's own grid has rounded it
    for (std::size_t axis = 0; axis < divided.size(); ++axis)
      sizes[axis] = to_digits(cells[axis] * spacing, 12);
    common.push_back(fmt::format("domain.size=[{}]", fmt::join(sizes, ", ")));
  }

  std::vector<Variation> grids;
  for (int level = 0, last = coarsest.value_or(cells[0]); level < count; ++level) {
    const double wanted = last * (level % 2 == 1 ? 1.5 : 4.0 / 3);
    if (level > 0) last = dividing_count(divided, wanted, 1.25 * last, 2 * last).value_or(2 * last);
    Variation& grid = grids.emplace_back(Variation{to_digits(sizes[0] / last, 14), common});
    grid.overrides.push_back(fmt::format("domain.spacing={}", grid.size));
    if (given.is_wind()) refine_wind(given, root, grid.size / spacing, grid);
    scale_steady_tolerance(given, grid.size / spacing, grid);
  }
  return grids;
}

std::optional<Variation> other_mach_number(const Case& given) {
  for (const double factor : {0.5, 0.7, 1.4}) {
    Variation other{to_digits(factor * given.lattice_model().lattice_speed, 6)};
    other.overrides.push_back(fmt::format("lattice.speed={}", other.size));
    scale_steady_tolerance(given, factor, other);
    if (allows(given, other)) return other;
  }
  return std::nullopt;
}

std::vector<Variation> widenings(const Case& given, int count) {
  const lattice::Model& model = given.lattice_model();
  if (model.bodies.empty() || std::ranges::any_of(model.bodies, &lattice::Body::hollow)) return {};
  Box2 bodies = model.bodies.front().shape.bounds();
  for (const lattice::Body& body : model.bodies) bodies = bodies.joined(body.shape.bounds());
  const std::array<bool, 4> open = open_sides(model, bodies);
  if (open == std::array<bool, 4>{}) return {};

  const Node root = tree_of(given);
  const Vec2 size = model.grid.bounds().high, middle = bodies.center();
  std::vector<Variation> domains;
  for (double factor = 2; std::ssize(domains) < count; factor *= 2) {
    // By whole cells, so that the grid cuts the bodies as it did.
    const auto gain = [&](Side side) {
      const double reach = side.high ? size[side.axis] - middle[side.axis] : middle[side.axis];
      const double cells = std::round((factor - 1) * reach / model.grid.spacing);
      return open[side.number()] ? cells * model.grid.spacing : 0;
    };
    const Vec2 shift{gain({0, false}), gain({1, false})};
    const Vec2 wider = size + shift + Vec2{gain({0, true}), gain({1, true})};
    Variation& domain = domains.emplace_back(Variation{factor});
    domain.overrides.push_back(
        fmt::format("domain.size=[{:.14g}]", fmt::join(wider.components, ", ")));
    shift_places(root, "", shift, domain.overrides);
  }
  return domains;
}

}  // namespace wakeline::cases
