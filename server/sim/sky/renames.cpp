#include "server/sim/sky/renames.hpp"

#include <map>
#include <ranges>

namespace almanac::world {
namespace {

std::optional<sky::Zone> zone_that_was(const sky::CompiledSky& rules, const sky::ZoneRules& zone) {
  for (const auto& id : zone.was | std::views::reverse) {
    if (auto found = rules.find_by_any_id(sky::ZoneId(id))) return found;
  }
  return std::nullopt;
}

// A zone that was removed may come back under a new id, so older revisions count too.
std::optional<sky::Zone> zone_that_was(const View& view, const sky::ZoneRules& zone) {
  for (const sky::Revision& revision : view.timeline->revisions | std::views::reverse) {
    if (auto found = zone_that_was(*revision.compiled_sky, zone)) return found;
  }
  return std::nullopt;
}

std::vector<std::string> ids_before(const std::string& id, const sky::ZoneRules& old) {
  auto ids = old.was;
  const auto is_old_id = [&](const std::string& each) {
    return sky::ZoneId(each) == sky::ZoneId(old.id);
  };
  if (!is_old_id(id) && std::ranges::none_of(ids, is_old_id)) ids.push_back(old.id);
  // The first id seeds the weather, so it is the second oldest that makes room.
  if (ids.size() > sky::kMaxFormerIds) ids.erase(ids.begin() + 1);
  return ids;
}

Result<void> inherit(const View& view, sky::ZoneRules& zone) {
  const auto namesake = view.rules().find_by_any_id(sky::ZoneId(zone.id));
  const auto old = zone.was.empty() ? namesake : zone_that_was(view, zone);
  if (!old && !zone.was.empty()) {
    const auto unknown = view.rules().find_typed(zone.was.back());
    return refuse(Reason::kUnknownZone, "zones.{}.was: {}\nIf the zone is new, remove `was`.",
                  zone.id,
                  unknown ? fmt::format("write the id {}", text::quote(unknown->written_id()))
                          : unknown.error().message);
  }
  if (namesake && old && namesake->id != old->id) {
    return refuse(
        Reason::kNameTaken,
        "zones.{0}.was: {1} cannot take the id of the zone {2}; remove that zone with one "
        "reload, and rename this one with the next",
        zone.id, text::quote(old->written_id()), text::quote(namesake->written_id()));
  }
  if (old) zone.was = ids_before(zone.id, *old->rules);
  return {};
}

}  // namespace

Result<void> inherit_former_ids(const View& view, std::vector<sky::ZoneRules>& zones) {
  std::map<std::string, const sky::ZoneRules*> owners;  // by folded id
  for (sky::ZoneRules& zone : zones) {
    if (auto inherited = inherit(view, zone); !inherited) return inherited;
    auto ids = zone.was;
    ids.push_back(zone.id);
    for (const auto& id : ids) {
      const sky::ZoneRules* owner = owners.emplace(text::fold(id), &zone).first->second;
      if (owner == &zone) continue;
      return refuse(
          Reason::kNameTaken,
          "the id {} would lead to both {} and {}, because a renamed zone keeps its earlier "
          "ids; give the new zone another",
          text::quote(id), text::quote(owner->id), text::quote(zone.id));
    }
  }
  return {};
}

}  // namespace almanac::world
