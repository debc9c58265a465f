#include "wakeline/exec/threads.hpp"

#include <linux/futex.h>
#include <pthread.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <chrono>
#include <climits>
#include <cstdint>
#include <exception>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "wakeline/core/stopwatch.hpp"
#include "wakeline/exec/machine.hpp"
#include "wakeline/exec/team_size.hpp"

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

/// A thread and its helpers, which live as long as it does.
class Team {
 public:
  using Work = std::function<void(int, int)>;

  Team() = default;
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;
  ~Team() {
    work_ = nullptr;
    for (const auto& helper : helpers_) helper->start.open();
    for (const auto& helper : helpers_) helper->thread.join();
  }

  /// Calls `work(index, count)` on up to `threads` threads; with index 0 on the caller's.
  void run(int threads, const Work& work) {
    // Whoever asks for more threads than there are cores means them to share.
    const bool adapts = threads <= cores_;
    const double now = stopwatch_.seconds();
    if (adapts) review(now);
    const int count = adapts ? std::min(threads, size_.limit(now)) : threads;
    while (std::ssize(helpers_) < count - 1) hire();
    work_ = &work;
    count_ = count;
    busy_helpers_ = count - 1;
    const unsigned seen = finish_.openings();
    place = {&leader_, this};
    note_core();
    for (int index = 1; index < count; ++index) helpers_[index - 1]->start.open();
    work(0, count);
    if (count > 1) finish_.wait(seen);
    place = {};
  }

  static bool is_at_work() { return place.team != nullptr; }

  /// Whether another of the caller's team was last seen on its core, and so cannot be running.
  static bool shares_core() {
    if (!is_at_work()) return false;
    const int core = note_core();
    const Member* other = &place.team->leader_;
    for (int left = place.team->count_; left > 0; --left, other = other->next) {
      if (other != place.member && other->core.load(relaxed) == core) return true;
    }
    return false;
  }

  /// Linux often wakes a thread on its waker's core although another is idle, and leaves it there
  /// for many steps. This moves the caller off. If they soon meet again, the others must be busy.
  static void leave_shared_core() {
    constexpr double least_interval = 2 * TeamSize::window;
    if (!shares_core() || place.team->count_ > place.team->cores_) return;
    const double now = place.team->stopwatch_.seconds();
    if (now < place.team->crowded_at_.exchange(now) + least_interval) return;
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof(allowed), &allowed) != 0) return;
    cpu_set_t others = allowed;
    CPU_CLR(note_core(), &others);
    if (sched_setaffinity(0, sizeof(others), &others) == 0)
      sched_setaffinity(0, sizeof(allowed), &allowed);
    note_core();
  }

  static int note_core() {
    const int core = sched_getcpu();
    if (is_at_work() && place.member->core.load(relaxed) != core)
      place.member->core.store(core, relaxed);
    return core;
  }

  static void note_wait(bool was_crowded) {
    if (!is_at_work()) return;
    place.member->waits.fetch_add(1, relaxed);
    if (was_crowded) place.member->crowded_waits.fetch_add(1, relaxed);
  }

 private:
  static constexpr auto relaxed = std::memory_order_relaxed;

  struct Member {
    Gate start;
    std::atomic<int> core = -1;
    std::atomic<Member*> next = nullptr;  ///< helpers walk this list while it grows
    alignas(64) std::atomic<unsigned> waits = 0;
    std::atomic<unsigned> crowded_waits = 0;
    std::thread thread;
  };
  struct Place {
    Member* member;
    Team* team;
  };

  void review(double now) {
    constexpr unsigned enough_waits = 8;
    if (now - reviewed_at_ < TeamSize::window || (count_ > 1 && leader_.waits < enough_waits))
      return;
    reviewed_at_ = now;
    double crowded = 0;
    for (Member* member = &leader_; member != nullptr; member = member->next)
      crowded +=
          double(member->crowded_waits.exchange(0)) / std::max(1U, member->waits.exchange(0));
    if (count_ > 1) size_.observe(now, count_, crowded);
  }

  void hire() {
    auto member = std::make_unique<Member>();
    helpers_.reserve(helpers_.size() + 1);
    member->thread = std::thread([this, self = member.get(), index = int(helpers_.size()) + 1] {
      place = {self, this};
      for (unsigned seen = 0; self->start.wait(seen), work_ != nullptr; ++seen) {
        (*work_)(index, count_);
        if (--busy_helpers_ == 0) finish_.open();
      }
    });
    (helpers_.empty() ? leader_ : *helpers_.back()).next = member.get();
    helpers_.push_back(std::move(member));
  }

  static inline thread_local Place place{};

  const int cores_ = available_threads();
  Stopwatch stopwatch_;
  TeamSize size_;
  double reviewed_at_ = 0;
  std::atomic<double> crowded_at_ = -1;
  const Work* work_ = nullptr;
  std::atomic<int> count_ = 1;
  alignas(64) std::atomic<int> busy_helpers_ = 0;
  Gate finish_;
  Member leader_;
  std::vector<std::unique_ptr<Member>> helpers_;
};

