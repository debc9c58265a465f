#include "wakeline/run/frames.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wakeline {

std::filesystem::path frame_path(const std::filesystem::path& stem, std::int64_t step,
                                 std::string_view extension) {
  return fmt::format("{}_{:09}.{}", stem.string(), step, extension);
}

VtkFrames::VtkFrames(ResultsFolder& folder, std::filesystem::path stem, std::string extension,
                     double time_step, std::optional<std::int64_t> resumed_at)
    : folder_(folder),
      stem_(std::move(stem)),
      extension_(std::move(extension)),
      time_step_(time_step) {
  if (!resumed_at) return;
  std::error_code none_yet;
  for (const auto& file :
       std::filesystem::directory_iterator(folder.path() / stem_.parent_path(), none_yet)) {
    const std::string name = file.path().filename();
    const std::int64_t step = std::atoll(name.substr(name.rfind('_') + 1).c_str());
    if (step <= *resumed_at && frame_path(stem_, step, extension_).filename() == name) {
      steps_.insert(step);
    }
  }
}

std::filesystem::path VtkFrames::claim(std::int64_t step) {
  return folder_.claim(frame_path(stem_, step, extension_));
}

void VtkFrames::add(std::int64_t step) {
  const auto frame = [&](std::int64_t at) {
    return VtkFrame{double(at) * time_step_, frame_path(stem_, at, extension_).filename()};
  };
  const bool is_new = steps_.insert(step).second;
  const std::filesystem::path path = folder_.claim(stem_.string() + ".pvd");
  if (index_ && exists(path)) {
    if (is_new) index_->add(frame(step));
    return;
  }
  std::vector<VtkFrame> frames;
  std::ranges::transform(steps_, std::back_inserter(frames), frame);
  index_.emplace(path, frames);
}

}  // namespace wakeline
