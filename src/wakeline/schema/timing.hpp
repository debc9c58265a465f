#pragma once

#include <memory>
#include <string>
#include <vector>

#include "wakeline/grid/grid.hpp"
#include "wakeline/schema/node.hpp"

namespace wakeline {

/// When something is written.
struct Schedule {
  bool enabled = true;     ///< if so, at the end of the run
  std::int64_t every = 0;  ///< and at every multiple of this many steps, unless it is 0
};

struct Timing {
  bool is_endless = false;  ///< and `steps` is then the most that any run may take
  std::int64_t steps = 0;
  std::int64_t average_from = 0;  ///< the first step that statistics include
  /// Stop once both velocity change metrics stay below this.
  std::optional<double> steady_tolerance;
  /// Stop once the mean loads are known to this share of their size.
  std::optional<double> mean_tolerance;
  /// The run moves the start of its statistics on until they hold no transient.
  bool finds_window = false;
};

struct PictureOptions;

struct OutputOptions {
  /// One layer of cells, with files of its own.
  struct Plane {
    std::string name;
    Block cells;
    int level = 0;  ///< of refinement, on which they count
  };

  /// Evenly spaced points, at which the flow is averaged.
  struct Line {
    std::string name;
    Vec3 from, to;
    int points = 2;

    Vec3 point(int n) const { return from + n / (points - 1.0) * (to - from); }
  };

  Schedule fields, pictures, checkpoints;
  bool vtk = true, csv = false;       ///< the formats of fields
  std::vector<std::string> pictured;  ///< quantities; with none, the solver paints the picture
  bool streamlines = false;
  int tracers = 0;
  bool video = false;
  std::shared_ptr<const PictureOptions> picture;  ///< unless the solver paints it
  std::vector<Plane> planes;
  Schedule plane_files;
  std::vector<Line> lines;
  bool surfaces = false;
  bool means_alone = false;  ///< the mean fields are written even if the flow's are not
};

}  // namespace wakeline

/// The tables that count in steps of `time_step` seconds, whatever the solver.
namespace wakeline::cases {

/// Records in `table` the `average_from` that it defaults to, unless the run `may_find_window`.
/// Throws InputError.
Timing read_timing(Node& table, double time_step, std::vector<std::string>& warnings,
                   bool may_find_window = false);

/// For a case with no body or turbine. Throws InputError if [time] has a `mean_tolerance`.
void refuse_mean_tolerance(const Node& table, const std::string& remedy);

Schedule read_schedule(const Node& interval, double time_step);

/// Of [output], and the same with its pictures.
OutputOptions read_schedules(const Node& table, double time_step);
OutputOptions read_output(const Node& table, double time_step);

}  // namespace wakeline::cases
