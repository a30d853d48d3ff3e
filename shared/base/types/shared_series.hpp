// A sequence whose copies share their chunks, so that editing the end of a long history costs
// little and leaves every earlier copy as it was. Chunks are never written once made.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <vector>

namespace almanac::sky {

template <class Item>
class SharedSeries {
 public:
  std::size_t size() const { return size_; }

  const Item& operator[](std::size_t index) const {
    return (*chunks_[index / kChunkSize])[index % kChunkSize];
  }

  // How many items satisfy `is_early`, which is true up to some item and false from there on.
  template <class Predicate>
  std::size_t count_while(Predicate is_early) const {
    if (size_ == 0 || is_early((*this)[size_ - 1])) return size_;
    const auto chunk = static_cast<std::size_t>(
        std::partition_point(lasts_.begin(), lasts_.end(), is_early) - lasts_.begin());
    const Chunk& items = *chunks_[chunk];
    return chunk * kChunkSize +
           static_cast<std::size_t>(std::partition_point(items.begin(), items.end(), is_early) -
                                    items.begin());
  }

  void replace(std::size_t index, Item item) {
    Chunk items = *chunks_[index / kChunkSize];
    items[index % kChunkSize] = std::move(item);
    lasts_[index / kChunkSize] = items.back();
    chunks_[index / kChunkSize] = std::make_shared<const Chunk>(std::move(items));
  }

  // Keeps the first `kept` items and puts `tail` after them.
  void replace_tail(std::size_t kept, const std::vector<Item>& tail) {
    Chunk open;
    for (auto i = kept - kept % kChunkSize; i < kept; ++i) open.push_back((*this)[i]);
    chunks_.resize(kept / kChunkSize);
    lasts_.resize(kept / kChunkSize);
    for (const Item& item : tail) {
      open.push_back(item);
      if (open.size() == kChunkSize) close(open);
    }
    if (!open.empty()) close(open);
    size_ = kept + tail.size();
  }

 private:
  using Chunk = std::vector<Item>;
  static constexpr std::size_t kChunkSize = 256;

  void close(Chunk& open) {
    lasts_.push_back(open.back());
    chunks_.push_back(std::make_shared<const Chunk>(open));
    open.clear();
  }

  std::vector<std::shared_ptr<const Chunk>> chunks_;
  std::vector<Item> lasts_;  // each chunk's last item, so a search reads only one chunk
  std::size_t size_ = 0;
};

}  // namespace almanac::sky
