#include "wakeline/io/lighting.hpp"

#include "wakeline/exec/threads.hpp"
#include "wakeline/io/scene_meshes.hpp"

namespace wakeline {
namespace {

constexpr int sky_lights = 12, sky_texels = 160, sun_texels = 600;
constexpr double sun_strength = 0.56, sky_strength = 0.44, eye_light = 0.14;

/// Evenly over the sky, and a little below the horizon.
Vec3 toward_sky_light(int n, const ViewAxes& from_above) {
  const double height = 1 - 1.5 * (n + 0.5) / sky_lights,
               turn = 2 * std::numbers::pi * std::numbers::phi * n;
  return height * from_above.back +
         std::sqrt(1 - height * height) *
             (std::cos(turn) * from_above.right + std::sin(turn) * from_above.up);
}

}  // namespace

Lighting::Lighting(const Scene& scene, const Camera& camera, int threads)
    : eye_(camera.eye()), maps_(1 + sky_lights) {
  upward_[scene.upward] = 1;
  std::vector<const SceneMesh*> casters;
  for (const SceneMesh& mesh : scene.meshes) {
    if (mesh.kind != SceneMesh::Kind::ground && mesh.kind != SceneMesh::Kind::disk)
      casters.push_back(&mesh);
  }
  const Box3 box = bounds_in(scene).value_or(scene.framed);
  const ViewAxes& view = camera.axes();
  const Vec3 sun = 0.9 * view.up - 0.45 * view.right + 0.55 * view.back;
  halfway_ = as_vec(as_normal(sun / norm(sun) + view.back));
  exec::for_each_in_turn(threads, 1 + sky_lights, [&](int n) {
    const Vec3 sky = toward_sky_light(n - 1, ViewAxes::from(upward_, view.up));
    maps_[n].emplace(casters, box, n == 0 ? sun : sky, n == 0 ? sun_texels : sky_texels);
  });
}

double Lighting::sky_on(const Vec3& point, const Vec3& normal) const {
  double lit = 0, all = 0;
  for (const std::optional<ShadowMap>& map : std::span(maps_).subspan(1)) {
    const double facing = dot(normal, map->toward_light()) + 0.1;
    if (facing <= 0) continue;
    lit += facing * map->light_on(point, normal);
    all += facing;
  }
  return all > 0 ? lit / all * (0.7 + 0.3 * dot(normal, upward_)) : 0;
}

Radiance Lighting::seen(const Spot& spot) const {
  const ShadowMap& sun = *maps_.front();
  const double facing_sun = dot(spot.normal, sun.toward_light());
  const double sunlit = facing_sun > 0 ? sun.light_on(spot.at, spot.normal) : 0;
  const Vec3 to_eye = eye_ - spot.at;
  const double facing_eye = std::max(dot(spot.normal, to_eye) / norm(to_eye), 0.0);
  const double diffuse =
      sun_strength * sunlit * facing_sun + sky_strength * spot.sky + eye_light * facing_eye;

  // A sharp highlight within a broad one, and the sky's reflection at a glancing angle.
  const double broad =
      squared(squared(squared(squared(std::max(dot(spot.normal, halfway_), 0.0)))));
  const double sharp = squared(squared(squared(broad)));
  const double sheen =
      sunlit * (0.05 * broad + 0.3 * sharp) + 0.22 * spot.sky * squared(squared(1 - facing_eye));
  return diffuse * spot.color + spot.gloss * sheen * Radiance{1, 1, 1};
}

}  // namespace wakeline
