// Keeps one stream open: whenever it ends, it is begun again a little later.
#pragma once

#include "client/core/calls.hpp"

namespace almanac::client {

class ReconnectingStream {
 public:
  // begin() calls open(), perhaps after an ask().
  ReconnectingStream(Calls& calls, std::function<void()> begin, Calls::OnEnd on_lost)
      : calls_(calls), begin_(std::move(begin)), on_lost_(std::move(on_lost)) {}
  ReconnectingStream(const ReconnectingStream&) = delete;
  ReconnectingStream& operator=(const ReconnectingStream&) = delete;

  // Returns when to call it again.
  Steady::time_point poll(Steady::time_point now) {
    if (now >= begin_at_) {
      begin_at_ = Steady::time_point::max();
      begin_();
    }
    return begin_at_;
  }

  // A question that must be answered first. If it fails, the stream is lost.
  template <class Reply, class Request>
  void ask(const Request& request, std::function<void(const Reply&)> then) {
    call_ = calls_.ask<Reply>(request, [this, then = std::move(then)](const auto& reply) {
      reply ? then(*reply) : lose(reply.error());
    });
  }

  template <class Reply, class Request>
  void open(const Request& request, Steady::duration timeout,
            std::function<void(const Reply&)> on_reply) {
    is_open_ = true;
    call_ = calls_.open<Reply>(request, timeout, std::move(on_reply),
                               [this](const wire::Failure& end) { lose(end); });
  }

  bool is_open() const { return is_open_; }
  void send(std::string request) { calls_.send(call_, std::move(request)); }

  // The delay varies, so that clients do not all come back to a restarted server at once.
  void lose(const wire::Failure& failure) {
    const auto jitter = calls_.now().time_since_epoch().count() % 501;
    close(calls_.now() + std::chrono::milliseconds(250 + jitter));
    on_lost_(failure);
  }

  // These two do not call on_lost. Reopen it when the request has changed.
  void reopen() { close({}); }
  void give_up() { close(Steady::time_point::max()); }

 private:
  void close(Steady::time_point begin_at) {
    calls_.cancel(call_);
    is_open_ = false;
    begin_at_ = begin_at;
  }

  Calls& calls_;
  const std::function<void()> begin_;
  const Calls::OnEnd on_lost_;
  CallId call_{};
  bool is_open_ = false;
  Steady::time_point begin_at_;
};

}  // namespace almanac::client
