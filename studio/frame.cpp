#include "wakeline/studio/frame.hpp"

#include <bit>

#include "wakeline/studio/limits.hpp"

namespace wakeline::studio {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr float solid_level = 65535;

struct Ends {
  float low = INFINITY, high = -INFINITY;
};

Ends ends_of(std::span<const float> values) {
  Ends ends;
  for (const float value : values) {
    if (std::isfinite(value)) ends = {std::min(ends.low, value), std::max(ends.high, value)};
  }
  return ends.low <= ends.high ? ends : Ends{0, 0};
}

void append_levels(std::string& out, std::span<const float> values, Ends ends) {
  const float scale = ends.high > ends.low ? (solid_level - 1) / (ends.high - ends.low) : 0;
  std::vector<std::uint16_t> levels(values.size());
  std::ranges::transform(values, levels.begin(), [&](float value) {
    const float level = (value - ends.low) * scale + 0.5F;
    return std::uint16_t(level >= 0 && level < solid_level ? level : solid_level);
  });
  append_bytes<std::uint16_t>(out, levels);
}

/// Lists the picture's uniforms and textures in the header, and gives the latter in that order.
std::vector<ShaderInputs::Texture> describe_picture(const ShaderInputs& picture, Json& header) {
  std::vector<ShaderInputs::Texture> textures = picture.textures;
  textures.insert(textures.end(), picture.scenery.begin(), picture.scenery.end());
  header["picture"]["uniforms"] = picture.uniforms;
  for (const ShaderInputs::Texture& texture : textures)
    header["picture"]["textures"].push_back({{"name", texture.name}, {"size", texture.size}});
  return textures;
}

SceneView scene_view_of(const Command& scene) {
  return {std::int64_t(number_within(scene, "samples", 0, limits::scene_samples)),
          number_within(scene, "vortex_factor", 1e-3, 1e3)};
}

}  // namespace

View View::from(const Command& command) {
  return {.region = {point_of(command.at("low")), point_of(command.at("high"))},
          .samples = {number_within(command, "columns", 2, 8192),
                      number_within(command, "rows", 2, 8192)},
          .position = command.value("position", 0.0),
          .normal = std::int64_t(clamped(command.value("normal", 2.0), 0, 2)),
          .is_picture = command.value("picture", false),
          .scene = command.contains("scene") ? scene_view_of(command.at("scene")) : SceneView()};
}

bool View::operator==(const View& other) const {
  return region.low == other.region.low && region.high == other.region.high &&
         samples == other.samples && position == other.position && normal == other.normal &&
         is_picture == other.is_picture && scene == other.scene;
}

Window View::window(const Grid2& grid) const {
  const Vec2 cells = region.size() / grid.spacing;
  const double finest = std::max(cells.x() / samples.x(), cells.y() / samples.y());
  for (int stride = int(clamped(finest, 1, std::ranges::max(grid.cells)));; ++stride) {
    const Window window = Window::over(grid, region, stride);
    if (window.size() <= limits::frame_samples) return window;
  }
}

Samples Samples::of(const Engine& engine, const View& view) {
  const FieldSet& fields = engine.fields();
  const Grid2 grid = fields.cells_of(view.cut());
  Samples samples{grid, view.window(grid)};
  if (view.is_picture != 0 && engine.definition().is_for_display) {
    samples.picture = fields.shader_inputs(view.samples.x() / view.region.size().x());
  } else {
    samples.fields = fields.sample(view.cut(), samples.window);
  }
  return samples;
}

std::string pack_frame(Json header, std::span<const double> history, const Samples& samples,
                       const PackedScene* scene) {
  const Window& window = samples.window;
  const std::string_view scene_bytes = scene != nullptr ? scene->bytes : std::string_view();
  if (scene != nullptr) header["scene"] = scene->header;
  header["size"] = window.count;
  header["origin"] = samples.grid.center(window.first).components;
  header["pitch"] = window.stride * samples.grid.spacing;
  header["history"]["values"] = history.size();
  header["fields"] = Json::array();
  std::vector<Ends> ends;
  for (const SampledField& field : samples.fields) {
    ends.push_back(ends_of(field.values));
    header["fields"].push_back(
        {{"name", field.name}, {"low", ends.back().low}, {"high", ends.back().high}});
  }
  std::vector<ShaderInputs::Texture> textures;
  if (samples.picture) textures = describe_picture(*samples.picture, header);
  std::size_t texture_bytes = 0;
  for (const ShaderInputs::Texture& texture : textures)
    texture_bytes += texture.texels.size_bytes();
  std::string text = text_of(header);
  text.resize((text.size() + 4 + 7) / 8 * 8 - 4, ' ');

  std::string out;
  out.reserve(4 + text.size() + history.size_bytes() + scene_bytes.size() +
              2 * window.size() * samples.fields.size() + texture_bytes);
  append_bytes<std::uint32_t>(out, std::array{std::uint32_t(text.size())});
  out += text;
  append_bytes(out, history);
  out += scene_bytes;
  for (std::size_t n = 0; n < ends.size(); ++n)
    append_levels(out, samples.fields[n].values, ends[n]);
  for (const ShaderInputs::Texture& texture : textures) append_bytes(out, texture.texels);
  return out;
}

}  // namespace wakeline::studio
