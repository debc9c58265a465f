#include "wakeline/lattice/case/advice.hpp"

#include <fmt/format.h>

#include <map>

#include "wakeline/lattice/case/limits.hpp"
#include "wakeline/lattice/case/resolution.hpp"
#include "wakeline/lattice/case/validity.hpp"
#include "wakeline/schema/wording.hpp"

namespace wakeline::cases {
namespace {

/// The share of the domain's width along `axis` that the bodies shade or, in space, of its section.
/// There a body that stands behind a larger one does not count.
double shaded_share(const lattice::Model& model, int axis) {
  if (!model.is_plane()) {
    const int along = model.axis_along_the_stream();
    const Box3 domain = model.grid.bounds();
    std::multimap<double, Box3, std::greater<>> shadows;
    for (const lattice::Body& body : model.bodies) {
      Box3 box = body.shape.bounds();
      box.low[along] = box.high[along] = 0;
      shadows.emplace(body.shape.frontal_area(model.drag_direction, domain), box);
    }
    double area = 0;
    for (auto own = shadows.begin(); own != shadows.end(); ++own) {
      if (std::none_of(shadows.begin(), own,
                       [&](const auto& larger) { return larger.second.overlaps(own->second); }))
        area += own->first;
    }
    return area / (double(cells_along(model.grid, {along}).count()) * squared(model.grid.spacing));
  }
  const double width = model.grid.bounds().size()[axis];
  std::vector<std::pair<double, double>> shadows;
  for (const lattice::Body& body : model.bodies) {
    const Box3 bounds = body.shape.bounds().shifted(-model.grid.origin);
    shadows.emplace_back(bounds.low[axis], std::min(bounds.high[axis], width));
  }
  std::ranges::sort(shadows);
  double shaded = 0, reached = 0;
  for (const auto& [low, high] : shadows) {
    shaded += std::max(0.0, high - std::max(low, reached));
    reached = std::max(reached, high);
  }
  return shaded / width;
}

}  // namespace

/// Measured: a uniform stream from an inlet stays stable with TRT to between 20 and 30.
void warn_of_fast_cells(const lattice::Model& model, std::vector<std::string>& warnings) {
  constexpr double stable = 20;
  const double cell_reynolds = model.cell_reynolds();
  if (model.collision != lattice::Collision::trt || cell_reynolds <= stable) return;
  warnings.push_back(fmt::format(
      "the Reynolds number of a cell is {:.3g}, and above {} the run may diverge; domain.spacing = "
      "{:.2g} or less is safer, as is lattice.collision = \"central-moment\"",
      cell_reynolds, stable, 0.95 * model.grid.spacing * stable / cell_reynolds));
}

void warn_of_thin_boundary_layer(const lattice::Model& model, std::vector<std::string>& warnings) {
  const auto shortest = std::ranges::min_element(model.bodies, {}, &lattice::Body::length);
  if (shortest == model.bodies.end()) return;
  const double thickness = thinnest_layer(model);
  const double cells = thickness / model.grid.spacing;
  if (cells * (1 + rounding) >= least_layer_cells) return;
  warnings.push_back(fmt::format(
      "the boundary layer of body \"{}\" is about {} cells thick and not resolved, so its loads "
      "will be rough; {} gives it {}",
      shortest->name, to_digits(cells, 2), setting_for(model, thickness / least_layer_cells),
      least_layer_cells));
}

void warn_of_long_steps(const lattice::Model& model, std::vector<std::string>& warnings) {
  constexpr double longest_step = 0.25;  // in a body's passage; a cycle of shedding takes about 5
  const auto shortest = std::ranges::min_element(model.bodies, {}, &lattice::Body::length);
  if (shortest == model.bodies.end()) return;
  const double passage =
      std::max(shortest->length(), model.viscosity / model.reference_speed) / model.reference_speed;
  if (model.units().time <= longest_step * passage) return;
  warnings.push_back(
      fmt::format("loads are means over a step of the coarsest level, {:.3g} s, which is too long "
                  "to show the shedding of body \"{}\"; halve domain.spacing and lower each level "
                  "by one, until that step is under {:.3g} s",
                  model.units().time, shortest->name, longest_step * passage));
}

void warn_of_blockage(const lattice::Model& model, std::vector<std::string>& warnings) {
  using Kind = lattice::Boundary::Type;
  const auto type = [&](int axis, bool high) {
    return model.boundaries[Side{axis, high}.number()].type;
  };
  const int across = model.axis_across_the_stream();
  const int along = model.axis_along_the_stream();
  const bool is_stream = type(along, false) == Kind::inlet || type(along, true) == Kind::inlet;
  const auto has_walls = [&](int axis) {
    return type(axis, false) == Kind::wall && type(axis, true) == Kind::wall;
  };
  const bool are_endless =
      std::ranges::all_of(model.bodies, &Solid::is_endless, &lattice::Body::shape);
  const bool is_channel =
      (are_endless ? has_walls(across) : std::ranges::all_of(axes_across(along), has_walls)) ||
      std::ranges::any_of(model.bodies, &lattice::Body::hollow);
  if (!is_stream || is_channel) return;
  const double share = shaded_share(model, across);
  if (share <= high_lattice_blockage * (1 + rounding)) return;
  if (!model.is_plane()) {
    return warnings.push_back(
        fmt::format("blockage is {:.3g} % of the domain's section, so the loads are higher than in "
                    "an open stream; unless that is meant, make that section {} times as large",
                    100 * share, rounded_up(share / advised_blockage)));
  }
  warnings.push_back(fmt::format(
      "blockage is {:.3g} % of the domain's width, so the loads are higher than in an open stream; "
      "unless that is meant, widen the domain to {} m",
      100 * share, rounded_up(share / advised_blockage * model.grid.bounds().size()[across])));
}

}  // namespace wakeline::cases
