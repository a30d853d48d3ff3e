#include "server/watch/door.hpp"

#include <spdlog/spdlog.h>
#include <sys/stat.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <thread>

namespace almanac::watch {
namespace {

namespace asio = boost::asio;
using namespace std::chrono_literals;
using asio::ip::tcp;
using Error = boost::system::error_code;
using Steady = std::chrono::steady_clock;

constexpr auto kRetryDelay = 100ms;
constexpr auto kLeastSweepGap = 50ms;
constexpr auto kUsualSweepGap = 5s;
constexpr auto kSweepGapForEach = 2ms;  // keeps the cost of sweeping the same for any crowd

// No two sockets have the same.
ino_t identity_of(int descriptor) {
  struct stat facts {};
  return fstat(descriptor, &facts) == 0 && S_ISSOCK(facts.st_mode) ? facts.st_ino : 0;
}

}  // namespace

class Door::Parts {
 public:
  Parts(wire::HostAndPort wanted, Gate& gate) : address(std::move(wanted)), gate_(gate) {
    const tcp::endpoint place = tcp::resolver(context_)
                                    .resolve(address.host, std::to_string(address.port))
                                    .begin()
                                    ->endpoint();
    acceptor_ = tcp::acceptor(context_, place);
    address.port = acceptor_.local_endpoint().port();
    is_loopback = place.address().is_loopback();
  }
  // NOLINTNEXTLINE(bugprone-exception-escape): it joins only a thread that it has started
  ~Parts() { close(); }

  void open(std::function<void(int)> take) {
    take_ = std::move(take);
    accept();
    sweep_now_and_then();
    thread_ = std::thread([this] { context_.run(); });
  }

  void close() {
    context_.stop();
    if (thread_.joinable()) thread_.join();
    Error ignored;
    acceptor_.close(ignored);
  }

  wire::HostAndPort address;
  bool is_loopback = false;
  std::atomic<std::int64_t> turned_away = 0;

 private:
  void accept() {
    acceptor_.async_accept(peer_, [this](const Error& error, tcp::socket socket) {
      if (std::exchange(is_failing_, error.failed()) != error.failed())
        error ? spdlog::error("Cannot accept connections on {}, and will keep trying: {}",
                              address.text(), error.message())
              : spdlog::info("Accepting connections on {} again", address.text());
      if (!error) admit(std::move(socket));
      if (!error) return accept();
      retry_.expires_after(kRetryDelay);
      retry_.async_wait([this](const Error&) { accept(); });
    });
  }

  void admit(tcp::socket socket) {
    const Origin origin(peer_.address().to_string());
    held_.erase(socket.native_handle());
    auto ticket = gate_.admit_connection(origin);
    if (!ticket && Steady::now() - swept_at_ >= kLeastSweepGap) {
      sweep();
      ticket = gate_.admit_connection(origin);
    }
    Error error;
    socket.set_option(tcp::no_delay(true), error);
    if (!error) socket.native_non_blocking(true, error);
    if (!ticket) ++turned_away;
    if (!ticket || error) return;
    const int descriptor = socket.release();
    held_[descriptor] = {identity_of(descriptor), std::move(*ticket)};
    take_(descriptor);
  }

  // The taker does not say when it closes one, so this looks.
  void sweep() {
    std::erase_if(held_,
                  [](const auto& each) { return identity_of(each.first) != each.second.first; });
    swept_at_ = Steady::now();
  }

  void sweep_now_and_then() {
    sweep();
    sweeper_.expires_after(
        std::max<Steady::duration>(kUsualSweepGap, std::ssize(held_) * kSweepGapForEach));
    sweeper_.async_wait([this](const Error&) { sweep_now_and_then(); });
  }

  Gate& gate_;
  asio::io_context context_{1};
  tcp::acceptor acceptor_{context_};
  asio::steady_timer retry_{context_};
  asio::steady_timer sweeper_{context_};
  tcp::endpoint peer_;
  std::function<void(int)> take_;
  std::map<int, std::pair<ino_t, Ticket>> held_;
  Steady::time_point swept_at_;
  bool is_failing_ = false;
  std::thread thread_;
};

Door::Door(const wire::HostAndPort& address, std::string_view flag, Gate& gate) {
  try {
    parts_ = std::make_unique<Parts>(address, gate);
  } catch (const boost::system::system_error& error) {
    const bool is_taken = error.code() == asio::error::address_in_use;
    throw std::runtime_error(fmt::format(
        "cannot listen on {}: {}; give another {} (port 0 picks a free one)", address.text(),
        is_taken ? "the port is already in use" : error.code().message(), flag));
  }
}

Door::~Door() = default;

const wire::HostAndPort& Door::address() const { return parts_->address; }
bool Door::is_loopback() const { return parts_->is_loopback; }
void Door::open(std::function<void(int)> take) { parts_->open(std::move(take)); }
void Door::close() { parts_->close(); }
std::int64_t Door::turned_away() const { return parts_->turned_away; }

}  // namespace almanac::watch
