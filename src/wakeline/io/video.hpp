#pragma once

#include <sys/types.h>

#include <filesystem>
#include <span>

#include "wakeline/core/descriptor.hpp"
#include "wakeline/io/color_scale.hpp"

namespace wakeline {

/// An MP4 file that ffmpeg encodes as the frames come. Failures throw Error.
class Video {
 public:
  /// Throws InputError if ffmpeg cannot be run.
  static void require_encoder();

  enum class Encoding { compact, quick };

  Video(std::filesystem::path path, int width, int height, double frames_a_second,
        Encoding encoding);
  Video(const Video&) = delete;
  Video& operator=(const Video&) = delete;
  ~Video() { end(); }

  /// In rows from the top.
  void add(std::span<const Color> pixels);
  void finish();

 private:
  /// Whether ffmpeg ended well.
  bool end();

  std::filesystem::path path_;
  Descriptor frames_;
  pid_t encoder_ = 0;
};

}  // namespace wakeline
