#include "wakeline/io/picture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <functional>
#include <numbers>
#include <optional>
#include <span>
#include <string_view>

#include "wakeline/core/error.hpp"
#include "wakeline/io/canvas.hpp"
#include "wakeline/io/color_scale.hpp"
#include "wakeline/io/figure.hpp"
#include "wakeline/io/section_mask.hpp"
#include "wakeline/io/streamlines.hpp"

namespace wakeline {
namespace {

constexpr Color body_color = 0xb9bec6;
constexpr Color ink_color = 0x1b2028;
constexpr Color paper_color = 0xffffff;

// In pixels.
constexpr double streamline_separation = 28;
constexpr double arrow_spacing = 420;

struct PicturedField {
  std::string_view name;
  std::string label;
  ColorScale::Kind kind;
  double (*value)(const FlowSample&);
  double unclipped_share = 0.995;
};

/// A flow with only two components calls them ux and uy, whatever its axes.
PicturedField pictured_velocity(const Snapshot& flow, const Picture& picture) {
  const char axis =
      picture.field == "uy" && !flow.has_normal_velocity() ? picture.upward : picture.field[1];
  PicturedField field{picture.field, fmt::format("{} velocity (m/s)", axis),
                      ColorScale::Kind::diverging,
                      [](const FlowSample& s) { return s.normal_velocity; }};
  if (axis == picture.across) field.value = [](const FlowSample& s) { return s.velocity.x(); };
  if (axis == picture.upward) field.value = [](const FlowSample& s) { return s.velocity.y(); };
  return field;
}

PicturedField pictured_field(const Snapshot& flow, const Picture& picture) {
  const std::string& name = picture.field;
  if (name == "ux" || name == "uy" || (name == "uz" && flow.has_normal_velocity()))
    return pictured_velocity(flow, picture);
  using enum ColorScale::Kind;
  const std::array<PicturedField, 3> fields{{
      {"speed", "Speed (m/s)", sequential,
       [](const FlowSample& s) { return norm(in_space(s.velocity, s.normal_velocity)); }},
      {"pressure", "Pressure (Pa)", diverging, [](const FlowSample& s) { return s.pressure; }},
      // Wall layers saturate, or they would leave the wake pale.
      {"vorticity", "Vorticity (1/s)", diverging, [](const FlowSample& s) { return s.vorticity; },
       0.96},
  }};
  for (const PicturedField& field : fields) {
    if (field.name == name) return field;
  }
  throw InputError({}, fmt::format("there is no field '{}' to picture", name),
                   "use speed, ux, uy, pressure or vorticity");
}

/// The field under each pixel of the plot, counted from its top left. It is bilinear among the
/// samples that hold fluid.
class PlotSampler {
 public:
  /// Where there is no fluid, a value means nothing and its weight is 0.
  struct Row {
    explicit Row(std::size_t count = 0) : values(count), weights(count) {}
    std::vector<float> values, weights;
  };

  PlotSampler(const Snapshot& flow, const Figure& figure, const PicturedField& field)
      : flow_(flow), field_(field), samples_(flow.size()[0]), row_(int(figure.plot().size().x())) {
    for (int axis = 0; axis < 2; ++axis) {
      for (int pixel = 0; pixel < static_cast<int>(figure.plot().size()[axis]); ++pixel) {
        brackets_[axis].push_back(flow.bracket(axis, (pixel + 0.5) / figure.scale()[axis]));
      }
    }
    std::reverse(brackets_[1].begin(), brackets_[1].end());
  }

  int height() const { return static_cast<int>(brackets_[1].size()); }
  /// Among the rows so far.
  bool has_non_finite() const { return has_non_finite_; }

  const Row& row(int y) {
    const auto& [index, weight] = brackets_[1][y];
    if (stretched_[0].first == index[1]) std::swap(stretched_[0], stretched_[1]);
    const Row &below = stretched(0, index[0]),
              &above = weight[1] > 0 ? stretched(1, index[1]) : below;
    const auto mix = [lower = weight[0], upper = weight[1]](float a, float b) {
      return lower * a + upper * b;
    };
    std::ranges::transform(below.weights, above.weights, row_.weights.begin(), mix);
    std::ranges::transform(below.values, above.values, row_.values.begin(), mix);
    std::ranges::transform(row_.values, row_.weights, row_.values.begin(), std::divides());
    return row_;
  }

  /// Every other pixel is plenty for a percentile.
  std::vector<float> some_values() {
    std::vector<float> all;
    for (int y = 0; y < height(); y += 2) {
      const auto& [values, weights] = row(y);
      for (std::size_t x = 0; x < values.size(); x += 2) {
        if (weights[x] > 0) all.push_back(values[x]);
      }
    }
    return all;
  }

