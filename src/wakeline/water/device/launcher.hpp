#pragma once

#include "wakeline/water/step/stepper.hpp"

namespace wakeline::water::device {

template <class Real, class Kernel>
struct AtSites {
  static constexpr bool needs_registers = sizeof(Real) == 8 || requires {
    Kernel::needs_registers;
  };

  Kernel kernel;
  int left, bottom;

  WAKELINE_INLINE void operator()(int column, int row) const {
    kernel(Site<Real>{left + column, bottom + row});
  }
};

/// A row is summed by this many threads, which take its cells in turn and so share their loads.
inline constexpr int strands = 64;

template <class Real, class Kernel>
struct SumStrands {
  static constexpr bool needs_registers = true;

  Kernel kernel;
  Region region;
  Real* parts;

  WAKELINE_INLINE void operator()(int strand, int row) const {
    std::array<Real, Kernel::sums> totals{};
    for (int i = region.left + strand; i < region.right; i += strands) {
      const auto terms = kernel(Site<Real>{i, region.bottom + row});
      unroll<Kernel::sums>([&](auto n) { totals[n] += terms[n]; });
    }
    unroll<Kernel::sums>(
        [&](auto n) { parts[(row * Kernel::sums + n) * strands + strand] = totals[n]; });
  }
};

/// Adds the rows up in `bands`, for each strand of each sum.
template <class Real>
struct SumBands {
  static constexpr int bands = 8;

  const Real* parts;
  int columns, rows;
  double* results;

  WAKELINE_INLINE void operator()(int column, int band) const {
    double total = 0;
    for (int row = band; row < rows; row += bands) total += parts[row * columns + column];
    results[band * columns + column] = total;
  }
};

/// One launch a kernel, and one thread a site.
template <class Real, class Device>
class Launcher {
 public:
  Launcher(Device& device, Cell2 cells)
      : device_(device),
        parts_(device, std::size_t(cells[y]) * most_sums * strands),
        totals_(device, bands * most_sums * strands) {}

  exec::MemorySpace& memory() { return device_; }
  void finish() { device_.finish(); }

  template <class Kernel>
  void operator()(const Region& region, int /*reach*/, const Kernel& kernel) {
    device_.for_each(region.right - region.left, region.top - region.bottom,
                     AtSites<Real, Kernel>{kernel, region.left, region.bottom});
  }

  template <class Kernel>
  std::array<double, Kernel::sums> sum(const Region& region, int /*reach*/, const Kernel& kernel) {
    static_assert(Kernel::sums <= most_sums);
    const int columns = Kernel::sums * strands, rows = region.top - region.bottom;
    device_.for_each(strands, rows, SumStrands<Real, Kernel>{kernel, region, parts_.data()});
    device_.for_each(columns, bands,
                     SumBands<Real>{parts_.data(), columns, rows, totals_.on_device()});
    totals_.queue_download(columns * bands);
    finish();
    std::array<double, Kernel::sums> results{};
    for (int n = 0; n < columns * bands; ++n)
      results[n % columns / strands] += totals_.on_host()[n];
    return results;
  }

 private:
  static constexpr int bands = SumBands<Real>::bands;

  Device& device_;
  exec::DeviceArray<Real> parts_;
  exec::MirroredArray<double> totals_;
};

}  // namespace wakeline::water::device

namespace wakeline::water {

template <class Device>
std::unique_ptr<Backend> make_device_backend(const Scheme& scheme, Device& device) {
  if (scheme.model.precision == Precision::float32) {
    return std::make_unique<Stepper<float, device::Launcher<float, Device>>>(scheme, device);
  }
  return std::make_unique<Stepper<double, device::Launcher<double, Device>>>(scheme, device);
}

}  // namespace wakeline::water
