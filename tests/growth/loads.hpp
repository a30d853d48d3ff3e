// The dearest legal calls, as many connections repeat them over HTTP or gRPC.
#pragma once

#include <atomic>
#include <span>

#include "tests/support/http_client.hpp"
#include "tests/support/socket.hpp"

namespace almanac::test {

// One greedy client, on a thread of its own. It goes on until its process ends.
struct Greedy {
  std::string address;
  int number = 0;
  std::atomic<std::int64_t>& answers;  // of all of them, to show that the load is being served
};

struct Load {
  std::string_view name;
  int connections;
  void (*over_http)(const Greedy&);
  void (*over_grpc)(const Greedy&);
};

std::span<const Load> loads();

// Sends a GET and reads the whole reply. Returns its status, or 0 if the connection has ended.
int http_get(const Socket& socket, const std::string& call);

std::string join_json(const std::string& name);

}  // namespace almanac::test
