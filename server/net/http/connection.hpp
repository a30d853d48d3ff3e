// One client's connection, as a handler sees it. Used only on its server's thread, except where a
// function says otherwise. No function here calls back into a handler before it returns.
#pragma once

#include <chrono>
#include <memory>

#include "server/net/http/message.hpp"
#include "server/net/listener/admission_control.hpp"

namespace almanac::net::http {

// What takes over a connection for a long response, or a WebSocket.
class Stream {
 public:
  virtual ~Stream() = default;

  // Returns how many of the bytes it has used: 0 if it needs more of them.
  virtual std::size_t on_bytes(std::string_view bytes) = 0;

  // The connection was congested, and is no longer.
  virtual void on_writable() = 0;
  virtual void on_timer() = 0;
  virtual void on_shutdown() = 0;

  // The last call. The connection must not be used after it.
  virtual void on_detached() = 0;
};

class Connection : public std::enable_shared_from_this<Connection> {
 public:
  virtual ~Connection() = default;

  // Of the present request. Behind a trusted proxy, it may differ from one request to the next.
  virtual const ClientAddress& client() const = 0;

  // Each request gets either a response, or a stream. A stream that has sent nothing can still
  // respond, which ends it.
  virtual void respond(Response response) = 0;
  virtual void attach(std::shared_ptr<Stream> stream) = 0;

  // The rest are for the stream.

  // Detaches the stream, and gives the connection to another, which is reading.
  virtual void hand_over(std::shared_ptr<Stream> next) = 0;
  virtual void send_head(Response head) = 0;

  // `bytes` is part of `owner`. What the socket does not take at once makes the connection
  // congested.
  virtual void send(const SharedBytes& owner, std::string_view bytes) = 0;
  void send(const SharedBytes& bytes) { send(bytes, *bytes); }
  virtual bool is_congested() const = 0;

  virtual void set_reading(bool is_reading) = 0;
  virtual void set_timer(std::chrono::milliseconds wait) = 0;

  // Closes the connection once all has been sent.
  virtual void finish() = 0;
};

}  // namespace almanac::net::http
