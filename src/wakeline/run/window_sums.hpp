#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "wakeline/core/archive.hpp"

namespace wakeline {

/// Empty `sums` are zeros.
void add_terms(std::span<const double> terms, std::vector<double>& sums);

/// Sums of a list of terms that is sampled now and then. They are kept apart for each step at which
/// the averaging window may yet start, so they follow it as it moves on. They are also kept apart
/// for each twelfth of the run's second half, in case it is resumed with a later window.
class WindowSums {
 public:
  /// The window starts at step `from`, and could move on to `latest_from`.
  void add(std::span<const double> terms, std::int64_t step, std::int64_t from,
           std::int64_t latest_from);
  /// Empty if there is no sample in the window, of this many terms.
  std::vector<double> since(std::int64_t from, std::size_t terms) const;
  std::optional<std::int64_t> first_sample(std::int64_t from) const;

  void persist(Archive& archive) { archive({{"parts", parts_}}); }

 private:
  struct Part {
    std::int64_t from = 0, first_sample = 0;
    std::vector<double> sums;

    void persist(Archive& archive) {
      archive({{"from", from}, {"first_sample", first_sample}, {"sums", sums}});
    }
  };

  std::vector<Part> parts_;
};

}  // namespace wakeline
