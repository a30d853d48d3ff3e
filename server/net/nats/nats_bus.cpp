#include "server/net/nats/nats_bus.hpp"

#include <nats/nats.h>
#include <spdlog/spdlog.h>

#include <condition_variable>
#include <list>
#include <random>
#include <sstream>
#include <thread>

#include "server/net/nats/message_parts.hpp"
#include "shared/text/unicode.hpp"

namespace almanac::net {
namespace {

using namespace std::chrono_literals;

constexpr auto kRetryDelay = 250ms;
constexpr int kTimeoutMs = 1'000;
constexpr int kPingIntervalMs = 2'000;
constexpr int kMaxWaitingMessages = 4'096;

using Options = std::unique_ptr<natsOptions, decltype(&natsOptions_Destroy)>;
using Connection = std::shared_ptr<natsConnection>;

Options options_for(const std::string& urls) {
  std::vector<std::string> each;
  std::istringstream list(urls);
  for (std::string url; std::getline(list, url, ',');) each.emplace_back(text::trim(url));
  std::vector<const char*> pointers;
  bool is_tls = false;
  for (const auto& url : each) {
    is_tls |= url.starts_with("tls://");
    if (url.empty() || (url.find("://") != std::string::npos && !url.starts_with("nats://") &&
                        !url.starts_with("tls://")))
      throw std::runtime_error(
          "--nats takes URLs such as nats://HOST:4222 or tls://USER:PASSWORD@HOST:4222");
    pointers.push_back(url.c_str());
  }
  natsOptions* options = nullptr;
  if (natsOptions_Create(&options) != NATS_OK)
    throw std::runtime_error("cannot start the NATS client");
  natsOptions_SetServers(options, pointers.data(), static_cast<int>(pointers.size()));
  natsOptions_SetName(options, "almanac");
  if (is_tls) natsOptions_SetSecure(options, true);
  // We reconnect ourselves, because the library would buffer what is published while it reconnects
  // and send it late.
  natsOptions_SetAllowReconnect(options, false);
  natsOptions_SetSendAsap(options, true);
  natsOptions_SetTimeout(options, kTimeoutMs);
  natsOptions_SetWriteDeadline(options, kTimeoutMs);
  natsOptions_SetPingInterval(options, kPingIntervalMs);
  natsOptions_SetMaxPendingMsgs(options, kMaxWaitingMessages);
  natsOptions_SetErrorHandler(
      options,
      [](natsConnection*, natsSubscription*, natsStatus status, void*) {
        spdlog::warn("NATS: {}", natsStatus_GetText(status));
      },
      nullptr);
  return {options, natsOptions_Destroy};
}

// A subject and its handler, which is subscribed again on each new connection.
class Subscriber {
 public:
  Subscriber(std::string subject, NatsBus::Handler handler)
      : subject_(std::move(subject)), handler_(std::move(handler)) {}

  void listen(const Connection& connection) {
    thread_ = {};
    natsSubscription* made = nullptr;
    if (!connection ||
        natsConnection_SubscribeSync(&made, connection.get(), subject_.c_str()) != NATS_OK)
      return;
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
    if (natsSubscription_NextMsg(&message, &subscription, kTimeoutMs) != NATS_OK) return;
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
  Connection current() const {
    const std::scoped_lock lock(mutex);
    return natsConnection_IsClosed(connection.get()) ? nullptr : connection;
  }

  natsStatus connect() {
    natsConnection* made = nullptr;
    const natsStatus status = natsConnection_Connect(&made, options.get());
    const Connection fresh(made, natsConnection_Destroy);
    if (status != NATS_OK) return status;
    const std::scoped_lock listing(subscribers_mutex);
    for (Subscriber& subscriber : subscribers) subscriber.listen(fresh);
    const std::scoped_lock lock(mutex);
    connection = fresh;
    return status;
  }

  void keep_connected(const std::stop_token& stop, natsStatus status) {
    std::mutex idle;
    std::condition_variable_any never;
    std::unique_lock lock(idle);
    std::optional<natsStatus> told;
    do {
      if (told && !current()) {
        if (told == NATS_OK) spdlog::warn("Lost NATS");
        if (told == NATS_OK) told = NATS_CONNECTION_CLOSED;
        status = connect();
      }
      if (std::exchange(told, status) == status) continue;
      status == NATS_OK
          ? spdlog::info("Connected to NATS")
          : spdlog::warn("Cannot reach NATS, and will keep trying: {}", natsStatus_GetText(status));
    } while (!never.wait_for(lock, stop, kRetryDelay, [&] { return stop.stop_requested(); }));
  }

  const Options options;
  mutable std::mutex mutex;
  Connection connection;
  std::mutex subscribers_mutex;
  std::list<Subscriber> subscribers;
  std::mutex publishing;  // keeps a message's parts together
  std::uint64_t next_id = std::uint64_t{std::random_device()()} << 32U;
  std::jthread reconnector;
};

NatsBus::NatsBus(const std::string& urls, std::string prefix)
    : prefix_(std::move(prefix)), impl_(std::make_unique<Impl>(options_for(urls))) {
  const natsStatus status = impl_->connect();
  if (status == NATS_INVALID_ARG || status == NATS_ADDRESS_MISSING)
    throw std::runtime_error("--nats has a URL with no host, or with a port that is no number");
  impl_->reconnector = std::jthread(
      [&impl = *impl_, status](const std::stop_token& stop) { impl.keep_connected(stop, status); });
}

NatsBus::~NatsBus() = default;

bool NatsBus::is_connected() const { return impl_->current() != nullptr; }

bool NatsBus::publish(const std::string& subject, std::string_view bytes,
                      const std::string& reply_to) {
  const Connection connection = impl_->current();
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
