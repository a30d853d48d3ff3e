// The real curl against the HTTP ports, and the bytes that a client would send by hand.
#pragma once

#include <map>

#include "tests/support/test_server.hpp"

namespace almanac::test {

inline const Arguments http_flags{"--http-listen", "127.0.0.1:0", "--admin-http-listen",
                                  "127.0.0.1:0"};

struct HttpReply {
  int status = 0;
  std::map<std::string, std::string> headers;  // with names in lower case
  std::string body;

  // "200", or the status and the reason, as in "404 unknown_zone".
  std::string outcome() const;
};

HttpReply parse_reply(const std::string& bytes);
HttpReply curl(const std::string& url, const Arguments& flags = {});

// `call` is a method of WorldService with its query, such as "GetSky?zone_id=mirefen".
std::string world_url(const rpc::Endpoints& endpoints, const std::string& call);
std::string admin_url(const rpc::Endpoints& endpoints, const std::string& call);

Arguments bearer(const std::string& token);
Arguments admin_token(const TestServer& server);

// The bytes of a request for WorldService's `call`. Each of `headers` ends with "\r\n".
std::string get_request(const std::string& call, const std::string& headers = "");
std::string post_request(const std::string& call, const std::string& json);
std::string upgrade_request(const std::string& call);
std::string play_upgrade();

// A client's WebSocket frame. `first` is its first byte: 0x81 for a whole text message.
std::string masked_frame(std::string payload, unsigned first = 0x81);

}  // namespace almanac::test
