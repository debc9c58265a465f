#include "wakeline/wind/case/turbines/survey.hpp"

#include "wakeline/wind/case/turbines/decks.hpp"

namespace wakeline::cases {

std::vector<RotorPlace> survey_rotors(const Node& root, const Folder& folder, const Site& site) {
  // Reading a file points its key at the run's copy, which must wait for read_turbines.
  Node copy = root;
  std::vector<InputFile> files;
  InputReader inputs(folder, files);
  DeckReader decks(inputs);
  std::vector<RotorPlace> rotors;
  for (Node& table : copy.at("turbine").children) {
    const Node& place = table.at(table.find("deck") != nullptr ? "base" : "hub");
    RotorPlace rotor{table.key, place.vector(), place.vector3().z(), table.number_or("diameter", 0),
                     place.where()};
    if (Node* path = table.find("deck")) {
      const DeckFacts deck = decks.read(*path);
      rotor.hub_height += deck.hub_height;
      rotor.diameter = 2 * deck.radius;
    }
    rotors.push_back(rotor);
  }
  if (Node* farm = copy.find("farm")) {
    std::optional<DeckFacts> deck;
    if (Node* path = farm->find("deck")) deck = decks.read(*path);
    for (const Node& row : site.layout()->children) {
      const auto own = [&](const char* key) { return row.number_or(key, farm->number_or(key, 0)); };
      rotors.push_back({row.key, site.place_of(row), deck ? deck->hub_height : own("hub_height"),
                        deck ? 2 * deck->radius : own("diameter"), row.where()});
    }
  }
  for (const RotorPlace& rotor : rotors) site.require_ground(rotor.name, rotor.at, rotor.where);
  return rotors;
}

}  // namespace wakeline::cases
