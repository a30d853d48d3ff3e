// A hash table of small values that grows up to a size in bytes, and then evicts at random. Any
// thread may call it, and none ever waits: each slot is a seqlock, so a reader that meets a writer
// has a miss, and a writer that meets another gives up.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "shared/base/types/hash.hpp"

namespace almanac::sky {

template <class Value>
class ConcurrentCache {
  using Words = std::array<std::uint64_t, sizeof(Value) / sizeof(std::uint64_t)>;
  using Word = std::atomic<std::uint64_t>;

  struct Slot {
    Word state;  // the version, above a count of writes that is odd during one
    Word place;
    std::array<Word, std::tuple_size_v<Words>> words;
  };

 public:
  // Where a place probably is. It may be stale, or null.
  using Hint = Slot*;

  explicit ConcurrentCache(std::size_t max_bytes) : max_groups_(max_bytes / kBytesPerGroup) {}

  std::optional<Value> find(CacheKey key, Hint hint = nullptr) const {
    const Slot* slot = holds(hint, key.place) ? hint : locate(key.place);
    if (slot == nullptr) return std::nullopt;
    const std::uint64_t state = slot->state.load(std::memory_order_acquire);
    if ((state & ~kCount) != key.version << kCountBits) return std::nullopt;
    const Words words = words_of(*slot);
    if (!holds(slot, key.place) || slot->state.load(std::memory_order_relaxed) != state)
      return std::nullopt;
    return std::bit_cast<Value>(words);
  }

  // Calls visit(i, find(key_of(i)), hint) for each i below `count`. It fetches slots from memory well
  // before it reads them, which hides most of the wait.
  template <class KeyOf, class Visit>
  void find_each(std::size_t count, KeyOf key_of, Visit visit) const {
    constexpr std::size_t kAhead = 16;
    std::array<std::pair<CacheKey, Hint>, kAhead> coming;
    for (std::size_t i = 0; i < count + kAhead; ++i) {
      auto& [key, hint] = coming[i % kAhead];
      if (i >= kAhead) visit(i - kAhead, find(key, hint), hint);
      if (i >= count) continue;
      key = key_of(i);
      hint = prefetch(key.place);
    }
  }

  void put(CacheKey key, const Value& value, Hint hint = nullptr) {
    Slot* slot = holds(hint, key.place) ? hint : locate(key.place);
    if (slot == nullptr) slot = claim(key.place);
    if (slot == nullptr && grow()) slot = claim(key.place);
    if (slot == nullptr) slot = evict(key);
    if (slot != nullptr) write(*slot, key, std::bit_cast<Words>(value));
  }

  std::size_t size() const { return size_.load(std::memory_order_relaxed); }
  std::size_t bytes() const { return groups().size() * kBytesPerGroup; }

 private:
  // A place lies in one of two buckets of one group. A bucket's word has a byte for each slot: 0 if
  // it is free, and otherwise eight bits of its place.
  static constexpr std::size_t kWays = 8;
  static constexpr std::size_t kBuckets = 8;
  struct alignas(64) Group {
    std::array<Word, kBuckets> tags;
    std::array<Slot, kBuckets * kWays> slots;
  };

  // A reader may still use a directory after the table has outgrown it, so each keeps the one before.
  struct Directory {
    std::vector<Group*> groups;
    std::vector<Group> added;
    std::unique_ptr<const Directory> before;
  };

  static constexpr std::size_t kBytesPerGroup = sizeof(Group) + 3 * sizeof(void*);
  static constexpr unsigned kCountBits = 16;
  static constexpr std::uint64_t kCount = (1U << kCountBits) - 2;
  static constexpr std::uint64_t kOnes = 0x0101'0101'0101'0101U;

  static std::uint64_t tag_of(std::uint64_t place) { return std::max<std::uint64_t>(place & 255U, 1); }
  static std::array<std::size_t, 2> buckets_of(std::uint64_t place) {
    const std::size_t first = (place >> 8U) % kBuckets;
    return {first, first ^ (1 + ((place >> 11U & 255U) * (kBuckets - 1) >> 8U))};
  }

  // The high bit of each byte that equals the tag.
  static std::uint64_t matches(const Group& group, std::size_t bucket, std::uint64_t tag) {
    const std::uint64_t other = group.tags[bucket].load(std::memory_order_relaxed) ^ tag * kOnes;
    return ~(((other & 127 * kOnes) + 127 * kOnes) | other | 127 * kOnes);
  }
  static std::size_t first_way(std::uint64_t found) {
    return static_cast<std::size_t>(std::countr_zero(found)) / 8;
  }
  static bool holds(const Slot* slot, std::uint64_t place) {
    return slot != nullptr && slot->place.load(std::memory_order_acquire) == place;
  }
  static Words words_of(const Slot& slot) {
    return [&]<std::size_t... kEach>(std::index_sequence<kEach...>) {
      return Words{slot.words[kEach].load(std::memory_order_acquire)...};
    }(std::make_index_sequence<std::tuple_size_v<Words>>());
  }

  static void write(Slot& slot, CacheKey key, const Words& words) {
    const std::uint64_t state = slot.state.fetch_or(1, std::memory_order_acquire);
    if ((state & 1U) != 0) return;
    slot.place.store(key.place, std::memory_order_release);
    for (std::size_t i = 0; i < words.size(); ++i)
      slot.words[i].store(words[i], std::memory_order_release);
    slot.state.store(key.version << kCountBits | ((state + 2) & kCount), std::memory_order_release);
  }

