#include "wakeline/wind/footprint_plan.hpp"

#include <limits>
#include <utility>

namespace wakeline::wind {
namespace {

constexpr int no_tile = -1;

}  // namespace

Block tiles_over(const Block& faces) {
  Block block{};
  for (int axis = 0; axis < 3; ++axis) {
    block =
        block.along(axis, faces.low[axis] / Tile::side, (faces.high[axis] - 1) / Tile::side + 1);
  }
  return block;
}

FootprintPlan::FootprintPlan(const Part& part, int grid)
    : mesh_(part.model.mesh.view()),
      size_(part.model.mesh.size()),
      grid_(grid),
      open_faces_(part.cells()),
      keys_(tiles_over(part.cells())),
      numbers_(keys_.count(), no_tile) {
  if (!mesh_.grid.periodic[grid]) open_faces_.low[grid] = std::max(open_faces_.low[grid], 1);
}

bool FootprintPlan::place(std::span<const ActuatorPoint> actuators) {
  if (std::ranges::equal(actuators, actuators_)) return false;
  moved.clear();
  for (int point = 0; point < std::ssize(actuators); ++point) {
    if (point >= std::ssize(actuators_) || actuators[point] != actuators_[point])
      moved.push_back(point);
  }
  actuators_.assign(actuators.begin(), actuators.end());
  images.clear();
  falloffs.clear();
  first_images.assign(1, 0);
  for (int point = 0; point < std::ssize(actuators); ++point) {
    const ActuatorPoint& actuator = actuators[point];
    Block periods{{0, 0, 0}, {1, 1, 1}};
    for (int axis = 0; axis < 3; ++axis) {
      if (!mesh_.grid.periodic[axis]) continue;
      const auto period_at = [&](double offset) {
        const double place = (actuator.position - mesh_.grid.origin)[axis];
        return int(std::floor((place + offset * actuator.width) / size_[axis]));
      };
      periods = periods.along(axis, period_at(-kernel_reach), period_at(kernel_reach) + 1);
    }
    periods.for_each([&](const Cell3& period) {
      const Vec3 shift{period[x] * size_[x], period[y] * size_[y], period[z] * size_[z]};
      add_image(point, actuator.position - shift, actuator.width);
    });
    first_images.push_back(int(images.size()));
  }
  lay_tiles();
  return true;
}

void FootprintPlan::add_image(int point, const Vec3& at, double width) {
  const double reach = kernel_reach * width;
  Block faces = open_faces_;
  for (const int axis : {x, y}) {
    const double middle = at[axis] - mesh_.coordinate(grid_, axis, 0);
    faces = faces.along(axis, int(std::ceil((middle - reach) / mesh_.grid.spacing)),
                        int(std::floor((middle + reach) / mesh_.grid.spacing)) + 1);
  }
  faces = faces.within(open_faces_);
  if (faces.count() == 0) return;

  double lowest = at.z() - reach, highest = at.z() + reach;
  if (mesh_.ground != nullptr) {
    lowest = std::numeric_limits<double>::max();
    highest = -lowest;
    faces.layer(z, 0).for_each([&](const Cell3& column) {
      const double ground = mesh_.ground_under(grid_, column[x], column[y]);
      lowest = std::min(lowest, (at.z() - reach - ground) / mesh_.jacobian(ground));
      highest = std::max(highest, (at.z() + reach - ground) / mesh_.jacobian(ground));
    });
  }
  faces = faces.along(z, mesh_.level_below(grid_, lowest), mesh_.level_below(grid_, highest) + 2)
              .within(open_faces_);
  if (faces.count() == 0) return;

  Image& image = images.emplace_back(Image{point, at.z(), width, faces});
  for (int axis = 0; axis < 3; ++axis) {
    image.falloffs[axis] = int(falloffs.size()) - faces.low[axis];
    for (int n = faces.low[axis]; n < faces.high[axis]; ++n) {
      const double place = axis == z ? mesh_.level(grid_, n) : mesh_.coordinate(grid_, axis, n);
      falloffs.push_back(Falloff::at((place - at[axis]) / width));
    }
  }
}

void FootprintPlan::lay_tiles() {
  for (const Tile& tile : tiles) numbers_[key_of(tile.corner)] = no_tile;
  tiles.clear();
  for (const Image& image : images) {
    tiles_over(image.faces).for_each([&](const Cell3& key) {
      if (std::exchange(numbers_[keys_.place(key)], 0) != no_tile) return;
      tiles.push_back({Tile::faces(key).low});
    });
  }
  std::ranges::sort(tiles, {}, [&](const Tile& tile) { return key_of(tile.corner); });
  first_tiles.assign(keys_.high[y] + 1, 0);
  for (int n = 0; n < std::ssize(tiles); ++n) {
    numbers_[key_of(tiles[n].corner)] = n;
    ++first_tiles[tiles[n].corner[y] / Tile::side + 1];
  }
  for (std::size_t slab = 1; slab < first_tiles.size(); ++slab) {
    first_tiles[slab] += first_tiles[slab - 1];
  }
}

std::vector<int> FootprintPlan::bin_images() {
  const auto for_each_pair = [&](const auto& visit) {
    for (int n = 0; n < std::ssize(images); ++n) {
      tiles_over(images[n].faces).for_each([&](const Cell3& key) {
        visit(tiles[numbers_[keys_.place(key)]], n);
      });
    }
  };
  for_each_pair([](Tile& tile, int) { ++tile.end_image; });
  int count = 0;
  for (Tile& tile : tiles) {
    tile.first_image = count;
    count += std::exchange(tile.end_image, count);
  }
  std::vector<int> bins(count);
  for_each_pair([&](Tile& tile, int image) { bins[tile.end_image++] = image; });
  return bins;
}

}  // namespace wakeline::wind
