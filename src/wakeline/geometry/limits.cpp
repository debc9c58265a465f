#include "wakeline/geometry/limits.hpp"

#include <fmt/format.h>

namespace wakeline {

void check_vertex_count(std::size_t count, const Location& where) {
  if (count <= max_vertices) return;
  throw InputError(where, fmt::format("the outline has more than {} vertices", max_vertices),
                   "simplify it; the grid cannot see detail much finer than a cell");
}

}  // namespace wakeline