 private:
  /// A row of samples at the pixels' columns, with its values times their weights.
  const Row& stretched(int slot, int number) {
    auto& [held, row] = stretched_[slot];
    if (std::exchange(held, number) == number) return row;
    for (int x = 0; x < flow_.size()[0]; ++x) {
      const std::optional<FlowSample> sample = flow_.sample({x, number});
      samples_.values[x] = sample ? float(field_.value(*sample)) : 0;
      samples_.weights[x] = sample ? 1 : 0;
      has_non_finite_ = has_non_finite_ || !std::isfinite(samples_.values[x]);
    }
    if (row.values.empty()) row = row_;
    for (std::size_t x = 0; x < row.values.size(); ++x) {
      const auto [first, second] = brackets_[0][x].index;
      const auto [near, far] = brackets_[0][x].weight;
      row.values[x] = near * samples_.values[first] + (far > 0 ? far * samples_.values[second] : 0);
      row.weights[x] = near * samples_.weights[first] + far * samples_.weights[second];
    }
    return row;
  }

  const Snapshot& flow_;
  const PicturedField& field_;
  std::array<std::vector<Snapshot::Bracket>, 2> brackets_;
  Row samples_, row_;
  /// The last two, with their numbers.
  std::array<std::pair<int, Row>, 2> stretched_{{{-1, Row()}, {-1, Row()}}};
  bool has_non_finite_ = false;
};

void paint_field(Canvas& canvas, const Figure& figure, PlotSampler& plot,
                 const ColorScale& colors) {
  const Box2& box = figure.plot();
  for (int y = 0; y < plot.height(); ++y) {
    const std::span<Color> pixels =
        canvas.pixel_row(int(box.low.y()) + y).subspan(int(box.low.x()), int(box.size().x()));
    const auto& [values, weights] = plot.row(y);
    colors.paint(values, pixels);
    std::ranges::transform(pixels, weights, pixels.begin(), [](Color color, float weight) {
      return weight > 0 ? color : body_color;
    });
  }
}

std::vector<Vec2> in_pixels(const Figure& figure, std::vector<Vec2> points, Vec2 shift = {}) {
  for (Vec2& point : points) point = figure.to_pixels(point + shift);
  return points;
}

/// The colour that shows best against the field under these points of the domain.
using Ink = std::function<Color(std::span<const Vec2>)>;

void draw_arrowhead(Canvas& canvas, Vec2 at, Vec2 along, Color color) {
  const Vec2 base = at - 4 * along;
  const Vec2 wing = 3.5 * perpendicular(along);
  canvas.trace(std::array{at + 6 * along, base + wing, base - wing});
  canvas.fill(color, 0.8);
}

/// `phase`, from 0 to 1, shifts the arrowheads along the line.
void draw_streamline(Canvas& canvas, const Figure& figure, const Streamline& line, Color color,
                     double phase) {
  const std::vector<Vec2> points = in_pixels(figure, line);
  canvas.trace(points);
  canvas.stroke(color, 1.1, 0.55);

  double length = 0;
  for (std::size_t i = 1; i < points.size(); ++i) length += norm(points[i] - points[i - 1]);
  double to_arrow = (0.25 + 0.5 * phase) * std::min(length, arrow_spacing);
  for (std::size_t i = 1; i < points.size(); ++i) {
    const Vec2 step = points[i] - points[i - 1];
    to_arrow -= norm(step);
    if (to_arrow < 0) {
      draw_arrowhead(canvas, points[i], step / norm(step), color);
      to_arrow = arrow_spacing;
    }
  }
}

void draw_streamlines(Canvas& canvas, const Figure& figure, const Snapshot& flow, const Ink& ink) {
  const Vec2 domain = flow.grid().bounds().size();
  const double pixels = std::max(figure.scale().x(), figure.scale().y());
  // Several lines across a thin domain, but a bounded number of points along it.
  const double separation =
      std::max(std::min(streamline_separation / pixels, std::min(domain.x(), domain.y()) / 6),
               std::max(domain.x(), domain.y()) / 2000);
  double phase = 0;
  for (const Streamline& line : evenly_spaced_streamlines(flow, separation)) {
    draw_streamline(canvas, figure, line, ink(line), phase);
    phase = std::fmod(phase + std::numbers::phi, 1);
  }
}

/// `share` is out of 256.
Color mixed(Color under, Color over, unsigned share) {
  const auto channels = [&](Color mask) {
    return ((under & mask) * (256 - share) + (over & mask) * share) >> 8 & mask;
  };
  return channels(0xff00ff) | channels(0x00ff00);
}

/// Straight into the pixels, since a frame of a video may have many thousands.
void draw_dots(Canvas& canvas, const Figure& figure, std::span<const Vec2> points, double radius,
               const Ink& ink) {
  const Box2& plot = figure.plot();
  const double reach = radius * figure.unit() + 0.5;
  for (const Vec2& point : points) {
    const Vec2 center = figure.to_pixels(point);
    if (!plot.contains(center)) continue;
    const Color color = ink({&point, 1});
    const Box2 box = Box2{center, center}.grown(reach).within(plot.grown(-0.5));
    for (int y = int(box.low.y()); y <= int(box.high.y()); ++y) {
      const std::span<Color> row = canvas.pixel_row(y);
      for (int x = int(box.low.x()); x <= int(box.high.x()); ++x) {
        const double cover = clamped(reach - norm(Vec2{x + 0.5, y + 0.5} - center), 0, 1);
        row[x] = mixed(row[x], color, unsigned(218 * cover));
      }
    }
  }
}

/// The shifts by whole periods that bring some of `bounds` into the domain.
std::vector<Vec2> image_shifts(const Grid2& grid, const Box2& bounds) {
  const Vec2 period = grid.bounds().size();
  Cell2 first{};
  Cell2 last{};
  for (int axis = 0; axis < 2; ++axis) {
    if (!grid.periodic[axis]) continue;
    first[axis] = static_cast<int>(std::ceil(-bounds.high[axis] / period[axis]));
    last[axis] = static_cast<int>(std::floor(1 - bounds.low[axis] / period[axis]));
  }
  std::vector<Vec2> shifts;
  for (int j = first[1]; j <= last[1]; ++j) {
    for (int i = first[0]; i <= last[0]; ++i) shifts.push_back({i * period.x(), j * period.y()});
  }
  return shifts;
}

void draw_bodies(Canvas& canvas, const Figure& figure, const Grid2& grid,
                 const std::vector<PicturedBody>& bodies) {
  const auto trace = [&](const std::vector<Ring>& outline, Vec2 shift) {
    for (const Ring& ring : outline) canvas.trace(in_pixels(figure, ring, shift), true);
  };
  // Outlines go first, at twice their width. The fills then hide their inner halves, and all of
  // them where bodies overlap.
  for (const PicturedBody& body : bodies) {
    const std::vector<Ring> outline = body.shape.outline();
    for (const Vec2 shift : image_shifts(grid, body.shape.bounds())) trace(outline, shift);
    canvas.stroke(ink_color, 3 * figure.unit());
  }
  for (const PicturedBody& body : bodies) {
    const std::vector<Ring> outline = body.shape.outline();
    if (body.hollow) canvas.trace(figure.plot());
    for (const Vec2 shift : image_shifts(grid, body.shape.bounds())) {
      trace(outline, shift);
      if (!body.hollow) canvas.fill(body_color);
    }
    if (body.hollow) canvas.fill(body_color);
  }
}

void draw_section(Canvas& canvas, const Figure& figure, const Snapshot& flow,
                  std::span<const Edge> section) {
  if (section.empty()) return;
  const SectionMask mask(flow, figure, section);
  for (const Box2& run : mask.solid_runs()) canvas.trace(run);
  canvas.fill(body_color);
  const auto stroke = [&](const std::vector<Edge>& edges, Color color, double width) {
    for (const auto& [from, to] : edges) canvas.trace_line(from, to);
    canvas.stroke(color, width * figure.unit());
  };
  stroke(mask.wetted_edges(), ink_color, 2);
  // Ink alone would be lost in the dark colours of the slow flow beside a sheet.
  const std::vector<Edge> sheets = mask.sheets();
  stroke(sheets, ink_color, 6);
  stroke(sheets, body_color, 3);
}

}  // namespace

double common_size(const Snapshot& flow, const Picture& picture, double share) {
  std::vector<float> sizes =
      PlotSampler(flow, Figure(flow.grid().bounds().size()), pictured_field(flow, picture))
          .some_values();
  std::erase_if(sizes, [](float value) { return !std::isfinite(value); });
  for (float& size : sizes) size = std::abs(size);
  return sizes.empty() ? 0 : quantile_of(sizes, share);
}

Image draw_picture(const Snapshot& flow, const Picture& picture) {
  const PicturedField field = pictured_field(flow, picture);
  const Figure figure(flow.grid().bounds().size(), picture.page);
  PlotSampler plot(flow, figure, field);
  ColorScale colors = picture.range
                          ? ColorScale(field.kind, *picture.range)
                          : ColorScale(field.kind, plot.some_values(), field.unclipped_share);
  const Ink ink = [&](std::span<const Vec2> points) {
    const auto on_dark = std::count_if(points.begin(), points.end(), [&](Vec2 point) {
      return colors.is_dark(field.value(flow.at(point).value_or(FlowSample{})));
    });
    return 2 * on_dark > std::ssize(points) ? paper_color : ink_color;
  };

  Canvas canvas = figure.blank_canvas();
  paint_field(canvas, figure, plot, colors);
  if (plot.has_non_finite()) colors.note_non_finite();
  draw_dots(canvas, figure, picture.tracers, 1.9, ink);
  draw_dots(canvas, figure, picture.streaks, 1.3, ink);
  canvas.clip(figure.plot());
  if (picture.streamlines) draw_streamlines(canvas, figure, flow, ink);
  draw_bodies(canvas, figure, flow.grid(), picture.bodies);
  draw_section(canvas, figure, flow, picture.section);
  canvas.unclip();
  figure.draw_margins(canvas, picture, colors, field.label);
  return std::move(canvas).image();
}

void write_png(const std::filesystem::path& path, Image image) {
  Canvas(std::move(image)).write_png(path);
}

}  // namespace wakeline
