#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace wakeline::studio {

using Clock = std::chrono::steady_clock;

struct Listening {
  std::string address = "127.0.0.1";
  int port = 0;  ///< any free one
};

/// Serves the page, and carries its messages, on a thread of its own. No call waits for a page.
class Server {
 public:
  struct Event {
    enum class Kind { joined, message, left };

    Kind kind;
    int page;
    std::string text;
  };

  /// With a `folder`, pages may upload files, and read the reports in it. Throws InputError.
  explicit Server(const Listening& listening, std::optional<std::filesystem::path> folder = {});
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  /// With the token.
  const std::string& url() const;

  /// What has happened since the last call. If nothing has, waits for it no later than `until`.
  std::vector<Event> take(Clock::time_point until);

  void send_text(int page, std::string text);
  void send_bytes(int page, std::string bytes);
  /// Whether all that was sent to it has gone out.
  bool has_caught_up(int page) const;

  /// Lets pages download a file, at the address that this returns, in place of any earlier one.
  std::string offer(const std::filesystem::path& file);

  /// The file that a page sent with PUT, and was given this number for. Only the latest is kept.
  /// Throws InputError.
  std::string uploaded(int number) const;

  class Hub;

 private:
  std::unique_ptr<Hub> hub_;
};

}  // namespace wakeline::studio
