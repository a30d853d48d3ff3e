#include "shared/weather/zone_directory.hpp"

#include "shared/text/suggest.hpp"

namespace almanac::sky {

void ZoneDirectory::add(const ZoneRules& zone) {
  const auto add_id = [&](const std::string& id) {
    by_id_.emplace(id, ids_.size());
    by_folded_id_.emplace(text::fold(id), ids_.size());
  };
  add_id(zone.id);
  std::ranges::for_each(zone.was, add_id);
  if (zone.name) by_folded_name_.emplace(text::fold(*zone.name), ids_.size());
  ids_.push_back(zone.id);
}

std::optional<std::size_t> ZoneDirectory::find_by_id(const ZoneId& id) const {
  const auto found = by_id_.find(id);
  return found == by_id_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::size_t> ZoneDirectory::find(std::string_view typed) const {
  typed = text::trim(typed);
  if (const auto exact = find_by_id(ZoneId(typed))) return exact;
  const auto folded = text::fold(typed);
  for (const auto* index : {&by_folded_id_, &by_folded_name_}) {
    if (const auto found = index->find(folded); found != index->end()) return found->second;
  }
  return std::nullopt;
}

tl::unexpected<Refusal> ZoneDirectory::unknown(std::string_view typed) const {
  typed = text::trim(typed);
  return refuse(Reason::kUnknownZone, "no zone is called {}; {}", text::quote(typed),
                text::suggest(typed, ids_));
}

}  // namespace almanac::sky
