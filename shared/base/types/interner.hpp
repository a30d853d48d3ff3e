// Numbers distinct values from 0, in the order in which they are first seen. Values are compared by
// their bytes, so they must have no padding. It belongs to one thread.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <vector>

namespace almanac::sky {

template <class Value>
class Interner {
 public:
  [[gnu::always_inline]] std::uint32_t operator()(const Value& value) {
    for (std::size_t at = home_of(value);; at = (at + 1) & (numbers_.size() - 1)) {
      const std::uint32_t number = numbers_[at];
      if (number == kFree) return add(value, at);
      if (are_same(values_[number], value)) return number;
    }
  }

  const std::vector<Value>& values() const { return values_; }
  std::size_t bytes() const {
    return values_.capacity() * sizeof(Value) + numbers_.size() * sizeof(std::uint32_t);
  }

 private:
  static_assert(std::has_unique_object_representations_v<Value>);
  static_assert(sizeof(Value) % sizeof(std::uint64_t) == 0);
  static constexpr std::uint32_t kFree = UINT32_MAX;

  static bool are_same(const Value& one, const Value& other) {
    return std::memcmp(&one, &other, sizeof(Value)) == 0;
  }
  std::size_t home_of(const Value& value) const {
    std::uint64_t hash = 0;
#pragma GCC unroll 8
    for (std::size_t at = 0; at < sizeof(Value); at += sizeof(hash)) {
      std::uint64_t word = 0;
      std::memcpy(&word, reinterpret_cast<const char*>(&value) + at, sizeof(word));
      hash = (std::rotl(hash, 29) ^ word) * 0x9E3779B97F4A7C15U;
    }
    return static_cast<std::size_t>(hash >> shift_);
  }

  // A small table stays nearly empty, because a collision costs a mispredicted branch.
  [[gnu::noinline]] std::uint32_t add(const Value& value, std::size_t at) {
    const auto number = numbers_[at] = static_cast<std::uint32_t>(values_.size());
    values_.push_back(value);
    if (values_.size() * (values_.size() < 1'024 ? 32 : 4) <= numbers_.size()) return number;
    shift_ -= 2;
    numbers_.assign(4 * numbers_.size(), kFree);
    for (std::uint32_t each = 0; each <= number; ++each) {
      for (at = home_of(values_[each]); numbers_[at] != kFree;)
        at = (at + 1) & (numbers_.size() - 1);
      numbers_[at] = each;
    }
    return number;
  }

  unsigned shift_ = 64 - 8;
  std::vector<std::uint32_t> numbers_ = std::vector<std::uint32_t>(256, kFree);
  std::vector<Value> values_;
};

}  // namespace almanac::sky
