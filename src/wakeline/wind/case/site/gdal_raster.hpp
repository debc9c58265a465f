#pragma once

#include "wakeline/wind/case/site/raster.hpp"

namespace wakeline::cases {

/// Both throw InputError, naming `file`, and read nothing but `bytes`.
Raster parse_geotiff(std::string_view bytes, const std::string& file);
/// Nothing unless it starts as one of Surfer's three formats does.
std::optional<Raster> parse_surfer_grid(std::string_view bytes, const std::string& file);

}  // namespace wakeline::cases
