#include "server/app/host.hpp"

#include <sys/resource.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/signal_set.hpp>
#include <csignal>

namespace almanac::app {

namespace asio = boost::asio;

struct Signals::Parts {
  asio::io_context context;
  asio::signal_set signals{context, SIGTERM, SIGINT, SIGHUP};
};

Signals::Signals() : parts_(std::make_unique<Parts>()) {
  // A closed standard output, or a file past its size limit, is an error to handle and not the end.
  for (const int ignored : {SIGPIPE, SIGXFSZ}) static_cast<void>(std::signal(ignored, SIG_IGN));
}

Signals::~Signals() = default;

int Signals::next() {
  int caught = 0;
  parts_->signals.async_wait(
      [&](const boost::system::error_code&, int number) { caught = number; });
  parts_->context.restart();
  parts_->context.run();
  return caught;
}

void check_can_listen(const std::vector<Listener>& listeners) {
  using asio::ip::tcp;
  asio::io_context context;
  std::vector<tcp::acceptor> held;
  for (const auto& [address, flag] : listeners) {
    try {
      const auto found = tcp::resolver(context).resolve(address.host, std::to_string(address.port));
      held.emplace_back(context, found.begin()->endpoint());
    } catch (const boost::system::system_error& error) {
      const bool is_taken = error.code() == asio::error::address_in_use;
      throw std::runtime_error(fmt::format(
          "cannot listen on {}: {}; give another {} (port 0 picks a free one)", address.text(),
          is_taken ? "the port is already in use" : error.code().message(), flag));
    }
  }
}

bool is_loopback(const wire::HostAndPort& address) {
  boost::system::error_code error;
  const auto parsed = asio::ip::make_address(address.host, error);
  return error ? address.host == "localhost" : parsed.is_loopback();
}

void raise_descriptor_limit() {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace almanac::app
