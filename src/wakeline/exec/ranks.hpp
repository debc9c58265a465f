#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

namespace wakeline::exec {

/// The processes that share a run; by default, this one alone. Every rank must make the same
/// calls, but for the static ones.
class Ranks {
 public:
  Ranks() = default;

  int index() const { return index_; }
  int count() const { return count_; }
  bool is_root() const { return index_ == 0; }
  /// Among the ranks on this machine.
  int local_index() const { return local_index_; }
  int local_count() const { return local_count_; }
  int machines() const { return machines_; }
  /// This rank's share of the cores, or 0 if there is no other rank.
  int threads() const { return threads_; }

  /// Replaces each value by its sum over the ranks, which wraps around and so has no rounding.
  void sum(std::span<std::uint64_t> values) const { sum_words(std::as_writable_bytes(values)); }
  std::uint64_t sum(std::uint64_t value) const;
  bool any(bool flag) const { return sum(flag ? 1 : 0) > 0; }
  /// Returns once every rank has called it, so never if one has failed before.
  void barrier() const { sum(0); }

  /// Gives every rank all the values, each of which one rank has set and the others left at zero.
  template <class T>
  void combine(std::vector<T>& values) const {
    static_assert(std::is_trivially_copyable_v<T> && sizeof(T) % sizeof(std::uint64_t) == 0);
    sum_words(std::as_writable_bytes(std::span(values)));
  }

  /// The text of the lowest rank whose text is not empty.
  std::string first_text(std::string text) const;

  /// Runs `work` on the root alone. If it throws, so does every rank, with the same message.
  void on_root(const std::function<void()>& work) const;

  /// Returns once `to` has begun to receive, so that messages cannot pile up there.
  static void send(int to, std::span<const std::byte> bytes);
  static void receive(int from, std::span<std::byte> bytes);

  /// Bytes to send to a rank, and room for as many from it.
  struct Swap {
    int rank;
    int send_tag, receive_tag;
    std::span<const std::byte> outgoing;
    std::span<std::byte> incoming;
  };
  static void swap(std::span<const Swap> swaps);

  /// Between two ranks, messages arrive in the order of their lists.
  struct Message {
    int rank;
    std::span<std::byte> bytes;
  };
  static void transfer(std::span<const Message> outgoing, std::span<const Message> incoming);

  /// Sends `parcels[r]` to rank r, and returns what each rank sent here.
  template <class T>
  std::vector<std::vector<T>> deliver(std::vector<std::vector<T>> parcels) const {
    if (count_ == 1) return parcels;
    std::vector<std::uint64_t> sizes;
    sizes.reserve(count_);
    for (const std::vector<T>& parcel : parcels) sizes.push_back(parcel.size());
    transpose(sizes);
    std::vector<std::vector<T>> received(sizes.begin(), sizes.end());
    const auto messages = [&](std::vector<std::vector<T>>& lists) {
      std::vector<Message> list;
      for (int rank = 0; rank < count_; ++rank) {
        if (lists[rank].empty()) continue;
        list.push_back({rank, std::as_writable_bytes(std::span(lists[rank]))});
      }
      return list;
    };
    transfer(messages(parcels), messages(received));
    return received;
  }

  /// Replaces each value by its sum over the ranks, taken in their order.
  void add_up(std::span<double> values) const;

 private:
  friend class Launch;

  void sum_words(std::span<std::byte> words) const;
  /// Value r of this rank changes places with this rank's value on rank r.
  void transpose(std::span<std::uint64_t> values) const;
  void broadcast(int from, std::span<std::byte> bytes) const;

  int index_ = 0, count_ = 1;
  int local_index_ = 0, local_count_ = 1, machines_ = 1, threads_ = 0;
};

/// Starts MPI if a launcher started several ranks of this program, and ends it on destruction.
class Launch {
 public:
  Launch();
  Launch(const Launch&) = delete;
  Launch& operator=(const Launch&) = delete;
  ~Launch();

  const Ranks& ranks() const { return ranks_; }

  /// For a rank that cannot go on. Of all the ranks that fail, one calls `report`. If some have not
  /// failed, and may be waiting for this one, it ends them all with `status` and does not return.
  void fail(int status, const std::function<void()>& report) const;

 private:
  Ranks ranks_;
};

}  // namespace wakeline::exec
