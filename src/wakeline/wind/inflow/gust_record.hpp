#pragma once

#include <span>
#include <vector>

namespace wakeline::wind {

/// The three components of a wind on a cross-section, plane after plane in time.
class GustRecord {
 public:
  GustRecord() = default;
  GustRecord(int planes, int columns, int levels)
      : planes_(planes), columns_(columns), levels_(levels), values_(place(planes, 0, 0)) {}

  int planes() const { return planes_; }
  int columns() const { return columns_; }
  int levels() const { return levels_; }

  std::span<float> values() { return values_; }
  /// From the lowest level up.
  std::span<float> column(int plane, int component, int number) {
    return values().subspan(place(plane, component, number), levels_);
  }
  std::span<const float> column(int plane, int component, int number) const {
    return std::span(values_).subspan(place(plane, component, number), levels_);
  }

  /// Adds `weight` times a column at a `time`, in planes, which is cubic between them. The first
  /// plane follows the last.
  void add_column(double time, int component, int number, double weight,
                  std::span<double> sums) const;

 private:
  std::size_t place(int plane, int component, int number) const {
    return ((std::size_t(plane) * 3 + component) * columns_ + number) * levels_;
  }

  int planes_ = 0, columns_ = 0, levels_ = 0;
  std::vector<float> values_;
};

}  // namespace wakeline::wind
