#pragma once

#include <functional>
#include <nlohmann/json.hpp>

#include "wakeline/run/engine.hpp"
#include "wakeline/studio/server.hpp"

namespace wakeline::studio {

/// From a page, which is not trusted. Unlike Json, it takes many keys in less than quadratic time.
using Command = nlohmann::json;

std::string text_of(const Json& message);

/// Shows a line of text on a page.
Json notice(const std::string& text);
Json describe_error(const InputError& error);

/// Passes a message's `do` and its whole to `obey`. What that throws goes back to the page.
void handle(Server& server, const Server::Event& event,
            const std::function<void(const std::string& verb, const Command&)>& obey);

/// The entry `key`, brought into a range.
double number_within(const Command& command, const char* key, double low, double high);
Vec2 point_of(const Command& pair);

}  // namespace wakeline::studio
