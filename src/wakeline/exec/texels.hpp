#pragma once

#include <cstdint>
#include <cstring>

#include "wakeline/exec/arithmetic.hpp"

// What kernels need to make pictures, for a float. exec/simd_texels.hpp extends it to packs.
namespace wakeline::exec {

template <class Value>
struct Texels {
  /// A signed 32-bit integer in each lane, with the usual operators.
  using Words = std::int32_t;

  /// Rounds toward zero.
  static WAKELINE_INLINE Words whole(Value a) { return Words(a); }
  static WAKELINE_INLINE Value real(Words a) { return Value(a); }
  static WAKELINE_INLINE Words bits(Value a) { return reinterpreted<Words>(a); }
  static WAKELINE_INLINE Value of_bits(Words a) { return reinterpreted<Value>(a); }
  /// Each gives `limit` for NaN.
  static WAKELINE_INLINE Value at_least(Value a, Value limit) { return larger(a, limit); }
  static WAKELINE_INLINE Value at_most(Value a, Value limit) { return smaller(a, limit); }

  /// Starts fetching what will be wanted soon, if the processor gains by that.
  static WAKELINE_INLINE void prefetch(const void* /*address*/) {}
  /// Replaces each offset by the word there.
  static WAKELINE_INLINE void gather(const std::uint32_t* origin, Words& at) {
    at = Words(origin[at]);
  }
  /// Likewise, but a pack takes two at a time, which halves the cost: an odd lane gets the word
  /// after its neighbour's. paired() gives odd lanes their neighbours' values.
  static WAKELINE_INLINE void gather_pairs(const std::uint32_t* origin, Words& at) {
    gather(origin, at);
  }
  static WAKELINE_INLINE Value paired(Value a) { return a; }
  /// The first `count` lanes, or all if there are fewer. `count` is positive.
  static WAKELINE_INLINE Words read(const std::uint32_t* from, int /*count*/) {
    return Words(*from);
  }
  static WAKELINE_INLINE void write(std::uint32_t* to, Words a, int /*count*/) {
    *to = std::uint32_t(a);
  }

 private:
  template <class To, class From>
  static WAKELINE_INLINE To reinterpreted(From a) {
    To same;
    memcpy(&same, &a, sizeof(same));  // which a GPU has too
    return same;
  }
};

}  // namespace wakeline::exec
