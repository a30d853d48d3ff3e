// A streaming call over HTTP. It hides whether it is carried by server-sent events, a Connect
// stream or a WebSocket. Used only on its port's thread.
#pragma once

#include "server/net/gateway/framing.hpp"
#include "server/net/http/connection.hpp"
#include "server/net/http/websocket.hpp"

namespace almanac::net::gateway {

// How a client has asked for a stream.
struct StreamCall {
  http::Connection& connection;
  const google::protobuf::MethodDescriptor& method;
  Framing framing = Framing::kEventStream;
  bool is_http_1_0 = false;
  bool is_event_source = false;
  std::string bearer;
  std::string last_event_id;
  Result<std::optional<Input>> request;  // a WebSocket may send it later
  std::optional<http::Response> upgrade;
  const http::Fields* headers = nullptr;  // for the response, beside the port's own
};

class RpcStream : public http::Stream, public std::enable_shared_from_this<RpcStream> {
 public:
  // Takes over the call's connection, which then owns the stream.
  void start(StreamCall call);

  void on_shutdown() final { end(server_is_stopping()); }

 protected:
  virtual Result<void> admit(const StreamCall& call) = 0;

  // Only a call whose client streams gets more than one, or a WebSocket whose own request comes
  // after it was taken to mean the empty one.
  virtual void on_request(const Input& input) = 0;
  virtual void on_ended() = 0;

  // Counts a frame that is not a request, such as a ping, against the client's rate.
  virtual Result<void> admit_frame() { return {}; }

  // A WebSocket with no query has this long to send a request, and then gets on_silence().
  virtual std::optional<std::chrono::milliseconds> wait_for_request() const;
  virtual void on_silence() { on_request(Input()); }

  Framing framing() const { return framing_; }
  bool has_ended() const { return connection_ == nullptr; }
  bool is_congested() const { return has_ended() || connection_->is_congested(); }
  void set_reading(bool is_reading);

  // `frame` is from frame_of().
  void send_frame(const http::SharedBytes& frame);
  void end(const std::optional<Refusal>& refusal);

 private:
  std::size_t on_bytes(std::string_view bytes) final;
  void on_timer() final;
  void on_detached() final;

  void take_request(const Input& input);
  http::Response with_headers(http::Response response) const;
  void begin();
  void finish(std::string last);

  http::Connection* connection_ = nullptr;
  const http::Fields* headers_ = nullptr;
  Framing framing_ = Framing::kEventStream;
  bool has_begun_ = false;  // the response's head has been sent
  bool is_http_1_0_ = false;
  bool is_event_source_ = false;
  bool takes_many_ = false;
  bool has_request_ = false;
  http::WebSocketReader reader_;
};

}  // namespace almanac::net::gateway
