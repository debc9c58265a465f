#include "wakeline/wind/step/projector.hpp"

#include <fmt/format.h>

namespace wakeline::wind {

Breakdown no_convergence(int iterations, double divergence, double tolerance) {
  return {fmt::format("the projection did not converge: after {} iterations the divergence is "
                      "{:.2g}, against a tolerance of {:g}",
                      iterations, divergence, tolerance),
          "smooth the terrain, or raise the top of the domain"};
}

}  // namespace wakeline::wind
