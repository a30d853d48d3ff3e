// The core's only link to a server. It queues the messages to send and is handed those that arrive,
// so whoever owns it chooses the transport, the thread and the clock.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <tl/expected.hpp>
#include <variant>
#include <vector>

#include "client/core/steady.hpp"
#include "shared/wire/failure/failure.hpp"

namespace almanac::client {

enum class CallId : std::int64_t {};

// Only a two-way call has more than one request, and a unary one has only one reply.
enum class CallKind { kUnary, kServerStream, kTwoWay };

// Requests and replies are serialised protobuf messages.
struct OpenCall {
  CallId call{};
  std::string method;  // as in "/almanac.v1.WorldService/GetWorld"
  std::string request;
  CallKind kind = CallKind::kUnary;
};
struct SendRequest {
  CallId call{};
  std::string request;
};
struct CancelCall {
  CallId call{};
};
using Outgoing = std::variant<OpenCall, SendRequest, CancelCall>;

struct Incoming {
  CallId call{};
  Steady::time_point at;
  std::variant<std::string, wire::Failure> reply_or_end;  // a call may end with the code "OK"
};

class Calls {
 public:
  using OnEnd = std::function<void(const wire::Failure&)>;

  // `address` is only shown to the user.
  explicit Calls(std::string address) : address_(std::move(address)) {}

  // For the owner: hand over what has arrived, call expire(), poll the clients of this object, and
  // then send what is queued. Do so at least once a second.
  void receive(const Incoming& incoming);
  void expire(Steady::time_point now);
  std::vector<Outgoing> take_outgoing() { return std::exchange(outgoing_, {}); }

  const std::string& address() const { return address_; }

  // Inside a handler, when its message arrived.
  Steady::time_point now() const { return now_; }

  // A call that says nothing for `timeout` ends as DEADLINE_EXCEEDED. A server that has vanished
  // gives no other sign.
  template <class Reply, class Request>
  CallId open(const Request& request, Steady::duration timeout,
              std::function<void(const Reply&)> on_reply, OnEnd on_end) {
    const auto parse = [on_reply = std::move(on_reply)](const std::string& bytes) {
      if (Reply reply; reply.ParseFromString(bytes)) on_reply(reply);
    };
    return start(request.GetTypeName(), request.SerializeAsString(), CallKind::kServerStream,
                 {parse, std::move(on_end), timeout});
  }

  // A call that has one reply. `then` is called once, unless the call is cancelled.
  template <class Reply, class Request>
  CallId ask(const Request& request, std::function<void(tl::expected<Reply, wire::Failure>)> then) {
    const auto kept = std::make_shared<Reply>();
    const auto keep = [kept](const std::string& bytes) { kept->ParseFromString(bytes); };
    const auto finish = [kept, then = std::move(then)](const wire::Failure& end) {
      end.code == "OK" ? then(std::move(*kept)) : then(tl::unexpected(end));
    };
    return start(request.GetTypeName(), request.SerializeAsString(), CallKind::kUnary,
                 {keep, finish, kAskTimeout});
  }

  void send(CallId call, std::string request);

  // No handler is called after this. It does nothing to a call that has ended.
  void cancel(CallId call);

 private:
  static constexpr std::chrono::seconds kAskTimeout{5};

  struct Handlers {
    std::function<void(const std::string&)> on_reply;
    OnEnd on_end;
    Steady::duration timeout;
    std::optional<Steady::time_point> silent_since;  // as expire() first saw it
  };

  CallId start(std::string_view request_type, std::string request, CallKind kind,
               Handlers handlers);

  const std::string address_;
  std::map<CallId, std::shared_ptr<Handlers>> open_;
  std::vector<Outgoing> outgoing_;
  CallId last_{};
  Steady::time_point now_;
};

}  // namespace almanac::client
