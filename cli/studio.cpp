#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <unistd.h>

#include "progress.hpp"

namespace wakeline::cli {
namespace {

/// The address is printed too, so nothing is said if there is no browser.
void open_in_browser(std::string url) {
  std::string opener = "xdg-open";
  const std::array<char*, 3> arguments{opener.data(), url.data(), nullptr};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  // Or it would hold the port. One call does this, but only since glibc 2.34.
  std::error_code unlisted;
  for (const auto& open : std::filesystem::directory_iterator("/proc/self/fd", unlisted))
    posix_spawn_file_actions_addclose(&actions, std::stoi(open.path().filename()));
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
  }
  posix_spawnp(nullptr, opener.c_str(), &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
}

}  // namespace

Exit open_studio(const studio::StudioOptions& options, bool in_browser) {
  const StopSignals signals;
  const auto announce = [&](const std::string& url) {
    show("{}\n", url);
    std::fflush(stdout);
    tell("The studio is at the address above. Ctrl-C closes it.\n");
    if (in_browser) open_in_browser(url);
  };
  studio::serve(options, announce, [] { return !StopSignals::received(); });
  return Exit::done;
}

}  // namespace wakeline::cli
