#include "server/net/listener/reply_budget.hpp"

namespace almanac::net {

ReplyBudget::Claim ReplyBudget::claim(const void* reply, std::size_t bytes,
                                      std::function<void()> cut_off) {
  if (bytes < kSmallReply) return nullptr;
  std::unique_lock lock(mutex_);
  if (!by_reply_.contains(reply)) {
    while (!oldest_first_.empty() && bytes_ + bytes > kBytes) {
      const auto oldest = oldest_first_.front();
      for (const auto& reader : oldest->readers) reader();
      forget(*oldest);
    }
    by_reply_[reply] =
        oldest_first_.insert(oldest_first_.end(), std::make_shared<Unread>(Unread{reply, bytes}));
    bytes_ += bytes;
  }
  const auto unread = *by_reply_[reply];
  const auto reader = unread->readers.insert(unread->readers.end(), std::move(cut_off));
  lock.unlock();
  return {unread.get(), [this, unread, reader](void* /*claim*/) {
            const std::scoped_lock releasing(mutex_);
            unread->readers.erase(reader);
            if (unread->readers.empty() && unread->is_counted) forget(*unread);
          }};
}

std::size_t ReplyBudget::bytes() const {
  const std::scoped_lock lock(mutex_);
  return bytes_;
}

void ReplyBudget::forget(Unread& unread) {
  unread.is_counted = false;
  bytes_ -= unread.bytes;
  oldest_first_.erase(by_reply_.extract(unread.reply).mapped());
}

}  // namespace almanac::net
