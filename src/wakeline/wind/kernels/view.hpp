#pragma once

#include <array>
#include <cstddef>
#include <type_traits>

#include "wakeline/core/unroll.hpp"
#include "wakeline/exec/site.hpp"

namespace wakeline::wind {

/// The axes. They also name the three staggered grids: face i along an axis is the low side of
/// cell i.
inline constexpr int x = 0, y = 1, z = 2;
/// The fourth grid.
inline constexpr int centers = 3;

using exec::Site;

/// Values in rows along x. With a stride of 0, they are the same all along that axis.
template <class Real>
struct View {
  Real* data = nullptr;
  std::ptrdiff_t origin = 0, row = 0, plane = 0;

  WAKELINE_INLINE explicit operator bool() const { return data != nullptr; }

  template <class Value>
  WAKELINE_INLINE Real* address(Site<Value> at) const {
#ifdef __CUDA_ARCH__  // where 64 bits would take a third of a stencil's instructions
    return data + int(unsigned(origin) + at.j * unsigned(plane) + at.k * unsigned(row) + at.i);
#else
    return data + (origin + at.j * plane + at.k * row + at.i);
#endif
  }
  template <class Value>
  WAKELINE_INLINE Value operator[](Site<Value> at) const {
    return exec::Arithmetic<Value>::read(address(at));
  }
  template <class Value>
  WAKELINE_INLINE void set(Site<Value> at, std::type_identity_t<Value> value) const {
    exec::Arithmetic<Value>::write(address(at), value);
  }
  template <class Value>
  WAKELINE_INLINE void add(Site<Value> at, std::type_identity_t<Value> value) const {
    set(at, (*this)[at] + value);
  }

  /// These two lie halfway back along the axis.
  template <int Axis, class Value>
  WAKELINE_INLINE Value mean(Site<Value> at) const {
    return Real(0.5) * ((*this)[at] + (*this)[at.template back<Axis>()]);
  }
  template <int Axis, class Value>
  WAKELINE_INLINE Value difference(Site<Value> at) const {
    return (*this)[at] - (*this)[at.template back<Axis>()];
  }
};

template <class Real>
struct Velocity {
  std::array<View<Real>, 3> components;

  template <int C, class Value>
  WAKELINE_INLINE Value get(Site<Value> face) const {
    return components[C][face];
  }
  template <int C, class Value>
  WAKELINE_INLINE Value at_center(Site<Value> cell) const {
    return components[C].template mean<C>(cell.template next<C>());
  }
  /// Component C on a face of another axis.
  template <int C, int Face, class Value>
  WAKELINE_INLINE Value on_face(Site<Value> face) const {
    return Real(0.5) * (at_center<C>(face) + at_center<C>(face.template back<Face>()));
  }
};

}  // namespace wakeline::wind
