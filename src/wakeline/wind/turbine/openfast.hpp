#pragma once

#include <filesystem>
#include <fstream>
#include <mutex>
#include <span>
#include <vector>

#include "wakeline/core/scratch_folder.hpp"
#include "wakeline/wind/turbine/external_inflow.hpp"
#include "wakeline/wind/turbine/openfast_warnings.hpp"
#include "wakeline/wind/turbine/output_table.hpp"
#include "wakeline/wind/turbine/turbine.hpp"

namespace wakeline::turbine {

/// The turbines that OpenFAST runs in this process. It has one set of global state, so there can be
/// only one of these at a time, which one thread at a time may use.
///
/// Each turbine runs in a scratch copy of its deck, since OpenFAST writes beside that.
class OpenFast {
 public:
  /// Throws InputError if the library cannot be found or refuses a deck.
  OpenFast(std::vector<const Turbine*> turbines, double flow_step);
  OpenFast(const OpenFast&) = delete;
  OpenFast& operator=(const OpenFast&) = delete;
  ~OpenFast();

  ExternalInflow& inflow(int slot) { return inflows_[slot]; }

  /// One step of the flow. `give_wind` is called before each of OpenFAST's own. Throws Error.
  void step(const std::function<void()>& give_wind);
  const WarningList& warnings() const { return warnings_; }

  /// OpenFAST's own table of outputs so far.
  std::string output(int slot) const;
  /// All that a turbine has written, with its checkpoint.
  Files save(int slot);
  /// Throws InputError, placed at `origin`, if another build of OpenFAST saved them.
  void restore(std::span<const Files> saved, const Location& origin);

 private:
  const std::string& folder(int slot) const { return folders_[slot]; }
  std::filesystem::path table_file(int slot) const;
  /// One of the library's functions, for a turbine. Throws Error if its status is to stop the run.
  template <class Function, class... Arguments>
  void run(int slot, Function* function, Arguments*... arguments);
  void read_console();
  void require_time_left(std::int64_t steps) const;
  void write_deck(int slot) const;
  void reserve_units() const;
  void allocate();
  void initialise(int slot);
  void release();

  std::vector<const Turbine*> turbines_;
  double flow_step_;
  std::unique_lock<std::mutex> exclusive_;
  ScratchFolder scratch_;
  std::vector<std::string> folders_;
  std::vector<ExternalInflow> inflows_;
  std::vector<OutputTable> tables_;
  std::ifstream console_;  ///< what OpenFAST and its controllers print
  WarningList warnings_;
  int abort_level_;  // NOLINT(modernize-use-default-member-init): its value is in openfast.cpp
  std::vector<double> last_times_;
  std::int64_t steps_ = 0;  ///< of OpenFAST's own
  int running_ = 0;         ///< how many slots have been set up
  bool has_started_ = false;
};

}  // namespace wakeline::turbine
