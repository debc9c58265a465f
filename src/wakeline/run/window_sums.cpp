#include "wakeline/run/window_sums.hpp"

namespace wakeline {

void add_terms(std::span<const double> terms, std::vector<double>& sums) {
  sums.resize(terms.size());
  std::ranges::transform(terms, sums, sums.begin(), std::plus());
}

void WindowSums::add(std::span<const double> terms, std::int64_t step, std::int64_t from,
                     std::int64_t latest_from) {
  std::erase_if(parts_, [&](const Part& part) {
    return part.first_sample < from || part.sums.size() != terms.size();
  });
  if (parts_.empty() || parts_.back().from != latest_from ||
      12 * step > 13 * parts_.back().first_sample)
    parts_.push_back({latest_from, step});
  // No run is averaged by default over more than its second half.
  for (std::size_t n = parts_.size() - 1; n > 0; --n) {
    if (parts_[n].from != parts_[n - 1].from || 2 * parts_[n].first_sample >= step) continue;
    add_terms(parts_[n].sums, parts_[n - 1].sums);
    parts_.erase(parts_.begin() + std::ptrdiff_t(n));
  }
  add_terms(terms, parts_.back().sums);
}

std::vector<double> WindowSums::since(std::int64_t from, std::size_t terms) const {
  std::vector<double> total;
  for (const Part& part : parts_) {
    if (part.first_sample >= from && part.sums.size() == terms) add_terms(part.sums, total);
  }
  return total;
}

std::optional<std::int64_t> WindowSums::first_sample(std::int64_t from) const {
  for (const Part& part : parts_) {
    if (part.first_sample >= from) return part.first_sample;
  }
  return std::nullopt;
}

}  // namespace wakeline
