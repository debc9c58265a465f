#include "wakeline/wind/engine/turbine_meshes.hpp"

#include "wakeline/io/scene_meshes.hpp"

// Lengths are in the rotor's radius, and only for show.
namespace wakeline {
namespace {

constexpr double full_turn = 2 * std::numbers::pi;
constexpr double shown_tip_speed_ratio = 7;

/// An ellipse across an axis.
struct Rib {
  double along;
  double width, depth = width;  ///< its half axes
  double twist = 0;             ///< in degrees
};

constexpr std::array<Rib, 9> blade_ribs{{{0.02, 0.024, 0.024, 14},
                                         {0.07, 0.024, 0.024, 14},
                                         {0.14, 0.036, 0.018, 14},
                                         {0.22, 0.044, 0.013, 13},
                                         {0.4, 0.037, 0.009, 8},
                                         {0.65, 0.027, 0.006, 4},
                                         {0.9, 0.017, 0.004, 1},
                                         {0.98, 0.01, 0.002},
                                         {1, 0.001, 0.001}}};
constexpr std::array<Rib, 8> nacelle_ribs{{{-0.065, 0.001},
                                           {-0.055, 0.018},
                                           {-0.03, 0.034},
                                           {0.01, 0.042},
                                           {0.06, 0.045},
                                           {0.17, 0.043},
                                           {0.2, 0.032},
                                           {0.21, 0.001}}};
constexpr double tower_overhang = 0.09;

Vec3 turned_about(const Vec3& axis, const Vec3& arm, double angle) {
  const Vec3 along = dot(arm, axis) * axis;
  return along + std::cos(angle) * (arm - along) + std::sin(angle) * cross3(axis, arm);
}

/// The ribs' widths lie across both `axis` and `facing`, and are in the length of `axis`.
void add_ribs(SceneMesh& mesh, std::span<const Rib> ribs, const Vec3& root, const Vec3& axis,
              const Vec3& facing, int sides = 12) {
  const Vec3 unit = axis / norm(axis), aside = cross3(unit, facing);
  const Vec3 across = norm(axis) / norm(aside) * aside;
  add_sheet(mesh, int(ribs.size()) - 1, sides, true, [&](int i, int j) {
    const Rib& rib = ribs[i];
    const double angle = -full_turn * j / sides;
    const Vec3 arm =
        rib.width * std::cos(angle) * across + rib.depth * std::sin(angle) * cross3(unit, across);
    return root + rib.along * axis + turned_about(unit, arm, radians(-rib.twist));
  });
}

}  // namespace

void add_turbine(Scene& scene, const turbine::Turbine& turbine, turbine::Stance stance,
                 double wind_run, std::optional<double> ground) {
  const double radius = turbine.radius();
  const Vec3 up{0, 0, 1}, shaft = stance.shaft;
  if (stance.blades == 0) {
    stance.blades = 3;
    stance.first_tip = turned_about(shaft, radius * up, shown_tip_speed_ratio * wind_run / radius);
  }
  SceneMesh mesh{.name = turbine.name, .kind = SceneMesh::Kind::turbine};
  for (int blade = 0; blade < stance.blades; ++blade) {
    add_ribs(mesh, blade_ribs, stance.hub,
             turned_about(shaft, stance.first_tip, full_turn * blade / double(stance.blades)),
             shaft);
  }
  add_ribs(mesh, nacelle_ribs, stance.hub, radius * shaft, up);
  if (ground) {
    const Vec3 top = stance.hub + tower_overhang * radius * shaft;
    const double height = (top.z() - *ground) / radius;
    std::vector<Rib> ribs;
    for (const double share : {-1.05, -0.8, -0.6, -0.4, -0.2, 0.0})
      ribs.push_back({share * height, 0.028 - 0.018 * share});
    add_ribs(mesh, ribs, top, radius * up, shaft);
  }
  scene.meshes.push_back(std::move(mesh));

  const turbine::OpenFastModel* coupled = turbine.openfast();
  if (coupled != nullptr && coupled->actuator == turbine::OpenFastModel::Actuator::line) return;
  SceneMesh disk{.name = turbine.name, .kind = SceneMesh::Kind::disk};
  add_ribs(disk, std::array<Rib, 2>{{{0, 0.03}, {0, 1}}}, stance.hub, radius * shaft, up, 64);
  scene.meshes.push_back(std::move(disk));
}

}  // namespace wakeline
