// A solid's surface as triangles.
#include <algorithm>
#include <cmath>

#include "wakeline/geometry/solid_form.hpp"

namespace wakeline {
namespace {

using QuadVisitor = std::function<void(const Vec3&, const Vec3&, const Vec3&, const Vec3&)>;

/// The edges of the rings, each running towards +y.
std::vector<Edge> rising_edges(const std::vector<Ring>& rings) {
  std::vector<Edge> edges;
  for (const Ring& ring : rings) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const Vec2 a = ring[i], b = ring[(i + 1) % ring.size()];
      edges.push_back(a.y() < b.y() ? Edge{a, b} : Edge{b, a});
    }
  }
  return edges;
}

/// Trapezoids between the levels of the vertices, which need no notion of which rings are holes.
void cap_quads(std::vector<Edge> edges, double z, const QuadVisitor& visit) {
  std::vector<double> levels;
  for (const Edge& edge : edges) levels.insert(levels.end(), {edge.from.y(), edge.to.y()});
  std::ranges::sort(levels);
  levels.erase(std::unique(levels.begin(), levels.end()), levels.end());
  std::ranges::stable_sort(edges, {}, [](const Edge& edge) { return edge.from.y(); });
  const auto at = [&](const Edge& edge, double y) {
    const double share = (y - edge.from.y()) / (edge.to.y() - edge.from.y());
    return Vec3{std::lerp(edge.from.x(), edge.to.x(), share), y, z};
  };
  std::vector<Edge> active;
  auto next = edges.begin();
  for (std::size_t i = 1; i < levels.size(); ++i) {
    const double low = levels[i - 1], high = levels[i];
    while (next != edges.end() && next->from.y() <= low) active.push_back(*next++);
    std::erase_if(active, [&](const Edge& edge) { return edge.to.y() <= low; });
    std::ranges::sort(active, {}, [&](const Edge& e) { return at(e, low).x() + at(e, high).x(); });
    for (std::size_t k = 1; k < active.size(); k += 2) {
      const Edge &left = active[k - 1], &right = active[k];
      visit(at(left, low), at(right, low), at(right, high), at(left, high));
    }
  }
}

void side_quads(const std::vector<Edge>& edges, double low, double high, const QuadVisitor& visit) {
  for (const auto& [a, b] : edges) {
    visit(in_space(a, low), in_space(b, low), in_space(b, high), in_space(a, high));
  }
}

void ellipsoid_quads(const Vec3& radii, const QuadVisitor& visit) {
  const Ring turn = Shape::circle(2).outline().front();
  const auto at = [&](std::size_t from_pole, std::size_t around) {
    const Vec2 meridian = turn[from_pole], parallel = meridian.y() * turn[around % turn.size()];
    return Vec3{radii.x() * parallel.x(), radii.y() * parallel.y(), radii.z() * meridian.x()};
  };
  for (std::size_t i = 0; i < turn.size() / 2; ++i) {
    for (std::size_t k = 0; k < turn.size(); ++k) {
      visit(at(i, k), at(i + 1, k), at(i + 1, k + 1), at(i, k + 1));
    }
  }
}

}  // namespace

void Solid::for_each_facet(const Box3& region,
                           const std::function<void(const Triangle&)>& visit) const {
  const Form& form = *form_;
  if (!form.bounds.overlaps(region)) return;
  const auto place = [&](Triangle triangle) {
    if (!is_endless()) {
      for (Vec3& corner : triangle) corner = form.to_world(form.scale * corner);
    }
    if (bounds_of(triangle).overlaps(region)) visit(triangle);
  };
  const auto split = [&](const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& d) {
    place({a, b, c});
    place({a, c, d});
  };
  if (form.kind == Form::Kind::ellipsoid) return ellipsoid_quads(form.half, split);
  if (form.outline) {
    const std::vector<Edge> edges = rising_edges(form.outline->outline());
    if (is_endless()) return side_quads(edges, region.low.z(), region.high.z(), split);
    side_quads(edges, -form.half.z(), form.half.z(), split);
    for (const double z : {-form.half.z(), form.half.z()}) cap_quads(edges, z, split);
    return;
  }
  const auto reaches_region = [&](const Box3& box) {
    const Vec3 middle = form.to_world(form.scale * box.center());
    Vec3 half;
    for (int own = 0; own < 3; ++own) {
      for (int axis = 0; axis < 3; ++axis) {
        half[axis] += std::abs(form.axes[own][axis]) * form.scale * box.size()[own] / 2;
      }
    }
    return region.overlaps({middle - half, middle + half});
  };
  const TriangleTree& tree = form.triangles->tree();
  tree.search(reaches_region, [&](std::uint32_t face) { place(tree.triangle(face)); });
}

}  // namespace wakeline
