#include "server/webhooks/dispatcher.hpp"

#include <spdlog/spdlog.h>

#include <map>

#include "server/webhooks/messages.hpp"
#include "server/webhooks/post.hpp"
#include "shared/base/text/suggest.hpp"
#include "shared/base/text/unicode.hpp"

namespace almanac::webhooks {
namespace {

using namespace std::chrono_literals;
using std::chrono::milliseconds;
using Steady = std::chrono::steady_clock;

constexpr milliseconds kFirstBackoff = 500ms;
constexpr milliseconds kLongestBackoff = 5min;
constexpr milliseconds kDiscordGap = 2s;  // a channel takes 30 messages of webhooks in a minute

// A cursor is saved after each message, and after passing this many events that are not wanted.
constexpr std::int64_t kUnsavedEvents = 256;

std::unique_ptr<Post> post_of(const Webhook& webhook, const Message& message) {
  const UtcTime now = std::chrono::floor<milliseconds>(std::chrono::system_clock::now());
  return std::make_unique<Post>(webhook.url, headers_for(webhook, message, now), message.body);
}

}  // namespace

struct Dispatcher::Receiver {
  Webhook webhook;
  EventSequence saved = webhook.cursor;
  std::optional<Message> message;  // from its first attempt until it has arrived
  bool is_sending = false;
  Steady::time_point next_attempt;
  milliseconds backoff = kFirstBackoff;
  std::string last_error;
  std::int64_t failures = 0;

  void take(const Outcome& outcome) {
    is_sending = false;
    milliseconds rest = webhook.format == Format::kDiscord ? kDiscordGap : 0ms;
    if (outcome.error != last_error)
      spdlog::warn("Webhook {}: {}", text::quote(webhook.name),
                   outcome.error.empty() ? "it works again" : outcome.error);
    last_error = outcome.error;
    if (outcome.error.empty()) {
      if (const auto sent = std::exchange(message, {})) webhook.cursor = sent->through;
      backoff = kFirstBackoff;
    } else {
      ++failures;
      rest = std::max(rest, std::exchange(backoff, std::min(2 * backoff, kLongestBackoff)));
    }
    next_attempt = Steady::now() + std::max(rest, outcome.rest);
  }
};

// Only the dispatcher's thread may call anything here but interrupt().
class Dispatcher::Transfers {
 public:
  Transfers() {
    if (curl_global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK) multi_ = curl_multi_init();
    if (multi_ == nullptr) throw std::runtime_error("libcurl cannot start");
  }
  Transfers(const Transfers&) = delete;
  Transfers& operator=(const Transfers&) = delete;
  ~Transfers() {
    for (const auto& [handle, transfer] : all_) curl_multi_remove_handle(multi_, handle);
    curl_multi_cleanup(multi_);
  }

  void add(std::shared_ptr<Receiver> receiver, std::unique_ptr<Post> post) {
    CURL* const handle = post->handle();
    all_[handle] = {std::move(receiver), std::move(post)};
    curl_multi_add_handle(multi_, handle);
  }

  // Returns those that have ended.
  std::vector<std::pair<std::shared_ptr<Receiver>, Outcome>> work(milliseconds most) {
    curl_multi_poll(multi_, nullptr, 0, static_cast<int>(most.count()), nullptr);
    int count = 0;
    curl_multi_perform(multi_, &count);
    std::vector<std::pair<std::shared_ptr<Receiver>, Outcome>> ended;
    while (const CURLMsg* done = curl_multi_info_read(multi_, &count)) {
      const auto transfer = all_.extract(done->easy_handle);
      const auto& [receiver, post] = transfer.mapped();
      ended.emplace_back(receiver, post->outcome(done->data.result));
      curl_multi_remove_handle(multi_, post->handle());
    }
    return ended;
  }

  void interrupt() { curl_multi_wakeup(multi_); }

