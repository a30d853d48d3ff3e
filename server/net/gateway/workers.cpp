#include "server/net/gateway/workers.hpp"

namespace almanac::net::gateway {

void Workers::run(std::function<void()> task) {
  const std::scoped_lock lock(mutex_);
  tasks_.push_back(std::move(task));
  if (tasks_.size() > idle_ && threads_.size() < most_threads_)
    threads_.emplace_back([this] { work(); });
  has_news_.notify_one();
}

void Workers::stop() noexcept {
  {
    const std::scoped_lock lock(mutex_);
    is_stopping_ = true;
    tasks_.clear();
  }
  has_news_.notify_all();
  threads_.clear();
}

void Workers::work() {
  std::unique_lock lock(mutex_);
  while (!is_stopping_) {
    if (tasks_.empty()) {
      ++idle_;
      has_news_.wait(lock);
      --idle_;
      continue;
    }
    auto task = std::move(tasks_.front());
    tasks_.pop_front();
    lock.unlock();
    std::exchange(task, nullptr)();
    lock.lock();
  }
}

}  // namespace almanac::net::gateway
