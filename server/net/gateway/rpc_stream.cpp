#include "server/net/gateway/rpc_stream.hpp"

#include "server/net/http/errors.hpp"

namespace almanac::net::gateway {
namespace {

// A WebSocket with no query may send its request as a message, or may mean the empty request.
constexpr std::chrono::milliseconds kWaitForRequest{2'000};

}  // namespace

void RpcStream::start(StreamCall call) {
  connection_ = &call.connection;
  headers_ = call.headers;
  framing_ = call.framing;
  is_http_1_0_ = call.is_http_1_0;
  is_event_source_ = call.is_event_source;
  takes_many_ = call.method.client_streaming();
  connection_->attach(shared_from_this());
  // A browser cannot read why a handshake has failed, so a WebSocket is refused with a message.
  if (call.upgrade) {
    has_begun_ = true;
    connection_->send_head(std::move(*call.upgrade));
  }
  if (const auto admitted = admit(call); !admitted) return end(admitted.error());
  if (!call.request) return end(call.request.error());
  if (const auto& input = *call.request) return take_request(*input);
  if (const auto wait = wait_for_request()) connection_->set_timer(*wait);
}

std::optional<std::chrono::milliseconds> RpcStream::wait_for_request() const {
  return takes_many_ ? std::nullopt : std::optional(kWaitForRequest);
}

void RpcStream::take_request(const Input& input) {
  has_request_ = true;
  on_request(input);
}

void RpcStream::on_timer() {
  if (!has_request_ && !has_ended()) on_silence();
}

std::size_t RpcStream::on_bytes(std::string_view bytes) {
  if (!is_websocket(framing_)) {
    set_reading(false);
    return bytes.size();
  }
  auto frame = reader_.read(bytes);
  if (!frame) {
    finish(last_frame(framing_, frame.error().refusal, frame.error().code));
    return 0;
  }
  if (frame->size == 0) return 0;
  if (frame->opcode == http::Opcode::kClose) {
    finish(last_frame(framing_, std::nullopt));
  } else if (frame->opcode == http::Opcode::kText && has_request_ && !takes_many_) {
    end(Refusal{
        Reason::kBadArgument,
        "this call takes one request: in the query or as a message; use FollowSky to move"});
  } else if (frame->opcode == http::Opcode::kText) {
    const Codec codec = framing_ == Framing::kWebSocketProto ? Codec::kProto : Codec::kJson;
    take_request(Body{codec, std::move(frame->payload)});
  } else if (const auto allowed = admit_frame(); !allowed) {
    end(allowed.error());
  } else if (frame->opcode == http::Opcode::kPing && !is_congested()) {
    connection_->send(http::share(http::websocket_frame(http::Opcode::kPong, frame->payload)));
  }
  return frame->size;
}

void RpcStream::set_reading(bool is_reading) {
  if (!has_ended()) connection_->set_reading(is_reading);
}

http::Response RpcStream::with_headers(http::Response response) const {
  if (headers_ != nullptr)
    response.headers.insert(response.headers.end(), headers_->begin(), headers_->end());
  return response;
}

// The head waits for the first frame, so that until then a refusal can have its own HTTP status.
void RpcStream::begin() {
  has_begun_ = true;
  http::Response head = http::response_of(std::string(content_type_of(framing_)), "");
  head.headers.insert(
      head.headers.end(),
      {{"Cache-Control", "no-store"}, {"X-Accel-Buffering", "no"}, {"Connection", "close"}});
  if (!is_http_1_0_) head.headers.emplace_back("Transfer-Encoding", "chunked");
  connection_->send_head(with_headers(std::move(head)));
}

void RpcStream::send_frame(const http::SharedBytes& frame) {
  if (has_ended()) return;
  if (!has_begun_) begin();
  connection_->send(frame, is_http_1_0_ ? without_chunking(*frame) : *frame);
}

void RpcStream::end(const std::optional<Refusal>& refusal) {
  if (has_ended()) return;
  if (refusal && !has_begun_ && framing_ == Framing::kEventStream) {
    std::exchange(connection_, nullptr)
        ->respond(with_headers(is_event_source_ ? http::event_source_refusal(*refusal)
                                                : http::refusal_response(*refusal)));
  } else if (is_websocket(framing_)) {
    send_frame(http::share(last_frame(framing_, refusal)));
    await_close(*std::exchange(connection_, nullptr), std::move(reader_));
  } else {
    finish(last_frame(framing_, refusal).append(is_http_1_0_ ? "" : kLastChunk));
  }
}

void RpcStream::finish(std::string last) {
  send_frame(http::share(std::move(last)));
  std::exchange(connection_, nullptr)->finish();
}

void RpcStream::on_detached() {
  connection_ = nullptr;
  on_ended();
}

}  // namespace almanac::net::gateway
