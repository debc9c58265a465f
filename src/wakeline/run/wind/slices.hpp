#pragma once

#include "wakeline/grid/window.hpp"
#include "wakeline/run/wind/wind_engine.hpp"

namespace wakeline {

/// A surface through the domain, with square samples on it.
class Slice {
 public:
  /// `position` is along the `normal` axis; along z, it is the height over the ground.
  Slice(const wind::Mesh& mesh, int normal, double position);

  /// The axes of its picture.
  int across() const { return normal_ == wind::x ? wind::y : wind::x; }
  int upward() const { return normal_ == wind::z ? wind::y : wind::z; }
  double position() const { return position_; }
  const Grid2& grid() const { return grid_; }
  /// Those under the ground are moved up to it.
  std::vector<Vec3> points(const Window& window) const;

 private:
  const wind::Mesh& mesh_;
  int normal_;
  double position_;
  Grid2 grid_;
};

/// From above, at the first turbine's hub height over the ground; or from the side, through that
/// hub. With no turbine, both go through the middle.
enum class Viewpoint { above, side };

/// The one that shows the case best.
Viewpoint main_viewpoint(const wind::Model& model);

/// `quantity` is one of output.pictures. Every rank must call it; only the root has a `path`.
void draw_slice(const WindEngine& engine, Viewpoint viewpoint, const std::string& quantity,
                const std::optional<std::filesystem::path>& path);

}  // namespace wakeline
