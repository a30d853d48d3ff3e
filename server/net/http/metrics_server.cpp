#include "server/net/http/metrics_server.hpp"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/generic/stream_protocol.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/read_until.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <thread>

namespace almanac::net {
namespace {

namespace asio = boost::asio;
using Error = boost::system::error_code;
using Protocol = asio::generic::stream_protocol;

constexpr std::size_t kMaxRequestBytes = 8'192;
constexpr std::chrono::seconds kTimeout{5};

struct Exchange {
  Protocol::socket socket;
  asio::steady_timer deadline;
  std::string bytes;
};

std::string reply_to(std::string_view request, const std::function<std::string()>& page) {
  const bool is_found =
      request.starts_with("GET /metrics ") || request.starts_with("GET /metrics?");
  const auto body = is_found ? page() : "The metrics are at /metrics\n";
  return fmt::format(
      "HTTP/1.1 {}\r\nContent-Type: text/plain; version=0.0.4\r\nContent-Length: {}\r\nConnection: "
      "close\r\n\r\n{}",
      is_found ? "200 OK" : "404 Not Found", body.size(), body);
}

}  // namespace

struct MetricsServer::Impl {
  void serve(int descriptor) {
    const auto exchange =
        std::make_shared<Exchange>(Protocol::socket(context, Protocol(AF_INET, 0), descriptor),
                                   asio::steady_timer(context, kTimeout));
    exchange->deadline.async_wait([exchange](Error error) { exchange->socket.close(error); });
    async_read_until(exchange->socket, asio::dynamic_buffer(exchange->bytes, kMaxRequestBytes),
                     "\r\n\r\n", [this, exchange](const Error& error, std::size_t) {
                       exchange->bytes = error ? "" : reply_to(exchange->bytes, page);
                       async_write(
                           exchange->socket, asio::buffer(exchange->bytes),
                           [exchange](const Error&, std::size_t) { exchange->deadline.cancel(); });
                     });
  }

  Listener& listener;
  std::function<std::string()> page;
  asio::io_context context{1};
  asio::executor_work_guard<asio::io_context::executor_type> keeps_running =
      make_work_guard(context);
  std::jthread thread{[this] { context.run(); }};
};

MetricsServer::MetricsServer(std::optional<Listener>& listener, std::function<std::string()> page) {
  if (!listener) return;
  impl_ = std::make_unique<Impl>(*listener, std::move(page));
  listener->open([&impl = *impl_](int descriptor) {
    post(impl.context, [&impl, descriptor] { impl.serve(descriptor); });
  });
}

MetricsServer::~MetricsServer() {
  if (!impl_) return;
  impl_->listener.close();
  impl_->context.stop();
}

}  // namespace almanac::net
