#include "wakeline/geometry/geos.hpp"

#include <algorithm>
#include <string>

#include "wakeline/core/error.hpp"

namespace wakeline::geos {
namespace {

struct Session {
  GEOSContextHandle_t handle = GEOS_init_r();
  std::string last_error;

  Session() {
    const auto keep = [](const char* message, void* text) {
      *static_cast<std::string*>(text) = message;
    };
    GEOSContext_setErrorMessageHandler_r(handle, keep, &last_error);
  }
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session() { GEOS_finish_r(handle); }
};

Session& session() {
  thread_local Session current;
  return current;
}

[[noreturn]] void fail() {
  throw InputError({}, "the outline cannot be traced: " + session().last_error,
                   "simplify it, and remove parts that nearly coincide");
}

template <class Result>
Result* checked(Result* result) {
  if (result == nullptr) fail();
  return result;
}

GEOSCoordSequence* sequence_of(const Line& points) {
  const auto size = static_cast<unsigned>(points.size());
  GEOSCoordSequence* sequence = checked(GEOSCoordSeq_create_r(context(), size, 2));
  for (unsigned i = 0; i < size; ++i) {
    GEOSCoordSeq_setXY_r(context(), sequence, i, points[i].x(), points[i].y());
  }
  return sequence;
}

Geometry collection(int type, const std::vector<Geometry>& members) {
  std::vector<GEOSGeometry*> copies;
  copies.reserve(members.size());
  for (const Geometry& member : members) {
    copies.push_back(checked(GEOSGeom_clone_r(context(), member.get())));
  }
  return owned(GEOSGeom_createCollection_r(context(), type, copies.data(),
                                           static_cast<unsigned>(copies.size())));
}

}  // namespace

GEOSContextHandle_t context() { return session().handle; }

Geometry owned(GEOSGeometry* result) {
  return {checked(result), [](GEOSGeometry* geometry) { GEOSGeom_destroy_r(context(), geometry); }};
}

Geometry point(Vec2 place) {
  return owned(GEOSGeom_createPointFromXY_r(context(), place.x(), place.y()));
}

Geometry line(const Line& points) {
  return owned(GEOSGeom_createLineString_r(context(), sequence_of(points)));
}

Geometry lines(const std::vector<Line>& all) {
  std::vector<Geometry> members(all.size());
  std::ranges::transform(all, members.begin(), line);
  return collection(GEOS_MULTILINESTRING, members);
}

Geometry polygon(const Ring& ring) {
  Line loop = ring;
  loop.push_back(ring.front());
  GEOSGeometry* shell = checked(GEOSGeom_createLinearRing_r(context(), sequence_of(loop)));
  return owned(GEOSGeom_createPolygon_r(context(), shell, nullptr, 0));
}

Geometry polygons(const std::vector<Geometry>& all) { return collection(GEOS_MULTIPOLYGON, all); }

std::vector<Geometry> parts_of(const Geometry& geometry) {
  std::vector<Geometry> parts;
  const int count = GEOSGetNumGeometries_r(context(), geometry.get());
  for (int i = 0; i < count; ++i) {
    const GEOSGeometry* part = checked(GEOSGetGeometryN_r(context(), geometry.get(), i));
    if (GEOSisEmpty_r(context(), part) == 0) parts.emplace_back(geometry, part);
  }
  return parts;
}

std::vector<Geometry> polygons_in(const Geometry& geometry) {
  std::vector<Geometry> parts = parts_of(geometry);
  std::erase_if(parts, [](const Geometry& part) {
    return GEOSGeomTypeId_r(context(), part.get()) != GEOS_POLYGON;
  });
  return parts;
}

Line points_of(const Geometry& geometry) {
  const GEOSCoordSequence* sequence = checked(GEOSGeom_getCoordSeq_r(context(), geometry.get()));
  unsigned size = 0;
  GEOSCoordSeq_getSize_r(context(), sequence, &size);
  Line points(size);
  for (unsigned i = 0; i < size; ++i) {
    GEOSCoordSeq_getXY_r(context(), sequence, i, &points[i][0], &points[i][1]);
  }
  return points;
}

std::vector<Ring> rings_of(const Geometry& geometry) {
  std::vector<Ring> rings;
  const auto add = [&](const GEOSGeometry* boundary, bool is_shell) {
    Ring& ring = rings.emplace_back(without_repeats(points_of({geometry, checked(boundary)})));
    if ((signed_area(ring) > 0) != is_shell) std::ranges::reverse(ring);
  };
  add(GEOSGetExteriorRing_r(context(), geometry.get()), true);
  const int holes = GEOSGetNumInteriorRings_r(context(), geometry.get());
  for (int i = 0; i < holes; ++i) add(GEOSGetInteriorRingN_r(context(), geometry.get(), i), false);
  return rings;
}

std::optional<Vec2> flaw_in(const Geometry& geometry) {
  char* reason = nullptr;
  GEOSGeometry* place = nullptr;
  const char verdict = GEOSisValidDetail_r(context(), geometry.get(), 0, &reason, &place);
  GEOSFree_r(context(), reason);
  if (verdict == 1) return std::nullopt;
  return points_of(owned(place)).front();
}

std::vector<Geometry> faces_of(const Geometry& network) {
  const GEOSGeometry* input = network.get();
  return parts_of(owned(GEOSPolygonize_r(context(), &input, 1)));
}

}  // namespace wakeline::geos

wakeline::Ring wakeline::convex_hull(const std::vector<Vec2>& points) {
  const geos::Geometry hull =
      geos::owned(GEOSConvexHull_r(geos::context(), geos::line(points).get()));
  return geos::rings_of(hull).front();
}
