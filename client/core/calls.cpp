#include "client/core/calls.hpp"

#include <fmt/format.h>

namespace almanac::client {

CallId Calls::start(std::string_view request_type, std::string request, CallKind kind,
                    Handlers handlers) {
  auto method = request_type.substr(request_type.rfind('.') + 1);
  method.remove_suffix(std::string_view("Request").size());
  last_ = successor(last_);
  open_.emplace(last_, std::make_shared<Handlers>(std::move(handlers)));
  outgoing_.emplace_back(OpenCall{
      last_, fmt::format("/almanac.v1.{}Service/{}", method == "Play" ? "Play" : "World", method),
      std::move(request), method == "Play" || method == "FollowSky" ? CallKind::kTwoWay : kind});
  return last_;
}

void Calls::send(CallId call, std::string request) {
  outgoing_.emplace_back(SendRequest{call, std::move(request)});
}

void Calls::cancel(CallId call) {
  if (open_.erase(call) > 0) outgoing_.emplace_back(CancelCall{call});
}

void Calls::receive(const Incoming& incoming) {
  const auto found = open_.find(incoming.call);
  if (found == open_.end()) return;
  now_ = std::max(now_, incoming.at);
  const auto handlers = found->second;  // a handler may cancel its own call
  if (const auto* reply = std::get_if<std::string>(&incoming.reply_or_end)) {
    handlers->silent_since.reset();
    return handlers->on_reply(*reply);
  }
  open_.erase(found);
  handlers->on_end(std::get<wire::Failure>(incoming.reply_or_end));
}

void Calls::expire(Steady::time_point now) {
  now_ = std::max(now_, now);
  std::vector<CallId> silent;
  for (auto& [call, handlers] : open_) {
    const auto since = handlers->silent_since.value_or(now);
    handlers->silent_since = since;
    if (now - since > handlers->timeout) silent.push_back(call);
  }
  for (const CallId call : silent) {
    outgoing_.emplace_back(CancelCall{call});
    receive({call, now, wire::Failure{.code = "DEADLINE_EXCEEDED"}});
  }
}

}  // namespace almanac::client
