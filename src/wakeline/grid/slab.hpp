#pragma once

namespace wakeline {

/// Consecutive rows of a grid.
struct Rows {
  int first = 0, count = 0;

  constexpr int end() const { return first + count; }
  constexpr bool contains(int y) const { return y >= first && y < end(); }
};

/// One rank's part of a grid: the rows that it owns, and halos that copy its neighbours' nearest.
/// Together they are its local rows, which may wrap around a periodic edge but never repeat.
class Slab {
 public:
  Slab() = default;
  /// Halos are `max_halo` deep if the ranks have twice as many rows. Throws InputError if there are
  /// too many ranks for any halo.
  Slab(int rows, bool periodic, int rank, int ranks, int max_halo);

  constexpr Rows owned() const { return owned_; }
  Rows owned_by(int rank) const { return {start(rank), start(rank + 1) - start(rank)}; }
  int owner(int y) const;

  /// The same on every rank; 0 if there is only one.
  constexpr int halo_depth() const { return depth_; }
  /// Empty at the end of a grid that is not periodic.
  constexpr Rows halo(bool above) const {
    return above ? Rows{owned_.end() % total_, above_} : Rows{first_, below_};
  }

  constexpr int local_rows() const { return below_ + owned_.count + above_; }
  constexpr bool holds(int y) const { return local(y) < local_rows(); }
  constexpr int local(int y) const { return y >= first_ ? y - first_ : y - first_ + total_; }
  constexpr int global(int local) const {
    return first_ + local < total_ ? first_ + local : first_ + local - total_;
  }

  /// Whether a local row can still be right `steps` steps after the halos were filled: what the
  /// rank does not know creeps in from each halo's far side at a row a step.
  constexpr bool is_current(int local, int steps) const {
    return (below_ == 0 || local >= steps) && (above_ == 0 || local < local_rows() - steps);
  }

 private:
  int start(int rank) const;

  int total_ = 0, ranks_ = 1, depth_ = 0;
  Rows owned_;
  int below_ = 0, above_ = 0;
  int first_ = 0;  ///< the global row of local row 0
};

}  // namespace wakeline
