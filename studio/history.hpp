#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace wakeline::studio {

/// A run's readings for the charts, in bounded memory. When it is full, every other row goes.
class History {
 public:
  /// A row has the time and this many values.
  explicit History(std::size_t quantities = 0) : width_(1 + quantities) {}

  /// Steps between rows.
  std::int64_t stride() const { return stride_; }
  std::size_t rows() const { return values_.size() / width_; }
  std::span<const double> from(std::size_t row) const {
    return std::span(values_).subspan(row * width_);
  }

  bool wants(std::int64_t step) const { return step >= next_step_; }
  /// Values past the row's width are left out.
  void add(std::int64_t step, double time, std::span<const double> values);

 private:
  std::size_t width_;
  std::int64_t stride_ = 1, next_step_ = 0;
  std::vector<double> values_;
};

}  // namespace wakeline::studio
