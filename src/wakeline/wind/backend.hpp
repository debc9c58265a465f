#pragma once

#include <functional>
#include <memory>
#include <span>
#include <utility>

#include "wakeline/exec/execution.hpp"
#include "wakeline/grid/slab.hpp"
#include "wakeline/wind/kernels/forces.hpp"
#include "wakeline/wind/model.hpp"
#include "wakeline/wind/row_sums.hpp"

namespace wakeline::wind {

/// Temperature is the excess over Atmosphere::reference_temperature(), and pressure is over the
/// base state's density. Means and variances are at the centres.
enum class Field {
  u,
  v,
  w,
  temperature,
  pressure,
  mean_u,
  mean_v,
  mean_w,
  variance_u,
  variance_v,
  variance_w
};

constexpr Field operator+(Field first, int component) { return Field(int(first) + component); }
constexpr int grid_of(Field field) { return std::min(int(field), centers); }

/// A step cannot be finished. Every rank throws it at the same point.
class Breakdown : public Error {
 public:
  Breakdown(const std::string& event, std::string what_to_do)
      : Error(event), remedy(std::move(what_to_do)) {}

  std::string remedy;
};

/// What drives one step.
struct Forcing {
  Vec3 acceleration;  ///< besides those of the forces
  SurfaceState<double> surface;
  std::vector<Vec3> forces;        ///< the acceleration of each of the model's
  std::vector<double> mean_rises;  ///< as MinimumDissipation takes them, if it runs with heat
};

/// A point from which a force is spread, by a Gaussian kernel of this width.
struct ActuatorPoint {
  Vec3 position;
  double width;

  friend bool operator==(const ActuatorPoint&, const ActuatorPoint&) = default;
};

/// One field's values on the faces of one side.
struct SideTable {
  Side side;
  Field field;
  /// If the field is the velocity across an inlet or outlet, as side_weights() gives them.
  std::vector<double> weights;
  bool is_outflow = false;  ///< the velocity across an outlet, which the back end works out
  bool takes_up_imbalance = false;
  bool changes = false;        ///< from step to step
  std::vector<double> values;  ///< at the end of the step

  /// Of an outflow: the step's change in the mean ambient wind across it and, if ranks share the
  /// domain, the velocity on faces_inside().
  double gust = 0;
  std::vector<double> inside;
};

/// What will be asked for after every step. The step works it out, so that asking costs no wait.
struct Monitors {
  std::vector<Block> blocks;  ///< for means()
  std::vector<Field> fields;  ///< for sample(), at these points
  std::vector<Vec3> points;
};

/// The model on one rank, which owns whole planes of cells across y.
struct Part {
  const Model& model;
  exec::Ranks ranks;
  Slab slab;

  Block cells() const {
    return model.mesh.cells().along(y, slab.owned().first, slab.owned().end());
  }
  /// With the domain's high sides, and the ghosts along x and z.
  Block faces() const {
    const bool is_last = ranks.index() == ranks.count() - 1;
    return model.mesh.cells().grown(1).along(y, slab.owned().first,
                                             slab.owned().end() + (is_last ? 1 : 0));
  }
};

/// One rank's fields, and the work on them. Between calls, all ghost cells are current, unless a
/// write() has been made since fill_ghosts().
class Backend {
 public:
  virtual ~Backend() = default;

  /// Of this rank's cells or their ghosts, in the block's order.
  virtual std::vector<double> read(Field field, const Block& block) = 0;
  virtual void write(Field field, const Block& block, std::span<const double> values) = 0;
  virtual void add(Field field, const Block& block, std::span<const double> values) = 0;

  /// Sets all the sides' values, and if it `balances` makes as much flow out as in. Every call must
  /// list the same tables.
  virtual void start_sides(std::span<const SideTable> tables, bool balances) = 0;
  /// Takes them to the end of the next step. `ambient` is the wind beyond the outlets at its start.
  virtual void advance_sides(std::span<const SideTable> tables, std::span<const Vec2> ambient) = 0;
  virtual std::vector<double> side_values(int table) = 0;

  /// `nest` must be of the same kind, and have the finer cells of those that it `covers`. Its
  /// project() and advance() must follow this one's, from which its interfaces get their values.
  virtual void add_nest(Backend& nest, const Block& covers) = 0;
  /// What the interfaces hold between steps.
  virtual std::vector<double> interface_values() = 0;
  virtual void restore_interfaces(std::span<const double> values) = 0;

  /// Every rank must make these four calls alike.
  virtual void fill_ghosts() = 0;
  virtual void project() = 0;
  /// `make_sources`, if there is one, is called as late as the sources can be changed.
  virtual void advance(const Forcing& forcing, const std::function<void()>& make_sources) = 0;
  /// Once its nests have caught up with it: replaces the flow under them by their means.
  virtual void take_nests(bool follows_a_step) = 0;

  /// Returns once all work so far is done.
  virtual void finish() = 0;

  virtual void monitor(Monitors monitors) = 0;
  /// At points in this rank's cells, as [field][point].
  virtual std::vector<double> sample(std::span<const Field> fields,
                                     std::span<const Vec3> points) = 0;
  /// The integral of each point's kernel over this rank's faces of a grid. The points stay in place
  /// for spread().
  virtual std::span<const double> place_actuators(int grid,
                                                  std::span<const ActuatorPoint> actuators) = 0;
  /// Makes the grid's sources from each point's force over that integral. Returns their total.
  virtual double spread(int grid, std::span<const double> strengths) = 0;
  /// In N/m³, on this rank's faces.
  virtual std::vector<double> sources(int grid) = 0;

  /// The terms are those of TakeDiagnostics, TakeMeans and TakeProfile.
  virtual RowSums diagnostics() = 0;
  virtual RowSums means(const Block& block) = 0;
  virtual std::vector<RowSums> profiles(const Forcing& forcing, std::span<const Block> blocks) = 0;
  /// Makes the present flow the `sample`th of the mean fields, counting from 1.
  virtual void accumulate(std::int64_t sample) = 0;
  /// Before means or variances are sampled. Every rank must call it.
  virtual void fill_ghosts_of_means() = 0;

  /// Of the projection over terrain, in all.
  virtual std::int64_t iterations() const = 0;
};

/// `part` must outlive these.
std::unique_ptr<Backend> make_cpu_backend(const Part& part, const exec::Execution& execution);
template <class Device>
std::unique_ptr<Backend> make_device_backend(const Part& part, Device& device);

/// The cells of a side, in a layer whose index is 0, with `ghosts` more on every edge.
inline Block side_cells(const Mesh& mesh, Side side, int ghosts) {
  const Cell3& count = mesh.grid().cells;
  return Block{{-ghosts, -ghosts, -ghosts},
               {count[x] + ghosts, count[y] + ghosts, count[z] + ghosts}}
      .layer(side.axis, 0);
}

/// The faces across a side's axis that lie one cell inside it.
inline Block faces_inside(const Mesh& mesh, Side side) {
  return mesh.cells().layer(side.axis, side.high ? mesh.grid().cells[side.axis] - 1 : 1);
}

}  // namespace wakeline::wind
