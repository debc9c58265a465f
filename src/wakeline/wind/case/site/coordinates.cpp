#include "wakeline/wind/case/site/coordinates.hpp"

#include <fmt/format.h>

#include "wakeline/schema/wording.hpp"
#include "wakeline/wind/case/site/gdal.hpp"

namespace wakeline::cases {
namespace {

/// GDAL's own reader of any definition would also take the name of a file or an address.
bool define_system(const Gdal& gdal, Gdal::Handle system, const std::string& definition) {
  const std::size_t colon = definition.find(':');
  if (colon != std::string::npos &&
      is_among(lower_case(definition.substr(0, colon)), {"epsg", "esri"})) {
    return definition.find_first_not_of("0123456789+ ", colon + 1) == std::string::npos &&
           gdal.from_code(system, definition.c_str()) == 0;
  }
  if (definition.starts_with('+'))
    return definition.find('/') == std::string::npos &&
           gdal.from_proj(system, definition.c_str()) == 0;
  Gdal::Text cursor = definition.c_str();
  return gdal.from_wkt(system, &cursor) == 0;
}

}  // namespace

CoordinateSystem::CoordinateSystem(const std::string& definition, Location where)
    : where_(std::move(where)) {
  const Gdal& gdal = Gdal::load(where_);
  const Gdal::Quiet quiet(gdal);
  handle_.reset(gdal.new_system(nullptr), gdal.release_system);
  Gdal::Handle system = handle_.get();
  if (!define_system(gdal, system, definition) ||
      (gdal.is_geographic(system) == 0 && gdal.is_projected(system) == 0)) {
    throw InputError(
        where_, fmt::format("{:?} is not a known coordinate system of maps", shortened(definition)),
        R"(give a code such as "EPSG:32612", a PROJ string that starts with +proj, or WKT)");
  }
  gdal.order_axes(system, Gdal::east_then_north);
  if (gdal.is_projected(system) != 0) unit_ = gdal.linear_unit(system, nullptr);
}

Reprojection CoordinateSystem::to(const CoordinateSystem& other) const {
  const Gdal& gdal = Gdal::load(where_);
  const Gdal::Quiet quiet(gdal);
  const std::shared_ptr<void> transform(gdal.new_transform(handle_.get(), other.handle_.get()),
                                        gdal.destroy_transform);
  if (!transform) {
    throw InputError(where_, "this coordinate system cannot be related to the site's others",
                     "give the layout and the maps in one system");
  }
  return [&gdal, transform](Vec2 point) {
    const Gdal::Quiet also_quiet(gdal);
    const bool has_place = gdal.transform(transform.get(), 1, &point[0], &point[1], nullptr) != 0;
    return has_place && std::isfinite(norm(point)) ? point : Vec2{std::nan(""), std::nan("")};
  };
}

CoordinateSystem CoordinateSystem::plane_about(Vec2 point) const {
  const Vec2 degrees = to({"EPSG:4326", where_})(point);
  if (!(std::abs(degrees.y()) <= 90 && std::abs(degrees.x()) <= 360)) {
    throw InputError(
        where_,
        fmt::format("in this coordinate system, ({:.10g}, {:.10g}) is not on the Earth", point.x(),
                    point.y()),
        "name the system that the coordinates are in");
  }
  // A transverse Mercator is true to 1e-5 up to 28 km from its meridian.
  return {fmt::format("+proj=tmerc +lon_0={:.12f} +lat_0={:.12f} +k=1 +datum=WGS84 +units=m",
                      degrees.x(), degrees.y()),
          where_};
}

Vec2 CoordinateSystem::scale_at(Vec2 point) const {
  const Reprojection to_ground = to(plane_about(point));
  const double step = is_geographic() ? 1e-4 : 10;
  const auto along = [&](Vec2 axis) {
    return norm(to_ground(point + step * axis) - to_ground(point - step * axis)) / (2 * step);
  };
  const Vec2 scale{along({1, 0}), along({0, 1})};
  if (scale.x() > 0 && scale.y() > 0) return scale;
  throw InputError(where_, "this coordinate system has no scale at the site",
                   "project the map, as gdalwarp does");
}

}  // namespace wakeline::cases
