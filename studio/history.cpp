#include "wakeline/studio/history.hpp"

#include <algorithm>

#include "wakeline/studio/limits.hpp"

namespace wakeline::studio {

void History::add(std::int64_t step, double time, std::span<const double> values) {
  if (rows() == limits::charted_rows) {
    for (std::size_t row = 1; row < rows() / 2; ++row) {
      std::copy_n(&values_[2 * row * width_], width_, &values_[row * width_]);
    }
    values_.resize(values_.size() / 2);
    stride_ *= 2;
  }
  values_.push_back(time);
  std::copy_n(values.begin(), width_ - 1, std::back_inserter(values_));
  next_step_ = step + stride_;
}

}  // namespace wakeline::studio
