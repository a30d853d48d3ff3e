// A value that is made when it is first needed. Any thread may ask for it, and waits if another is
// making it.
#pragma once

#include <atomic>
#include <mutex>
#include <optional>

namespace almanac::sky {

template <class Value>
class Lazy {
 public:
  template <class Make>
  const Value& get(Make make) const {
    const Value* made = made_.load(std::memory_order_acquire);
    return made != nullptr ? *made : make_once(make);
  }

 private:
  template <class Make>
  [[gnu::noinline]] const Value& make_once(Make make) const {
    const std::scoped_lock lock(mutex_);
    if (made_ == nullptr) made_ = &value_.emplace(make());
    return *made_;
  }

  mutable std::atomic<const Value*> made_ = nullptr;
  mutable std::mutex mutex_;
  mutable std::optional<Value> value_;
};

}  // namespace almanac::sky
