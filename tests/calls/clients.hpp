// Any call of the API, by its descriptor and with a request in JSON, over either transport. A
// stream is read as far as its first message.
#pragma once

#include <google/protobuf/descriptor.h>
#include <grpcpp/client_context.h>
#include <grpcpp/support/byte_buffer.h>
#include <grpcpp/support/sync_stream.h>
#include <openssl/ssl.h>

#include "tests/support/socket.hpp"
#include "tests/support/test_server.hpp"

namespace almanac::test {

using Method = google::protobuf::MethodDescriptor;

// Those of all three services.
std::vector<const Method*> all_methods();
const Method& method_named(std::string_view name);

// A stream stays open as long as this lives.
class GrpcCall {
 public:
  GrpcCall(const rpc::Caller& caller, const Method& method, const std::string& json);
  ~GrpcCall() { context_.TryCancel(); }

  // Sends the request, and waits for the answer. Gives the refusal, or nothing.
  std::optional<std::string> run();

  // Runs it, and gives the reply as JSON. Throws if it is refused.
  std::string reply();

 private:
  const std::shared_ptr<grpc::Channel> channel_;
  const Method& method_;
  const std::string path_;
  grpc::ClientContext context_;
  grpc::ByteBuffer request_;
  grpc::ByteBuffer reply_;
  std::unique_ptr<grpc::ClientReaderWriter<grpc::ByteBuffer, grpc::ByteBuffer>> stream_;
};

// A POST, or for a stream a WebSocket. The constructor makes the connection and its handshakes.
class HttpsCall {
 public:
  HttpsCall(const std::string& address, const std::string& token, const Method& method,
            const std::string& json);

  std::optional<std::string> run();

 private:
  void send(std::string_view bytes) const;
  void read_until(const std::function<bool()>& has_enough);
  std::string read_head();

  const Socket socket_;
  const std::unique_ptr<SSL, decltype(&SSL_free)> tls_;
  const bool is_stream_;
  std::string request_;
  std::string received_;
};

}  // namespace almanac::test