Team& own_team() {
  thread_local std::unique_ptr<Team> team;
  // A forked child has none of the helpers, so it must not wait for them.
  [[maybe_unused]] static const int registered =
      pthread_atfork(nullptr, nullptr, [] { [[maybe_unused]] const Team* lost = team.release(); });
  if (!team) team = std::make_unique<Team>();
  return *team;
}

void futex(std::atomic<unsigned>& word, int operation, unsigned value) {
  syscall(SYS_futex, &word, operation, value, nullptr, nullptr, 0);
}

}  // namespace

void Gate::open() {
  ++openings_;
  if (sleepers_ > 0) futex(openings_, FUTEX_WAKE_PRIVATE, INT_MAX);
}

/// It never yields: Linux would then give a busy neighbour the rest of its time slice.
void Gate::wait(unsigned seen) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::microseconds patience(500);  // well under a time slice
  const Clock::time_point start = Clock::now();
  const bool is_crowded = Team::shares_core();
  Team::note_wait(is_crowded);
  while (!is_crowded && Clock::now() - start < patience) {
    for (int spins = 0; spins < 64; ++spins) {
      if (openings() != seen) return;
      relax();
    }
  }
  ++sleepers_;
  while (openings_ == seen) futex(openings_, FUTEX_WAIT_PRIVATE, seen);
  --sleepers_;
  Team::leave_shared_core();
}

void Barrier::wait(int threads) {
  const unsigned seen = gate_.openings();
  if (arrived_.fetch_add(1, std::memory_order_acq_rel) + 1 < threads) return gate_.wait(seen);
  arrived_.store(0, std::memory_order_relaxed);
  gate_.open();
}

void in_parallel(int threads, const std::function<void(Worker)>& work) {
  if (Team::is_at_work()) threads = 1;
  Barrier barrier;
  std::mutex failing;
  std::exception_ptr failure;
  int failed_worker = threads;
  const auto take_part = [&](int index, int count) {
    const std::uint64_t callers_mode = float_mode();
    set_float_mode(callers_mode | flush_bits);
    try {
      work({index, count, &barrier});
    } catch (...) {
      const std::scoped_lock lock(failing);
      if (index < failed_worker) {
        failed_worker = index;
        failure = std::current_exception();
      }
    }
    set_float_mode(callers_mode);
  };
  threads == 1 ? take_part(0, 1) : own_team().run(threads, std::cref(take_part));
  if (failure) std::rethrow_exception(failure);
}

void for_each_band(int threads, int items, const std::function<void(int, int)>& work) {
  in_parallel(threads, [&](Worker worker) {
    work(worker.band_start(worker.index, items), worker.band_start(worker.index + 1, items));
  });
}

}  // namespace wakeline::exec
