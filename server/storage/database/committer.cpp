#include "server/storage/database/committer.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

namespace almanac::storage {
namespace {

constexpr std::chrono::milliseconds kRetryDelay{250};

}  // namespace

Committer::Committer(Database& database, std::size_t kept_events,
                     std::function<void(const game::Changes&)> on_commit)
    : database_(database),
      kept_events_(kept_events),
      on_commit_(std::move(on_commit)),
      thread_([this] { run(); }) {}

Committer::~Committer() { stop(); }

void Committer::submit(game::Changes changes, Waiter waiter) {
  const std::scoped_lock lock(mutex_);
  merge(gathered_, std::move(changes));
  if (waiter) waiters_.push_back(std::move(waiter));
  wake_.notify_one();
}

Committer::Error Committer::error() const {
  const std::scoped_lock lock(mutex_);
  return error_;
}

std::pair<std::int64_t, std::chrono::nanoseconds> Committer::commit_stats() const {
  const std::scoped_lock lock(mutex_);
  return {attempts_, attempt_time_};
}

Committer::Error Committer::stop() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
    wake_.notify_one();
  }
  if (thread_.joinable()) thread_.join();
  return error();
}

void Committer::run() {
  std::optional<game::Changes> batch;  // stays set while it has not been committed
  std::unique_lock lock(mutex_);
  for (bool is_last = false; !is_last;) {
    if (batch) {
      wake_.wait_for(lock, kRetryDelay, [&] { return stopping_; });
    } else {
      wake_.wait(lock, [&] { return stopping_ || gathered_; });
    }
    is_last = stopping_;
    if (gathered_) merge(batch, std::move(*gathered_));
    gathered_.reset();
    if (!batch) continue;
    const auto waiters = std::exchange(waiters_, {});

    lock.unlock();
    const auto start = std::chrono::steady_clock::now();
    const Error outcome = attempt(*batch);
    if (!outcome) batch.reset();
    lock.lock();
    ++attempts_;
    attempt_time_ += std::chrono::steady_clock::now() - start;
    if (outcome && !error_)
      spdlog::error("Cannot save the world, and will keep trying: {}", *outcome);
    if (!outcome && error_) spdlog::info("The world is being saved again");
    error_ = outcome;
    lock.unlock();
    for (const Waiter& waiter : waiters) waiter(outcome);
    lock.lock();
  }
}

void Committer::merge(std::optional<game::Changes>& earlier, game::Changes later) const {
  if (!earlier) {
    earlier = std::move(later);
    return;
  }
  earlier->sky.clock = later.sky.clock;
  earlier->sky.calendar = later.sky.calendar;
  std::ranges::move(later.sky.records, std::back_inserter(earlier->sky.records));
  // Players are saved again and again, so only the latest of each is kept.
  std::set<game::PlayerId> saved_again;
  for (const auto& record : later.game) {
    if (const auto* player = std::get_if<game::Player>(&record)) saved_again.insert(player->id);
  }
  if (!saved_again.empty()) {
    std::erase_if(earlier->game, [&](const game::Record& record) {
      const auto* player = std::get_if<game::Player>(&record);
      return player != nullptr && saved_again.contains(player->id);
    });
  }
  std::ranges::move(later.game, std::back_inserter(earlier->game));
  auto& events = earlier->sky.events;
  std::ranges::move(later.sky.events, std::back_inserter(events));
  // The commit would drop old events anyway, and the batch must not grow without bound in an
  // outage.
  if (events.size() > 2 * kept_events_) {
    events.erase(events.begin(), events.end() - static_cast<std::ptrdiff_t>(kept_events_));
  }
}

Committer::Error Committer::attempt(const game::Changes& batch) {
  try {
    database_.commit(batch, kept_events_);
  } catch (const std::exception& failure) {
    return failure.what();
  }
  on_commit_(batch);
  return std::nullopt;
}

}  // namespace almanac::storage
