#include "wakeline/schema/picture_options.hpp"

#include <fmt/format.h>

#include "wakeline/schema/common_keys.hpp"
#include "wakeline/schema/domain.hpp"

namespace wakeline::cases {
namespace {

constexpr int max_tracer_tables = 64, max_tracer_points = 64;

PictureOptions::Range read_color_range(const Node& output, std::string_view key) {
  const Node* range = output.find(key);
  if (range == nullptr) return std::nullopt;
  const Vec2 ends = range->children.size() == 2 ? range->vector() : Vec2{};
  if (ends[1] - ends[0] <= std::max(1e-6 * std::abs(ends[1]), min_positive)) {
    throw InputError(range->where(), range->path + " is not a range",
                     "give two numbers [low, high], with the lower first");
  }
  return ends.components;
}

Box3 read_picture_box(const Node& table, const FlowScales& scales) {
  const Vec3 center = table.at("center").vector3(), half = table.at("size").vector3() / 2;
  const Box3 domain = scales.domain.bounds();
  const Box3 box = Box3{center - half, center + half}.within(domain);
  for (int axis = 0; axis < dimensions_of(scales.domain); ++axis) {
    if (box.size()[axis] >= scales.finest_spacing) continue;
    throw InputError(
        table.where(),
        fmt::format("{} holds no whole cell of the domain along {}", table.path, "xyz"[axis]),
        fmt::format("move or enlarge it; the domain spans {}",
                    span_in_words(domain, scales.domain)));
  }
  return box;
}

void add_tracer_sources(const Node& table, const Grid3& domain, std::vector<Vec3>& sources) {
  const auto point = [&](std::string_view key) {
    const Node& given = table.at(key);
    if (domain.bounds().contains(given.vector3())) return given.vector3();
    throw InputError(given.where(), given.path + " is outside the domain",
                     fmt::format("the domain spans {}", span_in_words(domain.bounds(), domain)));
  };
  if (table.find("at") != nullptr) return sources.push_back(point("at"));
  const Vec3 from = point("from"), to = point("to");
  const int count = int(table.number_or("points", 12));
  for (int n = 0; n < count; ++n) sources.push_back(from + n / (count - 1.0) * (to - from));
}

void read_vortex_picture(const Node& output, bool is_plane, PictureOptions& options) {
  for (const char* key : {"vortex_level", "vortex_range", "cp_range", "camera"}) {
    const Node* given = output.find(key);
    if (is_plane && given != nullptr)
      throw InputError(given->where_key(), given->path + " is for a flow in three dimensions",
                       "remove it");
  }
  options.shows_vortices = !is_plane && output.at("vortices").boolean;
  if (const Node* level = output.find("vortex_level")) options.vortex_level = level->number;
  options.vortex_range = read_color_range(output, "vortex_range");
  options.cp_range = read_color_range(output, "cp_range");
  const Node* camera = output.find("camera");
  if (camera == nullptr) return;
  options.camera = camera->vector3();
  if (norm(camera->vector3()) < min_positive)
    throw InputError(camera->where(), camera->path + " has no direction",
                     "give one, such as [-1, -2, 1]");
}

void read_film(const Node& output, bool is_plane, PictureOptions& options) {
  const Node* shown = output.find("video_shows");
  if (shown == nullptr) options.filmed = {output.at("pictures").children.front().text};
  for (const Node& item : shown != nullptr ? std::span(shown->children) : std::span<const Node>()) {
    if (is_plane && (item.text == "uz" || item.text == vortices_name))
      throw InputError(item.where(), fmt::format("a plane flow has no {} to film", item.text),
                       "take it out of output.video_shows");
    options.filmed.push_back(item.text);
  }
  const double time_step = options.scales.time_step;
  if (const Node* every = output.find("video_every"))
    options.video_every = read_schedule(*every, time_step).every;
  options.video_from =
      std::llround(std::min(output.at("video_from").number / time_step, max_steps));
}

}  // namespace

Key picture_size_key(std::string_view absent) {
  return {.pattern = "output.picture_size",
          .type = Type::numbers,
          .unit = "pixels",
          .absent = absent,
          .range = {least_picture_side, most_picture_side},
          .description = "The `[width, height]` of [pictures and videos](pictures.md)."};
}

Cell2 read_picture_size(const Node& size) {
  const auto is_whole = [](const Node& side) { return side.number == std::round(side.number); };
  if (size.children.size() != 2 || !std::ranges::all_of(size.children, is_whole)) {
    throw InputError(size.where(), size.path + " is not a size in pixels",
                     "give two whole numbers [width, height], such as [1920, 1080]");
  }
  return {int(size.vector().x()), int(size.vector().y())};
}

// clang-format off
std::vector<Key> picture_keys(Words quantities) {
  quantities.emplace_back(vortices_name);
  return {
      {.pattern = "output.picture_range", .type = Type::numbers, .absent = "fitted to the flow",
       .description = "The ends `[low, high]` of the colours of the first of `pictures`, in videos too."},
      picture_size_key("1600 long, and 640 to 1280 in a video"),
      {.pattern = "output.vortices", .type = Type::boolean, .fallback = "true",
       .description = "Whether a flow in 3-D also gets a picture of its bodies among their vortices."},
      {.pattern = "output.vortex_level", .type = Type::number, .unit = "1/s²",
       .absent = "fitted to the flow", .range = positive,
       .description = "The Q of the vortices' surfaces. A higher one leaves the stronger vortices."},
      {.pattern = "output.vortex_range", .type = Type::numbers, .unit = "m/s", .absent = "fitted to the flow",
       .description = "The ends `[low, high]` of the colours of the speed on those surfaces."},
      {.pattern = "output.cp_range", .type = Type::numbers, .absent = "fitted to the flow",
       .description = "Likewise, of Cp on the bodies."},
      {.pattern = "output.camera", .type = Type::vector, .absent = "from beside, above and ahead",
       .components = 3, .description = "The direction from those bodies to the camera."},
      {.pattern = "output.video", .type = Type::boolean, .fallback = "false",
       .description = "Whether to write `video.mp4`, which needs ffmpeg on the path."},
      {.pattern = "output.video_shows", .type = Type::choice_list, .absent = "the first of `pictures`",
       .choices = quantities, .range = {.low = 1},
       .description = "What to film. Each after the first has a video of its own."},
      {.pattern = "output.video_every", .type = Type::number, .unit = "s",
       .absent = "[chosen](pictures.md#video) for the flow and the cost", .range = positive,
       .description = "The interval between frames, of which 30 play in a second."},
      {.pattern = "output.video_from", .type = Type::number, .unit = "s", .fallback = "0",
       .range = not_negative, .description = "When the frames begin."},
      {.pattern = "output.picture_box", .absent = "the domain, or in a stream the bodies and their near wake",
       .description = "The part of the flow that pictures and videos show."},
      {.pattern = "output.picture_box.center", .type = Type::vector, .unit = "m", .required = true,
       .description = "Its middle."},
      {.pattern = "output.picture_box.size", .type = Type::vector, .unit = "m", .required = true,
       .range = positive, .description = "Its full extent along each axis. It may overhang the domain."},

      {.pattern = "tracer", .fallback = "{}", .resume = Resume::may_change},
      {.pattern = "tracer.*", .range = {0, max_tracer_tables},
       .description = "A point or a line that releases particles, which pictures and videos show as "
                      "[streaklines](pictures.md#tracers)."},
      {.pattern = "tracer.*.at", .type = Type::vector, .unit = "m", .required = true,
       .alternatives = {"from"}, .description = "The point."},
      {.pattern = "tracer.*.from", .type = Type::vector, .unit = "m", .required = true,
       .alternatives = {"at"}, .needs = "to", .description = "One end of the line."},
      {.pattern = "tracer.*.to", .type = Type::vector, .unit = "m", .absent = "a point", .needs = "from",
       .description = "Its other end."},
      {.pattern = "tracer.*.points", .type = Type::integer, .absent = "12", .range = {2, max_tracer_points},
       .needs = "from", .description = "How many points along it release them."},
  };
}
// clang-format on

void read_pictures(const Node& root, const FlowScales& scales, OutputOptions& output) {
  const Node& table = root.at("output");
  const bool is_plane = dimensions_of(scales.domain) == 2;
  PictureOptions options{.scales = scales, .range = read_color_range(table, "picture_range")};
  if (const Node* box = table.find("picture_box")) options.box = read_picture_box(*box, scales);
  if (const Node* size = table.find("picture_size")) options.size = read_picture_size(*size);
  read_vortex_picture(table, is_plane, options);
  read_film(table, is_plane, options);
  const Node& tracers = root.at("tracer");
  for (const Node& tracer : tracers.is_faulty ? std::span<const Node>() : tracers.children)
    add_tracer_sources(tracer, scales.domain, options.tracer_sources);
  output.video = table.at("video").boolean;
  output.picture = std::make_shared<const PictureOptions>(std::move(options));
}

}  // namespace wakeline::cases
