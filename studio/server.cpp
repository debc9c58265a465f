#include "wakeline/studio/server.hpp"

#include <fmt/format.h>

#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket.hpp>
#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <thread>

#include "wakeline/core/error.hpp"
#include "wakeline/core/scratch_folder.hpp"
#include "wakeline/core/text_file.hpp"
#include "wakeline/studio/admission.hpp"
#include "wakeline/studio/assets.hpp"
#include "wakeline/studio/limits.hpp"
#include "wakeline/studio/reports.hpp"

namespace wakeline::studio {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
namespace websocket = beast::websocket;
using Tcp = asio::ip::tcp;
using Request = http::request<http::empty_body>;

struct Outgoing {
  std::string bytes;
  bool is_text;
};

struct Upload {
  ScratchFolder folder;
  std::filesystem::path file = folder.path() / "upload";
};

constexpr const char* page_policy = "default-src 'self'; frame-ancestors 'none'";
/// A report has an origin of its own, runs no script, and loads nothing.
constexpr const char* report_policy =
    "sandbox; default-src 'none'; img-src data:; style-src 'unsafe-inline'; frame-ancestors 'none'";

class Socket;

}  // namespace

/// What the server's thread shares with the solver's.
class Server::Hub {
 public:
  Hub(const Listening& listening, std::optional<std::filesystem::path> folder);
  Hub(const Hub&) = delete;
  Hub& operator=(const Hub&) = delete;
  ~Hub();

  const std::string& token() const { return token_; }
  const std::string& url() const { return url_; }
  const std::optional<std::filesystem::path>& folder() const { return folder_; }

  std::optional<int> join(const std::shared_ptr<Socket>& socket) {
    const std::scoped_lock lock(mutex_);
    if (pages_.size() >= limits::pages) return std::nullopt;
    pages_[++last_page_] = {socket};
    push({Event::Kind::joined, last_page_});
    return last_page_;
  }

  /// Whether there was room for it.
  bool receive(int page, std::string text) {
    const std::scoped_lock lock(mutex_);
    if (inbox_bytes_ + text.size() > limits::inbox_bytes) return false;
    push({Event::Kind::message, page, std::move(text)});
    return true;
  }

  void leave(int page) {
    const std::scoped_lock lock(mutex_);
    if (pages_.erase(page) > 0) push({Event::Kind::left, page});
  }

  std::vector<Event> take(Clock::time_point until) {
    std::unique_lock lock(mutex_);
    if (until > Clock::now()) arrived_.wait_until(lock, until, [&] { return !inbox_.empty(); });
    inbox_bytes_ = 0;
    return std::exchange(inbox_, {});
  }

  void send(int page, Outgoing message);

  void count_sent(int page, std::size_t bytes) {
    const std::scoped_lock lock(mutex_);
    if (const auto found = pages_.find(page); found != pages_.end()) found->second.backlog -= bytes;
    drained_.notify_one();
  }

  bool has_caught_up(int page) const {
    const std::scoped_lock lock(mutex_);
    return pages_.contains(page) && pages_.at(page).backlog == 0;
  }

  void offer(const std::filesystem::path& file) {
    const std::scoped_lock lock(mutex_);
    offered_ = file;
  }

  std::filesystem::path offered() const {
    const std::scoped_lock lock(mutex_);
    return offered_;
  }

  int keep(std::shared_ptr<const Upload> upload) {
    const std::scoped_lock lock(mutex_);
    upload_ = std::move(upload);
    return ++last_upload_;
  }

  std::shared_ptr<const Upload> upload(int number) const {
    const std::scoped_lock lock(mutex_);
    return number == last_upload_ ? upload_ : nullptr;
  }

 private:
  struct Page {
    std::weak_ptr<Socket> socket;
    std::size_t backlog = 0;
  };

  void push(Event event) {
    inbox_bytes_ += sizeof(event) + event.text.size();
    inbox_.push_back(std::move(event));
    arrived_.notify_one();
  }

  void accept();

  std::string token_ = make_token(), url_;
  std::optional<std::filesystem::path> folder_;
  mutable std::mutex mutex_;
  std::condition_variable arrived_, drained_;
  std::vector<Event> inbox_;
  std::size_t inbox_bytes_ = 0;
  std::map<int, Page> pages_;
  int last_page_ = 0;
  std::filesystem::path offered_;
  std::shared_ptr<const Upload> upload_;
  int last_upload_ = 0;

  asio::io_context context_;
  Tcp::acceptor acceptor_{context_};
  std::jthread thread_;
};

namespace {

/// One page's WebSocket.
class Socket : public std::enable_shared_from_this<Socket> {
 public:
  Socket(Server::Hub& hub, Tcp::socket socket) : hub_(hub), stream_(std::move(socket)) {}

  void accept(const Request& request) {
    auto timeouts = websocket::stream_base::timeout::suggested(beast::role_type::server);
    timeouts.handshake_timeout = std::chrono::seconds(5);
    stream_.set_option(timeouts);
    stream_.read_message_max(limits::message_bytes);
    stream_.auto_fragment(false);
    stream_.async_accept(request, [self = shared_from_this()](beast::error_code error) {
      if (!error) self->join();
    });
  }

