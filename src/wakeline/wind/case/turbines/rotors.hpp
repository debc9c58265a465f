#pragma once

#include "wakeline/wind/case/turbines/fleet.hpp"
#include "wakeline/wind/model.hpp"

namespace wakeline::cases {

/// What gave a turbine, for the checks that come later.
struct Origin {
  Location where;  ///< of its position
  std::optional<DeckFacts> deck;
  Node yaw;  ///< the key that gives its schedule, if it has one
};

/// A type of turbine on a model's mesh, wherever it is to stand. All throw InputError.
class RotorDesign {
 public:
  /// It refers to `type`.
  RotorDesign(const TurbineType& type, const wind::Model& model);

  turbine::Turbine at(const Fleet::Member& member, const wind::Model& model) const;

 private:
  void read_disk();
  void read_openfast(const DeckFacts& deck);
  turbine::Turbine sized_for(const Fleet::Member& member, const wind::Model& model) const;
  void give_curves(turbine::Turbine& placed) const;
  void check_kernel(const char* key, double width, double thickness) const;

  const Node& table_;
  const std::optional<DeckFacts>& deck_;
  const std::optional<TurbineFile>& file_;
  double spacing_;
  turbine::Turbine turbine_;
};

}  // namespace wakeline::cases
