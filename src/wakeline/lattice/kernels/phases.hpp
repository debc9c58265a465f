#pragma once

#include <span>

#include "wakeline/lattice/kernels/interface.hpp"
#include "wakeline/lattice/kernels/moving_boundary.hpp"
#include "wakeline/lattice/kernels/probes.hpp"
#include "wakeline/lattice/kernels/sides.hpp"

// The phases of lattice/step.hpp. They are types only so that a device can launch them: each calls
// the kernel of its name, which has an overload for each kind of item. Within a phase, no item may
// read what another writes.
namespace wakeline::lattice {

/// The items that a step works on besides the collision, for some rows. Plan describes them.
struct StepLists {
  std::span<const SideLink> side_links;
  std::span<const BodyLink> body_links;
  std::span<const SideCell> imposed_cells, side_cells;
  std::span<const CellBehind> cells_behind;
  std::span<const ProbeWeight> probe_weights;
  std::span<const InterfaceRun> interface_links;
  std::span<const DonorRun> donors;
};

struct ApplyBoundary {
  WAKELINE_INLINE void operator()(const auto&... args) const { apply_boundary(args...); }
};
struct ImposeSideValues {
  WAKELINE_INLINE void operator()(const auto&... args) const { impose_side_values(args...); }
};
struct GiveMoments {
  WAKELINE_INLINE void operator()(const auto&... args) const { give_moments(args...); }
};
/// An item may have a `measure`, a `save` or both.
struct MeasureAndSave {
  template <class Cells, class Item>
  WAKELINE_INLINE void operator()(const Cells& cells, const Item& item,
                                  const StepData& step) const {
    if constexpr (requires { measure(cells, item, step); }) measure(cells, item, step);
    if constexpr (requires { save(cells, item, step); }) save(cells, item, step);
  }
};
struct Save {
  WAKELINE_INLINE void operator()(const auto&... args) const { save(args...); }
};

struct CoverOrUncover {
  WAKELINE_INLINE void operator()(auto&&... args) const { cover_or_uncover(args...); }
};
struct AddTrialLoad {
  WAKELINE_INLINE void operator()(auto&&... args) const { add_trial_load(args...); }
};
struct BounceBack {
  WAKELINE_INLINE void operator()(auto&&... args) const { bounce_back(args...); }
};

}  // namespace wakeline::lattice
