// Which key does what in the full-screen game.
#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "client/core/surroundings.hpp"
#include "client/terminal/key.hpp"

namespace almanac::terminal {

template <class Meaning>
struct Binding {
  char key;
  Meaning meaning;
};

inline constexpr auto kVerbKeys = std::to_array<Binding<play::Verb>>({{'r', play::Verb::kDrink},
                                                                      {'f', play::Verb::kEat},
                                                                      {'o', play::Verb::kForage},
                                                                      {'p', play::Verb::kPlant},
                                                                      {'c', play::Verb::kLightFire},
                                                                      {'x', play::Verb::kClear},
                                                                      {'y', play::Verb::kStore},
                                                                      {'z', play::Verb::kSleep},
                                                                      {'.', play::Verb::kWait},
                                                                      {'t', play::Verb::kSay},
                                                                      {'n', play::Verb::kFound},
                                                                      {'b', play::Verb::kBuild}});

// After the key g.
inline constexpr auto kGoalKeys =
    std::to_array<Binding<client::Goal>>({{'w', client::Goal::kWater},
                                          {'b', client::Goal::kBerries},
                                          {'d', client::Goal::kWood},
                                          {'s', client::Goal::kStone},
                                          {'f', client::Goal::kFineWood},
                                          {'p', client::Goal::kWildPlant},
                                          {'c', client::Goal::kCrop},
                                          {'r', client::Goal::kShelter},
                                          {'g', client::Goal::kGlade},
                                          {'h', client::Goal::kHome}});

template <class Meaning, std::size_t kCount>
std::optional<Meaning> meaning_of(const std::array<Binding<Meaning>, kCount>& bindings, Key key) {
  const auto found = std::ranges::find_if(
      bindings, [&](const auto& each) { return static_cast<Key>(each.key) == key; });
  return found == bindings.end() ? std::nullopt : std::optional(found->meaning);
}

// Orders are given on the settlement screen. Gathering and harvesting have no key but the one for
// whatever is here.
inline char key_for(play::Verb verb) {
  if (verb >= play::Verb::kQueue) return 'S';
  const auto* found = std::ranges::find(kVerbKeys, verb, &Binding<play::Verb>::meaning);
  return found == kVerbKeys.end() ? 'e' : found->key;
}

inline char key_for(client::Goal goal) {
  const auto* found = std::ranges::find(kGoalKeys, goal, &Binding<client::Goal>::meaning);
  return found == kGoalKeys.end() ? '?' : found->key;
}

inline std::optional<terrain::Direction> direction_of(Key key) {
  constexpr std::array<std::array<Key, 3>, 4> kKeys{
      {{kUp, 'w', 'k'}, {kRight, 'd', 'l'}, {kDown, 's', 'j'}, {kLeft, 'a', 'h'}}};
  for (const auto direction : sky::kAll<terrain::Direction>) {
    if (std::ranges::count(kKeys.at(static_cast<std::size_t>(direction)), key) > 0)
      return direction;
  }
  return std::nullopt;
}

}  // namespace almanac::terminal
