#include "progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <atomic>
#include <csignal>

namespace wakeline::cli {
namespace {

std::atomic<bool> stop_requested = false;

void request_stop(int signal) {
  stop_requested = true;
  // A second Ctrl-C ends the program at once. Schedulers and launchers each send their own SIGTERM.
  if (signal == SIGINT) std::signal(signal, SIG_DFL);
}

/// Those that ask a program to stop. A shell starts background jobs with the first two ignored.
constexpr std::array requests_to_stop{SIGINT, SIGQUIT, SIGTERM, SIGUSR1};
/// The others that would end it, but for faults of its own and the real-time signals.
constexpr std::array fatal_signals{SIGHUP,  SIGUSR2, SIGALRM, SIGXCPU,  SIGVTALRM,
                                   SIGPROF, SIGIO,   SIGPWR,  SIGSTKFLT};

constexpr const char* erase_line = "\r\033[K";

}  // namespace

StopSignals::StopSignals() {
  const auto take = [&](int signal) { earlier_[signal] = std::signal(signal, request_stop); };
  // Not those that nohup, a profiler or MPI has taken.
  const auto take_if_fatal = [&](int signal) {
    struct sigaction present {};
    if (sigaction(signal, nullptr, &present) == 0 && present.sa_handler == SIG_DFL) take(signal);
  };
  std::ranges::for_each(requests_to_stop, take);
  std::ranges::for_each(fatal_signals, take_if_fatal);
  for (int signal = SIGRTMIN; signal <= SIGRTMAX; ++signal) take_if_fatal(signal);
}

StopSignals::~StopSignals() {
  for (const auto& [signal, handler] : earlier_) std::signal(signal, handler);
}

bool StopSignals::received() { return stop_requested; }

Progress::Progress(Deadline deadline)
    : deadline_(deadline), terminal_(isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() {
  if (terminal_) std::fputs(erase_line, messages);
}

bool Progress::update(const Engine& engine) {
  using namespace std::chrono_literals;
  const Clock::time_point now = Clock::now();
  if (!start_ || engine.step() <= last_step_) {  // another run, or the same from a checkpoint
    start_ = {now, engine.step()};
    last_shown_ = now;
  }
  last_step_ = engine.step();
  // A log gets a line now and then, and ever more rarely; a terminal has one line redrawn.
  const Clock::duration elapsed = now - start_->time;
  if (now - last_shown_ >= (terminal_ ? 200ms : 2s + elapsed / 10)) {
    last_shown_ = now;
    const auto step = double(engine.step()), steps = double(engine.definition().timing.steps);
    const double rate =
        (step - double(start_->step)) / std::chrono::duration<double>(elapsed).count();
    std::string line = fmt::format("t = {:.4g} s  {:.0f} million cell updates/s", engine.time(),
                                   1e-6 * rate * engine.definition().cell_updates());
    if (!engine.definition().timing.is_endless) {
      line = fmt::format("{:3.0f} %  {}  {}{} left", std::floor(100 * step / steps), line,
                         engine.definition().timing.mean_tolerance ? "at most " : "",
                         duration_text((steps - step) / rate));
    }
    tell("{}{}{}", terminal_ ? erase_line : "", line, terminal_ ? "" : "\n");
  }
  return goes_on();
}

bool Progress::goes_on() const {
  return !stop_requested && !(deadline_ && Clock::now() >= *deadline_);
}

void Progress::say(const std::string& news) const {
  tell("{}{}\n", terminal_ ? erase_line : "", news);
}

std::string duration_text(double seconds) {
  if (seconds < 9.95) return fmt::format("{:.1f} s", seconds);
  const long long whole = std::llround(seconds);
  if (whole < 60) return fmt::format("{} s", whole);
  if (whole < 3600) return fmt::format("{} min {:02} s", whole / 60, whole % 60);
  return fmt::format("{} h {:02} min", whole / 3600, whole / 60 % 60);
}

}  // namespace wakeline::cli
