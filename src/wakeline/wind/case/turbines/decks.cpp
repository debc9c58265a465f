#include "wakeline/wind/case/turbines/decks.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "wakeline/core/words.hpp"
#include "wakeline/wind/case/limits.hpp"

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

  void require(const char* name, const std::vector<double>& allowed, const char* purpose) const {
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

/// Of the files that WAMIT's results and measured waves come in, which a deck names by their root.
constexpr std::array endings_of_roots{"1",   "3",   "4",   "7",   "8",   "9",   "10s",     "10d",
                                      "11s", "11d", "12s", "12d", "hst", "ss",  "ssexctn", "Elev",
                                      "Vxi", "Vyi", "Vzi", "Axi", "Ayi", "Azi", "DynP"};

int abort_level_of(const turbine::DeckEntry& entry) {
  if (entry.says("warning")) return 2;
  return entry.says("severe") ? 3 : 4;
}

}  // namespace

/// The name of the copy, if `value` names a file or, as a root, several.
std::optional<std::string> DeckReader::load_named(std::size_t by, const turbine::DeckEntry& value,
                                                  bool is_root, int depth) {
  std::string name(value.value());
  std::ranges::replace(name, '\\', '/');
  const std::filesystem::path origin = files_.at(by).origin;
  const auto load_file = [&](const std::string& ending) -> std::optional<std::size_t> {
    std::error_code unreadable;
    const std::filesystem::path file = absolute(origin.parent_path() / (name + ending), unreadable);
    if (!is_regular_file(file, unreadable)) return std::nullopt;
    Node named{.text = file,
               .source = std::make_shared<const Source>(Source{origin}),
               .position = {value.line}};
    const std::size_t number = load(named, depth + 1, ending.empty());
    files_[by].named.push_back(number);
    return number;
  };
  if (const auto number = load_file("")) return inputs_.copy_of(*number).name;
  if (!is_root || name.starts_with('/')) return std::nullopt;

  std::optional<std::string> root;
  for (const std::string ending : endings_of_roots) {
    const auto number = load_file("." + ending);
    if (!number) continue;
    std::string& copy = inputs_.copy_of(*number).name;
    if (!root) root = copy.substr(0, copy.rfind('.'));
    copy = *root + "." + ending;
  }
  return root;
}

