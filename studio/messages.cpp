#include "wakeline/studio/messages.hpp"

namespace wakeline::studio {

std::string text_of(const Json& message) {
  return message.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json notice(const std::string& text) { return {{"type", "notice"}, {"text", text}}; }

Json describe_error(const InputError& error) {
  return {{"file", error.where().file},
          {"line", error.where().line},
          {"cause", error.cause()},
          {"remedy", error.remedy()}};
}

void handle(Server& server, const Server::Event& event,
            const std::function<void(const std::string&, const Command&)>& obey) {
  Json refusal;
  try {
    const Command command = Command::parse(event.text);
    return obey(command.at("do"), command);
  } catch (const InputError& error) {
    refusal = describe_error(error);
  } catch (const Command::exception&) {
    refusal = describe_error({{}, "the studio cannot read this message", "reload the page"});
  } catch (const std::exception& error) {
    refusal = describe_error({{}, error.what(), ""});
  }
  server.send_text(event.page, text_of({{"type", "refusal"}, {"error", refusal}}));
}

double number_within(const Command& command, const char* key, double low, double high) {
  return clamped(command.at(key).get<double>(), low, high);
}

Vec2 point_of(const Command& pair) { return {pair.get<std::array<double, 2>>()}; }

}  // namespace wakeline::studio
