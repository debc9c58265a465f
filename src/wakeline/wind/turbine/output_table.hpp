#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "wakeline/wind/turbine/external_inflow.hpp"
#include "wakeline/wind/turbine/turbine.hpp"

// OpenFAST's interface for flow solvers passes no outputs, so they come from the table that it
// writes, which gains a row in each step of the flow.
namespace wakeline::turbine {

/// Makes `text`, the copy of the deck's file `name`, put the TabledOutputs in the table.
void ask_for_outputs(const Deck& deck, const std::string& name, std::string& text);

class OutputTable {
 public:
  /// Reads on from where it last stopped, and gives the last row's.
  TabledOutputs latest(const std::filesystem::path& file);

 private:
  void add_line(std::string_view line);
  double value_of(std::string_view channel) const;

  std::streamoff read_ = 0;
  std::vector<std::string> names_, units_, row_;
};

}  // namespace wakeline::turbine
