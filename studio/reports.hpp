#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

// The reports that pages may read. An address is what follows /TOKEN/.
namespace wakeline::studio {

/// Of the report in `folder`, which is relative to the studio's.
std::string address_of_report(const std::filesystem::path& folder);

/// Nothing unless the address names the report of a results folder within `root`.
std::optional<std::filesystem::path> report_at(std::string_view address,
                                               const std::filesystem::path& root);

}  // namespace wakeline::studio
