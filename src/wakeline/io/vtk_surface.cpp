#include "wakeline/io/vtk_surface.hpp"

#include <fmt/format.h>

#include "wakeline/io/output_file.hpp"

namespace wakeline {
namespace {

constexpr auto poly_data_head = R"(<?xml version="1.0"?>
<VTKFile type="PolyData" version="1.0" byte_order="LittleEndian" header_type="UInt64">
  <PolyData>
    <Piece NumberOfPoints="{count}" NumberOf{kind}="{cells}">
      <Points>
{points}      </Points>
      <{kind}>
{connections}      </{kind}>
      <PointData Scalars="cp" Vectors="shear" Normals="normal">
{values}      </PointData>
    </Piece>
  </PolyData>
  <AppendedData encoding="raw">
_)";

class AppendedArrays {
 public:
  /// Returns the element that names it.
  template <class T>
  std::string add(const char* name, const std::vector<T>& values) {
    const std::string element = fmt::format(
        R"(        <DataArray type="{}" Name="{}" NumberOfComponents="{}" format="appended" offset="{}"/>)",
        std::is_integral_v<T> ? "Int64" : "Float64", name, sizeof(T) / 8, bytes_.size());
    const std::uint64_t length = values.size() * sizeof(T);
    bytes_.append(reinterpret_cast<const char*>(&length), sizeof(length));
    bytes_.append(reinterpret_cast<const char*>(values.data()), length);
    return element + '\n';
  }

  template <class T>
  std::string add(const char* name, const SurfaceMap& map, T SurfaceMap::Point::*member) {
    std::vector<T> values(map.points.size());
    std::ranges::transform(map.points, values.begin(), std::mem_fn(member));
    return add(name, values);
  }

  const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
};

}  // namespace

void write_vtk_surface(const std::filesystem::path& path, const SurfaceMap& map) {
  using Point = SurfaceMap::Point;
  std::vector<std::int64_t> corners, ends;
  const auto connect = [&](const auto& cell) {
    corners.insert(corners.end(), cell.begin(), cell.end());
    ends.push_back(std::ssize(corners));
  };
  std::ranges::for_each(map.triangles, connect);
  std::ranges::for_each(map.lines, connect);

  AppendedArrays arrays;
  const std::string points = arrays.add("points", map, &Point::at);
  std::string connections = arrays.add("connectivity", corners);
  connections += arrays.add("offsets", ends);
  std::string values;
  for (const auto& [name, member] : {std::pair{"pressure", &Point::pressure},
                                     {"cp", &Point::cp},
                                     {"wall_shear", &Point::wall_shear},
                                     {"cf", &Point::cf},
                                     {map.lines.empty() ? "area" : "length", &Point::area}})
    values += arrays.add(name, map, member);
  values += arrays.add("shear", map, &Point::shear);
  values += arrays.add("normal", map, &Point::normal);

  OutputFile file(path);
  file.write(fmt::format(poly_data_head, fmt::arg("count", map.points.size()),
                         fmt::arg("kind", map.lines.empty() ? "Polys" : "Lines"),
                         fmt::arg("cells", ends.size()), fmt::arg("points", points),
                         fmt::arg("connections", connections), fmt::arg("values", values)));
  file.write(arrays.bytes());
  file.write("\n  </AppendedData>\n</VTKFile>\n");
  file.close();
}

}  // namespace wakeline
