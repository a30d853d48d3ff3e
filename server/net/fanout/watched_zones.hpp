// Counts the streams that follow a zone by its id, which are those that end if the zone is removed.
// Any thread may call it.
#pragma once

#include <map>
#include <mutex>
#include <string>

namespace almanac::net {

class WatchedZones {
 public:
  void add(const std::string& zone) {
    const std::scoped_lock lock(mutex_);
    ++counts_[zone];
  }

  void remove(const std::string& zone) {
    const std::scoped_lock lock(mutex_);
    if (--counts_[zone] == 0) counts_.erase(zone);
  }

  std::map<std::string, int> counts() const {
    const std::scoped_lock lock(mutex_);
    return counts_;
  }

 private:
  mutable std::mutex mutex_;
  std::map<std::string, int> counts_;
};

}  // namespace almanac::net
