#include "wakeline/case/wind/decks.hpp"

#include <fmt/format.h>

#include "wakeline/case/limits.hpp"
#include "wakeline/geometry/words.hpp"
#include "wakeline/turbine/deck.hpp"

namespace wakeline::cases {

class DeckReader::Text {
 public:
  Text(std::string_view contents, std::string file) : contents_(contents), file_(std::move(file)) {}

  std::string_view contents() const { return contents_; }
  Location where(const turbine::DeckEntry& entry) const { return {file_, entry.line}; }

  turbine::DeckEntry entry(const char* name) const {
    if (const auto found = turbine::find_entry(contents_, name)) return *found;
    throw InputError(
        {file_}, fmt::format("this file has no {}", name),
        "give an input file of OpenFAST 4.2 or 5.0, starting from the main one (.fst)");
  }

  DeckFacts::Value value(const char* name) const {
    const turbine::DeckEntry found = entry(name);
    if (const auto number = found.number()) return {*number, where(found)};
    if (found.says("true") || found.says("t")) return {1, where(found)};
    if (found.says("false") || found.says("f")) return {0, where(found)};
    throw InputError(where(found), fmt::format("{} is {:.40}", name, found.written),
                     "give a number");
  }

  DeckFacts::Value positive(const char* name) const {
    DeckFacts::Value given = value(name);
    if (given.number >= min_positive && given.number <= max_magnitude) return given;
    throw InputError(given.where, fmt::format("{} is {}", name, given.number),
                     "give a number above 0");
  }

  void require(const char* name, std::initializer_list<double> allowed, const char* purpose) const {
    const DeckFacts::Value given = value(name);
    if (std::ranges::count(allowed, given.number) > 0) return;
    throw InputError(given.where, fmt::format("{} is {}", name, given.number),
                     fmt::format("set it to {}, {}", fmt::join(allowed, " or "), purpose));
  }

 private:
  std::string_view contents_;
  std::string file_;
};

namespace {

/// The rows after NumTwrNds and two of headings hold height, diameter and drag coefficient.
double mean_tower_drag_width(std::string_view aerodyn) {
  const auto count = turbine::find_entry(aerodyn, "NumTwrNds");
  const double rows = count ? count->number().value_or(0) : 0;
  double sum = 0;
  for (int line = 1; rows > 0 && !aerodyn.empty() && line <= count->line + 2 + rows; ++line) {
    const auto fields = split_words(take_line(aerodyn), " \t,");
    if (line <= count->line + 2 || fields.size() < 3) continue;
    sum += number_in(fields[1]).value_or(0) * number_in(fields[2]).value_or(0) / rows;
  }
  return sum;
}

}  // namespace

std::size_t DeckReader::load(Node& path, int depth) {
  const InputReader::Input input = inputs_.read(path, max_deck_bytes);
  if (!files_.emplace(input.number, File{input.file}).second) return input.number;
  bytes_ += input.contents.size();
  if (depth > max_nesting || files_.size() > max_deck_files || bytes_ > max_deck_bytes) {
    throw InputError(path.where(),
                     fmt::format("the decks pass the limit of {} files, {} MiB or {} levels",
                                 max_deck_files, max_deck_bytes / mebibyte, max_nesting),
                     "set the names of files that OpenFAST does not read to \"unused\"");
  }
  if (input.contents.find('\0') != std::string_view::npos) return input.number;

  const std::string text(input.contents);
  const auto source = std::make_shared<const Source>(Source{input.file});
  std::string rewritten;
  std::size_t copied = 0;
  for (const turbine::DeckEntry& entry : turbine::deck_entries(text)) {
    if (entry.number() || entry.is("InflowFile")) continue;
    std::string name(entry.value());
    std::ranges::replace(name, '\\', '/');
    std::error_code unreadable;
    const std::filesystem::path file = absolute(input.file.parent_path() / name, unreadable);
    if (!is_regular_file(file, unreadable)) continue;

    Node named{.text = file, .source = source, .position = {entry.line}};
    const std::size_t number = load(named, depth + 1);
    files_[input.number].named.push_back(number);
    const std::size_t start = entry.written.data() - text.data();
    rewritten += fmt::format("{}\"{}\"", std::string_view(text).substr(copied, start - copied),
                             inputs_.copy_of(number).name);
    copied = start + entry.written.size();
  }
  inputs_.copy_of(input.number).contents = rewritten + text.substr(copied);
  return input.number;
}

void DeckReader::collect(std::size_t number, turbine::Files& files) const {
  const InputFile& copy = inputs_.copy_of(number);
  if (!files.emplace(copy.name, copy.contents).second) return;
  for (const std::size_t named : files_.at(number).named) collect(named, files);
}

DeckReader::Text DeckReader::text_of(std::size_t number) const {
  return {inputs_.copy_of(number).contents, files_.at(number).origin.lexically_normal()};
}

DeckReader::Text DeckReader::named_by(std::size_t number, const char* key) const {
  const turbine::DeckEntry entry = text_of(number).entry(key);
  for (const std::size_t named : files_.at(number).named) {
    if (inputs_.copy_of(named).name == entry.value()) return text_of(named);
  }
  throw InputError(text_of(number).where(entry),
                   fmt::format("cannot open {} {:.200}", key, entry.written),
                   "give a path relative to this file, in the right letter case");
}

DeckFacts DeckReader::read(Node& path) {
  const std::size_t number = load(path, 0);
  if (const auto known = decks_.find(number); known != decks_.end()) return known->second;

  const Text main = text_of(number);
  main.require("CompInflow", {2}, "so that the wind comes from Wakeline");
  main.require("CompAero", {2}, "so that AeroDyn gives the loads");
  main.require("CompElast", {1, 2}, "so that ElastoDyn gives the structure");
  const Text aerodyn = named_by(number, "AeroFile"), elastodyn = named_by(number, "EDFile");
  const auto angle = [&](const char* name) { return radians(elastodyn.value(name).number); };
  const double overhang = elastodyn.value("OverHang").number;
  const double tower = elastodyn.positive("TowerHt").number;
  DeckFacts facts{
      .time_step = main.positive("DT"),
      .air_density = (aerodyn.entry("AirDens").says("default") ? main : aerodyn).value("AirDens"),
      .wake_model = aerodyn.value("Wake_Mod"),
      .rotor_speed = elastodyn.value("RotSpeed"),
      .tower_drag = aerodyn.value("TwrAero"),
      .tower_shadow = aerodyn.value("TwrShadow"),
      .radius = elastodyn.positive("TipRad").number,
      .yaw = angle("NacYaw"),
      .overhang = overhang * std::cos(angle("ShftTilt")),
      .hub_height =
          tower + elastodyn.value("Twr2Shft").number + overhang * std::sin(angle("ShftTilt")),
      .tilt = angle("ShftTilt"),
      .tower_height = tower,
      .tower_drag_width = mean_tower_drag_width(aerodyn.contents())};
  facts.tower_feels_wind = facts.tower_drag.number != 0 || facts.tower_shadow.number != 0 ||
                           aerodyn.value("TwrPotent").number != 0;
  facts.rotor_speed.number *= 2 * std::numbers::pi / 60;

  turbine::Deck deck{.main = inputs_.copy_of(number).name,
                     .where = {facts.time_step.where.file},
                     .time_step = facts.time_step.number};
  collect(number, deck.files);
  facts.deck = std::make_shared<const turbine::Deck>(std::move(deck));
  return decks_[number] = facts;
}

}  // namespace wakeline::cases
