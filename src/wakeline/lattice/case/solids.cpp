#include "wakeline/lattice/case/solids.hpp"

#include <fmt/format.h>

#include "wakeline/schema/domain.hpp"

namespace wakeline::cases {
namespace {

/// A mesh with no `scale` that is this many times the domain's size is taken to be in another unit.
constexpr double absurd_size = 10;

constexpr Vec3 along_z{0, 0, 1};

Vec3 axis_of(const Node& table, std::string_view key, const Vec3& usual) {
  const Node* axis = table.find(key);
  if (axis == nullptr) return usual;
  if (norm(axis->vector3()) >= min_positive) return axis->vector3() / norm(axis->vector3());
  throw InputError(axis->where(), axis->path + " has no length",
                   "give a direction, such as [0, 1, 0]");
}

void check_jets(const Node& table, const lattice::Body& body) {
  if (const Node& jets = table.at("jet"); !jets.children.empty() && !body.shape.is_endless()) {
    throw InputError(jets.children.front().where_key(),
                     jets.path + " needs an outline that spans the domain along z",
                     "blow through this body with surface_velocity");
  }
}

double longest_side(const Grid3& grid) { return std::ranges::max(grid.bounds().size().components); }

}  // namespace

bool is_outline(const Node& table) { return !is_solid_shape(table.at("shape").text); }

void refuse_in_a_plane(const Node& table, std::string_view key, const Grid3& grid) {
  const Node* given = table.find(key);
  if (given == nullptr || dimensions_of(grid) == 3) return;
  throw InputError(given->where_key(), given->path + " needs a case in three dimensions",
                   "give domain.size three numbers, or remove it");
}

lattice::Body BodyReader::read(Node& table) {
  if (const Node& shape = table.at("shape"); !is_outline(table) && dimensions_of(grid_) == 2) {
    throw InputError(
        shape.where(),
        fmt::format("{} = \"{}\" needs a case in three dimensions", shape.path, shape.text),
        "give domain.size three numbers, or use an outline such as \"circle\"");
  }
  for (const char* key : {"span", "axis", "spin_axis"}) refuse_in_a_plane(table, key, grid_);
  const Vec3 axis = axis_of(table, "axis", along_z);
  Solid shape = is_outline(table) ? read_outline(table, axis) : about_origin(table);
  if (!is_outline(table))
    shape = shape.placed(table.at("center").vector3(), axis, radians(table.at("angle").number));
  lattice::Body body{
      .name = table.key,
      .shape = shape,
      .hollow = table.at("hollow").boolean,
      .angular_velocity = table.at("angular_velocity").formula(),
      .axis = axis_of(table, "spin_axis", axis),
      .is_turned_outline = is_outline(table) && table.find("span") == nullptr && axis != along_z};
  if (dimensions_of(grid_) == 3) check_jets(table, body);
  return body;
}

Solid BodyReader::read_outline(Node& table, const Vec3& axis) {
  const Shape outline = shapes_.read(table);
  if (dimensions_of(grid_) == 2) return outline;
  Vec3 center = table.at("center").vector3();
  if (table.at("center").children.size() == 2) center[2] = grid_.bounds().center().z();
  if (table.find("span") != nullptr) table.set_vector("center", center.components);
  if (table.find("span") == nullptr && axis == along_z)
    return Solid(outline).shifted({0, 0, center.z()});
  const double angle = radians(table.at("angle").number);
  const double through_the_domain =
      2 * (norm(center - grid_.bounds().center()) + norm(grid_.bounds().size()));
  return Solid::prism(outline.placed({{}, outline.pose().angle - angle}),
                      table.number_or("span", through_the_domain))
      .placed(center, axis, angle);
}

Solid BodyReader::about_origin(Node& table) {
  const std::string& shape = table.at("shape").text;
  if (shape == "sphere") return Solid::ellipsoid(table.at("diameter").number * Vec3{1, 1, 1});
  if (shape == "ellipsoid") return Solid::ellipsoid(table.at("size").vector3());
  if (shape == "box") return Solid::box(table.at("size").vector3());
  const std::shared_ptr<const Mesh> mesh = meshes_.read(table.at("path"));
  const double scale = table.number_or("scale", 1);
  if (table.find("center") == nullptr)
    table.set_vector("center", (scale * mesh->bounds().center()).components);
  return Solid::of(mesh, scale);
}

std::string scale_advice(const Node& table, const Solid& shape, const Grid3& grid) {
  using Unit = std::pair<double, const char*>;
  constexpr std::array<Unit, 5> units{{{1e-3, "millimetres"},
                                       {1, "metres"},
                                       {1e-2, "centimetres"},
                                       {1e-6, "micrometres"},
                                       {1e3, "kilometres"}}};
  const double in_file = shape.length() / table.number_or("scale", 1), room = longest_side(grid);
  for (const auto& [scale, name] : units) {
    if (scale * in_file > 2 * room || scale * in_file < room / 50) continue;
    return fmt::format("if its file is in {}, scale = {} makes it {:.4g} m long", name, scale,
                       scale * in_file);
  }
  return fmt::format("set its scale, the length in metres of its file's unit: {:.1g} makes it fit",
                     room / 4 / in_file);
}

void check_place(const Node& table, const lattice::Body& body, const Grid3& grid) {
  // A path may start far from where the case places the body, so only its size is judged here.
  if (body.motion && body.length() <= absurd_size * longest_side(grid)) return;
  if (body.motion && body.shape.mesh() == nullptr)
    throw InputError(table.where(), table.path + " is far larger than the domain",
                     "check its size");
  if (body.shape.is_endless()) return check_placement(table, body.outline(), in_plane(grid));
  const auto misplaced = [&](const char* key, std::string_view fault, std::string_view remedy) {
    return InputError(table.at(key).where(),
                      fmt::format("{} {}: it spans {}", table.path, fault,
                                  span_in_words(body.shape.bounds(), grid)),
                      fmt::format("{}; the domain spans {}, in metres", remedy,
                                  span_in_words(grid.bounds(), grid)));
  };
  const bool is_huge =
      body.shape.mesh() != nullptr && body.shape.length() > absurd_size * longest_side(grid);
  Box3 reach = grid.bounds().grown(-place_tolerance * grid.spacing);
  for (const int axis : {0, 1, 2}) {
    if (!grid.periodic[axis] || body.hollow) continue;
    reach.low[axis] -= grid.bounds().size()[axis];
    reach.high[axis] += grid.bounds().size()[axis];
  }
  const bool enters = !body.shape.surface_points(reach).empty();
  if (is_huge && (!enters || body.motion || table.find("scale") == nullptr))
    throw misplaced("path", "is far larger than the domain", scale_advice(table, body.shape, grid));
  if (!enters)
    throw misplaced("center", "has no surface in the domain", "check its center and its size");
}

}  // namespace wakeline::cases
