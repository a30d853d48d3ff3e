#include "shared/sky/kinds/kind.hpp"

namespace almanac::sky {

const KindFacts& built_in_facts(Look look) {
  static const auto kFacts = [] {
    Table<Look, KindFacts> facts;
    for (const Look each : kAll<Look>) {
      facts[each] = {.id = std::string(name(state_of(each))),
                     .label = text::capitalize(spoken(each)),
                     .begins = fmt::format("{} in {}.", kLooks[each].begins, kZonePlaceholder),
                     .traits = traits_of(each)};
    }
    return facts;
  }();
  return kFacts[look];
}

std::string beginning_of(const Kind& kind, std::string_view zone) {
  std::string sentence = kind.facts().begins;
  for (auto at = sentence.find(kZonePlaceholder); at != std::string::npos;
       at = sentence.find(kZonePlaceholder, at + zone.size()))
    sentence.replace(at, kZonePlaceholder.size(), zone);
  return sentence;
}

}  // namespace almanac::sky
