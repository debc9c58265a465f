#pragma once

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "wakeline/grid/window.hpp"

namespace wakeline {

/// A copy of the velocity in a box, on the cells of each patch there or on every few of them.
class NestedVelocity {
 public:
  /// Values at the centres of a grid's cells, listed as a Block's are. They are NaN in solids.
  /// A finer piece fills those that it covers.
  struct Piece {
    Grid3 grid;
    std::vector<std::array<float, 3>> values;
  };
  /// The velocity in a window of a patch, or nothing on a rank that is not the root.
  using Reader = std::function<std::vector<Vec3>(int patch, const Window3& window)>;

  NestedVelocity() = default;
  /// Reads at most `samples` points, as finely as that allows. The first of the `patches` is the
  /// domain, and parents come before their children.
  NestedVelocity(std::span<const Grid3> patches, const Box3& box, std::ptrdiff_t samples,
                 const Reader& read);

  const Grid3& domain() const { return domain_; }
  /// Parents come before their children.
  const std::vector<Piece>& pieces() const { return pieces_; }
  /// Linear, from the finest piece there. There is none in a solid or beyond the domain.
  std::optional<Vec3> at(const Vec3& point) const;

 private:
  Grid3 domain_;
  std::vector<Piece> pieces_;
};

}  // namespace wakeline
