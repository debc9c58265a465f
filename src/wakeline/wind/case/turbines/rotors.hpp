#pragma once

#include "wakeline/wind/case/turbines/curves.hpp"
#include "wakeline/wind/case/turbines/decks.hpp"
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

  /// `entry` is the turbine's table or its row of a layout, whose diameter and yaw come first.
  /// `place` is its hub or its base, with the height above the ground. Throws InputError.
  turbine::Turbine at(const Node& entry, Vec3 place, const wind::Model& model) const;
  bool has_tabled_power() const { return curves_ && curves_->has_powers(); }
  const std::optional<DeckFacts>& deck() const { return deck_; }

 private:
  void read_disk(InputReader& inputs, std::vector<std::string>& warnings);
  void read_openfast(const DeckFacts& deck);
  turbine::Turbine sized_for(const Node& entry, const wind::Model& model) const;
  void check_kernel(const char* key, double width, double thickness) const;

  Node& table_;
  double spacing_;
  turbine::Turbine turbine_;
  std::optional<DeckFacts> deck_;
  std::optional<TurbineCurves> curves_;
};

}  // namespace wakeline::cases
