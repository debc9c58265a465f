#include <fmt/format.h>

#include <csignal>

#include "arguments.hpp"
#include "messages.hpp"

namespace wakeline::cli {
namespace {

struct Failure {
  Exit status;
  std::string message;
};

Failure current_failure() {
  try {
    throw;
  } catch (const InputError& error) {
    return {Exit::bad_input, error.what()};
  } catch (const DivergenceError& error) {
    return {Exit::diverged, fmt::format("error: {}", error.what())};
  } catch (const std::bad_alloc&) {
    return {Exit::failed, "error: out of memory\n  help: use a larger domain.spacing"};
  } catch (const std::exception& error) {
    return {Exit::failed, fmt::format("error: {}", error.what())};
  }
}

void report(const Failure& failure) { std::fprintf(stderr, "%s\n", failure.message.c_str()); }

/// All ranks run the same code; only the root is heard, until one fails.
Exit run_on_all_ranks(int argc, char** argv) {
  const exec::Launch launch;
  if (!launch.ranks().is_root()) messages = std::freopen("/dev/null", "w", stdout);
  try {
    const Exit status = dispatch(argc, argv, launch.ranks());
    std::fflush(stdout);
    return status;
  } catch (...) {
    const Failure failure = current_failure();
    launch.fail(static_cast<int>(failure.status), [&] { report(failure); });
    return failure.status;
  }
}

}  // namespace
}  // namespace wakeline::cli

int main(int argc, char** argv) {
  using namespace wakeline::cli;
  std::signal(SIGXFSZ, SIG_IGN);  // a limit on file size then fails the write, as a full disk does
  std::signal(SIGPIPE, [](int) {});  // unlike SIG_IGN, ffmpeg and browsers do not inherit this
  try {
    return static_cast<int>(run_on_all_ranks(argc, argv));
  } catch (...) {
    const Failure failure = current_failure();
    report(failure);
    return static_cast<int>(failure.status);
  }
}
