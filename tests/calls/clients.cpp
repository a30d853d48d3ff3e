#include "tests/calls/clients.hpp"

#include <grpcpp/channel.h>

#include "almanac/v1/play_service.pb.h"
#include "shared/wire/json/json.hpp"
#include "tests/support/http_client.hpp"

namespace almanac::test {
namespace {

std::unique_ptr<google::protobuf::Message> message_of(const google::protobuf::Descriptor* type) {
  return std::unique_ptr<google::protobuf::Message>(
      google::protobuf::MessageFactory::generated_factory()->GetPrototype(type)->New());
}

std::string path_of(const Method& method) {
  return fmt::format("/{}/{}", method.service()->full_name(), method.name());
}

SSL* new_tls() {
  static const std::shared_ptr<SSL_CTX> context(SSL_CTX_new(TLS_client_method()), SSL_CTX_free);
  return SSL_new(context.get());
}

}  // namespace

std::vector<const Method*> all_methods() {
  std::vector<const Method*> all;
  for (const auto* member : {v1::GetSkyRequest::descriptor(), v1::PlayRequest::descriptor(),
                             v1::GetStatusRequest::descriptor()}) {
    const auto* service = member->file()->service(0);
    for (int i = 0; i < service->method_count(); ++i) all.push_back(service->method(i));
  }
  return all;
}

const Method& method_named(std::string_view name) {
  for (const Method* method : all_methods()) {
    if (method->name() == name) return *method;
  }
  throw std::runtime_error(fmt::format("there is no call {}", name));
}

GrpcCall::GrpcCall(const rpc::Caller& caller, const Method& method, const std::string& json)
    : channel_(caller.channel), method_(method), path_(path_of(method)) {
  context_.set_deadline(std::chrono::system_clock::now() + caller.timeout);
  if (!caller.token.empty()) context_.AddMetadata("authorization", "Bearer " + caller.token);
  const auto request = message_of(method.input_type());
  parse_json(json, *request);
  const grpc::Slice bytes(request->SerializeAsString());
  request_ = grpc::ByteBuffer(&bytes, 1);
}

std::optional<std::string> GrpcCall::run() {
  using grpc::internal::RpcMethod;
  context_.set_initial_metadata_corked(true);
  stream_.reset(
      grpc::internal::ClientReaderWriterFactory<grpc::ByteBuffer, grpc::ByteBuffer>::Create(
          channel_.get(), RpcMethod(path_.c_str(), RpcMethod::BIDI_STREAMING), &context_));
  method_.client_streaming() ? void(stream_->Write(request_)) : stream_->WriteLast(request_, {});
  if (stream_->Read(&reply_) && method_.server_streaming()) return std::nullopt;
  const grpc::Status status = stream_->Finish();
  return status.ok() ? std::nullopt : std::optional(status.error_message());
}

std::string GrpcCall::reply() {
  if (const auto refusal = run()) throw std::runtime_error(method_.name() + ": " + *refusal);
  grpc::Slice bytes;
  static_cast<void>(reply_.DumpToSingleSlice(&bytes));
  const auto message = message_of(method_.output_type());
  message->ParseFromString(std::string(bytes.begin(), bytes.end()));
  return wire::to_json(*message);
}

HttpsCall::HttpsCall(const std::string& address, const std::string& token, const Method& method,
                     const std::string& json)
    : socket_(address), tls_(new_tls(), SSL_free), is_stream_(method.server_streaming()) {
  SSL_set_fd(tls_.get(), socket_.descriptor());
  if (SSL_connect(tls_.get()) != 1) throw std::runtime_error("a TLS handshake failed");
  const auto head =
      fmt::format("{} HTTP/1.1\r\nHost: localhost\r\n{}", path_of(method),
                  token.empty() ? "" : fmt::format("Authorization: Bearer {}\r\n", token));
  if (is_stream_) {
    const auto usual = upgrade_request("");
    send("GET " + head + usual.substr(usual.find("Upgrade:")));
    read_head();
    request_ = masked_frame(json);
    return;
  }
  // One exchange first, so that the handshake's last packets are out of the way.
  send("OPTIONS " + head + "\r\n");
  const auto size = parse_reply(read_head()).headers["content-length"];
  read_until([&] { return size.empty() || received_.size() >= std::stoul(size); });
  received_.clear();
  request_ = fmt::format("POST {}Content-Type: application/json\r\nContent-Length: {}\r\n\r\n{}",
                         head, json.size(), json);
}

std::optional<std::string> HttpsCall::run() {
  send(request_);
  if (is_stream_) {
    read_until([&] { return received_.find("\":") != std::string::npos; });
    return received_.find(R"({"error")") == std::string::npos ? std::nullopt
                                                              : std::optional(received_);
  }
  const HttpReply reply = parse_reply(read_head());
  const auto size = std::stoul(reply.headers.at("content-length"));
  read_until([&] { return received_.size() >= size; });
  return reply.status == 200 ? std::nullopt : std::optional(received_);
}

void HttpsCall::send(std::string_view bytes) const {
  SSL_write(tls_.get(), bytes.data(), static_cast<int>(bytes.size()));
}

void HttpsCall::read_until(const std::function<bool()>& has_enough) {
  for (std::array<char, 1 << 14> buffer{}; !has_enough();) {
    const int count = SSL_read(tls_.get(), buffer.data(), buffer.size());
    if (count <= 0) throw std::runtime_error("the server has stopped after: " + received_);
    received_.append(buffer.data(), count);
  }
}

std::string HttpsCall::read_head() {
  constexpr std::string_view kEnd = "\r\n\r\n";
  read_until([&] { return received_.find(kEnd) != std::string::npos; });
  std::string head = received_.substr(0, received_.find(kEnd) + kEnd.size());
  received_.erase(0, head.size());
  return head;
}

}  // namespace almanac::test
