#include "tests/support/test_relay.hpp"
#include "tests/support/socket.hpp"

namespace almanac::test {

TestNats::TestNats(const std::string& config) {
  files_.write("nats.conf", config + "\nlogtime: false\n");
  start();
}

void TestNats::start() {
  const auto port = address.empty() ? "-1" : address.substr(address.find(':') + 1);
  // Debian keeps it in /usr/sbin, which is not on a user's path.
  process.emplace(Arguments{"sh", "-c", R"(PATH=$PATH:/usr/sbin exec nats-server "$@")", "sh", "-c",
                            files_.path("nats.conf"), "-a", "127.0.0.1", "-p", port});
  process->await_start([&] { return process->err().find("Server is ready") != std::string::npos; });
  const auto log = process->err();
  const auto start = log.find("127.0.0.1:");
  address = log.substr(start, log.find('\n', start) - start);
}

TestRelay::TestRelay(const std::string& nats_url, const Arguments& flags)
    : flags_(Arguments{"--nats", nats_url, "--data", files.path("data"), "--metrics-listen",
                       "127.0.0.1:0"} +
             flags) {
  start();
}

void TestRelay::start() {
  process.emplace(Arguments{program("almanac-relay"), "--listen", endpoints.listen} + flags_);
  endpoints = await_ready(*process, files.path("data"));
}

bool TestRelay::comes_to_serve() const {
  return eventually([&] { return health_of(endpoints.listen) == "SERVING"; });
}

}  // namespace almanac::test
