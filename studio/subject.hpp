#pragma once

#include "wakeline/run/channels.hpp"
#include "wakeline/studio/frame.hpp"

namespace wakeline::studio {

/// One solver's engine, as a page sees it.
class Subject {
 public:
  virtual ~Subject() = default;

  virtual std::vector<Channel> channels() const = 0;
  /// By channel, after the last step.
  virtual std::vector<std::vector<double>> readings() const = 0;
  /// Of each body, if any can move.
  virtual std::vector<Pose> poses() const { return {}; }

  /// The cells of the view's plane.
  virtual Grid2 plane(const View& view) const = 0;
  /// Every rank must call it; only the root's have values.
  virtual Samples sample(const View& view, const Window& window) = 0;

  /// Of the whole flow. Returns the file, whose extension depends on the mesh.
  virtual std::filesystem::path write_vtk(std::filesystem::path stem) = 0;
  /// Of every cell in the view's plane.
  virtual void write_csv(const std::filesystem::path& file, const View& view);

 protected:
  virtual std::array<char, 2> axes(const View& /*view*/) const { return {'x', 'y'}; }
};

/// `engine` must outlive it.
std::unique_ptr<Subject> make_subject(Engine& engine);
std::unique_ptr<Subject> make_lattice_subject(Engine& engine);
std::unique_ptr<Subject> make_wind_subject(Engine& engine);
std::unique_ptr<Subject> make_water_subject(Engine& engine);

}  // namespace wakeline::studio
