// A hash table of small values that grows up to a size in bytes, and then evicts at random. Any
// thread may call it, and none ever waits: each slot is a seqlock, so a reader that meets a writer
// has a miss, and a writer that meets another gives up.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "shared/base/types/hash.hpp"
#include "shared/base/types/table_memory.hpp"

namespace almanac::sky {

template <class Value>
class ConcurrentCache {
  static_assert(std::is_trivially_copyable_v<Value> && sizeof(Value) % sizeof(std::uint64_t) == 0);
  static constexpr std::size_t kWords = sizeof(Value) / sizeof(std::uint64_t);
  using Word = std::atomic<std::uint64_t>;

  struct Slot {
    Word state;  // the version, above a count of writes that is odd during one
    Word place;
    std::array<Word, kWords> words;
  };

 public:
  // Where a place probably is. It may be stale, or null.
  using Hint = Slot*;

  explicit ConcurrentCache(std::size_t max_bytes) : max_groups_(max_bytes / kBytesPerGroup) {}

  std::optional<Value> find(CacheKey key) const {
    Value value;
    const Slot* slot = locate(key.place);
    return slot != nullptr && read(*slot, key, value) ? std::optional(value) : std::nullopt;
  }

  // Many keys, and what was found for each.
  struct Batch {
    static constexpr std::size_t kSize = 256;

    std::array<CacheKey, kSize> keys;
    std::array<Hint, kSize> hints;
    std::array<bool, kSize> is_found;
    std::array<Value, kSize> values;
  };

  // For the first `count` keys. It asks memory for tags and slots well before it reads them, so the
  // waits for many keys overlap.
  void find_all(Batch& batch, std::size_t count) const {
    constexpr std::size_t kAhead = 16;
    const std::span<Group* const> all = groups();
    if (all.empty()) {
      batch.hints.fill(nullptr);
      batch.is_found.fill(false);
      return;
    }
    std::array<Group*, Batch::kSize> homes;
    for (std::size_t i = 0; i < count; ++i) homes[i] = group_in(all, batch.keys[i].place);
    touch_in_wasm(homes, count);
    for (std::size_t i = 0; i < std::min(count, kAhead); ++i) __builtin_prefetch(homes[i]);
    for (std::size_t i = 0; i < count; ++i) {
      __builtin_prefetch(homes[std::min(i + kAhead, count - 1)]);
      const Slot* slot = batch.hints[i] = guess(*homes[i], batch.keys[i].place);
      __builtin_prefetch(slot);
      if constexpr (alignof(Group) % sizeof(Slot) != 0) __builtin_prefetch(&slot->words.back());
    }
    touch_in_wasm(batch.hints, count);
    for (std::size_t i = 0; i < count; ++i)
      batch.is_found[i] =
          read(*batch.hints[i], batch.keys[i], batch.values[i]) || find_again(batch, i);
  }

  void put(CacheKey key, const Value& value, Hint hint) {
    holds(hint, key.place) ? write(*hint, key, value) : put(key, value);
  }

