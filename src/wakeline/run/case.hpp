#pragma once

#include <any>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wakeline/core/precision.hpp"
#include "wakeline/exec/machine.hpp"
#include "wakeline/schema/inputs.hpp"
#include "wakeline/schema/timing.hpp"

namespace wakeline {

class SolverKind;
using SolverList = std::span<const SolverKind* const>;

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

/// How far a body's loads can stand for the real ones.
struct Validity {
  enum Verdict { resolved, under_resolved, two_dimensional };

  Verdict verdict = resolved;
  std::string reason;
  /// Whether the real flow has no more dimensions than this one. If it has, no interval says
  /// anything about its loads.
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

  /// In SI units, and along each axis.
  struct Discretisation {
    std::vector<int> cells;
    std::vector<double> size;
    double spacing = 0, time_step = 0;
    Precision precision = Precision::float32;
    double memory_bytes = 0;
    double cell_updates = 0;  ///< in a step, over all levels
    int finest_level = 0;     ///< the rest describes the coarsest

    static Discretisation of(const auto& grid, const auto& size, double time_step,
                             const auto& model) {
      return {{grid.cells.begin(), grid.cells.end()},
              {size.components.begin(), size.components.end()},
              grid.spacing,
              time_step,
              model.precision,
              model.memory_bytes(),
              double(grid.cell_count())};
    }
  };

  std::string_view solver() const;
  double time_step() const { return discretisation.time_step; }
  const std::vector<int>& cells() const { return discretisation.cells; }
  std::int64_t cell_count() const;
  double cell_updates() const { return discretisation.cell_updates; }
  double memory_bytes() const { return discretisation.memory_bytes; }

  /// The part that only its solver understands.
  template <class Part>
  Part& as() {
    return std::any_cast<Part&>(part);
  }
  template <class Part>
  const Part& as() const {
    return std::any_cast<const Part&>(part);
  }

  CaseSource source;
  std::string name;  ///< the file's stem
  const SolverKind* kind = nullptr;
  SolverList solvers;  ///< that it was read with
  std::any part;
  Discretisation discretisation;

  bool is_for_display = false;  ///< it is watched in real time, and gives no loads
  bool takes_live_input = false;
  bool is_exclusive = false;  ///< it holds something that a process has once, as a port or OpenFAST

  std::vector<Validity> validities;      ///< by body
  std::vector<std::string> chosen_keys;  ///< the numerical keys that it left to the program
  std::optional<InitialCheckpoint> initial_checkpoint;
  std::optional<InflowPlanes> inflow_planes;
  Timing timing;
  OutputOptions output;
  std::vector<std::string> warnings;

  /// The case as TOML, with defaults and overrides applied and each path changed to
  /// `inputs/<InputFile::name>`. Reading it back gives the same model, to the bit.
  std::string resolved;
  std::vector<InputFile> inputs;
  std::vector<Setting> settings;  ///< those that a resumed run must keep
};

/// Throws InputError.
CaseSource read_source(const std::filesystem::path& file,
                       const std::vector<std::string>& overrides);

/// The grid must fit in `memory`, in bytes, and no path may lead out of the folder `fence`. Throws
/// InputError.
Case compile_case(SolverList solvers, CaseSource source, double memory,
                  const std::optional<std::filesystem::path>& fence = {});

/// The case with further `KEY=VALUE`. Throws InputError.
Case with_overrides(const Case& given, std::span<const std::string> overrides,
                    double memory = exec::memory_limit());

/// The one that a case's `solver` names, which need not have been checked yet; else the first.
const SolverKind& solver_named_in(SolverList solvers, const cases::Node& root);
/// The checked keys of a case's text, with their fixed defaults. Throws InputError.
cases::Node keys_of(SolverList solvers, std::string_view text, const std::string& origin);

}  // namespace wakeline
