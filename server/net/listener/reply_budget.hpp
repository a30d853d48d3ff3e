// Limits the memory of replies that clients have not read yet. When there is too much, the clients
// of the oldest replies are cut off. Any thread may call it.
#pragma once

#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <unordered_map>

namespace almanac::net {

class ReplyBudget {
 public:
  static constexpr std::size_t kBytes = 64 << 20;

  // A reply under this size is not counted: it costs about as much as its connection does.
  static constexpr std::size_t kSmallReply = 16 << 10;

  // Counts until it is destroyed, which must be before the budget is.
  using Claim = std::shared_ptr<void>;

  // Claims with one `reply`, which must outlive them, count its bytes once. `cut_off` runs at most
  // once, on any thread, and only while the claim lives. A lock is held, so it must be quick and
  // must not release a claim.
  Claim claim(const void* reply, std::size_t bytes, std::function<void()> cut_off);

  std::size_t bytes() const;

 private:
  struct Unread {
    const void* reply = nullptr;
    std::size_t bytes = 0;
    std::list<std::function<void()>> readers;
    bool is_counted = true;
  };
  using Order = std::list<std::shared_ptr<Unread>>;

  void forget(Unread& unread);

  mutable std::mutex mutex_;
  Order oldest_first_;
  std::unordered_map<const void*, Order::iterator> by_reply_;
  std::size_t bytes_ = 0;
};

}  // namespace almanac::net
