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
  posix_spawn_file_actions_addclosefrom_np(&actions,
                                           STDERR_FILENO + 1);  // or it would hold the port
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
    fmt::print("{}\n", url);
    std::fflush(stdout);
    fmt::print(messages, "The studio is at the address above. Ctrl-C closes it.\n");
    if (in_browser) open_in_browser(url);
  };
  studio::serve(options, announce, [] { return !StopSignals::received(); });
  return Exit::done;
}

}  // namespace wakeline::cli