  // Fails if another thread has changed the bucket meanwhile.
  static Slot* retag(Group& group, std::size_t bucket, std::size_t way, std::uint64_t tag) {
    std::uint64_t tags = group.tags[bucket].load(std::memory_order_relaxed);
    const std::uint64_t changed = (tags & ~(std::uint64_t{255} << 8 * way)) | tag << 8 * way;
    return group.tags[bucket].compare_exchange_strong(tags, changed, std::memory_order_relaxed)
               ? &group.slots[bucket * kWays + way]
               : nullptr;
  }

  const std::vector<Group*>& groups() const {
    return directory_.load(std::memory_order_acquire)->groups;
  }
  Group* group_of(std::uint64_t place) const {
    const auto& all = groups();
    return all.empty() ? nullptr : all[static_cast<std::size_t>((place >> 32U) * all.size() >> 32U)];
  }

  Hint prefetch(std::uint64_t place) const {
    Group* group = group_of(place);
    if (group == nullptr) return nullptr;
    const auto [first, second] = buckets_of(place);
    const std::uint64_t in_first = matches(*group, first, tag_of(place));
    const std::uint64_t in_second = matches(*group, second, tag_of(place));
    if ((in_first | in_second) == 0) return nullptr;
    // Arithmetic in place of a branch, which would go each way half of the time.
    const std::uint64_t use_second = in_first == 0 ? UINT64_MAX : 0;
    Slot* slot = &group->slots[((first ^ ((first ^ second) & use_second)) * kWays) +
                               first_way(in_first | (in_second & use_second))];
    __builtin_prefetch(slot);
    __builtin_prefetch(&slot->words.back());
    return slot;
  }

  Slot* locate(std::uint64_t place) const {
    Group* group = group_of(place);
    if (group == nullptr) return nullptr;
    for (const std::size_t bucket : buckets_of(place)) {
      for (auto found = matches(*group, bucket, tag_of(place)); found != 0; found &= found - 1) {
        Slot* slot = &group->slots[bucket * kWays + first_way(found)];
        if (holds(slot, place)) return slot;
      }
    }
    return nullptr;
  }

  // A free slot in the emptier bucket.
  Slot* claim(std::uint64_t place) {
    Group* group = group_of(place);
    if (group == nullptr) return nullptr;
    const auto [first, second] = buckets_of(place);
    const auto room_in = [&](std::size_t bucket) {
      return (matches(*group, bucket, 0) >> 7U) * kOnes >> 56U;
    };
    const std::size_t bucket = room_in(second) > room_in(first) ? second : first;
    const std::uint64_t free = matches(*group, bucket, 0);
    Slot* slot = free == 0 ? nullptr : retag(*group, bucket, first_way(free), tag_of(place));
    if (slot != nullptr) size_.fetch_add(1, std::memory_order_relaxed);
    return slot;
  }

  Slot* evict(CacheKey key) {
    Group* group = group_of(key.place);
    if (group == nullptr) return nullptr;
    const auto chance = static_cast<std::size_t>((key.place >> 20U) + key.version);
    return retag(*group, buckets_of(key.place)[chance % 2], chance / 2 % kWays, tag_of(key.place));
  }

  // Doubles the table if it is half full. Other threads have misses until their entries have moved.
  bool grow() {
    const std::size_t before = groups().size();
    if (before == max_groups_ || 2 * size() < before * kBuckets * kWays) return false;
    if (is_growing_.exchange(true, std::memory_order_acquire)) return false;
    const std::unique_ptr<std::atomic<bool>, decltype([](auto* flag) { flag->store(false); })> done(
        &is_growing_);
    if (groups().size() != before) return true;
    auto larger = std::make_unique<Directory>(Directory{
        groups(), std::vector<Group>(std::clamp<std::size_t>(before, 1, max_groups_ - before))});
    for (Group& group : larger->added) larger->groups.push_back(&group);
    larger->before = std::move(owned_);
    owned_ = std::move(larger);
    directory_.store(owned_.get(), std::memory_order_release);
    // An entry moves to a later group, which by then has been emptied.
    for (std::size_t index = before; index-- > 0;) rehash(*owned_->groups[index]);
    return true;
  }

  void rehash(Group& group) {
    std::array<std::pair<CacheKey, Words>, kBuckets * kWays> entries;
    std::size_t count = 0;
    for (std::size_t bucket = 0; bucket < kBuckets; ++bucket) {
      std::uint64_t tags = group.tags[bucket].exchange(0, std::memory_order_relaxed);
      for (const Slot* slot = &group.slots[bucket * kWays]; tags != 0; tags >>= 8U, ++slot) {
        if ((tags & 255U) == 0) continue;
        size_.fetch_sub(1, std::memory_order_relaxed);
        const std::uint64_t state = slot->state.load(std::memory_order_acquire);
        entries[count] = {{slot->place.load(std::memory_order_acquire), state >> kCountBits},
                          words_of(*slot)};
        if ((state & 1U) == 0 && slot->state.load(std::memory_order_relaxed) == state) ++count;
      }
    }
    for (std::size_t i = 0; i < count; ++i) {
      const auto& [key, words] = entries[i];
      if (Slot* slot = claim(key.place)) write(*slot, key, words);
    }
  }

  const std::size_t max_groups_;
  std::unique_ptr<const Directory> owned_ = std::make_unique<const Directory>();
  std::atomic<const Directory*> directory_ = owned_.get();
  alignas(64) std::atomic<std::size_t> size_ = 0;  // away from what every reader loads
  std::atomic<bool> is_growing_ = false;
};

}  // namespace almanac::sky
