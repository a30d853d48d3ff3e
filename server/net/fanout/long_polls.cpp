#include "server/net/fanout/long_polls.hpp"

namespace almanac::net {
namespace {

// How soon a call is let go once its guard refuses it.
constexpr std::chrono::milliseconds kGuardInterval{250};

}  // namespace

void LongPolls::answer(api::EventsRequest request, const std::function<Result<Guard>()>& admit,
                       Done done) {
  const auto reply = source_.answer(request);
  if (!reply || !reply->events().empty() || request.wait_ms() == 0) return done(reply);
  auto guard = admit();
  if (!guard) return done(pass_on(guard));
  request.DiscardUnknownFields();
  request.set_after_sequence(reply->cursor());
  const auto deadline = Steady::now() + std::chrono::milliseconds(request.wait_ms());
  const std::scoped_lock lock(mutex_);
  if (closed_) return done(tl::unexpected(*closed_));
  arrived_.push_back({std::move(request), deadline, std::move(*guard), std::move(done)});
  has_news_.notify_one();
}

void LongPolls::wake() {
  const EventSequence latest = source_.latest_event();
  const std::scoped_lock lock(mutex_);
  if (latest != seen_) has_news_.notify_one();
}

void LongPolls::close(const Refusal& why) {
  std::unique_lock lock(mutex_);
  if (closed_) return;
  closed_ = why;
  lock.unlock();
  has_news_.notify_one();
  thread_.join();
}

// Returns whether the call has been answered.
bool LongPolls::settle(Poll& poll, EventSequence latest, Steady::time_point now) const {
  const auto allowed = poll.guard();
  const bool is_late = now >= poll.deadline;
  if (allowed && !is_late && poll.request.after_sequence() == raw(latest)) return false;
  const auto reply = allowed.and_then([&] { return source_.answer(poll.request); });
  if (reply && reply->events().empty() && !is_late) {
    poll.request.set_after_sequence(reply->cursor());
    return false;
  }
  poll.guard = {};  // a client that asks again at once must find its place free
  poll.done(reply);
  return true;
}

void LongPolls::run() {
  std::vector<Poll> waiting;
  std::unique_lock lock(mutex_);
  auto next_round = Steady::time_point::max();
  while (true) {
    has_news_.wait_until(lock, next_round, [&] {
      return closed_ || !arrived_.empty() || (!waiting.empty() && source_.latest_event() != seen_);
    });
    std::ranges::move(std::exchange(arrived_, {}), std::back_inserter(waiting));
    if (closed_) break;
    const EventSequence latest = seen_ = source_.latest_event();
    lock.unlock();
    const auto now = Steady::now();
    next_round = Steady::time_point::max();
    for (Poll& poll : std::exchange(waiting, {})) {
      if (settle(poll, latest, now)) continue;
      next_round = std::min({next_round, poll.deadline, now + kGuardInterval});
      waiting.push_back(std::move(poll));
    }
    lock.lock();
  }
  const Refusal why = *closed_;
  lock.unlock();
  for (const Poll& poll : waiting) poll.done(tl::unexpected(why));
}

}  // namespace almanac::net
