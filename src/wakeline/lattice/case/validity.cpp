#include "wakeline/lattice/case/validity.hpp"

#include <fmt/format.h>

#include "wakeline/lattice/case/limits.hpp"
#include "wakeline/lattice/case/resolution.hpp"
#include "wakeline/lattice/case/scales.hpp"
#include "wakeline/schema/wording.hpp"

namespace wakeline::cases {
namespace {

/// A laminar boundary layer's, roughly.
double layer_thickness(const lattice::Model& model, double length, double speed) {
  return std::sqrt(model.viscosity * length / speed);
}

/// Across the stream, in the domain. A body that turns may show any side to it.
double frontal_width(const lattice::Body& body, const lattice::Model& model) {
  if (body.motion && body.motion->range.size()[Dof::angle] > radians(20)) return body.length();
  const Vec3& along = model.drag_direction;
  const Shape turned =
      body.outline().placed({{}, body.outline().pose().angle - std::atan2(along.y(), along.x())});
  const int across = std::abs(along.x()) >= std::abs(along.y()) ? 1 : 0;
  const Box3 bounds = body.shape.bounds();
  const double outside = std::max(model.grid.origin[across] - bounds.low[across], 0.0) +
                         std::max(bounds.high[across] - model.grid.bounds().high[across], 0.0);
  return turned.bounds().size().y() -
         (model.grid.periodic[across] ? 0 : std::min(outside, turned.bounds().size().y()));
}

}  // namespace

double thinnest_layer(const lattice::Model& model) {
  const auto shortest = std::ranges::min_element(model.bodies, {}, &lattice::Body::length);
  return layer_thickness(
      model,
      shortest != model.bodies.end() ? width_in_domain(*shortest, model) : model.reference_length,
      model.reference_speed);
}

Validity validity_of(const lattice::Body& body, const lattice::Model& model, double speed) {
  const double spacing = model.grid.spacing, across = width_in_domain(body, model),
               thickness = layer_thickness(model, across, speed);
  const double needed = std::min(thickness / least_layer_cells, across / coarse_body_cells);
  const double width = body.shape.is_endless()
                           ? frontal_width(body, model)
                           : std::sqrt(frontal_area(body, model) * 4 / std::numbers::pi);
  const double reynolds = speed * width / model.viscosity;
  // The wake's shortest waves along the span are about a width long.
  const bool has_depth =
      !model.is_plane() && (!body.shape.is_endless() || model.grid.bounds().size().z() >= width);
  const bool is_plane = has_depth || reynolds <= max_plane_reynolds;

  const std::string grid =
      fmt::format("it is {} cells across and its boundary layer is {} thick",
                  to_digits(across / spacing, 3), to_digits(thickness / spacing, 2));
  const std::string wake = fmt::format(
      "at Re {} on its width, above {}, a real flow is three-dimensional and its loads may be far "
      "from these",
      to_digits(reynolds, 3), max_plane_reynolds);
  if (spacing > needed * (1 + rounding)) {
    const bool is_les =
        model.smagorinsky > 0 || model.collision == lattice::Collision::parametrised_cumulant;
    return {
        Validity::under_resolved,
        fmt::format("{}{}, but they need {} and {}, which {} gives{}",
                    is_les ? "this is a large-eddy simulation, as " : "", grid, coarse_body_cells,
                    least_layer_cells, setting_for(model, needed), is_plane ? "" : "; and " + wake),
        is_plane};
  }
  if (!is_plane) return {Validity::two_dimensional, wake, false};
  return {Validity::resolved,
          fmt::format("{}, at Re {} on its width", grid, to_digits(reynolds, 3))};
}

}  // namespace wakeline::cases
