// The real nats-server and almanac-relay, on loopback. Each keeps its port when it is started
// again.
#pragma once

#include "tests/support/test_server.hpp"

namespace almanac::test {

class TestNats {
 public:
  explicit TestNats(const std::string& config = "");

  void start();
  void kill() { process.reset(); }
  std::string url() const { return "nats://" + address; }

  std::string address;
  std::optional<Process> process;

 private:
  Scratch files_;
};

class TestRelay {
 public:
  explicit TestRelay(const std::string& nats_url, const Arguments& flags = {});

  void start();
  void kill() { process.reset(); }

  rpc::Caller world() const {
    return {.channel = rpc::connect(endpoints.listen), .service = "WorldService"};
  }

  // Waits until it has the server's sky. False if it never does.
  bool comes_to_serve() const;

  Scratch files;
  rpc::Endpoints endpoints{.listen = "127.0.0.1:0"};
  std::optional<Process> process;

 private:
  Arguments flags_;
};

}  // namespace almanac::test
