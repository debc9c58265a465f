#include "wakeline/io/canvas.hpp"

#include <fmt/format.h>
#include <png.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <numbers>

#include "wakeline/core/error.hpp"
#include "wakeline/core/text_file.hpp"

namespace wakeline {
namespace {

/// Of the font's size.
constexpr double capital_height = 0.72;

/// One string that is not UTF-8 would make cairo refuse all further drawing.
bool is_drawable(cairo_t* context, const std::string& text) {
  cairo_glyph_t* glyphs = nullptr;
  int count = 0;
  const cairo_status_t status =
      cairo_scaled_font_text_to_glyphs(cairo_get_scaled_font(context), 0, 0, text.c_str(), -1,
                                       &glyphs, &count, nullptr, nullptr, nullptr);
  cairo_glyph_free(glyphs);
  return status == CAIRO_STATUS_SUCCESS;
}

/// The desktop's settings could otherwise put coloured sub-pixel fringes on the text.
void set_hinting(cairo_t* context, bool is_hinted) {
  cairo_font_options_t* options = cairo_font_options_create();
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style(options,
                                    is_hinted ? CAIRO_HINT_STYLE_SLIGHT : CAIRO_HINT_STYLE_NONE);
  cairo_set_font_options(context, options);
  cairo_font_options_destroy(options);
}

double channel_of(Color color, int shift) { return (color >> shift & 0xff) / 255.0; }

}  // namespace

Canvas::Canvas(int width, int height)
    : Canvas(Image{width, std::vector<Color>(std::size_t(width) * height, 0xffffff)}) {}

Canvas::Canvas(Image image)
    : image_(std::move(image)),
      surface_(cairo_image_surface_create_for_data(
                   reinterpret_cast<unsigned char*>(image_.pixels.data()), CAIRO_FORMAT_RGB24,
                   image_.width, image_.height(), image_.width * int(sizeof(Color))),
               &cairo_surface_destroy),
      context_(cairo_create(surface_.get()), &cairo_destroy) {
  if (const cairo_status_t status = cairo_status(context_.get())) {
    throw Error(fmt::format("cannot start a picture: {}", cairo_status_to_string(status)));
  }
  cairo_set_fill_rule(context_.get(), CAIRO_FILL_RULE_EVEN_ODD);
  cairo_set_line_join(context_.get(), CAIRO_LINE_JOIN_ROUND);
  set_hinting(context_.get(), true);
}

Image Canvas::image() && {
  cairo_surface_finish(surface_.get());
  return std::move(image_);
}

std::span<Color> Canvas::pixel_row(int y) {
  return std::span(image_.pixels).subspan(std::size_t(y) * image_.width, image_.width);
}

void Canvas::trace(std::span<const Vec2> points, bool closed) {
  cairo_new_sub_path(context_.get());
  for (const Vec2 point : points) cairo_line_to(context_.get(), point.x(), point.y());
  if (closed) cairo_close_path(context_.get());
}

void Canvas::trace(const Box2& box) {
  cairo_rectangle(context_.get(), box.low.x(), box.low.y(), box.size().x(), box.size().y());
}

void Canvas::trace_line(Vec2 from, Vec2 to) { trace(std::array{from, to}); }

void Canvas::trace_circle(Vec2 center, double radius) {
  cairo_new_sub_path(context_.get());
  cairo_arc(context_.get(), center.x(), center.y(), radius, 0, 2 * std::numbers::pi);
}

void Canvas::stroke(Color color, double width, double opacity) {
  use(color, opacity);
  cairo_set_line_width(context_.get(), width);
  cairo_stroke(context_.get());
}

void Canvas::fill(Color color, double opacity) {
  use(color, opacity);
  cairo_fill(context_.get());
}

void Canvas::fill(std::span<const Color> stops, Vec2 from, Vec2 to) {
  cairo_pattern_t* gradient = cairo_pattern_create_linear(from.x(), from.y(), to.x(), to.y());
  for (std::size_t n = 0; n < stops.size(); ++n) {
    cairo_pattern_add_color_stop_rgb(gradient, double(n) / double(stops.size() - 1),
                                     channel_of(stops[n], 16), channel_of(stops[n], 8),
                                     channel_of(stops[n], 0));
  }
  cairo_set_source(context_.get(), gradient);
  cairo_pattern_destroy(gradient);
  cairo_fill(context_.get());
}

/// Hinted letters of a fractional size depend on which sizes were drawn before them.
void Canvas::magnify(double factor) {
  cairo_scale(context_.get(), factor, factor);
  set_hinting(context_.get(), factor == 1);
}

void Canvas::clip(const Box2& box) {
  trace(box);
  cairo_clip(context_.get());
}

void Canvas::unclip() { cairo_reset_clip(context_.get()); }

void Canvas::use(Color color, double opacity) {
  cairo_set_source_rgba(context_.get(), channel_of(color, 16), channel_of(color, 8),
                        channel_of(color, 0), opacity);
}

void Canvas::use(const TextStyle& style) {
  use(style.color, 1);
  cairo_select_font_face(context_.get(), "sans-serif", CAIRO_FONT_SLANT_NORMAL,
                         style.bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
  cairo_set_font_size(context_.get(), style.size);
}

double Canvas::text_width(const std::string& text, const TextStyle& style) {
  use(style);
  cairo_text_extents_t extents{};
  cairo_text_extents(context_.get(), text.c_str(), &extents);
  return extents.x_advance;
}

void Canvas::text(const std::string& text, Vec2 anchor, Align align, const TextStyle& style) {
  const double share_before = 0.5 * static_cast<int>(align);
  const double left = anchor.x() - share_before * text_width(text, style);
  const double baseline = anchor.y() + 0.5 * capital_height * style.size;
  cairo_move_to(context_.get(), std::round(left), std::round(baseline));
  cairo_show_text(context_.get(), text.c_str());
  cairo_new_path(context_.get());
}

void Canvas::upright_text(const std::string& text, Vec2 anchor, const TextStyle& style) {
  cairo_save(context_.get());
  cairo_translate(context_.get(), anchor.x(), anchor.y());
  cairo_rotate(context_.get(), radians(-90));
  this->text(text, {}, Align::center, style);
  cairo_restore(context_.get());
}

std::string Canvas::fitted(std::string text, double width, const TextStyle& style) {
  use(style);
  const bool drawable = is_drawable(context_.get(), text);
  for (char& byte : text) {
    const auto code = static_cast<unsigned char>(byte);
    if (code < ' ') byte = ' ';
    if (code > 127 && !drawable) byte = '?';
  }
  if (text_width(text, style) <= width) return text;

  std::string longest = "…";
  for (std::size_t end = 1; end < text.size(); ++end) {
    if ((text[end] & 0xc0) == 0x80) continue;  // within a character
    const std::string longer = text.substr(0, end) + "…";
    if (text_width(longer, style) > width) break;
    longest = longer;
  }
  return longest;
}

/// Cairo's own writer makes files a quarter smaller, in four times as long. That was a third of a
/// short run's time.
std::string Canvas::png() {
  if (const cairo_status_t status = cairo_status(context_.get()))
    throw Error(fmt::format("cannot draw a picture: {}", cairo_status_to_string(status)));
  cairo_surface_flush(surface_.get());
  png_image header{.version = PNG_IMAGE_VERSION,
                   .width = png_uint_32(pixel_row(0).size()),
                   .height = png_uint_32(cairo_image_surface_get_height(surface_.get())),
                   .format = PNG_FORMAT_RGB,
                   .flags = PNG_IMAGE_FLAG_FAST};
  png_byte* const channels = cairo_image_surface_get_data(surface_.get());
  png_byte* next = channels;  // which never overtakes the pixel that is being read
  for (int y = 0; y < int(header.height); ++y) {
    for (const Color color : pixel_row(y)) {
      for (const int shift : {16, 8, 0}) *next++ = png_byte(color >> shift);
    }
  }
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(header);
  const auto file = std::make_unique_for_overwrite<char[]>(size);
  if (png_image_write_to_memory(&header, file.get(), &size, 0, channels, 0, nullptr) == 0)
    throw Error(fmt::format("cannot write a picture: {}", header.message));
  return {file.get(), size};
}

void Canvas::write_png(const std::filesystem::path& path) { write_text_file(path, png()); }

}  // namespace wakeline
