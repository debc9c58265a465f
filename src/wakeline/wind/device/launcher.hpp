#pragma once

#include "wakeline/wind/device/poisson.hpp"
#include "wakeline/wind/step/stepper.hpp"

namespace wakeline::wind::device {

// These turn a launch's column and row into what each kind of kernel takes.

template <class Real, class Kernel>
struct AtSites {
  static constexpr bool needs_registers = sizeof(Real) == 8;

  Kernel kernel;
  Cell3 low;
  int levels;

  WAKELINE_INLINE void operator()(int column, int row) const {
    kernel(Site<Real>{low[x] + column, low[y] + row / levels, low[z] + row % levels});
  }
};

template <class Kernel>
struct InPlanes {
  Kernel kernel;
  int first_plane;

  WAKELINE_INLINE void operator()(int column, int row) const { kernel(column, first_plane + row); }
};

template <class Kernel>
struct ByNumber {
  static constexpr bool needs_registers = true;

  Kernel kernel;

  WAKELINE_INLINE void operator()(int column, int /*row*/) const { kernel(column); }
};

/// A row is reduced by this many threads, which take its cells in turn and so share their loads.
inline constexpr int strands = 8;

template <class Real, class Kernel>
struct ReduceStrands {
  static constexpr int terms = Kernel::sums + Kernel::maxima;

  Kernel kernel;
  Block block;
  Real* results;

  WAKELINE_INLINE void operator()(int column, int plane) const {
    std::array<Real, terms> totals{};
    for (int i = block.low[x] + column % strands; i < block.high[x]; i += strands) {
      const std::array<Real, terms> values =
          kernel(Site<Real>{i, block.low[y] + plane, block.low[z] + column / strands});
      unroll<terms>([&](auto n) {
        totals[n] = n < Kernel::sums ? totals[n] + values[n] : exec::larger(totals[n], values[n]);
      });
    }
    Real* own = results + (std::ptrdiff_t(plane) * block.size(z) * strands + column) * terms;
    unroll<terms>([&](auto n) { own[n] = totals[n]; });
  }
};

template <class Real>
struct JoinStrands {
  const Real* parts;
  int sums, terms;
  double* results;

  WAKELINE_INLINE void operator()(int index, int /*row*/) const {
    const int term = index % terms;
    const Real* part = parts + std::ptrdiff_t(index - term) * strands + term;
    double total = 0;
    for (int n = 0; n < strands; ++n, part += terms) {
      total = term < sums ? total + *part : exec::larger<double>(total, *part);
    }
    results[index] = total;
  }
};

/// One launch a kernel, and one thread a cell.
template <class Real, class Device>
class Launcher {
 public:
  using Poisson = device::Poisson<Real, Launcher>;
  static constexpr bool shares_host_memory = false;

  Launcher(const Part& part, Device& device)
      : device_(device), planes_(part.slab.owned()), parts_(device, 0), rows_(device, 0) {}

  Device& device() { return device_; }
  exec::MemorySpace& memory() { return device_; }

  template <class Kernel>
  void sites(const Block& block, const Kernel& kernel) {
    device_.for_each(block.size(x), block.size(y) * block.size(z),
                     AtSites<Real, Kernel>{kernel, block.low, block.size(z)});
  }
  template <class Kernel>
  void cells(const Block& block, int /*reach*/, const Kernel& kernel) {
    sites(block, kernel);
  }
  template <class Kernel>
  void edge(const Block& block, const Kernel& kernel) {
    sites(block, kernel);
  }
  template <class Kernel>
  void convert(const Block& block, const Kernel& kernel) {
    sites(block, kernel);
  }
  template <class Kernel>
  void items(int count, const Kernel& kernel) {
    device_.for_each(count, planes_.count, InPlanes<Kernel>{kernel, planes_.first});
  }
  template <class Kernel>
  void each(int count, const Kernel& kernel) {
    device_.for_each(count, 1, ByNumber<Kernel>{kernel});
  }

  template <class Kernel>
  RowSums reduce(const Block& block, int /*reach*/, const Kernel& kernel) {
    RowSums result(block, Kernel::sums, Kernel::maxima);
    parts_.reserve(result.values.size() * strands);
    rows_.reserve(result.values.size());
    device_.for_each(block.size(z) * strands, block.size(y),
                     ReduceStrands<Real, Kernel>{kernel, block, parts_.data()});
    device_.for_each(int(result.values.size()), 1,
                     JoinStrands<Real>{parts_.data(), result.sums, result.terms(), rows_.data()});
    rows_.download(0, result.values);
    return result;
  }

  void swap(const std::vector<exec::Ranks::Swap>& swaps) {
    const std::size_t size = swaps.front().outgoing.size();
    on_host_.resize(2 * swaps.size() * size);
    std::vector<exec::Ranks::Swap> staged = swaps;
    for (std::size_t n = 0; n < swaps.size(); ++n) {
      device_.copy(&on_host_[2 * n * size], swaps[n].outgoing.data(), size);
      staged[n].outgoing = {&on_host_[2 * n * size], size};
      staged[n].incoming = {&on_host_[(2 * n + 1) * size], size};
    }
    device_.finish();
    exec::Ranks::swap(staged);
    for (std::size_t n = 0; n < swaps.size(); ++n) {
      device_.copy(swaps[n].incoming.data(), staged[n].incoming.data(), size);
    }
    device_.finish();
  }

 private:
  Device& device_;
  Rows planes_;
  exec::DeviceArray<Real> parts_;
  exec::DeviceArray<double> rows_;
  std::vector<std::byte> on_host_;
};

}  // namespace wakeline::wind::device

namespace wakeline::wind {

template <class Device>
std::unique_ptr<Backend> make_device_backend(const Part& part, Device& device) {
  if (part.model.precision == Precision::float32) {
    return std::make_unique<Stepper<float, device::Launcher<float, Device>>>(part, device);
  }
  return std::make_unique<Stepper<double, device::Launcher<double, Device>>>(part, device);
}

}  // namespace wakeline::wind
