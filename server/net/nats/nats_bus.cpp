#include "server/net/nats/nats_bus.hpp"

#include <nats/nats.h>
#include <spdlog/spdlog.h>

#include <condition_variable>
#include <list>
#include <random>
#include <thread>

#include <future>
#include "server/net/nats/message_parts.hpp"
#include "server/net/nats/nats_connector.hpp"

namespace almanac::net {
namespace {

using namespace std::chrono_literals;

constexpr auto kRetryDelay = 250ms;
constexpr auto kLongestFirstAttempt = 1s;
constexpr int kPollMs = 1'000;
constexpr int kMaxWaitingMessages = 65'536;
constexpr int kMaxWaitingBytes = 2 * kMaxMessageBytes;

// A subject and its handler, which is subscribed again on each new connection.
class Subscriber {
 public:
  Subscriber(std::string subject, NatsBus::Handler handler)
      : subject_(std::move(subject)), handler_(std::move(handler)) {}

  void listen(const NatsConnection& connection) {
    thread_ = {};
    natsSubscription* made = nullptr;
    if (!connection ||
        natsConnection_SubscribeSync(&made, connection.get(), subject_.c_str()) != NATS_OK)
      return;
    natsSubscription_SetPendingLimits(made, kMaxWaitingMessages, kMaxWaitingBytes);
    thread_ = std::jthread([this, made, connection](const std::stop_token& stop) {
      const std::unique_ptr<natsSubscription, decltype(&natsSubscription_Destroy)> owned(
          made, natsSubscription_Destroy);
      const std::stop_callback wake(stop, [made] { natsSubscription_Unsubscribe(made); });
      Reassembler reassembler;
      while (!stop.stop_requested() && natsSubscription_IsValid(made)) take_one(*made, reassembler);
    });
  }

 private:
  void take_one(natsSubscription& subscription, Reassembler& reassembler) {
    natsMsg* message = nullptr;
    if (natsSubscription_NextMsg(&message, &subscription, kPollMs) != NATS_OK) return;
    const std::unique_ptr<natsMsg, decltype(&natsMsg_Destroy)> owned(message, natsMsg_Destroy);
    const auto length = static_cast<std::size_t>(natsMsg_GetDataLength(message));
    const char* reply_to = natsMsg_GetReply(message);
    if (const auto whole = reassembler.add({natsMsg_GetData(message), length}))
      handler_(*whole, reply_to == nullptr ? "" : reply_to);
  }

  const std::string subject_;
  const NatsBus::Handler handler_;
  std::jthread thread_;
};

}  // namespace

struct NatsBus::Impl {
  NatsConnection current() const {
    const std::scoped_lock lock(mutex);
    return natsConnection_IsClosed(connection.get()) ? nullptr : connection;
  }

  void adopt(const NatsConnection& fresh) {
    const std::scoped_lock listing(subscribers_mutex);
    for (Subscriber& subscriber : subscribers) subscriber.listen(fresh);
    const std::scoped_lock lock(mutex);
    connection = fresh;
  }

  // Sets `has_bad_url` after the first attempt.
  void keep_connected(const std::stop_token& stop, std::promise<bool> has_bad_url) {
    std::mutex idle;
    std::condition_variable_any never;
    std::unique_lock lock(idle);
    bool is_first = true;
    bool was_connected = false;
    do {
      if (current()) continue;
      if (was_connected) spdlog::warn("Lost NATS");
      const auto attempt = connector.connect(stop);
      was_connected = attempt.connection != nullptr;
      if (was_connected) {
        adopt(attempt.connection);
        spdlog::info("Connected to NATS");
      } else if (!attempt.has_bad_url && !stop.stop_requested()) {
        warn_once_a_minute("Cannot reach NATS, and will keep trying: " + attempt.cause);
      }
      if (std::exchange(is_first, false)) has_bad_url.set_value(attempt.has_bad_url);
    } while (!never.wait_for(lock, stop, kRetryDelay, [&] { return stop.stop_requested(); }));
  }

  const NatsConnector connector;
  mutable std::mutex mutex;
  NatsConnection connection;
  std::mutex subscribers_mutex;
  std::list<Subscriber> subscribers;
  std::mutex publishing;  // keeps a message's parts together
  std::uint64_t next_id = std::uint64_t{std::random_device()()} << 32U;
  std::jthread reconnector;
};

NatsBus::NatsBus(const NatsOptions& options)
    : prefix_(options.subject), impl_(std::make_unique<Impl>(NatsConnector(options))) {
  std::promise<bool> promise;
  auto has_bad_url = promise.get_future();
  impl_->reconnector =
      std::jthread(std::bind_front(&Impl::keep_connected, impl_.get()), std::move(promise));
  if (has_bad_url.wait_for(kLongestFirstAttempt) == std::future_status::ready && has_bad_url.get())
    throw std::runtime_error(
        "--nats has a URL with no host, or with a port that is no number; if its password has "
        "special characters, give it as ALMANAC_NATS_PASSWORD");
}

NatsBus::~NatsBus() = default;

bool NatsBus::is_connected() const { return impl_->current() != nullptr; }

bool NatsBus::publish(const std::string& subject, std::string_view bytes,
                      const std::string& reply_to) {
  const NatsConnection connection = impl_->current();
  if (!connection) return false;
  const auto most = static_cast<std::size_t>(natsConnection_GetMaxPayload(connection.get()));
  const std::scoped_lock lock(impl_->publishing);
  for (const auto& part : cut_into_parts(bytes, impl_->next_id++, most)) {
    const int length = static_cast<int>(part.size());
    const natsStatus status =
        reply_to.empty()
            ? natsConnection_Publish(connection.get(), subject.c_str(), part.data(), length)
            : natsConnection_PublishRequest(connection.get(), subject.c_str(), reply_to.c_str(),
                                            part.data(), length);
    if (status == NATS_OK) continue;
    if (status != NATS_INVALID_SUBJECT)
      natsConnection_Close(connection.get());  // the message may be partly sent
    return false;
  }
  return true;
}

Subscription NatsBus::subscribe(const std::string& subject, Handler handler) {
  const std::scoped_lock listing(impl_->subscribers_mutex);
  const auto added =
      impl_->subscribers.emplace(impl_->subscribers.end(), subject, std::move(handler));
  added->listen(impl_->current());
  return {impl_.get(), [added](Impl* impl) {
            const std::scoped_lock lock(impl->subscribers_mutex);
            impl->subscribers.erase(added);
          }};
}

}  // namespace almanac::net
