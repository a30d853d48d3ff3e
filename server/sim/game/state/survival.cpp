#include "server/sim/game/state/survival.hpp"

#include "shared/sky/timeline/temperature.hpp"

namespace almanac::game {
namespace {

using play::kTick;

// The change per millisecond of a need that takes `hours` to empty or fill, times `mult`.
sky::Wide rate(sky::Micro hours, double mult) {
  const std::int64_t length_ms =
      sky::floor_div(sky::Wide{hours.millionths()} * kHour.count(), sky::Micro::kPerUnit);
  return sky::floor_div(sky::Wide{Need::kFull / length_ms} * sky::Micro(mult).millionths(),
                        sky::Micro::kPerUnit);
}

void update_needs(Player& player, const config::PlaySettings& rules, const sky::Exposure& exposure,
                  GameDuration length) {
  player.thirst.add_units(-rate(rules.thirst_hours, exposure.thirst_mult) * length.count());
  player.hunger.add_units(-rate(rules.hunger_hours, exposure.hunger_mult) * length.count());
  player.stamina.add_units(rate(rules.stamina_hours, exposure.stamina_regen_mult) * length.count());
}

// One ZoneCell's weather during one tick.
struct Conditions {
  sky::Exposure exposure;
  bool has_storm = false;
};

Conditions conditions_in(const world::View& view, const sky::Zone& zone, Interval span) {
  const sky::Timeline& timeline = *view.timeline;
  const GameTime sampled =
      std::max(span.start - into(span.start, kTick), timeline.revisions.back().start);
  const auto is_storm = [](const sky::Spell& spell) { return spell.weather.traits().lightning; };
  return {exposure_of(temperature_at(timeline, zone, sampled), *zone.weather),
          std::ranges::any_of(spells(timeline, timeline.place_of(zone, span), span), is_storm)};
}

}  // namespace

Cover cover_at(land::Land& land, terrain::TilePos position, int fire_reach,
               const land::Moment& moment) {
  Cover cover;
  land.for_each_changed(position, std::max(fire_reach, terrain::kShelterReach), moment,
                        [&](terrain::TilePos at, const terrain::Tile& tile) {
                          cover.sheltered |= gives_shelter(tile) &&
                                             steps_between(at, position) <= terrain::kShelterReach;
                          cover.warmed |= tile.feature == terrain::Feature::kCampfire &&
                                          is_within(at, position, fire_reach);
                        });
  return cover;
}

std::vector<PlayerId> apply_weather_to_players(const world::View& view, const Roster& roster,
                                               land::Land& land, const land::Moment& now,
                                               Interval span) {
  const auto& rules = game_of(view.settings()).play;
  std::vector<PlayerId> struck;
  for (GameTime time = span.start; time < span.end && !roster.present().empty();) {
    const Interval part{time, std::min(span.end, next_whole(time, kTick))};
    const land::Moment moment{now.timeline, time, now.settings, now.sky_version};
    std::map<sky::ZoneCell, Conditions> by_zone_cell;
    for (const auto& [id, player] : roster.present()) {
      const auto position = position_of(player->position);
      const auto [slot, is_new] =
          by_zone_cell.try_emplace(view.timeline->zone_cell_at(position, part));
      if (is_new) slot->second = conditions_in(view, view.rules().zone_at(position), part);
      const auto& [outside, has_storm] = slot->second;
      const bool is_mild = outside == sky::Exposure() && !has_storm;
      const Cover cover =
          is_mild ? Cover() : cover_at(land, player->position, rules.fire_reach, moment);

      GameTime worn_until = part.start;
      const auto strikes = has_storm && !cover.sheltered
                               ? *lightning(*view.timeline, {position.x, position.y, 1, 1}, part)
                               : std::vector<sky::Strike>();
      for (const sky::Strike& strike : strikes) {
        update_needs(*player, rules, cover.soften(outside), strike.time - worn_until);
        worn_until = strike.time;
        player->stamina = Need(0);
        struck.push_back(id);
      }
      update_needs(*player, rules, cover.soften(outside), part.end - worn_until);
    }
    time = part.end;
  }
  return struck;
}

void rest_through(const world::View& view, Player& player, land::Land& land,
                  const land::Moment& now, Interval span) {
  const auto& rules = game_of(view.settings()).play;
  const Cover cover = cover_at(land, player.position, rules.fire_reach, now);
  const sky::Zone zone = view.rules().zone_at(position_of(player.position));
  for (GameTime time = span.start; time < span.end;) {
    const Interval part{time, std::min(span.end, next_whole(time, kTick))};
    update_needs(player, rules, cover.soften(conditions_in(view, zone, part).exposure),
                 part.length() * rules.rest_drain.millionths() / sky::Micro::kPerUnit);
    time = part.end;
  }
}

}  // namespace almanac::game
