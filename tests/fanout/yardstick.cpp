// Two servers to measure Almanac against: almanac-yardstick bare|grpc PORT FRAME_FILE
// Each sends the frame to a watcher that joins, and to all of them at each SIGUSR1.
#include <grpcpp/security/server_credentials.h>
#include <grpcpp/server_builder.h>
#include <netinet/in.h>
#include <netinet/tcp.h>

#include <csignal>
#include <fstream>
#include <iostream>
#include <mutex>
#include <set>
#include <thread>

#include "almanac/v1/world_service.grpc.pb.h"

namespace almanac::test {
namespace {

sigset_t block_the_signal() {
  sigset_t signals{};
  sigaddset(&signals, SIGUSR1);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

const sigset_t signals = block_the_signal();
std::mutex mutex;

void at_each_signal(const std::function<void()>& broadcast) {
  std::cout << "ready" << std::endl;
  for (int number = 0; sigwait(&signals, &number) == 0;) {
    const std::scoped_lock lock(mutex);
    broadcast();
  }
}

// The floor: one send() a watcher.
void serve_bare(int port, const std::string& frame) {
  const int listener = socket(AF_INET, SOCK_STREAM, 0);
  const int yes = 1;
  setsockopt(listener, IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
  const sockaddr_in place{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  if (bind(listener, reinterpret_cast<const sockaddr*>(&place), sizeof place) != 0 ||
      listen(listener, SOMAXCONN) != 0)
    return;
  const auto send_to = [&](int watcher) {
    send(watcher, frame.data(), frame.size(), MSG_NOSIGNAL);
  };
  std::vector<int> watchers;
  const std::jthread door([&] {
    for (int watcher = 0; (watcher = accept(listener, nullptr, nullptr)) >= 0;) {
      const std::scoped_lock lock(mutex);
      send_to(watchers.emplace_back(watcher));
    }
  });
  at_each_signal([&] { std::ranges::for_each(watchers, send_to); });
}

// What gRPC's documentation leads to: the callback API, typed writes and default settings.
class Watcher final : public grpc::ServerWriteReactor<v1::WatchSkyResponse> {
 public:
  static inline std::set<Watcher*> all;
  static inline v1::WatchSkyResponse frame;

  void offer() {
    if (owed_++ == 0) StartWrite(&frame);
  }

  void OnWriteDone(bool ok) override {
    if (ok && --owed_ > 0) StartWrite(&frame);
  }

  void OnCancel() override {
    const std::scoped_lock lock(mutex);
    all.erase(this);
    Finish(grpc::Status::CANCELLED);
  }

  void OnDone() override { delete this; }

 private:
  std::atomic<int> owed_ = 0;
};

class Service final : public v1::WorldService::CallbackService {
  grpc::ServerWriteReactor<v1::WatchSkyResponse>* WatchSky(
      grpc::CallbackServerContext* /*context*/, const v1::WatchSkyRequest* /*request*/) override {
    const std::scoped_lock lock(mutex);
    Watcher* watcher = *Watcher::all.insert(new Watcher).first;
    watcher->offer();
    return watcher;
  }
};

void serve_grpc(int port, const std::string& frame) {
  Watcher::frame.ParseFromString(frame);
  Service service;
  grpc::ServerBuilder builder;
  const auto server =
      builder
          .AddListeningPort("127.0.0.1:" + std::to_string(port), grpc::InsecureServerCredentials())
          .RegisterService(&service)
          .BuildAndStart();
  if (server) at_each_signal([] { std::ranges::for_each(Watcher::all, &Watcher::offer); });
}

}  // namespace
}  // namespace almanac::test

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  std::ifstream file(argv[3], std::ios::binary);
  const std::string frame(std::istreambuf_iterator<char>(file), {});
  const auto serve =
      std::string_view(argv[1]) == "bare" ? almanac::test::serve_bare : almanac::test::serve_grpc;
  serve(std::stoi(argv[2]), frame);
  return 1;
}
