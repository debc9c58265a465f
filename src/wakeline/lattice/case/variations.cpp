// The same lattice case at another Mach number, and in wider domains.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "wakeline/lattice/case/lattice_case.hpp"
#include "wakeline/schema/domain.hpp"
#include "wakeline/schema/toml_text.hpp"
#include "wakeline/schema/wording.hpp"

namespace wakeline::cases {
namespace {

/// By Side::number(). One that a body touches is a plane of symmetry, and stays.
std::array<bool, 6> open_sides(const lattice::Model& model, const Box3& bodies) {
  using Kind = lattice::Boundary::Type;
  std::array<bool, 6> open{};
  bool has_inlet = false;
  for (int number = 0; number < model.sides(); ++number) {
    const Side side = Side::numbered(number);
    const lattice::Boundary& boundary = model.boundaries[number];
    if (boundary.velocity.varies_in_space() && !model.stream) return {};
    const bool is_touched = side.high
                                ? bodies.high[side.axis] >= model.grid.bounds().high[side.axis]
                                : bodies.low[side.axis] <= model.grid.origin[side.axis];
    open[number] = boundary.type != Kind::wall && boundary.type != Kind::periodic && !is_touched;
    has_inlet = has_inlet || boundary.type == Kind::inlet;
  }
  bool is_open = false;
  for (const int across : axes_across(model.axis_along_the_stream()))
    is_open = is_open || open[Side{across, false}.number()] || open[Side{across, true}.number()];
  return has_inlet && is_open ? open : std::array<bool, 6>{};
}

/// The power of the distance by which the sides' effect falls. It goes with the share of the
/// stream's section that the bodies block, unless viscosity carries their effect to the sides.
int blockage_order(const lattice::Model& model, const std::array<bool, 6>& open) {
  constexpr double least_reynolds = 100;  // on the domain's width
  for (const int across : axes_across(model.axis_along_the_stream())) {
    const bool widens = open[Side{across, false}.number()] || open[Side{across, true}.number()];
    const double width = model.grid.bounds().size()[across];
    if (!widens || model.reference_speed * width / model.viscosity < least_reynolds) return 1;
  }
  return 2;
}

}  // namespace

std::optional<Variation> other_mach_number(const Case& given) {
  for (const double factor : {0.5, 0.7, 1.4}) {
    Variation other{to_digits(factor * given.as<LatticeCase>().model.lattice_speed, 6)};
    other.overrides.push_back(fmt::format("lattice.speed={}", other.size));
    scale_steady_tolerance(given, factor, other);
    if (allows(given, other)) return other;
  }
  return std::nullopt;
}

std::vector<Variation> widenings(const Case& given, int count) {
  const lattice::Model& model = given.as<LatticeCase>().model;
  if (model.bodies.empty() || std::ranges::any_of(model.bodies, &lattice::Body::hollow)) return {};
  Box3 bodies = model.bodies.front().shape.bounds();
  for (const lattice::Body& body : model.bodies) bodies = bodies.joined(body.shape.bounds());
  const std::array<bool, 6> open = open_sides(model, bodies);
  if (open == std::array<bool, 6>{}) return {};

  const Vec3 size = model.grid.bounds().size(), middle = bodies.center() - model.grid.origin;
  std::vector<Variation> domains;
  for (double relief = 2; std::ssize(domains) < count; relief *= 2) {
    const double factor = blockage_order(model, open) == 2 ? std::sqrt(relief) : relief;
    // By whole cells, so that the grid cuts the bodies as it did.
    const auto gain = [&](Side side) {
      if (!open[side.number()]) return 0.0;
      const double reach = side.high ? size[side.axis] - middle[side.axis] : middle[side.axis];
      const double cells = std::round((factor - 1) * reach / model.grid.spacing);
      return cells * model.grid.spacing;
    };
    const Vec3 shift{gain({0, false}), gain({1, false}), gain({2, false})};
    const Vec3 wider = size + shift + Vec3{gain({0, true}), gain({1, true}), gain({2, true})};
    Variation& domain = domains.emplace_back(Variation{relief});
    domain.overrides.push_back("domain.size=" + vector_in_words(wider, model.grid, "{:.14g}"));
    domain.overrides.push_back("domain.origin=" +
                               vector_in_words(model.grid.origin - shift, model.grid, "{:.14g}"));
  }
  return domains;
}

}  // namespace wakeline::cases
