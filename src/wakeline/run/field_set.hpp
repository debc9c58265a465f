#pragma once

#include <optional>
#include <span>

#include <memory>
#include "wakeline/grid/patch.hpp"
#include "wakeline/grid/window.hpp"
#include "wakeline/io/field_layer.hpp"
#include "wakeline/io/nested_velocity.hpp"
#include "wakeline/io/picture.hpp"
#include "wakeline/io/scene.hpp"
#include "wakeline/io/surface_map.hpp"
#include "wakeline/run/shader_inputs.hpp"

namespace wakeline {

/// A surface through a volume. A plane grid is its own cut.
struct Cut {
  int normal = 2;
  double position = 0;  ///< along that axis; along z, the height over the ground

  /// The axes of its picture.
  int across() const { return normal == 0 ? 1 : 0; }
  int upward() const { return normal == 2 ? 1 : 2; }
  /// Moved to the middle of a box that it misses.
  Cut within(const std::optional<Box3>& box) const {
    const bool misses = box && (position < box->low[normal] || position > box->high[normal]);
    return {normal, misses ? box->center()[normal] : position};
  }
};

/// Values at the cells of a window, in rows from the bottom. They are NaN in solids.
struct SampledField {
  std::string name;
  std::vector<float> values;
};

/// One way in which a run's pictures look at the flow.
struct PictureView {
  std::string suffix, caption;  ///< for the files' names, and their titles
  char upward = 'y';
  bool is_main = true;
  std::vector<PicturedBody> bodies;
  /// Of the flow, or of its mean. Every rank must call it; only the root gets one.
  std::function<std::optional<Snapshot>(bool is_mean)> snapshot;
  char across = 'x';
  std::vector<Edge> section;  ///< as a Picture's
  Vec2 origin;                ///< likewise
};

/// How much of the flow pictures show, and how finely.
struct Framing {
  std::optional<Box3> box;  ///< by default, all that the solver finds worth showing
  std::ptrdiff_t samples = Snapshot::max_samples;  ///< at most, in a view

  bool operator==(const Framing& other) const {
    return samples == other.samples && box.has_value() == other.box.has_value() &&
           (!box || (box->low == other.box->low && box->high == other.box->high));
  }
};

/// The fields that a solver publishes. Files and arrays are made from read(), the studio's frames
/// from sample(), and pictures from views(). Every rank must make them alike, and only the root
/// gets values.
class FieldSet {
 public:
  using LayerSink = std::function<void(const FieldLayer&)>;

  virtual ~FieldSet() = default;

  /// Means are among them once they have been sampled.
  virtual std::vector<OutputField> list() const = 0;
  virtual CellGrid grid() const = 0;
  /// Exactly, at the centres of the cells in `box`. `fields` are places in the list.
  virtual void read(std::span<const int> fields, const Block& box, const LayerSink& take) const = 0;

  /// Of a refined flow, with the root first; grid() is the root's. Empty if it has one grid.
  virtual std::vector<Patch> patches() const { return {}; }
  /// The same fields on the grid of one of those.
  virtual std::unique_ptr<FieldSet> on_patch(int /*index*/) const { return {}; }

  /// Likewise, on the cells that the whole domain would have on a level, if a plane can ask for
  /// that.
  virtual std::unique_ptr<FieldSet> on_level(int /*level*/) const { return {}; }
  /// Likewise, on one fine grid over the part of the domain that pictures show.
  virtual std::unique_ptr<FieldSet> on_scene() const { return {}; }

  /// Quickly, for a live frame: the cells of a cut, and the main fields in a window of them.
  virtual Grid2 cells_of(const Cut& cut) const = 0;
  virtual std::vector<SampledField> sample(const Cut& cut, const Window& window) const = 0;
  /// Of each body, if any can move.
  virtual std::vector<Pose> poses() const { return {}; }

  /// Of each body, where it now stands: the loads of this moment, or their means if there are any.
  virtual std::vector<SurfaceMap> surfaces(bool /*is_mean*/) const { return {}; }

  /// Of a flow in space, on the root.
  virtual std::optional<Scene> scene(const SceneOptions& /*options*/) const { return {}; }
  /// From at most so many `samples`.
  virtual NestedVelocity velocity(const Box3& /*box*/, std::ptrdiff_t /*samples*/) const {
    return {};
  }

  virtual std::vector<PictureView> views(const Framing& /*framing*/) const { return {}; }

  /// A solver that is for display paints its own picture, of any size, in rows from the top. It
  /// lends the pixels until it paints again.
  virtual std::span<const Color> paint(Cell2 /*size*/) const { return {}; }
  /// The size that its case asks for.
  virtual Cell2 painted_size() const { return {}; }
  /// The same picture but for its last stage, for a display of about this density.
  virtual ShaderInputs shader_inputs(double /*pixels_a_metre*/) const { return {}; }

  bool has(OutputField::Kind kind) const {
    return std::ranges::count(list(), kind, &OutputField::kind) > 0;
  }
};

}  // namespace wakeline
