#pragma once

#include "wakeline/wind/case/site/site.hpp"
#include "wakeline/wind/case/turbines/decks.hpp"
#include "wakeline/wind/case/turbines/turbine_file.hpp"

namespace wakeline::cases {

/// What a [turbine.NAME], a [farm] or one of its types describes, with its files read.
struct TurbineType {
  /// The table's own, with what it takes from the farm and from the turbine's file.
  Node keys;
  std::optional<DeckFacts> deck;
  std::optional<TurbineFile> file;
};

/// A case's turbines, as far as they are known without a mesh.
struct Fleet {
  struct Member {
    std::size_t type;
    const Node* entry;  ///< its [turbine.NAME] or its row of the layout
    Vec3 place;         ///< of a disk's hub or a tower's foot, with z above the ground
    double diameter;
    Location where;  ///< of its position
  };

  std::vector<TurbineType> types;
  std::vector<Member> members;  ///< those with tables of their own, and then the farm's
};

/// It refers to `root` and `site`. Throws InputError.
Fleet read_fleet(Node& root, InputReader& inputs, const Site& site,
                 std::vector<std::string>& warnings);

}  // namespace wakeline::cases
