// Which key does what in both the terminal and the graphical client.
#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "client/core/hints.hpp"

namespace almanac::client {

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
                                                                      {'T', play::Verb::kShout},
                                                                      {'n', play::Verb::kFound},
                                                                      {'b', play::Verb::kBuild},
                                                                      {'C', play::Verb::kCover},
                                                                      {'W', play::Verb::kWater},
                                                                      {'B', play::Verb::kBrace},
                                                                      {'$', play::Verb::kBuy}});
inline constexpr char kChoresKey = 'E';

inline constexpr auto kWalkKeys =
    std::to_array<Binding<terrain::Direction>>({{'w', terrain::Direction::kNorth},
                                                {'k', terrain::Direction::kNorth},
                                                {'d', terrain::Direction::kEast},
                                                {'l', terrain::Direction::kEast},
                                                {'s', terrain::Direction::kSouth},
                                                {'j', terrain::Direction::kSouth},
                                                {'a', terrain::Direction::kWest},
                                                {'h', terrain::Direction::kWest}});

// The key that follows g ("go to") picks the destination.
inline constexpr auto kDestinationKeys =
    std::to_array<Binding<Destination>>({{'w', Destination::kWater},
                                         {'b', Destination::kBerries},
                                         {'d', Destination::kWood},
                                         {'s', Destination::kStone},
                                         {'f', Destination::kFineWood},
                                         {'p', Destination::kWildPlant},
                                         {'c', Destination::kCrop},
                                         {'r', Destination::kShelter},
                                         {'g', Destination::kGlade},
                                         {'h', Destination::kHome},
                                         {'t', Destination::kThreat},
                                         {'n', Destination::kFind}});

template <class Meaning, std::size_t kSize>
std::optional<Meaning> meaning_of(const std::array<Binding<Meaning>, kSize>& bindings,
                                  char32_t key) {
  const auto found = std::ranges::find_if(
      bindings, [&](const auto& each) { return static_cast<char32_t>(each.key) == key; });
  return found == bindings.end() ? std::nullopt : std::optional(found->meaning);
}

// Orders map to S, which opens the settlement screen, and joining to P, the page of players.
// Gathering and harvesting have no key of their own, and map to e ("use what is here").
inline char key_for(play::Verb verb) {
  if (is_order(verb) && verb != play::Verb::kBuy) return 'S';
  if (verb == play::Verb::kJoin) return 'P';
  const auto found = std::ranges::find(kVerbKeys, verb, &Binding<play::Verb>::meaning);
  return found == kVerbKeys.end() ? 'e' : found->key;
}

inline char key_for(Destination destination) {
  const auto found =
      std::ranges::find(kDestinationKeys, destination, &Binding<Destination>::meaning);
  return found == kDestinationKeys.end() ? '?' : found->key;
}

inline const Controls& key_controls() {
  static const Controls kControls{
      .to_do = [](play::Verb verb) { return fmt::format("[{}]", key_for(verb)); },
      .to_go = [](Destination destination) { return fmt::format("[g {}]", key_for(destination)); },
      .to_repeat = [](const ChoreOrder&) { return fmt::format("[{}]", kChoresKey); }};
  return kControls;
}

}  // namespace almanac::client
