#pragma once

#include <cuda_runtime_api.h>

#include "wakeline/exec/device.hpp"
#include "wakeline/exec/fft.hpp"

namespace wakeline::exec {

inline constexpr int cuda_block = 256;  ///< the most threads in one

/// The indices of one launch.
struct LaunchRange {
  int columns, first_row, end_row;
};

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
  Recording try_record(const std::function<void()>& queue_work) override;
  bool records_loops() const override;
  Mark mark() override;

  /// Throws Error if cuFFT cannot be loaded.
  QueuedFft plan_fft(const FftShape& shape, void* data);

  /// These three only in sources that nvcc compiles.
  template <class Kernel>
  void for_each(int columns, int rows, const Kernel& kernel);
  template <class Kernel>
  void for_each_stored(int columns, int rows, const Kernel* kernel);
  template <class Flag>
  void record_loop(const Flag* flag, const std::function<void()>& queue_body);

 private:
  /// `entry` is one of the two run_ functions below, and `kernel` points to its last argument.
  void launch(const void* entry, int columns, int rows, const void* kernel);
  /// `queue_test` launches a kernel that sets the loop's condition, given its handle.
  void record_while(const std::function<void(unsigned long long)>& queue_test,
                    const std::function<void()>& queue_body);

  /// Whether the GPU still works. It also becomes the calling thread's current one.
  bool ready();
  bool succeeded(cudaError_t status);

  int ordinal_;
  int multiprocessors_ = 0;
  double capacity_ = 0;
  std::string model_, failure_;
  cudaStream_t stream_ = nullptr;
  cudaStream_t loop_stream_ = nullptr;  ///< takes its place while a loop's body is recorded
};

#ifdef __CUDACC__
/// Left to itself (0), the compiler spills registers to fit more blocks on a multiprocessor.
template <class Kernel>
inline constexpr int fewest_blocks = requires {
  requires Kernel::needs_registers;
}
? 1 : 0;

template <class Kernel>
__device__ __forceinline__ void run_thread(const LaunchRange& range, const Kernel& kernel) {
  const int column = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  const int row = range.first_row + static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
  if (column < range.columns && row < range.end_row) kernel(column, row);
}

template <class Kernel>
__global__ void __launch_bounds__(cuda_block, fewest_blocks<Kernel>)
    run_kernel(LaunchRange range, const __grid_constant__ Kernel kernel) {
  run_thread(range, kernel);
}

/// `__restrict__` tells the compiler that no store changes the kernel's members.
template <class Kernel>
__global__ void __launch_bounds__(cuda_block, fewest_blocks<Kernel>)
    run_stored_kernel(LaunchRange range, const Kernel* __restrict__ kernel) {
  run_thread(range, *kernel);
}

template <class Flag>
__global__ void set_loop_condition(unsigned long long handle, const Flag* flag) {
#if CUDART_VERSION >= 12040
  cudaGraphSetConditional(handle, *flag != 0);
#endif
}

template <class Kernel>
void CudaDevice::for_each(int columns, int rows, const Kernel& kernel) {
  launch(reinterpret_cast<const void*>(&run_kernel<Kernel>), columns, rows, &kernel);
}

template <class Kernel>
void CudaDevice::for_each_stored(int columns, int rows, const Kernel* kernel) {
  launch(reinterpret_cast<const void*>(&run_stored_kernel<Kernel>), columns, rows, &kernel);
}

template <class Flag>
void CudaDevice::record_loop(const Flag* flag, const std::function<void()>& queue_body) {
  const auto queue_test = [&](unsigned long long handle) {
    set_loop_condition<<<1, 1, 0, stream_>>>(handle, flag);
    succeeded(cudaGetLastError());
  };
  record_while(queue_test, queue_body);
}
#endif

}  // namespace wakeline::exec
