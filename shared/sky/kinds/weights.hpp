// Figures for each kind of weather that a world can roll.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <vector>

#include "shared/base/types/micro.hpp"
#include "shared/sky/kinds/states.hpp"

namespace almanac::sky {

inline constexpr std::size_t kMaxOwnKinds = 64;
inline constexpr std::size_t kMaxKinds = kCount<State> + kMaxOwnKinds;

// A kind's place in one revision's roll: the seven states, and then the world's own kinds.
class KindNumber {
 public:
  constexpr KindNumber(State state = State::kClear) : index_(static_cast<std::uint8_t>(state)) {}
  constexpr explicit KindNumber(std::size_t index) : index_(static_cast<std::uint8_t>(index)) {}

  constexpr std::size_t index() const { return index_; }
  constexpr bool is_own() const { return index_ >= kCount<State>; }
  constexpr auto operator<=>(const KindNumber&) const = default;

 private:
  std::uint8_t index_;
};

// A number for each kind. Only those that differ from `kUsual` take any room.
template <int kUsual>
class ByKind {
 public:
  using Entry = std::pair<KindNumber, Micro>;

  ByKind() = default;
  ByKind(const Table<State, Micro>& by_state) {
    for (const State state : kAll<State>) set(state, by_state[state]);
  }

  Micro operator[](KindNumber kind) const {
    const auto found = std::ranges::lower_bound(entries_, kind, {}, &Entry::first);
    return found != entries_.end() && found->first == kind ? found->second : Micro(kUsual);
  }

  void set(KindNumber kind, Micro figure) {
    auto place = std::ranges::lower_bound(entries_, kind, {}, &Entry::first);
    if (place != entries_.end() && place->first == kind) place = entries_.erase(place);
    if (figure != Micro(kUsual)) entries_.emplace(place, kind, figure);
  }

  // In the order of the roll.
  const std::vector<Entry>& entries() const { return entries_; }

  bool operator==(const ByKind&) const = default;

 private:
  std::vector<Entry> entries_;
};

using Weights = ByKind<0>;
using Multipliers = ByKind<1>;

// For each kind that has a row, the weights of the next.
using Transitions = std::map<KindNumber, Weights>;

constexpr Table<State, Micro> by_state(double clear, double cloudy, double rain, double storm,
                                       double snow, double fog, double drought) {
  return {{Micro(clear), Micro(cloudy), Micro(rain), Micro(storm), Micro(snow), Micro(fog),
           Micro(drought)}};
}

}  // namespace almanac::sky
