#include "wakeline/lattice/case/bands.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "wakeline/geometry/sweep.hpp"
#include "wakeline/lattice/case/motions.hpp"
#include "wakeline/lattice/case/placement.hpp"
#include "wakeline/lattice/hydrostatics.hpp"
#include "wakeline/schema/domain.hpp"
#include "wakeline/schema/wording.hpp"

namespace wakeline::cases {
namespace {

/// In cells: how far a hull may exceed the true one.
constexpr double hull_tolerance = 0.02;

/// The surroundings of one moving body.
class Band {
 public:
  Band(const Node& table, const lattice::Body& body, const Grid2& grid)
      : table_(table),
        grid_(grid),
        margin_(lattice::limits::band_margin * grid.spacing),
        hull_(swept_hull(body.outline(), body.motion->pivot, body.motion->range,
                         hull_tolerance * grid.spacing)) {}

  void check_edges(const Node& domain) const {
    const Box2 swept = hull_.bounds();
    for (int number = 0; number < 4; ++number) {
      const Side side = Side::numbered(number);
      const double gap = side.high ? grid_.bounds().high[side.axis] - swept.high[side.axis]
                                   : swept.low[side.axis] - grid_.origin[side.axis];
      require(gap, domain, fmt::format("the edge {}", side.name()),
              grid_.periodic[side.axis]
                  ? "enlarge the domain, as no body moves across a periodic edge"
                  : "enlarge the domain");
    }
  }

  /// A hollow body's fluid is that of any of its images; another's solid is that of all.
  void check_fixed(const Node& table, const lattice::Body& body) const {
    std::vector<double> gaps;
    for (const Vec2 shift : image_shifts(grid_)) {
      const Pose& pose = body.outline().pose();
      gaps.push_back(gap_to(body.outline().placed({pose.center + shift, pose.angle}), body.hollow));
    }
    require(body.hollow ? std::ranges::max(gaps) : std::ranges::min(gaps), table,
            body.hollow ? "the solid around " + table.path : table.path, "move " + table.path);
  }

  void check_moving(const Band& other) const {
    require(gap_to(other.hull_, false), other.table_,
            fmt::format("all that {} sweeps", other.table_.path), "move " + other.table_.path);
  }

  void check_region(const Node& table, const Box3& region) const {
    const Box2 inside = in_plane(region).within(grid_.bounds());
    const bool is_flat = std::min(inside.size().x(), inside.size().y()) <= 0;
    if (is_flat) return;  // on an edge, from which the band is clear
    require(gap_to(Shape::rectangle(inside.size()).placed({inside.center()}), false), table,
            table.path,
            table.find("center") != nullptr
                ? "move or shrink " + table.path
                : fmt::format(
                      "give {} a center and size, as it fills the domain; gravity is fluid.gravity",
                      table.path));
  }

 private:
  /// Exact if it is under the margin.
  double gap_to(const Shape& obstacle, bool hollow) const {
    if (hull_.bounds().grown(margin_).overlaps(obstacle.bounds())) {
      return clearance(hull_, obstacle, hollow);
    }
    return hollow ? 0 : std::numeric_limits<double>::infinity();
  }

  void require(double gap, const Node& obstacle, const std::string& name,
               const std::string& remedy) const {
    if (gap >= margin_) return;
    const std::string nearness =
        gap > 0 ? fmt::format("comes within {} cells of", rounded_down(gap / grid_.spacing))
                : "reaches";
    const Node* motion = table_.find("motion");
    const bool is_bounded = motion != nullptr && motion->find("max_offset") != nullptr;
    throw InputError(
        blame({&mover_of(table_), &table_, &obstacle}),
        fmt::format("{} {} {}: it can sweep {}", table_.path, nearness, name,
                    span_in_words(hull_.bounds())),
        fmt::format(
            "a moving body must stay {} cells ({:.3g} m) clear; move it, reduce its {}, or {}",
            lattice::limits::band_margin, margin_, is_bounded ? "motion.max_offset" : "motion",
            remedy));
  }

  const Node& table_;
  Grid2 grid_;
  double margin_;
  Shape hull_;
};

}  // namespace

void check_bands(const Node& root, const lattice::Model& model) {
  const std::vector<Node>& tables = root.at("body").children;
  std::vector<Band> bands;
  for (std::size_t i = 0; i < tables.size(); ++i) {
    if (!model.bodies[i].motion) continue;
    const Band band(tables[i], model.bodies[i],
                    in_plane(refined(model.grid, model.level_of(model.bodies[i]))));
    band.check_edges(root.at("domain"));
    for (const Band& other : bands) band.check_moving(other);
    for (std::size_t j = 0; j < tables.size(); ++j) {
      if (!model.bodies[j].motion) band.check_fixed(tables[j], model.bodies[j]);
    }
    for (std::size_t j = 0; j < model.sensors.size(); ++j) {
      band.check_region(root.at("sensor").children[j], model.sensors[j].region);
    }
    for (std::size_t j = 0; j < model.forces.size(); ++j) {
      band.check_region(root.at("force").children[j], model.forces[j].region);
    }
    if (lattice::driving_part(model, model.grid.bounds(), model.gravity) != Vec3{}) {
      throw InputError(
          root.at("fluid").at("gravity").where(),
          fmt::format("fluid.gravity drives the flow along an open axis, and {} moves",
                      tables[i].path),
          "close that axis with walls, or drive the flow with an inlet or the outlets' pressures");
    }
    bands.push_back(band);
  }
}

}  // namespace wakeline::cases
