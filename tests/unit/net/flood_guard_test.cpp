#include "server/net/listener/flood_guard.hpp"

#include <gtest/gtest.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/read.hpp>
#include <boost/asio/write.hpp>

namespace almanac::net {
namespace {

// How many MiB a client can send with no time passing, up to 100, if each 16 KiB gets this reply.
std::size_t mib_until_cut_off(std::size_t reply_bytes) {
  namespace asio = boost::asio;
  asio::io_context context;
  asio::ip::tcp::acceptor acceptor(context, {asio::ip::address_v4::loopback(), 0});
  asio::ip::tcp::socket client(context);
  client.connect(acceptor.local_endpoint());
  auto server = acceptor.accept();
  client.set_option(asio::ip::tcp::no_delay(true));
  server.set_option(asio::ip::tcp::no_delay(true));
  std::string bytes(16 << 10, 'x');
  FloodGuard::Reading last;
  std::size_t sent = 0;
  for (boost::system::error_code error; !error && sent < (100 << 20);) {
    sent += asio::write(client, asio::buffer(bytes));
    asio::read(server, asio::buffer(bytes));
    FloodGuard::check(server.native_handle(), last, {});
    asio::write(server, asio::buffer(bytes, reply_bytes), error);
    if (!error) asio::read(client, asio::buffer(bytes, reply_bytes));
  }
  return sent >> 20;
}

TEST(FloodGuard, CutsOffAFloodButNotAClientThatSamplesOneField) {
  EXPECT_EQ(mib_until_cut_off(1), 32U);
  EXPECT_EQ(mib_until_cut_off(4 << 10), 100U);
}

}  // namespace
}  // namespace almanac::net