 private:
  CURLM* multi_ = nullptr;
  std::map<CURL*, std::pair<std::shared_ptr<Receiver>, std::unique_ptr<Post>>> all_;
};

Dispatcher::Dispatcher(const std::filesystem::path& folder, const sky::EventLog& log,
                       std::string world_id)
    : file_(folder / kWebhooksFile),
      log_(log),
      world_id_(std::move(world_id)),
      transfers_(std::make_unique<Transfers>()) {
  for (Webhook& webhook : read_webhooks(file_, world_id_, log_.latest()))
    receivers_.push_back(std::make_shared<Receiver>(Receiver{std::move(webhook)}));
  thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
}

Dispatcher::~Dispatcher() = default;

Result<std::shared_ptr<Dispatcher::Receiver>> Dispatcher::find(std::string_view name) const {
  std::vector<std::string> names;
  for (const auto& receiver : receivers_) {
    if (text::fold(receiver->webhook.name) == text::fold(text::trim(name))) return receiver;
    names.push_back(receiver->webhook.name);
  }
  return refuse(Reason::kUnknownName, "no webhook is called {}; {}", text::quote(name),
                names.empty() ? "there are none" : text::suggest(name, names));
}

Result<void> Dispatcher::save(const Receivers& receivers) {
  std::vector<Webhook> all;
  all.reserve(receivers.size());
  for (const auto& receiver : receivers) all.push_back(receiver->webhook);
  return write_webhooks(file_, world_id_, all).map([&] {
    receivers_ = receivers;
    for (const auto& receiver : receivers_) receiver->saved = receiver->webhook.cursor;
  });
}

Result<std::string> Dispatcher::add(Webhook webhook) {
  const std::scoped_lock lock(mutex_);
  if (find(webhook.name))
    return refuse(Reason::kNameTaken, "the webhook {} already exists; remove it first",
                  text::quote(webhook.name));
  if (receivers_.size() >= kMaxWebhooks)
    return refuse(Reason::kOverLimit, "the limit is {} webhooks", kMaxWebhooks);
  webhook.cursor = log_.latest();
  Receivers more = receivers_;
  more.push_back(std::make_shared<Receiver>(Receiver{webhook}));
  return save(more).map([&] { return secret_of(webhook); });
}

Result<std::string> Dispatcher::remove(std::string_view name) {
  const std::scoped_lock lock(mutex_);
  return find(name).and_then([&](const std::shared_ptr<Receiver>& receiver) {
    Receivers rest = receivers_;
    std::erase(rest, receiver);
    return save(rest).map([&] { return receiver->webhook.name; });
  });
}

// One at a time, so that a receiver that hangs has only one of the caller's threads.
Result<Dispatcher::Tested> Dispatcher::test(std::string_view name) {
  const std::unique_lock alone(testing_, std::try_to_lock);
  if (!alone) return refuse(Reason::kTooFast, "another test is still waiting for its answer");
  std::unique_lock lock(mutex_);
  const auto found = find(name);
  if (!found) return pass_on(found);
  Receiver& receiver = **found;
  const auto post = post_of(receiver.webhook, test_message(receiver.webhook, world_id_));
  lock.unlock();
  const Outcome outcome = post->outcome(curl_easy_perform(post->handle()));
  lock.lock();
  if (outcome.error.empty() && !receiver.last_error.empty()) {
    receiver.next_attempt = Steady::now() + outcome.rest;
    transfers_->interrupt();
  }
  return Tested{receiver.webhook.name, outcome.error};
}

std::vector<Status> Dispatcher::list() const {
  const std::scoped_lock lock(mutex_);
  std::vector<Status> all;
  for (const auto& receiver : receivers_) {
    const Webhook& webhook = receiver->webhook;
    const auto wait = std::chrono::ceil<milliseconds>(receiver->next_attempt - Steady::now());
    all.push_back({webhook.name, webhook.format, webhook.kinds,
                   raw(log_.latest()) - raw(webhook.cursor), receiver->last_error,
                   receiver->last_error.empty() ? 0ms : std::max(wait, 0ms), receiver->failures});
  }
  return all;
}

void Dispatcher::wake() {
  if (const auto latest = log_.latest(); woken_for_.exchange(latest) != latest)
    transfers_->interrupt();
}

// Returns how long until another is due, if the log does not grow.
milliseconds Dispatcher::start_due() {
  const auto now = Steady::now();
  milliseconds wait = 1h;
  for (const auto& receiver : receivers_) {
    if (receiver->is_sending) continue;
    if (now < receiver->next_attempt) {
      wait = std::min(wait, std::chrono::ceil<milliseconds>(receiver->next_attempt - now));
      continue;
    }
    auto& message = receiver->message;
    if (!message) message = next_message(receiver->webhook, log_, world_id_);
    if (!message) continue;
    receiver->is_sending = true;
    transfers_->add(receiver, post_of(receiver->webhook, *message));
  }
  return wait;
}

// If this fails, delivery goes on, and a restart repeats more.
void Dispatcher::save_cursors(std::int64_t least_drift) {
  if (std::ranges::none_of(receivers_, [&](const auto& receiver) {
        return raw(receiver->webhook.cursor) - raw(receiver->saved) >= least_drift;
      }))
    return;
  const auto saved = save(receivers_);
  if (std::exchange(can_save_, saved.has_value()) && !saved)
    spdlog::warn("Webhooks: {}", saved.error().message);
}

void Dispatcher::run(const std::stop_token& stop) {
  const std::stop_callback on_stop(stop, [this] { transfers_->interrupt(); });
  std::unique_lock lock(mutex_);
  while (!stop.stop_requested()) {
    const milliseconds wait = start_due();
    lock.unlock();
    const auto ended = transfers_->work(wait);
    lock.lock();
    for (const auto& [receiver, outcome] : ended) receiver->take(outcome);
    save_cursors(ended.empty() ? kUnsavedEvents : 1);
  }
  save_cursors(1);
}

}  // namespace almanac::webhooks
