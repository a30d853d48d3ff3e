// Ids and counters. Each has its own type, so that mixing them up does not compile.
#pragma once

#include <cstdint>
#include <type_traits>

namespace almanac {

enum class Seed : std::uint64_t {};
enum class OverrideId : std::int64_t {};
enum class RevisionId : std::int64_t {};

// Rises at each start, skip and rewind: the only times that a client's clock may jump.
enum class Epoch : std::int64_t {};

// Orders the frames of one epoch.
enum class Sequence : std::int64_t {};

// Orders a world's events, across all epochs.
enum class EventSequence : std::int64_t {};

template <class Id>
  requires std::is_enum_v<Id>
constexpr auto raw(Id id) {
  return static_cast<std::underlying_type_t<Id>>(id);
}

template <class Id>
  requires std::is_enum_v<Id>
constexpr Id successor(Id id) {
  return static_cast<Id>(raw(id) + 1);
}

}  // namespace almanac
