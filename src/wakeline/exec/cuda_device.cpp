#include "wakeline/exec/cuda_device.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <utility>

namespace wakeline::exec {
namespace {

constexpr int oldest_capability = 75;

int groups_of(int size, int count) { return (count + size - 1) / size; }

/// A block runs along a row as far as it can, which memory likes best, and short rows share one.
/// Small launches get small blocks, so that they spread over the multiprocessors.
dim3 block_for(int columns, int rows, int multiprocessors) {
  constexpr int warp = 32;
  const bool is_small = std::int64_t(columns) * rows < std::int64_t(multiprocessors) * cuda_block;
  const int threads = is_small ? 2 * warp : cuda_block;
  if (rows == 1) return {unsigned(threads)};
  if (2 * columns <= threads) return {unsigned(columns), unsigned(threads / columns)};
  const int blocks = groups_of(threads, columns);
  return {unsigned(warp * groups_of(warp * blocks, columns))};
}

}  // namespace

CudaDevice::CudaDevice(int ordinal, int ranks) : ordinal_(ordinal) {
  cudaDeviceProp properties{};
  if (!ready() || !succeeded(cudaGetDeviceProperties(&properties, ordinal))) throw Error(failure_);
  model_ = properties.name;
  multiprocessors_ = properties.multiProcessorCount;
  if (10 * properties.major + properties.minor < oldest_capability) {
    throw Error(fmt::format("the {} is older than compute capability 7.5", model_));
  }
  std::size_t free = 0, total = 0;
  if (!succeeded(cudaMemGetInfo(&free, &total))) throw Error(failure_);
  capacity_ = double(free) / ranks;
  for (cudaStream_t* stream : {&stream_, &loop_stream_}) {
    if (!succeeded(cudaStreamCreateWithFlags(stream, cudaStreamNonBlocking))) throw Error(failure_);
  }
}

CudaDevice::~CudaDevice() {
  cudaStreamDestroy(loop_stream_);
  cudaStreamDestroy(stream_);
}

bool CudaDevice::ready() { return failure_.empty() && succeeded(cudaSetDevice(ordinal_)); }

bool CudaDevice::succeeded(cudaError_t status) {
  if (status != cudaSuccess && failure_.empty()) failure_ = cudaGetErrorString(status);
  return status == cudaSuccess;
}

Device::Memory CudaDevice::allocate(std::size_t bytes) {
  void* block = nullptr;
  if (bytes > 0 && ready()) {
    const cudaError_t status = cudaMalloc(&block, bytes);
    if (status == cudaErrorMemoryAllocation) {
      cudaGetLastError();  // clears it; the GPU still works
      throw InputError(
          {}, fmt::format("the grid does not fit in the memory of the {}", model_),
          "use a larger domain.spacing, more GPUs with one MPI rank each, or --device cpu");
    }
    if (succeeded(status)) clear(block, bytes);
  }
  return {block, cudaFree};
}

Device::Memory CudaDevice::allocate_staging(std::size_t bytes) {
  bytes = std::max<std::size_t>(bytes, 1);
  void* block = nullptr;
  if (ready() && succeeded(cudaMallocHost(&block, bytes)))
    return {std::memset(block, 0, bytes), cudaFreeHost};
  // The host goes on using this memory until it learns of the failure.
  Memory plain(std::calloc(bytes, 1), [](void* memory) { std::free(memory); });
  if (!plain) throw std::bad_alloc();
  return plain;
}

void CudaDevice::copy(void* to, const void* from, std::size_t bytes) {
  if (bytes > 0 && ready()) succeeded(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream_));
}

void CudaDevice::clear(void* memory, std::size_t bytes) {
  if (bytes > 0 && ready()) succeeded(cudaMemsetAsync(memory, 0, bytes, stream_));
}

void CudaDevice::launch(const void* entry, int columns, int rows, const void* kernel) {
  constexpr int most_blocks_along_y = 65535;
  if (columns == 0) return;
  const dim3 block = block_for(columns, rows, multiprocessors_);
  const int most_rows = most_blocks_along_y * int(block.y);
  for (int first = 0; first < rows && ready(); first += most_rows) {
    LaunchRange range{columns, first, std::min(first + most_rows, rows)};
    const dim3 grid(groups_of(int(block.x), columns),
                    groups_of(int(block.y), range.end_row - first));
    std::array<void*, 2> arguments{&range, const_cast<void*>(kernel)};
    succeeded(cudaLaunchKernel(entry, grid, block, arguments.data(), 0, stream_));
  }
}