std::size_t DeckReader::load(Node& path, int depth, bool names_others) {
  const InputReader::Input input = inputs_.read(path, max_deck_bytes);
  if (!files_.emplace(input.number, File{input.file}).second) return input.number;
  bytes_ += input.contents.size();
  if (depth > max_nesting || files_.size() > max_deck_files || bytes_ > max_deck_bytes) {
    throw InputError(path.where(),
                     fmt::format("the decks pass the limit of {} files, {} MiB or {} levels",
                                 max_deck_files, max_deck_bytes / mebibyte, max_nesting),
                     "set the names of files that OpenFAST does not read to \"unused\"");
  }
  if (!names_others || input.contents.find('\0') != std::string_view::npos) return input.number;

  const std::string text(input.contents);
  std::string rewritten;
  std::size_t copied = 0;
  for (const turbine::DeckEntry& entry : turbine::deck_entries(text)) {
    if (entry.is("InflowFile")) continue;
    const std::vector<turbine::DeckEntry> values = turbine::values_on_line(entry);
    const bool is_root = values.back().says("PotFile") || values.back().says("WvKinFile");
    for (const turbine::DeckEntry& value : values) {
      // A later word is taken for a file only if it looks like one, and a whole path there holds.
      const bool is_first = &value == &values.front(), is_quoted = value.value() != value.written;
      const bool may_name =
          is_first || ((is_quoted || value.value().find('.') != std::string::npos) &&
                       !value.value().starts_with('/') && entry.line > 2);
      if (!may_name || value.number()) continue;
      const std::optional<std::string> name = load_named(input.number, value, is_root, depth);
      if (!name) continue;
      const std::size_t start = value.written.data() - text.data();
      rewritten +=
          fmt::format("{0}{1}{2}{1}", std::string_view(text).substr(copied, start - copied),
                      is_first || is_quoted ? "\"" : "", *name);
      copied = start + value.written.size();
    }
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
  return text_of(number_named_by(number, key));
}

std::size_t DeckReader::number_named_by(std::size_t number, const char* key) const {
  const turbine::DeckEntry entry = text_of(number).entry(key);
  for (const std::size_t named : files_.at(number).named) {
    if (inputs_.copy_of(named).name == entry.value()) return named;
  }
  throw InputError(text_of(number).where(entry),
                   fmt::format("cannot open {} {:.200}", key, entry.written),
                   "give a path relative to this file, in the right letter case");
}

void DeckReader::read_last_times(std::size_t number, DeckFacts& facts) const {
  const Text main = text_of(number);
  if (main.value("CompSeaSt").number != 0) {
    const Text sea = named_by(number, "SeaStFile");
    if (sea.entry("WaveMod").number() == 5) facts.last_wave = sea.positive("WaveTMax");
  }
  bool is_sized = main.value("CompIce").number != 0;
  if (main.value("CompMooring").number == 3) {
    const auto water = turbine::find_entry(named_by(number, "MooringFile").contents(), "WaterKin");
    is_sized |= water && !water->number() && !water->says("SeaState");
  }
  if (is_sized) facts.last_time = main.value("TMax").number;
}

void DeckReader::read_yawing(std::size_t number, DeckFacts& facts) const {
  const Text main = text_of(number);
  for (const char* name : {"CompHydro", "CompSub", "CompMooring", "CompIce"}) {
    const DeckFacts::Value given = main.value(name);
    if (given.number != 0 && !facts.offshore_part) facts.offshore_part = given.where;
  }
  const DeckFacts::Value is_free = named_by(number, "EDFile").value("YawDOF");
  if (is_free.number == 0) return;
  facts.own_yaw_from = DeckFacts::Value{0, is_free.where};
  if (main.value("CompServo").number == 0) return;  // and no spring holds it
  const Text servodyn = named_by(number, "ServoFile");
  facts.own_yaw_from = servodyn.value("TYawManS");
  if (const DeckFacts::Value mode = servodyn.value("YCMode"); mode.number != 0) {
    const double start = servodyn.value("TYCOn").number;
    if (start < facts.own_yaw_from->number)
      facts.own_yaw_from = DeckFacts::Value{start, mode.where};
  }
}

DeckFacts DeckReader::read(Node& path) {
  const std::size_t number = load(path, 0);
  if (const auto known = decks_.find(number); known != decks_.end()) return known->second;

  const Text main = text_of(number);
  main.require("CompAero", {2}, "so that AeroDyn gives the loads");
  main.require("CompElast", {1, 2}, "so that ElastoDyn gives the structure");
  const Text aerodyn = named_by(number, "AeroFile"), elastodyn = named_by(number, "EDFile");
  const auto angle = [&](const char* name) { return radians(elastodyn.value(name).number); };
  const double overhang = elastodyn.value("OverHang").number;
  const double tower = elastodyn.positive("TowerHt").number;
  aerodyn.entry("Wake_Mod");  // which decks before version 4 lack
  const bool states_density = !aerodyn.entry("AirDens").says("default");
  DeckFacts facts{.time_step = main.positive("DT"),
                  .air_density = states_density ? aerodyn.value("AirDens") : DeckFacts::Value{},
                  .rotor_speed = elastodyn.value("RotSpeed"),
                  .tower_drag = aerodyn.value("TwrAero"),
                  .tower_shadow = aerodyn.value("TwrShadow"),
                  .radius = elastodyn.positive("TipRad").number,
                  .yaw = angle("NacYaw"),
                  .overhang = overhang * std::cos(angle("ShftTilt")),
                  .hub_height = tower + elastodyn.value("Twr2Shft").number +
                                overhang * std::sin(angle("ShftTilt")),
                  .tilt = angle("ShftTilt"),
                  .tower_height = tower,
                  .tower_drag_width = mean_tower_drag_width(aerodyn.contents())};
  facts.tower_feels_wind = facts.tower_drag.number != 0 || facts.tower_shadow.number != 0 ||
                           aerodyn.value("TwrPotent").number != 0;
  facts.rotor_speed.number *= 2 * std::numbers::pi / 60;

  read_last_times(number, facts);
  read_yawing(number, facts);
  const auto copy_named = [&](const char* key) {
    return inputs_.copy_of(number_named_by(number, key)).name;
  };
  turbine::Deck deck{
      .main = inputs_.copy_of(number).name,
      .aerodyn = copy_named("AeroFile"),
      .elastodyn = copy_named("EDFile"),
      .servodyn = main.value("CompServo").number != 0 ? copy_named("ServoFile") : "",
      .beamdyn = main.value("CompElast").number == 2 ? copy_named("BDBldFile(1)") : "",
      .where = {facts.time_step.where.file},
      .time_step = facts.time_step.number,
      .abort_level = abort_level_of(main.entry("AbortLevel")),
      .states_air_density = states_density};
  collect(number, deck.files);
  facts.deck = std::make_shared<const turbine::Deck>(std::move(deck));
  return decks_[number] = facts;
}

}  // namespace wakeline::cases
