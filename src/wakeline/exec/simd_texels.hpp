#pragma once

#include "wakeline/exec/simd.hpp"
#include "wakeline/exec/texels.hpp"

// For the translation units that are compiled once for each instruction set.
namespace wakeline::exec {

template <>
struct Texels<Pack<float>> {
  using Value = Pack<float>;
  static constexpr int lanes = Value::size;
  using Words = Integers<lanes>::Type;

  static WAKELINE_INLINE Words whole(Value a) { return __builtin_convertvector(a.data, Words); }
  static WAKELINE_INLINE Value real(Words a) {
    return __builtin_convertvector(a, Value::register_type);
  }
  static WAKELINE_INLINE Words bits(Value a) { return Words(a.data); }
  static WAKELINE_INLINE Value of_bits(Words a) { return Value::register_type(a); }
#ifdef __x86_64__  // whose instructions treat NaN as the comparison does
  static WAKELINE_INLINE Value at_least(Value a, Value limit) { return xsimd::max(a, limit); }
  static WAKELINE_INLINE Value at_most(Value a, Value limit) { return xsimd::min(a, limit); }
#else
  static WAKELINE_INLINE Value at_least(Value a, Value limit) { return larger(a, limit); }
  static WAKELINE_INLINE Value at_most(Value a, Value limit) { return smaller(a, limit); }
#endif

  /// Each lane takes the lane of `a` that `from` names, modulo their number.
  static WAKELINE_INLINE Value permuted(Value a, Words from) {
#if defined(__AVX512F__)
    return _mm512_permutexvar_ps(__m512i(from), a);
#elif defined(__AVX2__)
    return _mm256_permutevar8x32_ps(a, __m256i(from));
#else
    float values[lanes];
    for (int lane = 0; lane < lanes; ++lane) values[lane] = a.data[from[lane] & (lanes - 1)];
    return Value::load_unaligned(values);
#endif
  }

  static WAKELINE_INLINE void prefetch(const void* address) { exec::prefetch(address); }
  /// By plain loads, which unlike a gather leave the vector units free.
  static WAKELINE_INLINE void gather(const std::uint32_t* origin, Words& at) {
    int* const words = reinterpret_cast<int*>(&at);
    unroll<lanes>([&](auto lane) { words[lane] = int(origin[words[lane]]); });
  }
  static WAKELINE_INLINE void gather_pairs(const std::uint32_t* origin, Words& at) {
    int* const words = reinterpret_cast<int*>(&at);
    unroll<lanes / 2>([&](auto pair) {
      std::memcpy(words + 2 * pair, origin + words[2 * pair], 2 * sizeof(int));
    });
  }
  static WAKELINE_INLINE Value paired(Value a) {
    return even_lanes(a, Arithmetic<Value>::each_lane);
  }
  static WAKELINE_INLINE Words read(const std::uint32_t* from, int count) {
    if (count >= lanes) return *reinterpret_cast<const Unaligned*>(from);
    Words words{};
    for (int lane = 0; lane < count; ++lane) words[lane] = int(from[lane]);
    return words;
  }
  static WAKELINE_INLINE void write(std::uint32_t* to, Words a, int count) {
    if (count >= lanes) [[likely]] {
      *reinterpret_cast<Unaligned*>(to) = a;
      return;
    }
    unroll<lanes>([&](auto lane) {
      if (lane < count) to[lane] = std::uint32_t(a[int(lane)]);
    });
  }

 private:
  template <int... Lane>
  static WAKELINE_INLINE Value even_lanes(Value a, std::integer_sequence<int, Lane...> /*lanes*/) {
    return __builtin_shufflevector(a.data, a.data, (Lane & ~1)...);
  }

  /// Unlike memcpy, a store through it cannot be taken to change a float.
  // NOLINTNEXTLINE(modernize-use-using): GCC would drop the attributes
  typedef int Unaligned __attribute__((vector_size(sizeof(Words)), aligned(4)));
};

}  // namespace wakeline::exec
