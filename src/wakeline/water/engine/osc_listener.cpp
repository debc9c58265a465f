#include "wakeline/water/engine/osc_listener.hpp"

#include <fmt/format.h>
#include <netdb.h>
#include <poll.h>

#include <cstring>

#include "wakeline/schema/wording.hpp"

namespace wakeline {
namespace {

Descriptor bound_socket(const OscPort& port) {
  const addrinfo wanted{.ai_flags = AI_NUMERICHOST, .ai_socktype = SOCK_DGRAM};
  addrinfo* found = nullptr;
  if (getaddrinfo(port.address.c_str(), std::to_string(port.number).c_str(), &wanted, &found) !=
      0) {
    throw InputError(
        port.where,
        fmt::format("input.osc_address = \"{}\" is not an IP address",
                    cases::shortened(port.address)),
        R"(use "127.0.0.1" for this machine alone, or "0.0.0.0" for all its networks)");
  }
  const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> address(found, &freeaddrinfo);
  Descriptor bound(socket(address->ai_family, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
  if (bound.number() < 0 || bind(bound.number(), address->ai_addr, address->ai_addrlen) != 0) {
    throw InputError(port.where,
                     fmt::format("cannot listen on port {} of {}: {}", port.number, port.address,
                                 std::strerror(errno)),
                     fmt::format("choose a free {}, and an address of this machine", port.key));
  }
  const int room = 4 << 20;  // for a burst that comes while the solver has every core
  setsockopt(bound.number(), SOL_SOCKET, SO_RCVBUF, &room, sizeof room);
  return bound;
}

/// Returns whether there was a packet.
bool receive_packet(int socket, std::span<char> room, OscInput& input) {
  sockaddr_storage sender{};
  socklen_t length = sizeof sender;
  auto* const address = reinterpret_cast<sockaddr*>(&sender);
  const ssize_t size = recvfrom(socket, room.data(), room.size(), 0, address, &length);
  if (size < 0) return false;
  std::array<char, NI_MAXHOST> host{};
  getnameinfo(address, length, host.data(), host.size(), nullptr, 0, NI_NUMERICHOST);
  input.hear({room.data(), std::size_t(size)}, host.data());
  return true;
}

}  // namespace

OscListener::OscListener(const OscPort& port, OscInput& input)
    : socket_(bound_socket(port)), thread_([this, &input](const std::stop_token& stop) {
        constexpr int patience_ms = 50;
        std::vector<char> room(std::size_t{1} << 16);
        pollfd waiting{.fd = socket_.number(), .events = POLLIN};
        while (!stop.stop_requested()) {
          if (!receive_packet(waiting.fd, room, input)) poll(&waiting, 1, patience_ms);
        }
      }) {}

}  // namespace wakeline
