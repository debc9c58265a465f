#include "wakeline/studio/reports.hpp"

#include <fmt/format.h>

#include <charconv>

#include "wakeline/io/results_folder.hpp"
#include "wakeline/run/report.hpp"
#include "wakeline/schema/folder.hpp"

namespace wakeline::studio {
namespace {

constexpr std::string_view report_prefix = "report/";

std::string percent_decoded(std::string_view text) {
  std::string plain;
  for (std::size_t n = 0; n < text.size(); ++n) {
    unsigned char byte = text[n];
    if (byte == '%' && n + 2 < text.size()) {
      std::from_chars(text.data() + n + 1, text.data() + n + 3, byte, 16);
      n += 2;
    }
    plain += char(byte);
  }
  return plain;
}

}  // namespace

std::string address_of_report(const std::filesystem::path& folder) {
  std::string address(report_prefix);
  for (const unsigned char byte : (folder / report_file).string()) {
    const bool is_plain = std::isalnum(byte) != 0 || byte == '/' || byte == '.' || byte == '-';
    address += is_plain ? std::string(1, char(byte)) : fmt::format("%{:02X}", byte);
  }
  return address;
}

std::optional<std::filesystem::path> report_at(std::string_view address,
                                               const std::filesystem::path& root) {
  if (!address.starts_with(report_prefix)) return std::nullopt;
  const std::filesystem::path file = root / percent_decoded(address.substr(report_prefix.size()));
  std::error_code missing;
  const bool is_report = file.filename() == report_file && is_regular_file(file, missing) &&
                         exists(file.parent_path() / ResultsFolder::manifest_name, missing) &&
                         cases::lies_within(file, root);
  return is_report ? std::optional(file) : std::nullopt;
}

}  // namespace wakeline::studio
