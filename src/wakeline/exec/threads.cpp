#include "wakeline/exec/threads.hpp"

#include <omp.h>

#include <cstdint>
#include <exception>
#include <thread>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

namespace wakeline::exec {
namespace {

#if defined(__x86_64__)
constexpr std::uint64_t flush_bits = 0x8040;  // MXCSR.FTZ and DAZ
std::uint64_t float_mode() { return _mm_getcsr(); }
void set_float_mode(std::uint64_t mode) { _mm_setcsr(static_cast<unsigned>(mode)); }
void relax() { _mm_pause(); }
#elif defined(__aarch64__)
constexpr std::uint64_t flush_bits = 1 << 24;  // FPCR.FZ
std::uint64_t float_mode() {
  std::uint64_t mode = 0;
  asm volatile("mrs %0, fpcr" : "=r"(mode));
  return mode;
}
void set_float_mode(std::uint64_t mode) { asm volatile("msr fpcr, %0" : : "r"(mode)); }
void relax() { asm volatile("yield"); }
#else
#error "Wakeline runs on x86-64 and AArch64"
#endif

}  // namespace

int available_threads() { return omp_get_max_threads(); }

void Barrier::wait(int threads) {
  constexpr int patience = 256;  // some microseconds
  const unsigned round = round_.load(std::memory_order_relaxed);
  if (arrived_.fetch_add(1, std::memory_order_acq_rel) + 1 == threads) {
    arrived_.store(0, std::memory_order_relaxed);
    round_.store(round + 1, std::memory_order_release);
    return;
  }
  for (int spins = 0; round_.load(std::memory_order_acquire) == round; ++spins) {
    spins < patience ? relax() : std::this_thread::yield();
  }
}

void in_parallel(int threads, const std::function<void(Worker)>& work) {
  std::exception_ptr failure;
  Barrier barrier;
  int failed_worker = threads;
  const auto take_part = [&](Worker worker) {
    const std::uint64_t callers_mode = float_mode();
    set_float_mode(callers_mode | flush_bits);
    try {
      work(worker);
    } catch (...) {
#pragma omp critical
      if (worker.index < failed_worker) {
        failed_worker = worker.index;
        failure = std::current_exception();
      }
    }
    set_float_mode(callers_mode);
  };
  if (threads == 1) {  // OpenMP would allocate a team
    take_part({0, 1, &barrier});
  } else {
#pragma omp parallel num_threads(threads)
    take_part({omp_get_thread_num(), omp_get_num_threads(), &barrier});
  }
  if (failure) std::rethrow_exception(failure);
}

void for_each_band(int threads, int items, const std::function<void(int, int)>& work) {
  in_parallel(threads, [&](Worker worker) {
    work(worker.band_start(worker.index, items), worker.band_start(worker.index + 1, items));
  });
}

}  // namespace wakeline::exec
