#include "server/net/nats/nats_connector.hpp"

#include <pthread.h>
#include <spdlog/spdlog.h>

#include <csignal>
#include <future>
#include <map>
#include <mutex>
#include <sstream>
#include <thread>
#include <vector>

#include "shared/base/text/unicode.hpp"

namespace almanac::net {
namespace {

using namespace std::chrono_literals;

constexpr int kTimeoutMs = 1'000;
constexpr int kPingIntervalMs = 2'000;
constexpr auto kHandshakeTimeout = 3s;
constexpr int kInterruptSignal = SIGUSR2;

// The library's text starts with a place in its source, as in "(conn.c:712): ".
std::string cause_of(natsStatus status, const char* detail) {
  std::string_view cause = detail == nullptr ? "" : detail;
  if (const auto end = cause.find("): "); cause.starts_with('(') && end != std::string_view::npos)
    cause.remove_prefix(end + 3);
  return text::printable(cause.empty() ? natsStatus_GetText(status) : cause);
}

void on_nats_error(natsConnection* connection, natsSubscription* /*subscription*/,
                   natsStatus status, void* /*closure*/) {
  const char* detail = nullptr;
  if (status == NATS_NOT_PERMITTED) natsConnection_GetLastError(connection, &detail);
  warn_once_a_minute("NATS: " + cause_of(status, detail));
}

std::shared_ptr<natsOptions> options_for(const NatsOptions& given) {
  std::vector<std::string> each;
  std::istringstream list(given.urls);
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
  std::shared_ptr<natsOptions> owned(options, natsOptions_Destroy);
  natsOptions_SetServers(options, pointers.data(), static_cast<int>(pointers.size()));
  natsOptions_SetName(options, "almanac");
  if (is_tls || !given.ca_file.empty()) natsOptions_SetSecure(options, true);
  // We reconnect ourselves, because the library would buffer what is published while it reconnects
  // and send it late.
  natsOptions_SetAllowReconnect(options, false);
  natsOptions_SetSendAsap(options, true);
  natsOptions_SetTimeout(options, kTimeoutMs);
  natsOptions_SetWriteDeadline(options, kTimeoutMs);
  natsOptions_SetPingInterval(options, kPingIntervalMs);
  natsOptions_SetErrorHandler(options, on_nats_error, nullptr);
  if (!given.user.empty())
    natsOptions_SetUserInfo(options, given.user.c_str(), given.password.c_str());
  if (!given.ca_file.empty() &&
      natsOptions_LoadCATrustedCertificates(options, given.ca_file.c_str()) != NATS_OK)
    throw std::runtime_error(fmt::format("--nats-ca: {} holds no certificate in PEM form",
                                         text::printable(given.ca_file)));
  return owned;
}

}  // namespace

NatsConnector::NatsConnector(const NatsOptions& options) : options_(options_for(options)) {
  struct sigaction interrupt {};
  interrupt.sa_handler = [](int) {};
  sigaction(kInterruptSignal, &interrupt, nullptr);
}

// The library shakes hands for TLS on a blocking socket, outside its timeout. So it connects on a
// thread of its own, and a signal makes that thread's read fail.
NatsConnector::Attempt NatsConnector::connect(const std::stop_token& stop) const {
  std::packaged_task<Attempt()> task([this] {
    natsConnection* made = nullptr;
    const natsStatus status = natsConnection_Connect(&made, options_.get());
    const NatsConnection owned(made, natsConnection_Destroy);
    if (status == NATS_OK) return Attempt{owned};
    return Attempt{nullptr, cause_of(status, nats_GetLastError(nullptr)),
                   status == NATS_INVALID_ARG || status == NATS_ADDRESS_MISSING};
  });
  auto outcome = task.get_future();
  std::jthread worker(std::move(task));
  bool has_stalled = false;
  auto deadline = std::chrono::steady_clock::now() + kHandshakeTimeout;
  while (outcome.wait_for(20ms) != std::future_status::ready) {
    if (!stop.stop_requested() && std::chrono::steady_clock::now() < deadline) continue;
    pthread_kill(worker.native_handle(), kInterruptSignal);
    has_stalled = true;
    deadline += kHandshakeTimeout;  // for the next server
  }
  Attempt attempt = outcome.get();
  if (has_stalled && !attempt.connection) attempt.cause = "it did not finish its handshake";
  return attempt;
}

void warn_once_a_minute(const std::string& warning) {
  struct Logged {
    std::mutex mutex;
    std::map<std::string, std::chrono::steady_clock::time_point> at;
  };
  // Never destroyed, because the library's threads may outlive main().
  static auto& logged = *new Logged;
  const auto now = std::chrono::steady_clock::now();
  const std::scoped_lock lock(logged.mutex);
  std::erase_if(logged.at, [&](const auto& each) { return now - each.second >= 1min; });
  if (logged.at.emplace(warning, now).second) spdlog::warn("{}", warning);
}

}  // namespace almanac::net
