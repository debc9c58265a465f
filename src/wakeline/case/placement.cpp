#include "wakeline/case/placement.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wakeline::cases {
namespace {

double surface_margin(const Grid2& grid) {
  return lattice::limits::surface_tolerance * grid.spacing;
}

std::string span_in_words(const Box2& box) {
  return fmt::format("x = {:g} to {:g} and y = {:g} to {:g}", box.low.x(), box.high.x(),
                     box.low.y(), box.high.y());
}

/// The domain with one copy on either side along each periodic axis.
Box2 with_images(const Grid2& grid) {
  Box2 box = grid.bounds();
  for (int axis = 0; axis < 2; ++axis) {
    if (!grid.periodic[axis]) continue;
    box.low[axis] = -box.high[axis];
    box.high[axis] *= 2;
  }
  return box;
}

bool outline_enters(const Shape& shape, const Box2& box) {
  const std::array<Vec2, 4> corners{
      box.low, {box.high.x(), box.low.y()}, box.high, {box.low.x(), box.high.y()}};
  for (std::size_t i = 0; i < corners.size(); ++i) {
    if (shape.first_hit(corners[i], corners[(i + 1) % corners.size()])) return true;
  }
  return std::ranges::any_of(shape.outline(),
                             [&](const Ring& ring) { return box.contains(ring.front()); });
}

bool is_buried(Vec2 point, const lattice::Body& body, const Grid2& grid) {
  const Vec2 size = grid.bounds().size();
  const int images_x = grid.periodic[0] ? 1 : 0;
  const int images_y = grid.periodic[1] ? 1 : 0;
  double distance = std::numeric_limits<double>::infinity();
  for (int i = -images_x; i <= images_x; ++i) {
    for (int j = -images_y; j <= images_y; ++j) {
      const Vec2 image = point + Vec2{i * size.x(), j * size.y()};
      if (body.shape.bounds().grown(grid.spacing).contains(image)) {
        distance = std::min(distance, body.shape.signed_distance(image));
      }
    }
  }
  return (body.hollow ? distance : -distance) > surface_margin(grid);
}

}  // namespace

void check_placement(const Node& table, const lattice::Body& body, const Grid2& grid) {
  const Box2 bounds = body.shape.bounds();
  const Box2 reach = with_images(grid);
  const auto overridden = std::ranges::find_if(
      table.children, [](const Node& entry) { return entry.source->is_argument; });
  const Node& culprit = overridden != table.children.end() ? *overridden : table.at("center");
  const auto misplaced = [&](std::string_view fault, std::string_view remedy) {
    return InputError(
        culprit.where(),
        fmt::format("{} {}: it spans {}", table.path, fault, span_in_words(bounds)),
        fmt::format("{}; the domain spans {}, in metres", remedy, span_in_words(grid.bounds())));
  };

  for (int axis = 0; axis < 2 && body.hollow; ++axis) {
    const Box2 inside = grid.bounds().grown(surface_margin(grid));
    if (grid.periodic[axis] &&
        (bounds.low[axis] < inside.low[axis]) != (bounds.high[axis] > inside.high[axis])) {
      throw misplaced("is hollow, and crosses one periodic edge",
                      "move it inside, or make it reach past both edges");
    }
  }
  if (!outline_enters(body.shape, reach.grown(-surface_margin(grid)))) {
    if (body.shape.signed_distance(reach.center()) > 0) {
      throw misplaced("is outside the domain", "move it inside");
    }
    if (!body.hollow) {
      throw misplaced("covers the whole domain", "check its size, or set hollow = true");
    }
  }
  const Box2 allowed = reach.grown(surface_margin(grid));
  for (int axis = 0; axis < 2; ++axis) {
    if (grid.periodic[axis] &&
        (bounds.low[axis] < allowed.low[axis] || bounds.high[axis] > allowed.high[axis])) {
      throw misplaced("reaches over one domain length past a periodic edge",
                      "move it inside or make it smaller");
    }
  }
}

lattice::Probe read_probe(const Node& table, const lattice::Model& model, Vec2 size,
                          std::vector<std::string>& warnings) {
  const Node& at = table.at("at");
  const Box2 domain = model.grid.bounds();
  Vec2 point = at.vector();
  if (!domain.joined({{}, size}).grown(surface_margin(model.grid)).contains(point)) {
    throw InputError(
        at.where(),
        fmt::format("{} at [{}, {}] is outside the domain", table.path, point.x(), point.y()),
        "move it within " + span_in_words(domain));
  }
  for (int axis = 0; axis < 2; ++axis)
    point[axis] = std::clamp(point[axis], 0.0, domain.high[axis]);

  const auto burying = std::ranges::find_if(
      model.bodies, [&](const lattice::Body& body) { return is_buried(point, body, model.grid); });
  if (burying != model.bodies.end()) {
    warnings.push_back(fmt::format("{} is inside the solid of body {}, where there is no flow",
                                   table.path, burying->name));
  }
  return {table.key, point};
}

lattice::Force read_force(const Node& table, const Grid2& grid) {
  lattice::Force force{grid.bounds(), table.at("acceleration").vector()};
  if (const Node* center = table.find("center")) {
    const Vec2 half = 0.5 * table.at("size").vector();
    force.region = {center->vector() - half, center->vector() + half};
    if (!force.region.overlaps(grid.bounds())) {
      throw InputError(center->where(),
                       fmt::format("{} is outside the domain: it spans {}", table.path,
                                   span_in_words(force.region)),
                       "make it overlap " + span_in_words(grid.bounds()));
    }
  }
  return force;
}

}  // namespace wakeline::cases
