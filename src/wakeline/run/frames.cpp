#include "wakeline/run/frames.hpp"

#include <fmt/format.h>

#include "wakeline/output/vtk.hpp"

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
  steps_.insert(step);
  std::vector<VtkFrame> frames;
  for (const std::int64_t each : steps_) {
    frames.push_back({double(each) * time_step_, frame_path(stem_, each, extension_).filename()});
  }
  write_vtk_index(folder_.claim(stem_.string() + ".pvd"), frames);
}

}  // namespace wakeline
