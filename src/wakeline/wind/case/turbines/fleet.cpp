#include "wakeline/wind/case/turbines/fleet.hpp"

#include <fmt/format.h>

#include "wakeline/schema/names.hpp"
#include "wakeline/schema/wording.hpp"
#include "wakeline/wind/case/limits.hpp"
#include "wakeline/wind/case/turbines/turbine_keys.hpp"

namespace wakeline::cases {
namespace {

/// Any one of these says what loads a rotor.
constexpr std::array keys_of_loads{"path", "thrust_coefficient", "local_thrust_coefficient",
                                   "deck"};

bool gives_loads(const Node& table) {
  return std::ranges::any_of(keys_of_loads, [&](const char* key) { return table.find(key); });
}

/// Sets the keys that the file gives, and that the table has not.
void complete_from_file(TurbineType& type) {
  if (!type.file) return;
  for (const auto& [key, value] : {std::pair{"diameter", type.file->diameter},
                                   {"hub_height", type.file->hub_height},
                                   {"generator_efficiency", type.file->generator_efficiency}}) {
    if (value && type.keys.find(key) == nullptr) type.keys.set_number(key, *value);
  }
}

/// Gives a type the farm's keys that it has not, but none that describe the farm's own curves.
void complete_from_farm(TurbineType& type, const Node& farm) {
  const bool has_own_loads = gives_loads(type.keys);
  for (const Node& key : farm.children) {
    const bool is_of_loads =
        std::ranges::count(keys_of_loads, key.key) > 0 || key.key == "table_density";
    const bool is_excluded =
        key.key == "upstream_distance" && type.keys.find("local_thrust_coefficient") != nullptr;
    if (key.key == "type" || (has_own_loads && is_of_loads) || is_excluded) continue;
    if (type.keys.find(key.key) == nullptr) type.keys.set(key.key, key);
  }
}

class FleetReader {
 public:
  FleetReader(InputReader& inputs, std::vector<std::string>& warnings)
      : inputs_(inputs), decks_(inputs), warnings_(warnings) {}

  void add_turbine(Node& table) {
    TurbineType type = with_files(table);
    complete_from_file(type);
    const Node& given = table.at(type.deck ? "base" : "hub");
    Vec3 place = given.vector3();
    if (given.children.size() == 2) {
      if (type.keys.find("hub_height") == nullptr) {
        throw InputError(given.where(), fmt::format("{} has no height", given.path),
                         "give it three numbers, or a path to a file that has a hub height");
      }
      place[2] = type.keys.at("hub_height").number;
    }
    if (!type.deck && type.keys.find("diameter") == nullptr) {
      throw InputError(table.where(), fmt::format("{} needs diameter", table.path),
                       "set diameter to a number in m, since the file of its path gives none");
    }
    fleet_.types.push_back(std::move(type));
    add_member(fleet_.types.size() - 1, table, place, given.where());
  }

  void add_farm(Node& farm, const Site& site) {
    const Layout& layout = *site.layout();
    const TurbineType common = with_files(farm);
    std::map<std::string, TurbineType> tabled = read_type_tables(farm);
    std::map<std::string, std::size_t> numbers;  // by the name that rows give
    for (const Node& row : layout.rows.children) {
      const std::string name = row.find("type") != nullptr ? row.at("type").text : "";
      const auto [number, is_new] = numbers.emplace(name, fleet_.types.size());
      if (is_new) {
        const auto own = tabled.find(squashed(name));
        fleet_.types.push_back(
            type_for(row, name, own != tabled.end() ? &own->second : nullptr, common, layout));
      }
      const TurbineType& type = fleet_.types[number->second];
      const double height = type.deck ? 0 : size_of(row, type, "hub_height");
      add_member(number->second, row, in_space(site.place_of(row), height), row.where());
    }
    for (const auto& used : numbers) tabled.erase(squashed(used.first));
    for (const auto& unused : tabled) {
      warnings_.push_back(fmt::format(
          "{} is not used, since no turbine of the layout has that type", unused.second.keys.path));
    }
  }

  Fleet finish() { return std::move(fleet_); }

 private:
  TurbineType with_files(Node& table) {
    TurbineType type;
    if (Node* deck = table.find("deck")) type.deck = decks_.read(*deck);
    if (Node* path = table.find("path")) type.file = read_turbine_file(*path, inputs_, warnings_);
    type.keys = table;
    return type;
  }

