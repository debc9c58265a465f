#pragma once

#include <optional>
#include <vector>

#include "wakeline/exec/ranks.hpp"
#include "wakeline/grid/row_lists.hpp"
#include "wakeline/lattice/kernels/bodies.hpp"
#include "wakeline/lattice/readings.hpp"
#include "wakeline/lattice/setup/probe_site.hpp"

namespace wakeline::lattice {

/// The loads on a body that its links do not give, in SI units.
///
/// Where a body touches a side or another body, the fluid is taken to seep in: that part of its
/// surface bears the mean of the pressures at its ends. A uniform pressure then gives no load, and
/// a hydrostatic one gives Archimedes'.
struct WettedSurface {
  /// The part of a body's surface that has no links, as it touches something.
  struct DryContact {
    Wrench load_per_pressure;
    std::vector<ProbeSite::Share> shares;  ///< the cells that give its pressure
    int index = 0;                         ///< its AccumulatorLayout::contact
  };

  /// `links` are the body's, in the rows that this rank owns, and `all_links` those of all bodies.
  /// Every rank must make one.
  WettedSurface(const Model& model, const Obstacles& obstacles, int body,
                std::span<const BodyLink> links, const RowLists<BodyLink>& all_links,
                const exec::Ranks& ranks);

  /// The load in a pressure `gradient`, once the body has turned.
  Wrench buoyancy(const Vec3& gradient, const Rotation& turn = {}) const;

  std::array<Wrench, 3> load_per_gradient;
  std::optional<DryContact> contact;

 private:
  void follow_outline(const Model& model, const Obstacles& obstacles, int body,
                      const Wrench& left_out);
  void follow_links(const Model& model, int body, std::span<const BodyLink> links,
                    const RowLists<BodyLink>& all_links, const Wrench& left_out,
                    const exec::Ranks& ranks);
};

}  // namespace wakeline::lattice
