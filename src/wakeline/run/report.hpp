#pragma once

#include "wakeline/io/page.hpp"
#include "wakeline/run/engine.hpp"

namespace wakeline {

inline constexpr const char* report_file = "report.html";

/// The page for a run whose other results are in `folder`.
std::string report_of_run(const Engine& engine, const Json& summary,
                          std::span<const ResultRow> results, std::span<const NumberTable> tables,
                          const std::filesystem::path& folder);

/// Parts that the pages of studies have too. `folder` holds one run's results.
void report_picture(Page& page, const std::filesystem::path& folder);
void report_histories(Page& page, const Json& summary, const std::filesystem::path& folder);
void report_setup(Page& page, const Json& summary);

}  // namespace wakeline