  void send(Outgoing message) {
    if (is_closing_) return;
    outbox_.push_back(std::move(message));
    if (outbox_.size() == 1) write();
  }

  void drop() {
    hub_.leave(page_);
    beast::get_lowest_layer(stream_).close();
  }

 private:
  void join() {
    const std::optional<int> page = hub_.join(shared_from_this());
    if (!page) return refuse("too many pages are open");
    page_ = *page;
    read();
  }

  void read() {
    stream_.async_read(buffer_, [self = shared_from_this()](beast::error_code error, std::size_t) {
      if (error) return self->drop();
      std::string text = beast::buffers_to_string(self->buffer_.data());
      self->buffer_.clear();
      if (!self->keeps_to_the_rate() || !self->hub_.receive(self->page_, std::move(text))) {
        return self->refuse("too many messages");
      }
      self->read();
    });
  }

  void write() {
    stream_.text(outbox_.front().is_text);
    stream_.async_write(asio::buffer(outbox_.front().bytes),
                        [self = shared_from_this()](beast::error_code error, std::size_t) {
                          if (error) return self->drop();
                          self->hub_.count_sent(self->page_, self->outbox_.front().bytes.size());
                          self->outbox_.pop_front();
                          if (!self->outbox_.empty() && !self->is_closing_) self->write();
                        });
  }

  /// A bucket that holds one second's worth.
  bool keeps_to_the_rate() {
    const Clock::time_point now = Clock::now();
    const std::chrono::duration<double> silence = now - std::exchange(last_message_, now);
    allowance_ = std::min(allowance_ + silence.count() * limits::messages_a_second,
                          limits::messages_a_second);
    return --allowance_ >= 0;
  }

  void refuse(const char* reason) {
    is_closing_ = true;
    hub_.leave(page_);
    stream_.async_close({websocket::close_code::policy_error, reason},
                        [self = shared_from_this()](beast::error_code) {});
  }

  Server::Hub& hub_;
  websocket::stream<beast::tcp_stream> stream_;
  beast::flat_buffer buffer_;
  std::deque<Outgoing> outbox_;
  int page_ = 0;
  bool is_closing_ = false;
  double allowance_ = limits::messages_a_second;
  Clock::time_point last_message_ = Clock::now();
};

/// One HTTP request and its answer.
class Exchange : public std::enable_shared_from_this<Exchange> {
 public:
  Exchange(Server::Hub& hub, Tcp::socket socket) : hub_(hub), stream_(std::move(socket)) {}

  void read() {
    stream_.expires_after(std::chrono::seconds(10));
    // No body is read before the request has been admitted and its length is known.
    head_.body_limit(std::numeric_limits<std::uint64_t>::max());
    http::async_read_header(stream_, buffer_, head_,
                            [self = shared_from_this()](beast::error_code error, std::size_t) {
                              if (!error) self->answer();
                            });
  }

 private:
  std::optional<std::string_view> admitted_path() {
    const auto view = [](beast::string_view text) {
      return std::string_view(text.data(), text.size());
    };
    beast::error_code closed;
    const std::string address = stream_.socket().local_endpoint(closed).address().to_string();
    Knock knock{view(request_.target()), view(request_[http::field::host]), {}, address};
    if (request_.count(http::field::origin) > 0) knock.origin = view(request_[http::field::origin]);
    return admit(knock, hub_.token());
  }

  void answer() {
    stream_.expires_never();
    request_ = head_.get();
    const std::optional<std::string_view> path = admitted_path();
    if (path == "upload" && request_.method() == http::verb::put && hub_.folder())
      return receive_upload();
    if (!path || request_.method() != http::verb::get) {
      return reply(http::status::forbidden, "Open the whole address that wakeline printed.\n");
    }
    if (*path == "socket" && websocket::is_upgrade(request_)) {
      return std::make_shared<Socket>(hub_, stream_.release_socket())->accept(request_);
    }
    if (const Asset* asset = find_asset(path->empty() ? "index.html" : *path)) {
      return reply(http::status::ok, asset->text, asset->media_type());
    }
    const std::filesystem::path offered = hub_.offered();
    if (*path == "export/" + offered.filename().string())
      return send_file(offered, "application/octet-stream", page_policy);
    const auto& folder = hub_.folder();
    const auto report = folder ? report_at(*path, *folder) : std::nullopt;
    send_file(report.value_or(""), "text/html; charset=utf-8", report_policy);
  }

  void send_file(const std::filesystem::path& file, const char* type, const char* policy) {
    http::response<http::file_body> response;
    beast::error_code missing;
    response.body().open(file.c_str(), beast::file_mode::scan, missing);
    if (missing) return reply(http::status::not_found, "Not found.\n");
    write(std::move(response), type, policy);
  }

