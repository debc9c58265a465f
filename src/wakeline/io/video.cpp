#include "wakeline/io/video.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <cstring>

#include "wakeline/core/error.hpp"

namespace wakeline {
namespace {

/// In a process group of its own, so that Ctrl-C leaves it to finish the file.
pid_t start_ffmpeg(std::vector<std::string> arguments, int input = STDIN_FILENO) {
  arguments.insert(arguments.begin(), "ffmpeg");
  std::vector<char*> words(arguments.size() + 1);
  std::ranges::transform(arguments, words.begin(), [](std::string& word) { return word.data(); });

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  pid_t process = 0;
  const int failure = posix_spawnp(&process, "ffmpeg", &files, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (failure == 0) return process;
  throw InputError(
      {}, fmt::format("output.video needs ffmpeg, which cannot be run: {}", std::strerror(failure)),
      "install ffmpeg, or write frames with output.pictures_every");
}

}  // namespace

void Video::require_encoder() {
  // clang-format off
  const pid_t trial = start_ffmpeg(
      {"-loglevel", "quiet", "-nostdin", "-f", "rawvideo", "-video_size", "16x16", "-i", "/dev/zero",
       "-frames:v", "1", "-c:v", "libx264", "-f", "null", "-"});
  // clang-format on
  if (int status = 0; waitpid(trial, &status, 0) < 0 || status == 0) return;
  throw InputError({}, "output.video needs H.264, and this ffmpeg lacks the encoder libx264",
                   "install an ffmpeg that has it, such as conda-forge's, or write frames with "
                   "output.pictures_every");
}

Video::Video(std::filesystem::path path, int width, int height, double frames_a_second,
             Encoding encoding)
    : path_(std::move(path)) {
  // Unlike a pipe, a socket can be written without a signal if ffmpeg has died.
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw Error(fmt::format("cannot write {}: {}", path_.string(), std::strerror(errno)));
  }
  frames_ = Descriptor(ends[0]);
  const Descriptor theirs(ends[1]);
  // Players want even sides. A file of fragments plays even if the power goes.
  // clang-format off
  std::vector<std::string> arguments{
      "-loglevel", "error", "-f", "rawvideo", "-pixel_format", "bgr0",
      "-video_size", fmt::format("{}x{}", width, height),
      "-framerate", fmt::format("{:.6g}", frames_a_second), "-i", "pipe:0",
      "-pix_fmt", "yuv420p", "-colorspace", "smpte170m", "-c:v", "libx264",
      "-movflags", "frag_keyframe+empty_moov"};
  const auto add = [&](std::initializer_list<std::string> more) { arguments.insert(arguments.end(), more); };
  if (width % 2 != 0 || height % 2 != 0) add({"-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2"});
  if (encoding == Encoding::compact) add({"-preset", "veryfast", "-crf", "18"});
  else add({"-preset", "ultrafast", "-qp", "16", "-threads", "1", "-sws_flags", "neighbor"});
  // clang-format on
  add({"-y", "file:" + path_.string()});
  encoder_ = start_ffmpeg(std::move(arguments), theirs.number());
}

void Video::add(std::span<const Color> pixels) {
  for (auto bytes = std::as_bytes(pixels); !bytes.empty();) {
    const ssize_t sent = send(frames_.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0) throw Error(fmt::format("ffmpeg has stopped writing {}", path_.string()));
    bytes = bytes.subspan(sent);
  }
}

void Video::finish() {
  if (!end()) throw Error(fmt::format("ffmpeg could not finish {}", path_.string()));
}

bool Video::end() {
  frames_ = Descriptor();
  int status = 0;
  if (encoder_ != 0) waitpid(std::exchange(encoder_, 0), &status, 0);
  return status == 0;
}

}  // namespace wakeline
