#pragma once

#include <memory>

#include "wakeline/run/run_case.hpp"
#include "wakeline/studio/server.hpp"

namespace wakeline::studio {

class Broadcast;

/// A read-only view of a batch run. Every rank has one and makes the same calls.
class Live {
 public:
  /// Throws InputError.
  Live(const Listening& listening, const exec::Ranks& ranks);
  Live(const Live&) = delete;
  Live& operator=(const Live&) = delete;
  ~Live();

  /// Empty but on the root.
  std::string url() const { return server_ ? server_->url() : ""; }
  /// The same options, with this view watching.
  RunOptions watching(RunOptions options);
  /// Shows how the run ended. Its engine must still be there.
  void finish() { show(false); }

 private:
  void start(Engine& engine);
  void show(bool is_running);
  void hear(const Server::Event& event);

  std::unique_ptr<Server> server_;
  std::unique_ptr<Broadcast> broadcast_;
  std::string description_;
};

}  // namespace wakeline::studio
