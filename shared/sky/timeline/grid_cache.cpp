#include "shared/sky/timeline/grid_cache.hpp"

#include <algorithm>

namespace almanac::sky {
namespace {

// It bounds the time that a search takes.
constexpr std::size_t kMaxGrids = 256;

}  // namespace

GridScan GridCache::find(const GridKey& key) {
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock) return {};
  const auto found = std::ranges::find(entries_, key, &Entry::key);
  if (found == entries_.end()) return {};
  entries_.splice(entries_.begin(), entries_, found);
  return found->scan;
}

void GridCache::put(GridKey key, GridScan scan, std::size_t bytes) {
  bytes += sizeof(Entry) + (key.x.size() + key.y.size()) * sizeof(double);
  if (bytes > max_bytes_) return;
  std::list<Entry> dropped;  // which are freed after the lock
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock) return;
  const auto drop = [&](auto entry) {
    bytes_ -= entry->bytes;
    dropped.splice(dropped.end(), entries_, entry);
  };
  if (const auto old = std::ranges::find(entries_, key, &Entry::key); old != entries_.end())
    drop(old);
  while (bytes_ + bytes > max_bytes_ || entries_.size() == kMaxGrids)
    drop(std::prev(entries_.end()));
  entries_.push_front({std::move(key), std::move(scan), bytes});
  bytes_ += bytes;
}

}  // namespace almanac::sky
