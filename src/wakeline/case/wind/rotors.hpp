#pragma once

#include "wakeline/case/wind/decks.hpp"
#include "wakeline/wind/model.hpp"

namespace wakeline::cases {

/// What gave a turbine, for the checks that come later.
struct Origin {
  Location where;  ///< of its position
  std::optional<DeckFacts> deck;
};

/// The turbine that a [turbine.NAME] or [farm] describes, wherever it is to stand.
class RotorDesign {
 public:
  /// Throws InputError.
  RotorDesign(Node& table, InputReader& inputs, DeckReader& decks, const wind::Model& model,
              std::vector<std::string>& warnings);

  /// `place` is its hub or its base, with the height above the ground. Throws InputError.
  turbine::Turbine at(std::string name, Vec3 place, const wind::Model& model) const;
  const std::optional<DeckFacts>& deck() const { return deck_; }

 private:
  void read_disk(InputReader& inputs, double density, std::vector<std::string>& warnings);
  void read_openfast(const DeckFacts& deck);
  void check_kernel(const char* key, double width, double thickness) const;

  Node& table_;
  double spacing_;
  turbine::Turbine turbine_;
  std::optional<DeckFacts> deck_;
};

}  // namespace wakeline::cases
