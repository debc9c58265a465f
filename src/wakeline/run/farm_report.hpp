#pragma once

#include <filesystem>

#include "wakeline/io/page.hpp"
#include "wakeline/run/solver_kind.hpp"

namespace wakeline {

inline constexpr const char* farm_picture = "farm.png";

/// The map in `folder`, if there is one.
void report_farm_map(Page& page, const std::filesystem::path& folder);
/// The efficiency, and a row for each turbine. Nothing, if the summary has no turbines.
void report_farm(Page& page, const Json& summary);

}  // namespace wakeline
