#include "wakeline/wind/case/turbines/survey.hpp"

#include "wakeline/wind/case/turbines/fleet.hpp"

namespace wakeline::cases {

std::vector<RotorPlace> survey_rotors(const Node& root, const Folder& folder, const Site& site) {
  // Reading a file points its key at the run's copy, which must wait for read_turbines.
  Node copy = root;
  std::vector<InputFile> files;
  InputReader inputs(folder, files);
  std::vector<std::string> warnings;
  const Fleet fleet = read_fleet(copy, inputs, site, warnings);

  std::vector<RotorPlace> rotors;
  for (const Fleet::Member& member : fleet.members) {
    const std::optional<DeckFacts>& deck = fleet.types[member.type].deck;
    rotors.push_back({member.entry->key, in_plane(member.place),
                      member.place.z() + (deck ? deck->hub_height : 0), member.diameter,
                      member.where});
    site.require_ground(rotors.back().name, rotors.back().at, member.where);
  }
  return rotors;
}

}  // namespace wakeline::cases
