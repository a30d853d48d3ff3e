#include "shared/sky/queries/outlook.hpp"

#include <cmath>

namespace almanac::sky {

Outlook outlook_at(const Timeline& timeline, const Zone& zone, GameTime time,
                   GameDuration look_back, GameDuration look_ahead) {
  const GameTime horizon =
      time + std::min(look_ahead, zone.weather->forecast_horizon_hours * kHour);
  const Interval recent = RecentWeather::span_of(time, look_back);
  const auto later = timeline.revision_index(time) + 1;
  GameTime natural_until = later < timeline.revisions.size()
                               ? std::min(horizon, timeline.revisions[later].start)
                               : horizon;
  std::vector<Spell> spells;
  spells.reserve(8);
  std::optional<NextWeather> next;
  std::optional coming = ComingWeather(*zone.weather, time);
  if (coming->span().start != time || coming->span().end > natural_until) coming.reset();
  const auto take = [&](const Spell& piece) {
    const auto [start, end] = piece.span;
    if (coming && piece.weather.forced_by && end > time && start < coming->span().end)
      coming.reset();
    if (coming) coming->add(piece);
    const bool has_more_coming = coming && end < coming->span().end;
    if (next) return has_more_coming;
    if (start < recent.end) {
      if (spells.empty() || spells.back().weather != piece.weather ||
          spells.back().span.end != start)
        spells.push_back(piece);
      spells.back().span.end = std::min(end, recent.end);
    } else if (!piece.weather.kind.has_id_of(spells.back().weather.kind)) {
      next = {piece.weather.kind, start, arrives_from_deg(timeline, piece)};
    }
    if (end > time && (next || piece.weather.forced_by))
      natural_until = std::min(natural_until, start);
    return !next || has_more_coming;
  };
  for_each_piece(timeline, timeline.place_of(zone, time),
                 {recent.start, std::max(recent.end, horizon)}, std::cref(take));
  return {{time, look_back, std::move(spells)}, std::move(next), natural_until, coming};
}

std::optional<double> arrives_from_deg(const Timeline& timeline, const Spell& spell) {
  if (spell.weather.event || spell.weather.storm) return std::nullopt;
  if (!spell.weather.forced_by) return upwind_deg(timeline.rules_at(spell.span.start).weather());
  const Override* record = timeline.overrides.find(*spell.weather.forced_by);
  if (record == nullptr || !record->path || record->path->speed_tiles_per_hour == Micro() ||
      record->span.start == spell.span.start)
    return std::nullopt;
  return std::fmod(record->path->toward_deg.value() + 180, 360);
}

}  // namespace almanac::sky
