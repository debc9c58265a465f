#pragma once

#include <mutex>

#include "wakeline/core/archive.hpp"
#include "wakeline/water/optical_flow.hpp"

namespace wakeline::water {

/// Follows the silhouettes in a camera's masks, on the scheme's grid for them.
class Mask {
 public:
  explicit Mask(const Scheme& scheme);

  /// For the next step, in place of any that waits. The pixels are in rows from the top, and those
  /// that are not 0 are covered. Any thread may call this. Throws InputError.
  void send(std::span<const std::uint8_t> pixels, Cell2 size);
  /// Nothing if there is no mask, or it has expired. Valid until the next call.
  std::optional<Silhouettes> follow(std::int64_t step);

  void clear();
  /// Takes the mask that waits for the other's next step.
  void take_over(Mask& earlier);
  void persist(Archive& archive);

 private:
  /// Returns whether one was waiting.
  bool take(std::int64_t step);

  const Scheme& scheme_;
  const Model& model_;
  OpticalFlow flow_;
  std::mutex mutex_;
  // Each list is empty, or has a value for every place.
  std::vector<float> waiting_, cover_;  ///< the covered share of each cell
  std::vector<float> distance_, earlier_distance_;
  std::vector<float> measured_, velocity_;  ///< as Silhouettes has the second, which is smoothed
  std::int64_t entered_ = 0, heard_ = 0, interval_ = 0;
};

}  // namespace wakeline::water
