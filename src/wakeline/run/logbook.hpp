#pragma once

#include "wakeline/run/engine.hpp"

namespace wakeline {

/// The series of an engine's latest steps, in memory that is taken once.
class Logbook {
 public:
  /// Without a number of `steps`, it has room for the case's, or for as many as fit in 64 MiB.
  Logbook(const Engine& engine, std::optional<std::int64_t> steps);

  const std::vector<SeriesFile>& series() const { return series_; }
  /// Of one series, from the oldest on.
  std::vector<double> rows(std::size_t index) const;

  /// After every step.
  void record(const Engine& engine);
  void clear() { recorded_ = 0; }
  /// Keeps the rows of a logbook with fewer series. The new ones have NaN at those times.
  void take_over(const Logbook& earlier);

 private:
  std::span<double> slot(std::size_t index, std::int64_t row);

  std::vector<SeriesFile> series_;
  std::vector<std::vector<double>> rings_;
  std::int64_t capacity_ = 0, recorded_ = 0;
};

}  // namespace wakeline
