#include "server/net/listener/listener.hpp"

#include <spdlog/spdlog.h>
#include <sys/stat.h>
#include <unistd.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <thread>

#include "server/net/listener/flood_guard.hpp"

namespace almanac::net {
namespace {

namespace asio = boost::asio;
using namespace std::chrono_literals;
using asio::ip::tcp;
using Error = boost::system::error_code;
using Steady = std::chrono::steady_clock;

constexpr auto kRetryDelay = 100ms;
constexpr auto kMinSweepGap = 50ms;
constexpr auto kDefaultSweepGap = 5s;
constexpr auto kSweepGapForEach = 2ms;  // per connection, to bound the CPU spent on sweeps

// The socket's inode, which tells it from a later socket with the same descriptor; 0 if the
// descriptor is not an open socket.
ino_t identity_of(int descriptor) {
  struct stat facts {};
  return fstat(descriptor, &facts) == 0 && S_ISSOCK(facts.st_mode) ? facts.st_ino : 0;
}

}  // namespace

class Listener::Impl {
 public:
  Impl(rpc::HostAndPort wanted, AdmissionControl& admission)
      : address(std::move(wanted)), admission_(admission) {
    const tcp::endpoint place = tcp::resolver(context_)
                                    .resolve(address.host, std::to_string(address.port))
                                    .begin()
                                    ->endpoint();
    acceptor_ = tcp::acceptor(context_, place);
    address.port = acceptor_.local_endpoint().port();
    is_loopback = place.address().is_loopback();
  }
  // NOLINTNEXTLINE(bugprone-exception-escape): it joins only a thread that it has started
  ~Impl() { close(); }

  void open(std::function<void(int)> take, std::function<void()> now_and_then) {
    now_and_then_ = std::move(now_and_then);
    watch();
    open([this, take = std::move(take)](int descriptor, const ClientAddress& /*client*/,
                                        Result<Permit> permit) {
      if (!permit) return void(::close(descriptor));
      open_[descriptor] = {identity_of(descriptor), std::move(*permit), {.time = Steady::now()}};
      take(descriptor);
    });
  }

  void open(TakeWithPermit take) {
    take_ = std::move(take);
    accept();
    thread_ = std::thread([this] { context_.run(); });
  }

  void close() {
    context_.stop();
    if (thread_.joinable()) thread_.join();
    Error ignored;
    acceptor_.close(ignored);
  }

  AdmissionControl& admission() const { return admission_; }

  rpc::HostAndPort address;
  bool is_loopback = false;
  std::atomic<std::int64_t> refused_connections = 0;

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
    const ClientAddress client(peer_.address().to_string(), peer_.port());
    open_.erase(socket.native_handle());
    auto permit = admission_.admit_connection(client);
    if (!permit && Steady::now() - swept_at_ >= kMinSweepGap) {
      sweep();
      permit = admission_.admit_connection(client);
    }
    Error error;
    socket.set_option(tcp::no_delay(true), error);
    if (!error) socket.native_non_blocking(true, error);
    if (!permit) ++refused_connections;
    if (!error) take_(socket.release(), client, std::move(permit));
  }

  // The receiver of a descriptor, such as gRPC, does not report closing it. So we poll with fstat,
  // and release the permits of closed connections.
  void sweep() {
    std::erase_if(open_,
                  [](const auto& each) { return identity_of(each.first) != each.second.identity; });
    swept_at_ = Steady::now();
  }

  void watch() {
    const auto gap =
        std::max<Steady::duration>(kDefaultSweepGap, std::ssize(open_) * kSweepGapForEach);
    const bool may_be_flooded = flood_guard_.is_due();
    if (may_be_flooded || Steady::now() - swept_at_ >= gap) sweep();
    if (may_be_flooded) {
      for (auto& [descriptor, each] : open_)
        FloodGuard::check(descriptor, each.received, swept_at_);
    }
    now_and_then_();
    sweeper_.expires_after(kMinSweepGap);
    sweeper_.async_wait([this](const Error&) { watch(); });
  }

  struct Open {
    ino_t identity = 0;
    Permit permit;
    FloodGuard::Reading received;
  };

  AdmissionControl& admission_;
  asio::io_context context_{1};
  tcp::acceptor acceptor_{context_};
  asio::steady_timer retry_{context_};
  asio::steady_timer sweeper_{context_};
  tcp::endpoint peer_;
  TakeWithPermit take_;
  std::map<int, Open> open_;
  FloodGuard flood_guard_;
  std::function<void()> now_and_then_;
  Steady::time_point swept_at_;
  bool is_failing_ = false;
  std::thread thread_;
};

Listener::Listener(const rpc::HostAndPort& address, std::string_view flag,
                   AdmissionControl& admission) {
  try {
    impl_ = std::make_unique<Impl>(address, admission);
  } catch (const boost::system::system_error& error) {
    const bool is_taken = error.code() == asio::error::address_in_use;
    throw std::runtime_error(fmt::format(
        "cannot listen on {}: {}; give another {} (port 0 picks a free one)", address.text(),
        is_taken ? "the port is already in use" : error.code().message(), flag));
  }
}

Listener::~Listener() = default;

const rpc::HostAndPort& Listener::address() const { return impl_->address; }
bool Listener::is_loopback() const { return impl_->is_loopback; }
AdmissionControl& Listener::admission() const { return impl_->admission(); }
void Listener::open(std::function<void(int)> take, std::function<void()> now_and_then) {
  impl_->open(std::move(take), std::move(now_and_then));
}
void Listener::open(TakeWithPermit take) { impl_->open(std::move(take)); }
void Listener::close() { impl_->close(); }
std::int64_t Listener::refused_connections() const { return impl_->refused_connections; }

}  // namespace almanac::net
