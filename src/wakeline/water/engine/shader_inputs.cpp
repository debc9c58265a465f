#include "wakeline/schema/picture_options.hpp"
#include "wakeline/water/engine/water_engine.hpp"
#include "wakeline/water/picture/shading.hpp"

namespace wakeline {
namespace {

/// The scenery has as many pixels as 960 × 540, 1920 × 1080 or 3840 × 2160. The levels are few, so
/// that zooming seldom makes it anew.
Cell2 scenery_size(Vec2 floor, double pixels_a_metre) {
  constexpr double slack = 1.1;
  double density = std::sqrt(960 * 540 / (floor.x() * floor.y()));
  for (int level = 0; level < 2 && pixels_a_metre > slack * density; ++level) density *= 2;
  density = std::min(density, most_picture_side / std::max(floor.x(), floor.y()));
  return {int(std::round(density * floor.x())), int(std::round(density * floor.y()))};
}

/// Three groups of four for each.
std::vector<float> numbers_of(std::span<const water::Rod> rods) {
  std::vector<float> numbers;
  for (const water::Rod& rod : rods) {
    const Vec3 color = water::color_of(rod.color);
    numbers.insert(numbers.end(), {float(rod.from.x()), float(rod.from.y()), float(rod.to.x()),
                                   float(rod.to.y()), float(rod.radius), float(rod.end_radius),
                                   float(rod.roundness), float(rod.bluntness), float(color[0]),
                                   float(color[1]), float(color[2]), float(rod.opacity)});
  }
  return numbers;
}

}  // namespace

ShaderInputs water_shader_inputs(water::Solver& solver, double pixels_a_metre) {
  const water::Model& model = solver.model();
  const Cell2 size = scenery_size(model.size(), pixels_a_metre);
  const water::Unshaded picture = solver.unshaded_picture(size);
  ShaderInputs inputs{.detail = std::ranges::max(size)};

  inputs.textures.push_back({"water", picture.optics.texels, picture.water});
  const bool has_extras = std::ranges::any_of(picture.extras, [](Color word) { return word != 0; });
  inputs.textures.push_back({"extras", has_extras ? picture.optics.texels : Cell2{1, 1},
                             has_extras ? picture.extras : picture.extras.first(1)});
  inputs.scenery = {{"bed", picture.bed.size, picture.bed.pixels},
                    {"decks", picture.decks.size, picture.decks.pixels}};

  const auto add = [&](const char* name, const auto& numbers) {
    inputs.uniforms[name].assign(numbers.begin(), numbers.end());
  };
  const water::Moment moment = solver.moment();
  water::Shading(model, picture.optics, moment.time).list(add);
  add("floor_size", model.size().components);
  add("floor_pixels", picture.optics.pixels);
  add("deck_corner", picture.decks.corner);
  add("wall_reach", std::array{water::Shading::wall_reach * picture.optics.texel});
  add("down_sun", water::Optics::sunlight.components);
  add("rods", numbers_of(moment.rods));
  return inputs;
}

}  // namespace wakeline
