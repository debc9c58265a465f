#include "wakeline/studio/live.hpp"

#include "wakeline/studio/broadcast.hpp"
#include "wakeline/studio/description.hpp"

namespace wakeline::studio {

Live::Live(const Listening& listening, const exec::Ranks& ranks) {
  ranks.on_root([&] { server_ = std::make_unique<Server>(listening); });
  broadcast_ = std::make_unique<Broadcast>(server_.get());
}

Live::~Live() = default;

RunOptions Live::watching(RunOptions options) {
  options.start = [this](Engine& engine) { start(engine); };
  if (server_) options.observe = [this](const Engine&) { broadcast_->record(); };
  options.supervisor = [this, supervisor = options.supervisor](const Engine& engine) {
    show(true);
    return !supervisor || supervisor(engine);
  };
  return options;
}

void Live::start(Engine& engine) {
  broadcast_->show(&engine);
  if (!server_) return;
  const Case& definition = engine.definition();
  Json message{{"type", "case"},
               {"document", 1},
               {"run", broadcast_->describe()},
               {"name", definition.name + ".toml"},
               {"saved", true},
               {"model", describe_model(definition)}};
  message.update(describe_text(definition.resolved, "", {}, nullptr));
  description_ = text_of(message);
  broadcast_->tell_all(message);
}

void Live::show(bool is_running) {
  if (server_) {
    for (const Server::Event& event : server_->take({})) hear(event);
  }
  broadcast_->publish(is_running);
}

void Live::hear(const Server::Event& event) {
  if (event.kind == Server::Event::Kind::left) return broadcast_->leave(event.page);
  if (event.kind == Server::Event::Kind::joined) {
    broadcast_->join(event.page);
    server_->send_text(
        event.page,
        text_of({{"type", "hello"}, {"mode", "live"}, {"schemas", describe_schemas()}}));
    return server_->send_text(event.page, description_);
  }
  handle(*server_, event, [&](const std::string& verb, const Command& command) {
    if (verb != "frame")
      throw InputError({}, "this view is read-only", "edit cases in `wakeline studio`");
    broadcast_->ask(event.page, View::from(command));
  });
}

}  // namespace wakeline::studio
