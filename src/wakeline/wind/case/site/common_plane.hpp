#pragma once

#include "wakeline/wind/case/site/map.hpp"
#include "wakeline/wind/case/turbines/layout.hpp"

/// Bringing a layout and maps onto one plane, in metres. All throw InputError.
namespace wakeline::cases {

/// Whether the layout lies on the map. If it does, and only one of them names a coordinate system,
/// the other is given it. A layout that names none and `may_stand_apart` need not lie on it.
bool relate_layout(Layout& layout, Map& map, bool may_stand_apart);

/// For a layout with a coordinate system. The plane is true to scale and to the compass at the
/// layout's middle, so a grid's convergence does not turn the wind.
void project_about_layout(Layout& layout, std::span<Map* const> maps);

/// For maps that no layout's system places. The plane has the first one's axes, and also its
/// coordinates if those are metres of ground at `point`.
void project_along_first(std::span<Map* const> maps, Vec2 point);

}  // namespace wakeline::cases
