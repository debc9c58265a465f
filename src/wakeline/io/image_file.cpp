#include "wakeline/io/image_file.hpp"

#include <fmt/format.h>
#include <png.h>
#include <turbojpeg.h>

#include <memory>

#include "wakeline/core/error.hpp"

namespace wakeline {
namespace {

InputError undecodable(const std::filesystem::path& file, std::string_view reason) {
  return {{file},
          fmt::format("this image cannot be read: {}", reason),
          "save or export it again as an RGB PNG or JPEG"};
}

Image room_for_image(int width, int height, const std::filesystem::path& file) {
  if (std::min(width, height) < 1) throw undecodable(file, "it has no pixels");
  if (std::max(width, height) > max_image_side) {
    throw InputError({file}, fmt::format("the image has {} × {} pixels", width, height),
                     fmt::format("scale it down to at most {} along each side", max_image_side));
  }
  return {width, std::vector<Color>(std::size_t(width) * height)};
}

Image decode_png(std::string_view contents, const std::filesystem::path& file) {
  png_image header{.version = PNG_IMAGE_VERSION};
  const std::unique_ptr<png_image, decltype(&png_image_free)> release(&header, png_image_free);
  if (png_image_begin_read_from_memory(&header, contents.data(), contents.size()) == 0)
    throw undecodable(file, header.message);
  Image image = room_for_image(int(header.width), int(header.height), file);
  header.format = PNG_FORMAT_BGRA;
  header.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;  // as viewers take it
  if (png_image_finish_read(&header, nullptr, image.pixels.data(), 0, nullptr) == 0)
    throw undecodable(file, header.message);
  return image;
}

Image decode_jpeg(std::string_view contents, const std::filesystem::path& file) {
  const std::unique_ptr<void, decltype(&tjDestroy)> decoder(tjInitDecompress(), tjDestroy);
  const auto check = [&](int status) {
    if (status == 0) return;
    // Cameras leave stray bytes between segments, which harm no pixel. Other warnings mean damage.
    const std::string_view reason = tjGetErrorStr2(decoder.get());
    if (reason.find("extraneous bytes") == std::string_view::npos) throw undecodable(file, reason);
  };
  const auto* bytes = reinterpret_cast<const unsigned char*>(contents.data());
  int width = 0, height = 0, subsampling = 0, color_space = 0;
  check(tjDecompressHeader3(decoder.get(), bytes, contents.size(), &width, &height, &subsampling,
                            &color_space));
  Image image = room_for_image(width, height, file);
  check(tjDecompress2(decoder.get(), bytes, contents.size(),
                      reinterpret_cast<unsigned char*>(image.pixels.data()), width, 0, height,
                      TJPF_BGRA, 0));
  return image;
}

}  // namespace

Image decode_image(std::string_view contents, const std::filesystem::path& file) {
  if (contents.starts_with("\x89PNG")) return decode_png(contents, file);
  if (contents.starts_with("\xff\xd8")) return decode_jpeg(contents, file);
  throw undecodable(file, "it is neither PNG nor JPEG");
}

}  // namespace wakeline
