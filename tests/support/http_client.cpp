#include "tests/support/http_client.hpp"

#include <sstream>

#include "server/net/http/websocket.hpp"
#include "shared/base/text/unicode.hpp"

namespace almanac::test {
namespace {

std::string scheme_of(const rpc::Endpoints& endpoints) {
  return endpoints.fingerprint.empty() ? "http://" : "https://";
}

}  // namespace

std::string HttpReply::outcome() const {
  const auto reason = headers.find("almanac-reason");
  return std::to_string(status) + (reason == headers.end() ? "" : " " + reason->second);
}

HttpReply parse_reply(const std::string& bytes) {
  const auto end = bytes.find("\r\n\r\n");
  if (end == std::string::npos) throw std::runtime_error("this is not a response: " + bytes);
  HttpReply reply{.status = std::stoi(bytes.substr(bytes.find(' '))),
                  .body = bytes.substr(end + 4)};
  if (reply.status == 100) return parse_reply(reply.body);
  std::istringstream head(bytes.substr(0, end));
  for (std::string line; std::getline(head, line);) {
    if (const auto colon = line.find(':'); colon != std::string::npos)
      reply.headers[text::ascii_lower(line.substr(0, colon))] = text::trim(line.substr(colon + 1));
  }
  return reply;
}

HttpReply curl(const std::string& url, const Arguments& flags) {
  const Outcome outcome = run(words("curl -q -sSig --noproxy *") + flags + Arguments{url});
  if (outcome.status != 0) throw std::runtime_error(outcome.err);
  return parse_reply(outcome.out);
}

std::string world_url(const rpc::Endpoints& endpoints, const std::string& call) {
  return scheme_of(endpoints) + endpoints.http + "/almanac.v1.WorldService/" + call;
}

std::string admin_url(const rpc::Endpoints& endpoints, const std::string& call) {
  return scheme_of(endpoints) + endpoints.admin_http + "/almanac.v1.AdminService/" + call;
}

Arguments bearer(const std::string& token) { return {"-H", "authorization: Bearer " + token}; }

Arguments admin_token(const TestServer& server) {
  return bearer(must(rpc::read_token(server.files.path("data/admin.token"))));
}

std::string get_request(const std::string& call, const std::string& headers) {
  return fmt::format("GET /almanac.v1.WorldService/{} HTTP/1.1\r\nHost: test\r\n{}\r\n", call,
                     headers);
}

std::string post_request(const std::string& call, const std::string& json) {
  return fmt::format(
      "POST /almanac.v1.WorldService/{} HTTP/1.1\r\nHost: test\r\nContent-Type: "
      "application/json\r\n"
      "Content-Length: {}\r\n\r\n{}",
      call, json.size(), json);
}

std::string upgrade_request(const std::string& call) {
  return get_request(call,
                     "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                     "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n");
}

std::string play_upgrade() {
  std::string request = upgrade_request("Play");
  return request.replace(request.find("WorldService"), 5, "Play");
}

std::string masked_frame(std::string payload, unsigned first) {
  const std::string mask = "\x37\xfa\x21\x3d";
  for (std::size_t i = 0; i < payload.size(); ++i)
    payload[i] = static_cast<char>(payload[i] ^ mask[i % mask.size()]);
  std::string frame = net::http::websocket_frame(net::http::Opcode::kText, payload);
  frame[0] = static_cast<char>(first);
  frame[1] = static_cast<char>(frame[1] | 0x80);
  return frame.insert(frame.size() - payload.size(), mask);
}

}  // namespace almanac::test
