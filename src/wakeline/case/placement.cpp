#include "wakeline/case/placement.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wakeline::cases {
namespace {

double surface_margin(const Grid2& grid) {
  return lattice::limits::surface_tolerance * grid.spacing;
}

double probe_margin(const Grid2& grid) { return lattice::limits::probe_tolerance * grid.spacing; }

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
  if (body.motion) return false;
  double distance = std::numeric_limits<double>::infinity();
  for (const Vec2 shift : image_shifts(grid)) {
    if (body.shape.bounds().grown(grid.spacing).contains(point + shift)) {
      distance = std::min(distance, body.shape.signed_distance(point + shift));
    }
  }
  return (body.hollow ? distance : -distance) > probe_margin(grid);
}

/// The rectangle of a sensor or a force.
Box2 read_region(const Node& table, const Grid2& grid) {
  const Node& center = table.at("center");
  const Vec2 half = 0.5 * table.at("size").vector();
  const Box2 region{center.vector() - half, center.vector() + half};
  if (!region.overlaps(grid.bounds())) {
    throw InputError(
        center.where(),
        fmt::format("{} is outside the domain: it spans {}", table.path, span_in_words(region)),
        "make it overlap " + span_in_words(grid.bounds()));
  }
  return region;
}

/// Whether a fixed body holds all of `box`, as far as a coarse net of points can tell.
bool is_buried(const Box2& box, const lattice::Body& body, const Grid2& grid) {
  constexpr int intervals = 16;
  for (int i = 0; i <= intervals; ++i) {
    for (int j = 0; j <= intervals; ++j) {
      const Vec2 point = box.low + Vec2{i * box.size().x(), j * box.size().y()} / intervals;
      if (!is_buried(point, body, grid)) return false;
    }
  }
  return true;
}

template <class Place>
void warn_if_buried(const Node& table, const Place& place, const lattice::Model& model,
                    std::vector<std::string>& warnings) {
  const auto burying = std::ranges::find_if(
      model.bodies, [&](const lattice::Body& body) { return is_buried(place, body, model.grid); });
  if (burying == model.bodies.end()) return;
  warnings.push_back(fmt::format("{} is inside the solid of body {}, where there is no flow",
                                 table.path, burying->name));
}

}  // namespace

std::string span_in_words(const Box2& box) {
  return fmt::format("x = {:g} to {:g} and y = {:g} to {:g}", box.low.x(), box.high.x(),
                     box.low.y(), box.high.y());
}

std::vector<Vec2> image_shifts(const Grid2& grid) {
  const Vec2 size = grid.bounds().size();
  const int images_x = grid.periodic[0] ? 1 : 0;
  const int images_y = grid.periodic[1] ? 1 : 0;
  std::vector<Vec2> shifts;
  for (int i = -images_x; i <= images_x; ++i) {
    for (int j = -images_y; j <= images_y; ++j) shifts.push_back({i * size.x(), j * size.y()});
  }
  return shifts;
}

Box2 within_domain(Box2 region, const Grid2& grid) {
  for (int axis = 0; axis < 2; ++axis) {
    region.low[axis] = std::max(region.low[axis], 0.0);
    region.high[axis] = std::min(region.high[axis], grid.bounds().high[axis]);
  }
  return region;
}

void check_placement(const Node& table, const Shape& shape, const Grid2& grid) {
  const bool is_hollow = table.at("hollow").boolean;
  const Box2 bounds = shape.bounds();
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

  for (int axis = 0; axis < 2 && is_hollow; ++axis) {
    const Box2 inside = grid.bounds().grown(surface_margin(grid));
    if (grid.periodic[axis] &&
        (bounds.low[axis] < inside.low[axis]) != (bounds.high[axis] > inside.high[axis])) {
      throw misplaced("is hollow, and crosses one periodic edge",
                      "move it inside, or make it reach past both edges");
    }
  }
  if (!outline_enters(shape, reach.grown(-surface_margin(grid)))) {
    if (shape.signed_distance(reach.center()) > 0) {
      throw misplaced("is outside the domain", "move it inside");
    }
    if (!is_hollow) {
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
  if (!domain.joined({{}, size}).grown(probe_margin(model.grid)).contains(point)) {
    throw InputError(
        at.where(),
        fmt::format("{} at [{}, {}] is outside the domain", table.path, point.x(), point.y()),
        "move it within " + span_in_words(domain));
  }
  for (int axis = 0; axis < 2; ++axis)
    point[axis] = std::clamp(point[axis], 0.0, domain.high[axis]);
  warn_if_buried(table, point, model, warnings);
  return {table.key, point};
}

lattice::Sensor read_sensor(const Node& table, const lattice::Model& model,
                            std::vector<std::string>& warnings) {
  const Grid2& grid = model.grid;
  const Box2 region = within_domain(read_region(table, grid), grid);
  for (int axis = 0; axis < 2; ++axis) {
    const double first_center =
        (std::ceil(region.low[axis] / grid.spacing - 0.5) + 0.5) * grid.spacing;
    if (first_center <= region.high[axis]) continue;
    throw InputError(blame({&table.at("size"), &table.at("center")}),
                     fmt::format("{} holds the centre of no cell", table.path),
                     fmt::format("give it {:g} m or more of the domain along {}, or use a probe",
                                 grid.spacing, "xy"[axis]));
  }
  warn_if_buried(table, region, model, warnings);
  return {table.key, region};
}

lattice::Force read_force(const Node& table, const Grid2& grid) {
  return {table.find("center") != nullptr ? read_region(table, grid) : grid.bounds(),
          table.at("acceleration").vector_formula(), table.key};
}

}  // namespace wakeline::cases
