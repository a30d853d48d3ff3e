// The latest scans of a few grids, up to a size in bytes. A game asks for the same grid in every
// frame, and then need not look up each of its cells. Any thread may call it. One that finds it
// busy has a miss, and does not wait.
#pragma once

#include <atomic>
#include <list>
#include <memory>
#include <mutex>
#include <vector>

namespace almanac::sky {

struct Sites;
struct Trails;

// A grid's points, and all else that its sites depend on.
struct GridKey {
  std::vector<double> x;
  std::vector<double> y;
  std::uint64_t rules_serial = 0;
  bool has_cells = false;

  bool operator==(const GridKey&) const = default;
};

struct GridScan {
  std::shared_ptr<const Sites> sites;
  std::vector<std::shared_ptr<const Trails>> trails;  // the latest of each series
};

class GridCache {
 public:
  explicit GridCache(std::size_t max_bytes) : max_bytes_(max_bytes) {}

  // It is empty if the grid is unknown.
  GridScan find(const GridKey& key);
  void put(GridKey key, GridScan scan, std::size_t bytes);

  std::size_t bytes() const { return bytes_; }

 private:
  struct Entry {
    GridKey key;
    GridScan scan;
    std::size_t bytes = 0;
  };

  const std::size_t max_bytes_;
  std::mutex mutex_;
  std::list<Entry> entries_;  // the latest to be used first
  std::atomic<std::size_t> bytes_ = 0;
};

}  // namespace almanac::sky
