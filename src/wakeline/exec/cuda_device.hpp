#pragma once

#include <cuda_runtime_api.h>

#include <algorithm>

#include "wakeline/exec/device.hpp"
#include "wakeline/exec/fft.hpp"

namespace wakeline::exec {

/// One NVIDIA GPU and one stream on it. One host thread may use it at a time.
class CudaDevice final : public Device {
 public:
  /// Throws Error if the GPU, which `ranks` share, cannot be used.
  CudaDevice(int ordinal, int ranks);
  CudaDevice(const CudaDevice&) = delete;
  CudaDevice& operator=(const CudaDevice&) = delete;
  ~CudaDevice() override;

  std::string kind() const override { return "cuda"; }
  std::string model() const override { return model_; }
  std::string failure() const override { return failure_; }
  double capacity() const override { return capacity_; }
  std::string why_no_fft() const override;

  Memory allocate(std::size_t bytes) override;
  Memory allocate_staging(std::size_t bytes) override;
  void copy(void* to, const void* from, std::size_t bytes) override;
  void clear(void* memory, std::size_t bytes) override;
  Recording record(const std::function<void()>& queue_work) override;
  Mark mark() override;

  /// Throws Error if cuFFT cannot be loaded.
  QueuedFft plan_fft(const FftShape& shape, void* data);

  /// Only in sources that nvcc compiles.
  template <class Kernel>
  void for_each(int columns, int rows, const Kernel& kernel);

 private:
  /// Whether the GPU still works. It also becomes the calling thread's current one.
  bool ready();
  bool succeeded(cudaError_t status);

  int ordinal_;
  double capacity_ = 0;
  std::string model_, failure_;
  cudaStream_t stream_ = nullptr;
};

#ifdef __CUDACC__
inline constexpr int cuda_block = 256;

/// Left to itself (0), the compiler spills registers to fit more blocks on a multiprocessor.
template <class Kernel>
inline constexpr int fewest_blocks = requires {
  requires Kernel::needs_registers;
}
? 1 : 0;

template <class Kernel>
__global__ void __launch_bounds__(cuda_block, fewest_blocks<Kernel>)
    run_kernel(int columns, int first_row, const __grid_constant__ Kernel kernel) {
  const int column = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  if (column < columns) kernel(column, first_row + static_cast<int>(blockIdx.y));
}

template <class Kernel>
void CudaDevice::for_each(int columns, int rows, const Kernel& kernel) {
  constexpr int max_rows = 65535, warp = 32;  // CUDA's limit on gridDim.y
  if (columns == 0) return;
  const int threads = std::min(cuda_block, (columns + warp - 1) / warp * warp);
  for (int first = 0; first < rows && ready(); first += max_rows) {
    const dim3 blocks((columns + threads - 1) / threads, std::min(rows - first, max_rows));
    run_kernel<<<blocks, threads, 0, stream_>>>(columns, first, kernel);
    succeeded(cudaGetLastError());
  }
}
#endif

}  // namespace wakeline::exec