Device::Recording CudaDevice::record(const std::function<void()>& queue_work) {
  cudaGraphExec_t instance = nullptr;
  if (ready() && succeeded(cudaStreamBeginCapture(stream_, cudaStreamCaptureModeThreadLocal))) {
    queue_work();
    cudaGraph_t graph = nullptr;
    if (succeeded(cudaStreamEndCapture(stream_, &graph))) {
      succeeded(cudaGraphInstantiateWithFlags(&instance, graph, 0));
      cudaGraphDestroy(graph);
    }
  }
  const std::shared_ptr<CUgraphExec_st> owned(instance, cudaGraphExecDestroy);
  return [this, owned] {
    if (ready()) succeeded(cudaGraphLaunch(owned.get(), stream_));
  };
}

/// A loop's body takes only some kinds of node, and cuFFT does not say which it makes.
Device::Recording CudaDevice::try_record(const std::function<void()>& queue_work) {
  const bool worked = failure_.empty();
  Recording recording = record(queue_work);
  if (!worked || failure_.empty()) return recording;
  cudaGetLastError();  // clears any error but that of a lost GPU
  if (cudaStreamSynchronize(stream_) == cudaSuccess) failure_.clear();
  return {};
}

/// Graphs have had WHILE nodes since CUDA 12.4.
bool CudaDevice::records_loops() const {
  int driver = 0;
  cudaDriverGetVersion(&driver);
  return std::min(driver, CUDART_VERSION) >= 12040;
}

void CudaDevice::record_while(
    [[maybe_unused]] const std::function<void(unsigned long long)>& queue_test,
    [[maybe_unused]] const std::function<void()>& queue_body) {
#if CUDART_VERSION >= 12040
#if CUDART_VERSION >= 13000  // which gave the plain names to the versions with edge data
  const auto capture_info = cudaStreamGetCaptureInfo;
  const auto add_node = cudaGraphAddNode;
  const auto continue_after = cudaStreamUpdateCaptureDependencies;
#else
  const auto capture_info = cudaStreamGetCaptureInfo_v3;
  const auto add_node = cudaGraphAddNode_v2;
  const auto continue_after = cudaStreamUpdateCaptureDependencies_v2;
#endif
  cudaStreamCaptureStatus status{};
  cudaGraph_t graph = nullptr;
  const cudaGraphNode_t* last_nodes = nullptr;
  const cudaGraphEdgeData* edges = nullptr;
  std::size_t count = 0;
  const auto find_end_of_graph = [&] {
    return ready() &&
           succeeded(capture_info(stream_, &status, nullptr, &graph, &last_nodes, &edges, &count));
  };

  cudaGraphConditionalHandle handle = 0;
  if (!find_end_of_graph() || !succeeded(cudaGraphConditionalHandleCreate(&handle, graph))) return;
  queue_test(handle);

  cudaGraphNodeParams loop{};
  loop.type = cudaGraphNodeTypeConditional;
  loop.conditional.handle = handle;
  loop.conditional.type = cudaGraphCondTypeWhile;
  loop.conditional.size = 1;
  cudaGraphNode_t node = nullptr;
  if (!find_end_of_graph() || !succeeded(add_node(&node, graph, last_nodes, edges, count, &loop)) ||
      !succeeded(continue_after(stream_, &node, nullptr, 1, cudaStreamSetCaptureDependencies))) {
    return;
  }

  cudaGraph_t body = loop.conditional.phGraph_out[0];
  if (!succeeded(cudaStreamBeginCaptureToGraph(loop_stream_, body, nullptr, nullptr, 0,
                                               cudaStreamCaptureModeThreadLocal))) {
    return;
  }
  std::swap(stream_, loop_stream_);
  queue_body();
  queue_test(handle);
  std::swap(stream_, loop_stream_);
  succeeded(cudaStreamEndCapture(loop_stream_, &body));
#endif
}

Device::Mark CudaDevice::mark() {
  cudaEvent_t event = nullptr;
  if (ready() && succeeded(cudaEventCreateWithFlags(&event, cudaEventDisableTiming))) {
    succeeded(cudaEventRecord(event, stream_));
  }
  const std::shared_ptr<CUevent_st> owned(event, cudaEventDestroy);
  return [this, owned] {
    if (ready()) succeeded(cudaEventSynchronize(owned.get()));
  };
}

}  // namespace wakeline::exec
