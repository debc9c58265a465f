#pragma once

#include <vector>

#include "wakeline/grid/row_lists.hpp"
#include "wakeline/lattice/kernels/transfer.hpp"
#include "wakeline/lattice/setup/accelerations.hpp"
#include "wakeline/lattice/setup/solid_mask.hpp"

namespace wakeline::lattice {

/// Where a patch meets its parent and its children: its donors, its ghosts and their links.
class Interfaces {
 public:
  /// One patch's half of a face. The other patch lists the same faces in the same order.
  struct Face {
    Sheet donors, ghosts;
    Rows ghost_rows;  ///< those that this rank's links read

    /// Donors beyond a wall or a slip side: a line of them, in each layer.
    struct Overhang {
      int first, count, step, inward;

      constexpr int place(int n, const Sheet& sheet) const {
        return first + n % count * step + n / count * sheet.layer;
      }
    };
    std::vector<Overhang> overhangs;  ///< to be extrapolated in this order
  };

  /// A kernel's packs may run this far past the end of a row.
  static constexpr int widest_pack = 16;

  Interfaces() = default;
  /// With `single_cells`, every run is one cell long. Throws InputError if a donor is solid.
  Interfaces(const Model& model, const SolidMask& solid, const Slab& slab, bool single_cells);

  /// Must follow any change of them.
  void set_accelerations(const Model& model, const Accelerations& accelerations);
  /// For the step that follows `steps_taken`.
  InterfaceData data(void* donor_array, const void* ghost_array, std::int64_t steps_taken,
                     double density = 0) const;
  /// Where the parent's ghosts start that hold for the end of its step `parent_steps`.
  int ghost_copy(std::int64_t parent_steps) const { return int(parent_steps % 2) * outer_ghosts_; }

  std::vector<Face> outer;               ///< toward the parent
  std::vector<std::vector<Face>> inner;  ///< by child
  int donor_pitch = 0;
  std::size_t donor_values = 0, ghost_values = 0;  ///< the sizes of the two arrays
  RowLists<DonorRun> donors;                       ///< of the owned rows
  RowLists<InterfaceRun> links;

 private:
  int outer_ghosts_ = 0;
};

/// The part of a block that a child covers in which the parent's cells hold no flow.
Block hole_in(const Grid3& grid, const Block& covered);

}  // namespace wakeline::lattice
