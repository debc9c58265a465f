#pragma once

#include <functional>

#include "wakeline/exec/execution.hpp"
#include "wakeline/studio/server.hpp"

namespace wakeline::studio {

struct StudioOptions {
  std::optional<std::filesystem::path> case_file;
  bool kiosk = false;
  Listening listening;
  exec::Execution execution;
};

/// Serves the workbench on the current folder, and runs its solver on this thread, until `goes_on`
/// says no. `announce` is given the address. Throws InputError.
void serve(const StudioOptions& options, const std::function<void(const std::string&)>& announce,
           const std::function<bool()>& goes_on);

}  // namespace wakeline::studio
