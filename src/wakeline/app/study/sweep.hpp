#pragma once

#include "wakeline/app/study/study.hpp"

namespace wakeline::study {

/// Runs every combination of the values in `varied`, each argument as `--vary` takes it, and writes
/// sweep.csv, sweep.png and report.html. One over the wind's direction also draws the efficiency
/// rose, and with a `wind_rose` finds the annual energy. Throws InputError before the first run.
Findings sweep(const Options& options, std::span<const std::string> varied,
               const std::optional<std::filesystem::path>& wind_rose = {});

}  // namespace wakeline::study
