#pragma once

#include <vector>

#include "wakeline/wind/kernels/nesting.hpp"
#include "wakeline/wind/model.hpp"

namespace wakeline::wind {

/// Where a nest meets its parent: which of the parent's values it needs, and how it interpolates
/// them.
struct InterfacePlan {
  /// One field on one interface.
  struct Sheet {
    Side side;
    int field;
    Block faces;            ///< the parent's
    std::ptrdiff_t offset;  ///< in the list of all the sheets' values
    double share_ahead;     ///< as ReadInterface takes it
  };

  /// `covered` are the parent's cells under the nest.
  InterfacePlan(const Model& parent, const Model& nest, const Block& covered);

  std::vector<Sheet> sheets;
  /// By the values of all sheets: their product with these is the mean inflow over the interfaces.
  std::vector<double> weights;
  /// As [field][axis][index + ghost_layers].
  std::array<std::array<std::vector<Slope>, 3>, 4> slopes;

 private:
  void add_sheet(const Mesh& mesh, const Block& covered, Side side, int field);
};

}  // namespace wakeline::wind
