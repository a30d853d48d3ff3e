#include "server/relay/upstream.hpp"

#include "server/net/nats/relay_calls.hpp"
#include "shared/base/secrets/secrets.hpp"
#include "shared/base/text/unicode.hpp"
#include "shared/base/usage/cpu_time.hpp"

namespace almanac::relay {
namespace {

constexpr std::chrono::seconds kTimeout{1};
constexpr int kTimeoutsOfASlowCall = 20;
constexpr std::size_t kMaxKeptBytes = 32 << 20;

}  // namespace

Upstream::Upstream(net::NatsBus& bus, std::function<bool()> is_live)
    : bus_(bus),
      inbox_("_INBOX." + secrets::random_hex(12)),
      is_live_(std::move(is_live)),
      replies_(bus.subscribe(
          inbox_, [this](const std::string& bytes, const std::string&) { on_reply(bytes); })) {}

void Upstream::tell(const std::string& world_id, v1::RelayInterest interest) {
  v1::RelayCall call;
  *call.mutable_interest() = std::move(interest);
  bus_.publish(bus_.sync_subject(world_id), call.SerializeAsString());
}

Result<std::string> Upstream::sync(const std::string& world_id, v1::RelayCall call) {
  return ask(bus_.sync_subject(world_id), std::move(call));
}

Result<std::string> Upstream::query(const std::string& world_id, const std::string& cache_version,
                                    v1::RelayCall call) {
  const auto key = call.SerializeAsString();
  std::promise<Result<std::string>> promise;
  std::unique_lock lock(mutex_);
  if (std::exchange(cache_version_, cache_version) != cache_version ||
      answer_bytes_ > kMaxKeptBytes) {
    answers_.clear();
    answer_bytes_ = 0;
  }
  const auto [slot, is_first] = answers_.try_emplace(key, promise.get_future());
  const auto shared = slot->second;
  lock.unlock();
  if (!is_first) return shared.get();

  Result<std::string> answer =
      refuse(Reason::kTooFast, "this relay has too many calls waiting for the world's server");
  const bool needs_slot = net::may_be_slow(call);
  if (!needs_slot || slow_slots_.try_acquire_for(kTimeout)) {
    answer = ask(bus_.query_subject(world_id), std::move(call));
    if (needs_slot) slow_slots_.release();
  }
  promise.set_value(answer);
  lock.lock();
  if (answer) answer_bytes_ += key.size() + answer->size();
  if (!answer) answers_.erase(key);
  return answer;
}

Result<std::string> Upstream::ask(const std::string& subject, v1::RelayCall call) {
  std::unique_lock lock(mutex_);
  call.set_id(++last_id_);
  auto pending = waiting_[call.id()].get_future();
  lock.unlock();
  bool is_answered = false;
  int waits = net::may_be_slow(call) ? kTimeoutsOfASlowCall : 1;
  if (bus_.publish(subject, call.SerializeAsString(), inbox_)) {
    do {
      is_answered = pending.wait_for(kTimeout) == std::future_status::ready;
    } while (!is_answered && --waits > 0 && is_live_());
  }
  if (!is_answered) {
    lock.lock();
    waiting_.erase(call.id());
    return refuse(Reason::kStale,
                  "the world's server does not answer this relay, whose sky may be stale");
  }
  v1::RelayReply reply = pending.get();
  usage::remote_cpu_time() +=
      std::chrono::microseconds(std::clamp<std::int64_t>(reply.cpu_us(), 0, INT32_MAX));
  if (reply.refusal_reason().empty()) return std::move(*reply.mutable_response());
  return refuse(reason_named(reply.refusal_reason()), "{}",
                text::printable_lines(reply.refusal_message()));
}

void Upstream::on_reply(const std::string& bytes) {
  v1::RelayReply reply;
  if (!reply.ParseFromString(bytes)) return;
  const std::scoped_lock lock(mutex_);
  if (auto asker = waiting_.extract(reply.id())) asker.mapped().set_value(std::move(reply));
}

}  // namespace almanac::relay
