#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "wakeline/exec/machine.hpp"
#include "wakeline/lattice/model.hpp"
#include "wakeline/water/model.hpp"
#include "wakeline/wind/model.hpp"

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
};

struct OutputOptions {
  Schedule fields, pictures, checkpoints;
  bool vtk = true, csv = false;                    ///< the formats of fields
  std::vector<std::string> pictured{"vorticity"};  ///< of speed, ux, uy, pressure, vorticity
  bool streamlines = false;
  int tracers = 0;
  bool video = false, events = false;  ///< of water

  // The rest are for wind.
  struct Plane {
    std::string name;
    Block cells;
  };
  std::vector<Plane> planes;
  Schedule plane_files;
  bool profiles = false;
  std::vector<double> wake_distances;  ///< in diameters
  std::int64_t inflow_every = 0;       ///< steps between a precursor's planes; 0 for none
  std::int64_t inflow_from = 0;
};

/// A file that the case names, as it was read.
struct InputFile {
  std::string name;  ///< unique, and safe as a file name
  std::string contents;
  std::filesystem::path source;  ///< empty if it comes from a checkpoint
};

/// Within a results folder: its checkpoint, and its copy of the one that its case started from.
inline constexpr const char* checkpoint_path = "checkpoint/state.h5";
inline constexpr const char* initial_checkpoint_copy = "inputs/checkpoint/state.h5";

/// One value of a case.
struct Setting {
  std::string key, value;
  Location where;
  std::optional<std::size_t> input;  ///< the one that it names
  bool is_time_table = false;        ///< which may grow
};

/// What is known of a body's motion before the run.
struct MotionFigures {
  /// Of its surface, in m/s. A spring counts with the speed that its release alone gives.
  double top_speed = 0;
  /// In Hz, or 0: of an oscillating path, or of a spring with the added mass.
  Freedoms frequency;
  Freedoms frequency_in_vacuum;  ///< of a spring
};

/// How far a body's loads can stand for the real ones.
struct Validity {
  enum Verdict { resolved, under_resolved, two_dimensional };

  Verdict verdict = resolved;
  std::string reason;
  /// Whether the real flow is too. If not, no interval says anything about its loads.
  bool is_plane = true;

  const char* name() const {
    return std::array{"resolved", "under-resolved", "two-dimensional"}[verdict];
  }
};

/// What a case is read from.
struct CaseSource {
  std::string text;
  /// Names the text in messages and anchors its relative paths; it need not exist.
  std::filesystem::path file;
  std::vector<std::string> overrides;  ///< each `KEY=VALUE`, as `--set` takes them
  std::vector<std::string> additions;  ///< TOML texts of further bodies, probes, sensors and forces
};

/// A case that has passed every check that needs no field.
struct Case {
  struct InitialCheckpoint {
    std::filesystem::path path;  ///< of a results folder, its checkpoint folder or the file itself
    Location where;

    /// Throws InputError if there is none. Reading a case does not look: a resumed run needs none.
    std::filesystem::path find_file() const;
  };

  struct InflowPlanes {
    std::filesystem::path path;
    Location where;
  };

  /// Where water listens for live events.
  struct OscPort {
    std::string address;
    int number;
    Location where;
  };

  bool is_water() const { return std::holds_alternative<water::Model>(model); }
  bool is_wind() const { return std::holds_alternative<wind::Model>(model); }
  const char* solver() const { return std::array{"lattice", "wind", "water"}[model.index()]; }
  lattice::Model& lattice_model() { return std::get<lattice::Model>(model); }
  const lattice::Model& lattice_model() const { return std::get<lattice::Model>(model); }
  const wind::Model& wind_model() const { return std::get<wind::Model>(model); }
  const water::Model& water_model() const { return std::get<water::Model>(model); }
  double time_step() const;
  /// Along each axis, and in all.
  std::vector<int> cells() const;
  std::int64_t cell_count() const;
  double memory_bytes() const;

  CaseSource source;
  std::string name;  ///< the file's stem
  std::variant<lattice::Model, wind::Model, water::Model> model;
  std::vector<MotionFigures> motions;  ///< by body
  std::vector<Validity> validities;    ///< by body
  /// The numerical keys that the case left to the program, and the reason for its lattice speed.
  std::vector<std::string> chosen_keys;
  std::string speed_reason;
  std::optional<InitialCheckpoint> initial_checkpoint;
  std::optional<InflowPlanes> inflow_planes;
  bool is_lined_up_with_terrain = false;  ///< as cases::Site::is_lined_up
  std::optional<OscPort> osc_port;
  std::int64_t unread_events = 0;  ///< the rows of a recording that were dropped
  Timing timing;
  OutputOptions output;
  std::vector<std::string> warnings;

  /// The case as TOML, with defaults and overrides applied and each path changed to
  /// `inputs/<InputFile::name>`. Reading it back gives the same model, to the bit.
  std::string resolved;
  std::vector<InputFile> inputs;
  std::vector<Setting> settings;  ///< those that a resumed run must keep
};

/// A case as a checkpoint holds it.
struct StoredCase {
  std::string origin, resolved;
  std::vector<InputFile> inputs;
};

/// Throws InputError, naming the first key that differs, unless the two have the same grid and
/// physics.
void require_same_physics(const Case& now, const StoredCase& stored);

/// The overrides that give the keys which `now` left to the program the values that they have in
/// the `resolved` text of a case.
std::vector<std::string> choices_in(const Case& now, const std::string& resolved,
                                    const std::string& origin);
/// `now` with an earlier run's choices, which a run that goes on must keep. Empty if they are its
/// own.
std::optional<Case> with_choices_of(const Case& now, const StoredCase& earlier,
                                    double memory = exec::memory_limit());

/// Throws InputError.
CaseSource read_source(const std::filesystem::path& file,
                       const std::vector<std::string>& overrides);
/// `overrides` are `KEY=VALUE`, as `--set` takes them. The grid must fit in `memory`, in
/// bytes. Both throw InputError.
Case read_case(const std::filesystem::path& file, const std::vector<std::string>& overrides = {},
               double memory = exec::memory_limit());
/// `file` names the text in messages and anchors its relative paths; it need not exist. No path may
/// lead out of the folder `fence`.
Case parse_case(std::string_view text, const std::filesystem::path& file,
                const std::vector<std::string>& overrides = {},
                double memory = exec::memory_limit(),
                const std::optional<std::filesystem::path>& fence = {});
Case parse_case(CaseSource source, double memory = exec::memory_limit(),
                const std::optional<std::filesystem::path>& fence = {});

/// The manual's pages on case files, in Markdown: every key, the rules of `--set` and the limits.
std::string case_reference();
std::string wind_reference();
std::string water_reference();

}  // namespace wakeline
