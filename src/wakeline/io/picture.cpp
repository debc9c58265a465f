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

/// The field under each pixel of the plot, counted from its top left.
class PlotSampler {
 public:
  PlotSampler(const Snapshot& flow, const Figure& figure, const PicturedField& field)
      : flow_(flow), field_(field) {
    for (int axis = 0; axis < 2; ++axis) {
      for (int pixel = 0; pixel < static_cast<int>(figure.plot().size()[axis]); ++pixel) {
        brackets_[axis].push_back(flow.bracket(axis, (pixel + 0.5) / figure.scale()[axis]));
      }
    }
    std::reverse(brackets_[1].begin(), brackets_[1].end());
  }

  int width() const { return static_cast<int>(brackets_[0].size()); }
  int height() const { return static_cast<int>(brackets_[1].size()); }

  std::optional<double> at(int x, int y) const {
    const std::optional<FlowSample> sample = flow_.at(brackets_[0][x], brackets_[1][y]);
    return sample ? std::optional(field_.value(*sample)) : std::nullopt;
  }

 private:
  const Snapshot& flow_;
  const PicturedField& field_;
  std::array<std::vector<Snapshot::Bracket>, 2> brackets_;
};

ColorScale fit_colors(const PlotSampler& plot, const PicturedField& field) {
  // Every other pixel is plenty for a percentile.
  std::vector<float> values;
  for (int y = 0; y < plot.height(); y += 2) {
    for (int x = 0; x < plot.width(); x += 2) {
      if (const auto value = plot.at(x, y)) values.push_back(static_cast<float>(*value));
    }
  }
  return {field.kind, values, field.unclipped_share};
}

void paint_field(Canvas& canvas, const Figure& figure, const PlotSampler& plot,
                 const ColorScale& colors) {
  const auto left = static_cast<int>(figure.plot().low.x());
  const auto top = static_cast<int>(figure.plot().low.y());
  for (int y = 0; y < plot.height(); ++y) {
    const std::span<Color> pixels = canvas.pixel_row(top + y).subspan(left);
    for (int x = 0; x < plot.width(); ++x) {
      const std::optional<double> value = plot.at(x, y);
      pixels[x] = value ? colors(*value) : body_color;
    }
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

void draw_tracers(Canvas& canvas, const Figure& figure, const std::vector<Vec2>& tracers,
                  const Ink& ink) {
  for (const Vec2 tracer : tracers) {
    canvas.trace_circle(figure.to_pixels(tracer), 1.9);
    canvas.fill(ink(std::array{tracer}), 0.85);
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
    canvas.stroke(ink_color, 3);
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
    canvas.stroke(color, width);
  };
  stroke(mask.wetted_edges(), ink_color, 2);
  // Ink alone would be lost in the dark colours of the slow flow beside a sheet.
  const std::vector<Edge> sheets = mask.sheets();
  stroke(sheets, ink_color, 6);
  stroke(sheets, body_color, 3);
}

}  // namespace

void write_picture(const std::filesystem::path& path, const Snapshot& flow,
                   const Picture& picture) {
  const PicturedField field = pictured_field(flow, picture);
  const Figure figure(flow.grid().bounds().size());
  const PlotSampler plot(flow, figure, field);
  const ColorScale colors = fit_colors(plot, field);
  const Ink ink = [&](std::span<const Vec2> points) {
    const auto on_dark = std::count_if(points.begin(), points.end(), [&](Vec2 point) {
      return colors.is_dark(field.value(flow.at(point).value_or(FlowSample{})));
    });
    return 2 * on_dark > std::ssize(points) ? paper_color : ink_color;
  };

  Canvas canvas = figure.blank_canvas();
  paint_field(canvas, figure, plot, colors);
  canvas.clip(figure.plot());
  if (picture.streamlines) draw_streamlines(canvas, figure, flow, ink);
  draw_tracers(canvas, figure, picture.tracers, ink);
  draw_bodies(canvas, figure, flow.grid(), picture.bodies);
  draw_section(canvas, figure, flow, picture.section);
  canvas.unclip();
  figure.draw_heading(canvas, picture.title, picture.time);
  figure.draw_axes(canvas, picture.across, picture.upward, picture.origin);
  figure.draw_color_bar(canvas, colors, field.label);
  canvas.write_png(path);
}

void write_png(const std::filesystem::path& path, std::span<const Color> pixels, int width) {
  const int height = int(pixels.size() / width);
  Canvas canvas(width, height);
  for (int row = 0; row < height; ++row) {
    std::copy_n(&pixels[std::size_t(row) * width], width, canvas.pixel_row(row).begin());
  }
  canvas.write_png(path);
}

}  // namespace wakeline
