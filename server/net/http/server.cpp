#include "server/net/http/server.hpp"

#include <unistd.h>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/post.hpp>
#include <thread>

#include "server/net/http/socket_connection.hpp"

namespace almanac::net::http {
namespace {

constexpr std::chrono::milliseconds kGrace{500};

// A connection past the limits is kept only to be told so. Past this many, it is closed unanswered.
constexpr int kMostBeingRefused = 32;

}  // namespace

class Server::Impl {
 public:
  Impl(Listener& listener, ServerOptions options) : listener_(listener) {
    port.options = std::move(options);
    port.admission = &listener.admission();
    port.tls();
  }

  void start() {
    thread_ = std::thread([this] {
      const auto keeps_running = make_work_guard(port.loop);
      while (!port.loop.stopped()) {
        try {
          port.loop.run();
        } catch (const std::bad_alloc&) {
          // Whichever connection has lost a step is closed by its deadline or by its client.
        }
      }
    });
    listener_.open([this](int descriptor, const ClientAddress& client, Result<Permit> permit) {
      if (!permit && port.being_refused >= kMostBeingRefused) return void(::close(descriptor));
      if (!permit) ++port.being_refused;
      boost::asio::post(port.loop,
                        [this, descriptor, client, permit = std::move(permit)]() mutable {
                          SocketConnection::serve(port, descriptor, client, std::move(permit));
                        });
    });
  }

  void close() {
    if (!thread_.joinable()) return;
    listener_.close();
    boost::asio::post(port.loop, [this] {
      port.is_stopping = true;
      for (const auto& connection : port.connections) connection->shut_down();
      port.stop_if_drained();
      grace_.expires_after(kGrace);
      grace_.async_wait([this](const auto& /*error*/) {
        for (const auto& connection : port.connections) connection->abort();
      });
    });
    thread_.join();
  }

  Port port;
  boost::asio::steady_timer timer{port.loop};

 private:
  Listener& listener_;
  boost::asio::steady_timer grace_{port.loop};
  std::thread thread_;
};

Server::Server(Listener& listener, ServerOptions options)
    : impl_(std::make_unique<Impl>(listener, std::move(options))) {}

// NOLINTNEXTLINE(bugprone-exception-escape): it joins only a thread that it has started
Server::~Server() { close(); }

void Server::start() { impl_->start(); }
void Server::close() { impl_->close(); }

void Server::post(std::function<void()> task) {
  boost::asio::post(impl_->port.loop, std::move(task));
}

void Server::schedule(std::chrono::steady_clock::time_point time, std::function<void()> task) {
  impl_->timer.expires_at(time);
  impl_->timer.async_wait([task = std::move(task)](const boost::system::error_code& error) {
    if (!error) task();
  });
}

}  // namespace almanac::net::http
