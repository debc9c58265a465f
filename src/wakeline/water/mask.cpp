#include "wakeline/water/mask.hpp"

#include <fmt/format.h>

#include <numeric>

#include "wakeline/water/limits.hpp"
#include "wakeline/water/tracking.hpp"

namespace wakeline::water {
namespace {

/// The share of each of the mask's cells that the pixels cover, with y up.
std::vector<float> covered_shares(const Scheme& scheme, std::span<const std::uint8_t> pixels,
                                  Cell2 size) {
  const auto pixels_under = [&](int axis, int cell) {
    const double scale = double(scheme.mask_stride) * size[axis] / scheme.model.grid.cells[axis];
    const auto pixel = [&](double place) { return int(std::min(place, size[axis] - 1.0)); };
    if (scale < 1) return Cell2{pixel((cell + 0.5) * scale), pixel((cell + 0.5) * scale) + 1};
    return Cell2{pixel(cell * scale + 0.5), pixel((cell + 1) * scale - 0.5) + 1};
  };
  const auto [columns, rows] = scheme.mask_cells;
  std::vector<Cell2> across(columns);
  for (int i = 0; i < columns; ++i) across[i] = pixels_under(0, i);

  std::vector<float> shares(std::size_t(columns) * rows);
  std::vector<int> counts(size[0]);
  for (int j = 0; j < rows; ++j) {
    const auto [bottom, top] = pixels_under(1, j);
    std::ranges::fill(counts, 0);
    for (int row = bottom; row < top; ++row) {
      std::ranges::transform(counts, pixels.subspan(std::size_t(size[1] - 1 - row) * size[0]),
                             counts.begin(),
                             [](int count, std::uint8_t pixel) { return count + int(pixel != 0); });
    }
    for (int i = 0; i < columns; ++i) {
      const auto [left, right] = across[i];
      shares[j * columns + i] = float(std::reduce(counts.begin() + left, counts.begin() + right)) /
                                float(std::max((right - left) * (top - bottom), 1));
    }
  }
  return shares;
}

bool is_mostly_covered(float share) { return share >= 0.5F; }

/// Between a cell that is mostly covered and one that is not, the outline lies where it keeps their
/// covered area. This lowers their distances to it.
void seed_distances(std::span<const float> cover, Cell2 cells, std::span<float> distance) {
  const auto seed = [&](int inside, int outside) {
    if (is_mostly_covered(cover[outside])) return;
    const float depth = cover[inside] + cover[outside] - 0.5F;
    distance[inside] = std::min(distance[inside], depth);
    distance[outside] = std::min(distance[outside], 1 - depth);
  };
  const int columns = cells[0], rows = cells[1];
  for (int n = 0; n < columns * rows; ++n) {
    if (!is_mostly_covered(cover[n])) continue;
    if (n % columns > 0) seed(n, n - 1);
    if (n % columns < columns - 1) seed(n, n + 1);
    if (n >= columns) seed(n, n - columns);
    if (n < columns * (rows - 1)) seed(n, n + columns);
  }
}

/// One pass of a chamfer transform: up and to the right if `way` is 1, and back if it is −1.
void spread_distances(Cell2 cells, int way, std::span<float> distance) {
  constexpr float diagonal = std::numbers::sqrt2_v<float>;
  const int columns = cells[0], rows = cells[1];
  for (int done = 0; done < rows; ++done) {
    float* const row = &distance[std::size_t(way > 0 ? done : rows - 1 - done) * columns];
    if (done > 0) {
      const float* const last = row - std::ptrdiff_t(way) * columns;
      for (int i = 0; i < columns; ++i) row[i] = std::min(row[i], last[i] + 1);
      for (int i = 1; i < columns; ++i) row[i] = std::min(row[i], last[i - 1] + diagonal);
      for (int i = 1; i < columns; ++i) row[i - 1] = std::min(row[i - 1], last[i] + diagonal);
    }
    float nearest = HUGE_VALF;
    for (int n = 0, i = way > 0 ? 0 : columns - 1; n < columns; ++n, i += way)
      row[i] = nearest = std::min(row[i], nearest + 1);
  }
}

/// To the outline, in cells, and negative inside.
void find_distances(std::span<const float> cover, Cell2 cells, std::vector<float>& distance) {
  constexpr float far = 1e4F;
  distance.assign(cover.size(), far);
  seed_distances(cover, cells, distance);
  for (const int way : {1, -1}) spread_distances(cells, way, distance);
  for (std::size_t n = 0; n < cover.size(); ++n)
    distance[n] *= is_mostly_covered(cover[n]) ? -1.0F : 1.0F;
}

}  // namespace

Mask::Mask(const Scheme& scheme) : scheme_(scheme), model_(scheme.model), flow_(scheme.mask_cells) {
  for (auto* list : {&waiting_, &cover_, &distance_, &earlier_distance_})
    list->reserve(count_of(scheme.mask_cells));
  for (auto* list : {&measured_, &velocity_}) list->reserve(flow_.values());
}

void Mask::send(std::span<const std::uint8_t> pixels, Cell2 size) {
  if (std::ranges::min(size) < 1 || std::ranges::max(size) > limits::max_mask_side) {
    throw InputError({}, fmt::format("a mask cannot have {} × {} pixels", size[0], size[1]),
                     fmt::format("give it from 1 to {} along each side", limits::max_mask_side));
  }
  if (pixels.size() != count_of(size)) {
    throw InputError(
        {}, fmt::format("a mask of {} × {} pixels has {} bytes", size[0], size[1], pixels.size()),
        "give one byte for each pixel, with no padding between the rows");
  }
  const std::vector<float> shares = covered_shares(scheme_, pixels, size);
  const std::scoped_lock lock(mutex_);
  waiting_ = shares;
}

bool Mask::take(std::int64_t step) {
  const std::scoped_lock lock(mutex_);
  if (waiting_.empty()) return false;
  std::swap(cover_, waiting_);
  waiting_.clear();
  interval_ = step - std::exchange(heard_, step);
  return true;
}

std::optional<Silhouettes> Mask::follow(std::int64_t step) {
  constexpr double farthest = 0.5;  // m, between two masks
  if (take(step)) {
    std::swap(distance_, earlier_distance_);
    find_distances(cover_, scheme_.mask_cells, distance_);
    measured_.assign(flow_.values(), 0);
    if (earlier_distance_.empty()) {
      entered_ = step;
      velocity_ = measured_;
    } else {
      const double steps = double(interval_), stride = scheme_.mask_stride;
      const double reach = std::min(scheme_.top_speed * steps, scheme_.cells(farthest));
      flow_.find(earlier_distance_, distance_, float(reach / stride), measured_);
      for (float& value : measured_) value *= float(stride / steps);
    }
  }
  if (model_.has_expired(step - heard_)) distance_.clear();
  if (distance_.empty()) return std::nullopt;

  // When the camera stalls, they come to rest.
  if (step - heard_ > 2 * interval_) std::ranges::fill(measured_, 0);
  const auto fresh = float(tracking::share(model_, tracking::velocity_lag));
  for (std::size_t n = 0; n < velocity_.size(); ++n)
    velocity_[n] += fresh * (measured_[n] - velocity_[n]);
  return Silhouettes{distance_, velocity_, {.age = double(step + 1 - entered_) * model_.time_step}};
}

void Mask::clear() {
  const std::scoped_lock lock(mutex_);
  waiting_.clear();
  distance_.clear();
}

void Mask::take_over(Mask& earlier) {
  const std::scoped_lock lock(mutex_, earlier.mutex_);
  waiting_ = earlier.waiting_;
}

void Mask::persist(Archive& archive) {
  const std::scoped_lock lock(mutex_);
  archive({{"waiting", waiting_},
           {"distance", distance_},
           {"measured", measured_},
           {"velocity", velocity_},
           {"entered", entered_},
           {"heard", heard_},
           {"interval", interval_}});
  const std::size_t cells = count_of(scheme_.mask_cells);
  const bool is_whole = distance_.size() == cells && measured_.size() == flow_.values() &&
                        velocity_.size() == flow_.values();
  if (!(distance_.empty() || is_whole) || !(waiting_.empty() || waiting_.size() == cells))
    throw Archive::misfit();
}

}  // namespace wakeline::water
