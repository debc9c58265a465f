#include "wakeline/water/case/look.hpp"

#include <fmt/format.h>

#include <charconv>

#include "wakeline/io/image_file.hpp"
#include "wakeline/schema/picture_options.hpp"
#include "wakeline/water/case/limits.hpp"

namespace wakeline::cases {
namespace {

std::uint32_t read_color(const Node& node) {
  const std::string& text = node.text;
  const char* const end = text.data() + text.size();
  std::uint32_t color = 0;
  if (text.size() == 7 && text[0] == '#' && std::from_chars(&text[1], end, color, 16).ptr == end)
    return color;
  throw InputError(node.where(), node.path + " is not a colour",
                   R"(give red, green and blue in hexadecimal and in quotes, such as "#1f6f8a")");
}

water::Palette read_palette(const Node& output) {
  water::Palette palette =
      *std::ranges::find(water::palettes, output.at("palette").text, &water::Palette::name);
  const std::map<std::string, std::uint32_t*> colors{
      {"deep", &palette.deep},       {"tint", &palette.tint}, {"sky", &palette.sky},
      {"stirred", &palette.stirred}, {"foam", &palette.foam}, {"glow", &palette.glow},
      {"solid", &palette.solid}};
  if (const Node* table = output.find("colors")) {
    for (const Node& color : table->children) *colors.at(color.key) = read_color(color);
  }
  return palette;
}

std::shared_ptr<const water::Bitmap> read_image(Node& table, InputReader& inputs) {
  Node* path = table.find("image");
  if (path == nullptr) return nullptr;
  const InputReader::Input input = inputs.read(*path, max_image_bytes);
  Image image = decode_image(input.contents, input.file);
  const Cell2 size{image.width, image.height()};
  return std::make_shared<const water::Bitmap>(water::Bitmap{size, std::move(image.pixels)});
}

bool seems_a_boat(const Node& body, const Shape& shape, const water::Model& model) {
  const auto sits_in_it = [&](const water::Rower& rower) {
    return shape.signed_distance(rower.center) < 0;
  };
  const auto [width, length] = std::ranges::minmax(shape.placed({}).bounds().size().components);
  return std::ranges::any_of(model.rowers, sits_in_it) ||
         (body.at("shape").text == "ellipse" && length >= 2 * width);
}

/// A projector's, unless the grid is so coarse that the run is only a trial, or finer than that.
Cell2 default_picture_size(Cell2 cells) {
  constexpr int usual_side = 1920, most_pixels_a_cell = 4;
  const int longer = std::ranges::max(cells);
  const int side =
      std::min(std::clamp(usual_side, longer, most_pixels_a_cell * longer), most_picture_side);
  const auto scaled = [&](int count) {
    return std::max(int(std::round(double(count) * side / longer)), 1);
  };
  return {scaled(cells[0]), scaled(cells[1])};
}

}  // namespace

void read_look(Node& root, InputReader& inputs, water::Model& model) {
  water::Look& look = model.look;
  const Node& output = root.at("output");
  const Node* size = output.find("picture_size");
  look.picture_size =
      size != nullptr ? read_picture_size(*size) : default_picture_size(model.grid.cells);
  look.palette = read_palette(output);
  look.swell = output.at("swell").number;

  Node& bed = root.at("bed");
  if (const Node* color = bed.find("color")) look.bed_color = read_color(*color);
  look.bed_image = read_image(bed, inputs);
  const Node* drifts = bed.find("drifts");
  look.bed_drifts = drifts != nullptr ? drifts->boolean : !model.rowers.empty() && !look.bed_image;

  for (std::size_t n = 0; Node & body : root.at("body").children) {
    water::Hull& hull = model.hulls[n++];
    if (const Node* image = body.find("image"); image != nullptr && hull.is_hollow) {
      throw InputError(image->where(), body.path + " is hollow, so it has no deck for an image",
                       "give the image to the pool's floor, as bed.image");
    }
    hull.image = read_image(body, inputs);
    const Node* boat = body.find("boat");
    hull.is_boat = !hull.is_hollow &&
                   (boat != nullptr ? boat->boolean : seems_a_boat(body, hull.shape, model));
  }
}

}  // namespace wakeline::cases