  [[gnu::noinline]] void put(CacheKey key, const Value& value) {
    Slot* slot = locate(key.place);
    if (slot == nullptr) slot = claim(key.place);
    if (slot == nullptr && grow()) slot = claim(key.place);
    if (slot == nullptr) slot = evict(key);
    if (slot != nullptr) write(*slot, key, value);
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

  // A reader may still use a directory after the table has outgrown it, so each keeps the one
  // before.
  struct Directory {
    std::vector<Group*> groups;
    TableMemory added{0};
    std::unique_ptr<const Directory> before;
  };

  static constexpr std::size_t kBytesPerGroup = sizeof(Group) + 3 * sizeof(void*);
  static constexpr unsigned kCountBits = 16;
  static constexpr std::uint64_t kCount = (1U << kCountBits) - 2;
  static constexpr std::uint64_t kOnes = 0x0101'0101'0101'0101U;

  // WebAssembly has no prefetch. A loop that does nothing but load overlaps the waits as well.
  static void touch_in_wasm([[maybe_unused]] const auto& pointers,
                            [[maybe_unused]] std::size_t count) {
#ifdef __wasm__
#pragma GCC unroll 8
    for (std::size_t i = 0; i < count; ++i)
      static_cast<void>(*reinterpret_cast<const volatile std::uint32_t*>(pointers[i]));
#endif
  }

  static std::uint64_t tag_of(std::uint64_t place) {
    return std::max<std::uint64_t>(place & 255U, 1);
  }
  static std::array<std::size_t, 2> buckets_of(std::uint64_t place) {
    const auto low = static_cast<std::size_t>(place);
    return {(low >> 8U) % (kBuckets / 2) * 2, (low >> 10U) % (kBuckets / 2) * 2 + 1};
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

  // Values are copied word by word, because a wider load of a recent store would stall.
  [[gnu::always_inline]] static bool read(const Slot& slot, CacheKey key, Value& value) {
    const std::uint64_t state = slot.state.load(std::memory_order_acquire);
#pragma GCC unroll 16
    for (std::size_t i = 0; i < kWords; ++i) {
      const std::uint64_t word = slot.words[i].load(std::memory_order_acquire);
      std::memcpy(reinterpret_cast<char*>(&value) + i * sizeof(word), &word, sizeof(word));
    }
    return (state & ~kCount) == key.version << kCountBits &&
           slot.place.load(std::memory_order_acquire) == key.place &&
           slot.state.load(std::memory_order_relaxed) == state;
  }

  static void write(Slot& slot, CacheKey key, const Value& value) {
    const std::uint64_t state = slot.state.load(std::memory_order_relaxed) & ~std::uint64_t{1};
    if (auto expected = state;
        !slot.state.compare_exchange_strong(expected, state + 1, std::memory_order_acquire))
      return;
    slot.place.store(key.place, std::memory_order_release);
#pragma GCC unroll 16
    for (std::size_t i = 0; i < kWords; ++i) {
      std::uint64_t word = 0;
      std::memcpy(&word, reinterpret_cast<const char*>(&value) + i * sizeof(word), sizeof(word));
      slot.words[i].store(word, std::memory_order_release);
    }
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
  static Group* group_in(std::span<Group* const> all, std::uint64_t place) {
    return all[static_cast<std::size_t>((place >> 32U) * all.size() >> 32U)];
  }
  Group* group_of(std::uint64_t place) const {
    const auto& all = groups();
    return all.empty() ? nullptr : group_in(all, place);
  }

  // The first slot with the place's tag, or else some other. It takes no branch.
  static Slot* guess(Group& group, std::uint64_t place) {
    const auto [first, second] = buckets_of(place);
    const std::uint64_t tag = tag_of(place);
    const auto bit = static_cast<std::size_t>(std::countr_zero(
        matches(group, first, tag) >> 1U | matches(group, second, tag) | std::uint64_t{1} << 62U));
    return &group.slots[(first ^ (first ^ second) * (bit % 2)) * kWays + bit / 8];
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

  [[gnu::noinline]] bool find_again(Batch& batch, std::size_t i) const {
    const Slot* slot = batch.hints[i] = locate(batch.keys[i].place);
    return slot != nullptr && read(*slot, batch.keys[i], batch.values[i]);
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
    const std::size_t more = std::clamp<std::size_t>(before, 1, max_groups_ - before);
    std::unique_ptr<Directory> larger(new Directory{groups(), TableMemory(more * sizeof(Group))});
    larger->groups.reserve(before + more);
    for (std::size_t i = 0; i < more; ++i)
      larger->groups.push_back(new (static_cast<Group*>(larger->added.data()) + i) Group());
    larger->before = std::move(owned_);
    owned_ = std::move(larger);
    directory_.store(owned_.get(), std::memory_order_release);
    // An entry moves to a later group, which by then has been emptied.
    for (std::size_t index = before; index-- > 0;) rehash(*owned_->groups[index]);
    return true;
  }

  void rehash(Group& group) {
    std::array<std::pair<CacheKey, Value>, kBuckets * kWays> entries;
    std::size_t count = 0;
    for (std::size_t bucket = 0; bucket < kBuckets; ++bucket) {
      std::uint64_t tags = group.tags[bucket].exchange(0, std::memory_order_relaxed);
      for (const Slot* slot = &group.slots[bucket * kWays]; tags != 0; tags >>= 8U, ++slot) {
        if ((tags & 255U) == 0) continue;
        size_.fetch_sub(1, std::memory_order_relaxed);
        auto& [key, value] = entries[count];
        key = {slot->place.load(std::memory_order_relaxed),
               slot->state.load(std::memory_order_relaxed) >> kCountBits};
        if (read(*slot, key, value)) ++count;
      }
    }
    for (const auto& [key, value] : std::span(entries).first(count)) {
      if (Slot* slot = claim(key.place)) write(*slot, key, value);
    }
  }

  const std::size_t max_groups_;
  std::unique_ptr<const Directory> owned_ = std::make_unique<const Directory>();
  std::atomic<const Directory*> directory_ = owned_.get();
  alignas(64) std::atomic<std::size_t> size_ = 0;  // away from what every reader loads
  std::atomic<bool> is_growing_ = false;
};

}  // namespace almanac::sky
