#pragma once

#include <cstdint>
#include <map>

#include "wakeline/lattice/motion.hpp"
#include "wakeline/schema/inputs.hpp"
#include "wakeline/schema/node.hpp"

namespace wakeline::cases {

/// Makes the prescribed paths of a case's bodies, from formulas or from time tables.
class PathReader {
 public:
  using Paths = decltype(lattice::Motion::paths);

  PathReader(InputReader& inputs, int dimensions, double time_step, std::int64_t steps,
             std::vector<std::string>& warnings);

  /// Those of a [body.NAME.motion]. A freedom that stays at zero has none. Throws InputError.
  Paths read(Node& motion);

 private:
  Paths from_table(Node& path);

  InputReader& inputs_;
  std::vector<std::string>& warnings_;
  int dimensions_;
  double time_step_, duration_;
  std::map<std::size_t, Paths> parsed_;
  std::size_t parsed_bytes_ = 0;
};

/// The formula for a freedom, in a [body.NAME.motion] that has no time table.
const Node& path_formula(const Node& motion, int freedom);

}  // namespace wakeline::cases
