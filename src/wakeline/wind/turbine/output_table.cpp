#include "wakeline/wind/turbine/output_table.hpp"

#include <fstream>

#include "wakeline/core/words.hpp"
#include "wakeline/wind/turbine/deck.hpp"

namespace wakeline::turbine {

void ask_for_outputs(const Deck& deck, const std::string& name, std::string& text) {
  if (name == deck.main) {
    set_entry(text, "OutFileFmt", "1");  // binary output is sized by the last time
    set_entry(text, "TStart", "0");
    set_entry(text, "TabDelim", "True");
    set_entry(text, "OutFmt", "\"ES15.7E2\"");
  }
  if (name == deck.servodyn) add_output(text, "GenPwr");
  if (name == deck.elastodyn) add_output(text, "BldPitch1");
  if (name == deck.elastodyn && deck.beamdyn.empty()) {
    for (const char* channel : {"RootMyb1", "RootMxb1"}) add_output(text, channel);
  }
  if (name == deck.beamdyn) {
    for (const char* channel : {"RootMyr", "RootMxr"}) add_output(text, channel);
  }
}

TabledOutputs OutputTable::latest(const std::filesystem::path& file) {
  std::ifstream stream(file, std::ios::binary);
  stream.seekg(read_);
  for (std::string line; std::getline(stream, line) && !stream.eof(); read_ += std::ssize(line) + 1)
    add_line(line);
  // BeamDyn's blades, if there are any, take the place of ElastoDyn's.
  const auto root_moment = [&](std::string_view beamdyns, std::string_view elastodyns) {
    const double moment = value_of(beamdyns);
    return std::isnan(moment) ? value_of(elastodyns) : moment;
  };
  return {.generator_power = value_of("GenPwr"),
          .pitch = value_of("BldPitch1"),
          .root_flap_moment = root_moment("B1RootMyr", "RootMyb1"),
          .root_edge_moment = root_moment("B1RootMxr", "RootMxb1")};
}

/// A title comes first, then the names, then the units.
void OutputTable::add_line(std::string_view line) {
  const std::vector<std::string_view> words = split_words(line, " \t\r");
  if (words.empty() || (names_.empty() && words.front() != "Time")) return;
  std::vector<std::string>& heading = names_.empty() ? names_ : units_;
  (heading.empty() ? heading : row_).assign(words.begin(), words.end());
}

double OutputTable::value_of(std::string_view channel) const {
  for (std::size_t n = 0; n < std::min({names_.size(), units_.size(), row_.size()}); ++n) {
    if (same_letters(names_[n], channel))
      return number_in(row_[n]).value_or(NAN) * (units_[n].starts_with("(k") ? 1e3 : 1);
  }
  return NAN;
}

}  // namespace wakeline::turbine
