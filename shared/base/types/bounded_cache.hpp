// A map that keeps what has been used lately, and takes no memory until it is used. It holds at
// least `kGeneration` entries, and at most twice that. Any thread may call it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <mutex>
#include <optional>
#include <unordered_map>
#include <utility>

namespace almanac::sky {

// Folds one more number into a hash. It is for caches only, and no stored result depends on it.
constexpr std::uint64_t hash_in(std::uint64_t hash, std::uint64_t number) {
  hash = (hash ^ number) * 0x9E3779B97F4A7C15U;
  hash = (hash ^ hash >> 32U) * 0xBF58476D1CE4E5B9U;
  return hash ^ hash >> 29U;
}

template <class... Integers>
constexpr std::uint64_t hash_of(Integers... numbers) {
  std::uint64_t hash = 1;
  ((hash = hash_in(hash, static_cast<std::uint64_t>(numbers))), ...);
  return hash;
}

// A key has a member hash().
template <class Key, class Value, std::size_t kGeneration>
class BoundedCache {
 public:
  // What read(value) gives, if the key is there. It is called under the lock.
  template <class Read>
  auto find(const Key& key, Read read) -> std::optional<decltype(read(Value()))> {
    Map dropped;
    const std::scoped_lock lock(mutex_);
    if (const auto found = young_.find(key); found != young_.end()) return read(found->second);
    auto node = old_.extract(key);
    if (!node) return std::nullopt;
    dropped = make_room();
    return read(young_.insert(std::move(node)).position->second);
  }

  std::optional<Value> find(const Key& key) {
    return find(key, [](const Value& value) { return value; });
  }

  void put(const Key& key, Value value) {
    Map dropped;
    const std::scoped_lock lock(mutex_);
    dropped = make_room();
    young_.insert_or_assign(key, std::move(value));
  }

  std::size_t size() const {
    const std::scoped_lock lock(mutex_);
    return young_.size() + old_.size();
  }

 private:
  struct Hash {
    std::size_t operator()(const Key& key) const { return key.hash(); }
  };
  using Map = std::unordered_map<Key, Value, Hash>;

  // Returns the entries that go, so that they are freed outside the lock.
  Map make_room() {
    return young_.size() < kGeneration ? Map() : std::exchange(old_, std::exchange(young_, {}));
  }

  mutable std::mutex mutex_;
  Map young_;
  Map old_;
};

}  // namespace almanac::sky
