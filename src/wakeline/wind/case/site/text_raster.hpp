#pragma once

#include "wakeline/wind/case/site/raster.hpp"

namespace wakeline::cases {

struct TableForm;
const TableForm& heights_form();
const TableForm& roughness_form();

/// From an ESRI ASCII grid or rows of x, y and a value. Throws InputError, naming `file`.
Raster parse_text_raster(std::string_view text, const std::string& file, const TableForm& form,
                         std::vector<std::string>& warnings);

}  // namespace wakeline::cases