  /// Answers with the upload's number.
  void receive_upload() {
    if (head_.content_length().value_or(limits::upload_bytes + 1) > limits::upload_bytes) {
      return reply(http::status::payload_too_large,
                   fmt::format("A file must state its length, which may be at most {} MiB.",
                               limits::upload_bytes / limits::mebibyte));
    }
    std::shared_ptr<const Upload> upload;
    try {
      upload = std::make_shared<Upload>();
    } catch (const std::exception& error) {
      return reply(http::status::insufficient_storage, error.what());
    }
    const auto parser = std::make_shared<http::request_parser<http::file_body>>(std::move(head_));
    const auto finish = [self = shared_from_this(), parser, upload](beast::error_code error,
                                                                    std::size_t) {
      if (!error) return self->reply(http::status::ok, std::to_string(self->hub_.keep(upload)));
      self->reply(http::status::insufficient_storage, "The file was not kept: " + error.message());
    };
    beast::error_code error;
    parser->get().body().open(upload->file.c_str(), beast::file_mode::write, error);
    if (error) return finish(error, 0);
    buffer_.reserve(std::size_t{1} << 16);  // Beast reads no more at a time than there is room for
    stream_.expires_after(std::chrono::minutes(30));
    http::async_read(stream_, buffer_, *parser, finish);
  }

  void reply(http::status status, std::string_view text, const char* type = "text/plain") {
    write(http::response<http::string_body>(status, request_.version(), text), type);
  }

  template <class Response>
  void write(Response message, const char* type, const char* policy = page_policy) {
    const auto response = std::make_shared<Response>(std::move(message));
    response->set(http::field::content_type, type);
    response->set(http::field::cache_control, "no-store");
    response->set("Content-Security-Policy", policy);
    response->set("Referrer-Policy", "no-referrer");
    response->set("X-Content-Type-Options", "nosniff");
    response->keep_alive(false);
    response->prepare_payload();
    http::async_write(stream_, *response,
                      [self = shared_from_this(), response](beast::error_code, std::size_t) {});
  }

  Server::Hub& hub_;
  beast::tcp_stream stream_;
  beast::flat_buffer buffer_;
  http::request_parser<http::empty_body> head_;
  Request request_;
};

}  // namespace

Server::Hub::Hub(const Listening& listening, std::optional<std::filesystem::path> folder)
    : folder_(std::move(folder)) {
  try {
    const Tcp::endpoint endpoint(asio::ip::make_address(listening.address), listening.port);
    acceptor_ = Tcp::acceptor(context_, endpoint);
    url_ =
        fmt::format("http://{}:{}/{}/",
                    endpoint.address().is_v6() ? "[" + listening.address + "]" : listening.address,
                    acceptor_.local_endpoint().port(), token_);
  } catch (const boost::system::system_error& error) {
    throw InputError({},
                     fmt::format("cannot listen on port {} of {}: {}", listening.port,
                                 listening.address, error.code().message()),
                     "choose a free --port, and an --address of this machine in numbers");
  }
  accept();
  thread_ = std::jthread([this] { context_.run(); });
}

/// The last frame gets a moment to go out.
Server::Hub::~Hub() {
  std::unique_lock lock(mutex_);
  drained_.wait_for(lock, std::chrono::milliseconds(250), [&] {
    return std::ranges::all_of(pages_, [](const auto& page) { return page.second.backlog == 0; });
  });
  context_.stop();
}

void Server::Hub::accept() {
  acceptor_.async_accept([this](beast::error_code error, Tcp::socket socket) {
    if (!error) socket.set_option(Tcp::no_delay(true), error);
    if (!error) std::make_shared<Exchange>(*this, std::move(socket))->read();
    accept();
  });
}

void Server::Hub::send(int page, Outgoing message) {
  const std::scoped_lock lock(mutex_);
  const auto found = pages_.find(page);
  if (found == pages_.end()) return;
  const bool is_stuck = found->second.backlog > limits::backlog_bytes;
  found->second.backlog += message.bytes.size();
  asio::post(context_,
             [is_stuck, weak = found->second.socket, sent = std::move(message)]() mutable {
               if (const auto socket = weak.lock())
                 is_stuck ? socket->drop() : socket->send(std::move(sent));
             });
}

Server::Server(const Listening& listening, std::optional<std::filesystem::path> folder)
    : hub_(std::make_unique<Hub>(listening, std::move(folder))) {}
Server::~Server() = default;

const std::string& Server::url() const { return hub_->url(); }
std::vector<Server::Event> Server::take(Clock::time_point until) { return hub_->take(until); }
void Server::send_text(int page, std::string text) { hub_->send(page, {std::move(text), true}); }
void Server::send_bytes(int page, std::string bytes) {
  hub_->send(page, {std::move(bytes), false});
}
bool Server::has_caught_up(int page) const { return hub_->has_caught_up(page); }

std::string Server::uploaded(int number) const {
  const std::shared_ptr<const Upload> upload = hub_->upload(number);
  if (!upload) throw InputError({}, "another file has come since this one", "send it again");
  return read_text_file(upload->file, limits::upload_bytes);
}

std::string Server::offer(const std::filesystem::path& file) {
  hub_->offer(file);
  return "export/" + file.filename().string();
}

}  // namespace wakeline::studio
