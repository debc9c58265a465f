#pragma once

#include "wakeline/io/scene_picture.hpp"
#include "wakeline/run/tracer_keeper.hpp"
#include "wakeline/schema/picture_options.hpp"

namespace wakeline {

/// Composes the pictures of a run's present flow as its case asks, for files and frames alike.
class Illustrator {
 public:
  struct Slice {
    std::optional<Snapshot> mean;  ///< if the picture is of that
    Picture picture;

    const Snapshot& shown(const Snapshot& present) const { return mean ? *mean : present; }
  };

  Illustrator(const Engine& engine, const TracerKeeper& tracers)
      : engine_(engine), output_(engine.definition().output), tracers_(tracers) {}

  /// Every rank must call these two, and the root gets the result. `flow` is the view's.
  std::optional<Slice> slice(const PictureView& view, const std::optional<Snapshot>& flow,
                             const std::string& quantity) const;
  std::optional<Scene> scene(std::ptrdiff_t samples, double least_level = 0) const;
  ScenePicture scene_picture() const;

 private:
  const Engine& engine_;
  const OutputOptions& output_;
  const TracerKeeper& tracers_;
};

}  // namespace wakeline
