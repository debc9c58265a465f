#pragma once

#include "wakeline/io/page.hpp"
#include "wakeline/run/engine.hpp"

namespace wakeline {

/// The parts of a run's page on its surfaces and its lines.
void report_means(Page& page, const Json& summary, std::span<const NumberTable> tables);

}  // namespace wakeline