  /// By their names, less the case, spaces and marks in which layouts differ.
  std::map<std::string, TurbineType> read_type_tables(Node& farm) {
    std::map<std::string, TurbineType> tabled;
    if (farm.find("type") == nullptr) return tabled;
    for (Node& table : farm.at("type").children) {
      check_keys_of_type(table, farm.at("model").text);
      const auto [earlier, is_new] = tabled.emplace(squashed(table.key), with_files(table));
      if (is_new) continue;
      throw InputError(table.where_key(),
                       fmt::format("{} and {} would match the same turbines",
                                   earlier->second.keys.path, table.path),
                       "let their names differ by more than spaces, '-', '_' and '.'");
    }
    return tabled;
  }

  /// The loads come from the type's table, or else from the farm's, or else from the layout.
  TurbineType type_for(const Node& row, const std::string& name, const TurbineType* own,
                       const TurbineType& common, const Layout& layout) {
    const Node& farm = common.keys;
    TurbineType type = own != nullptr ? *own : TurbineType{.keys = farm.derived(Node::Kind::table)};
    if (own == nullptr) type.keys.path = farm.path;
    const bool has_own_loads = gives_loads(type.keys);
    complete_from_file(type);
    complete_from_farm(type, farm);
    if (has_own_loads) return type;

    type.deck = common.deck;
    type.file = common.file;
    const auto described = layout.turbines.find(layout.turbines.contains(name) ? name : "");
    if (!gives_loads(farm)) {
      if (described == layout.turbines.end() || farm.at("model").text != "disk")
        throw no_loads(row, name, farm);
      type.file = yaml_turbine(described->second);
    } else if (own == nullptr && !name.empty() && farm.find("type") != nullptr) {
      warnings_.push_back(fmt::format(
          "the layout's type {:?} has no table under farm.type, and takes the farm's keys",
          shortened(name)));
    }
    complete_from_file(type);
    return type;
  }

  static InputError no_loads(const Node& row, const std::string& type, const Node& farm) {
    const bool is_disk = farm.at("model").text == "disk";
    const char* keys = is_disk ? "path, thrust_coefficient or local_thrust_coefficient" : "deck";
    if (type.empty()) {
      return {
          farm.where(),
          fmt::format("farm needs {}{}", keys,
                      farm.find("type") ? fmt::format(", since {} has no type", row.path) : ""),
          is_disk ? "set path to the turbine's file" : "set deck to OpenFAST's main input file"};
    }
    return {row.where(),
            fmt::format("{} is of type {:?}, which nothing describes", row.path, shortened(type)),
            fmt::format("set {} under [farm.type.{:?}], or under [farm]", keys, shortened(type))};
  }

  static double size_of(const Node& entry, const TurbineType& type, const char* key) {
    if (const Node* size = entry.find(key) != nullptr ? entry.find(key) : type.keys.find(key))
      return size->number;
    throw InputError(
        type.keys.where(), fmt::format("{} has no {}", shortened(entry.path), key),
        fmt::format("set {}, or give it in the layout under {}", type.keys.path_to(key), key));
  }

  void add_member(std::size_t number, const Node& entry, Vec3 place, Location where) {
    const TurbineType& type = fleet_.types[number];
    const double diameter = type.deck ? 2 * type.deck->radius : size_of(entry, type, "diameter");
    fleet_.members.push_back({number, &entry, place, diameter, std::move(where)});
  }

  InputReader& inputs_;
  DeckReader decks_;
  std::vector<std::string>& warnings_;
  Fleet fleet_;
};

}  // namespace

Fleet read_fleet(Node& root, InputReader& inputs, const Site& site,
                 std::vector<std::string>& warnings) {
  FleetReader reader(inputs, warnings);
  for (Node& table : root.at("turbine").children) reader.add_turbine(table);
  if (Node* farm = root.find("farm")) {
    const std::vector<Node>& rows = site.layout()->rows.children;
    Node all = root.at("turbine");
    all.children.insert(all.children.end(), rows.begin(), rows.end());
    check_chosen_names(all, {.pattern = "turbine.*", .range = {.high = max_turbines}});
    reader.add_farm(*farm, site);
  }
  return reader.finish();
}

}  // namespace wakeline::cases
