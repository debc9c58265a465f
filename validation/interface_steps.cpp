#include "wakeline/validation/interface_steps.hpp"

#include <fmt/format.h>

#include "wakeline/run/field_set.hpp"

namespace wakeline {

void InterfaceSteps::observe(const Engine& engine) {
  if (engine.step() < engine.average_from() || engine.step() % 8 != 0) return;
  const FieldSet& fields = engine.fields();
  if (samples_++ == 0) {
    int top = 0;
    for (const Patch& patch : fields.patches()) {
      if (patch.level == 1) nests_.push_back(patch.in_parent);
      top = std::max(top, patch.in_parent.high[2]);
    }
    cells_ = fields.grid().cells.along(2, 0, top + 2);
    for (int k = 0; k < cells_.high[2]; ++k)
      heights_.push_back(fields.grid().center({0, 0, k}).z());
    sums_.resize(cells_.count());
  }
  constexpr std::array ux_and_uz{0, 2};
  fields.read(ux_and_uz, cells_, [&](const FieldLayer& layer) {
    layer.cells.for_each([&](const Cell3& cell) {
      const std::ptrdiff_t n = layer.cells.place(cell);
      const double u = layer.values[0][n], w = layer.values[1][n];
      Sums& sums = sums_[cells_.place(cell)];
      sums = {sums.u + u, sums.w + w, sums.uw + u * w};
    });
  });
}

InterfaceSteps::Mean InterfaceSteps::along(Side side, int depth, const Block& within) const {
  Statistics wind, stress;
  for (const Block& nest : nests_) {
    const int layer = side.high ? nest.high[side.axis] - 1 - depth : nest.low[side.axis] + depth;
    nest.layer(side.axis, layer).within(within).for_each([&](const Cell3& cell) {
      const Sums& sums = sums_[cells_.place(cell)];
      wind.add(sums.u / samples_);
      stress.add((sums.u * sums.w / samples_ - sums.uw) / samples_);
    });
  }
  return {wind.mean(), stress.mean()};
}

/// A step is the change across the face, less the mean of the changes over a cell on either side.
Comparisons InterfaceSteps::steps(double lowest, double highest) const {
  const auto level_at = [&](double height) {
    return int(std::ranges::lower_bound(heights_, height) - heights_.begin());
  };
  const Block rotors = cells_.along(2, level_at(lowest), level_at(highest));
  Comparisons comparisons;
  for (const Side side : {Side{0, false}, {0, true}, {1, false}, {1, true}, {2, true}}) {
    const auto step = [&](double Mean::*quantity) {
      const auto at = [&](int depth) {
        return along(side, depth, side.axis == 2 ? cells_ : rotors).*quantity;
      };
      return (at(0) - at(-1) - (at(1) - at(0) + at(-1) - at(-2)) / 2) / at(-1);
    };
    comparisons.push_back(
        {fmt::format("{}: step in the wind", side.name()), step(&Mean::wind), 0, 0.005, absolute});
    comparisons.push_back({"  in the stress", step(&Mean::stress), 0, 0.1, absolute});
  }
  return comparisons;
}

}  // namespace wakeline
