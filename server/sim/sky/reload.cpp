#include "server/sim/sky/reload.hpp"

#include <fmt/format.h>

#include "server/sim/sky/real_events.hpp"
#include "server/sim/sky/renames.hpp"
#include "server/sim/sky/revisions.hpp"
#include "server/sim/sky/weather_commands.hpp"
#include "shared/sky/config/compile_stored.hpp"
#include "shared/sky/config/fixed_settings.hpp"
#include "shared/sky/config/world_reader.hpp"

namespace almanac::world {
namespace {

// The clock never runs backward, so it would stand still until real time had reached it.
Result<void> check_anchor(const View& view, const config::ClockSettings& clock) {
  constexpr std::chrono::hours kLongestStandstill{1};
  const config::ClockSettings& old = view.settings().clock;
  const bool is_same = clock.anchor == old.anchor && clock.time_zone == old.time_zone &&
                       clock.day_length_minutes == old.day_length_minutes;
  if (!clock.anchor || is_same ||
      anchored_time(clock, view.utc() + kLongestStandstill) >= view.now())
    return {};
  const RealDuration since =
      sky::at_pace(view.now() - kFirstMoment, 1e6 / game_ms_per_second(clock));
  const UtcTime keeping = view.utc() - since + clock_shift(clock, view.utc() - since, view.utc());
  return refuse(
      Reason::kAnchored,
      "world_clock.anchor makes it {} now, but the clock is at {} and never runs backward; "
      "the anchor {} keeps the present time",
      sky::format_date(view.calendar().date(anchored_time(clock, view.utc()))),
      sky::format_date(view.calendar().date(view.now())),
      sky::format_instant(std::chrono::floor<std::chrono::seconds>(keeping)));
}

// Rules that do not say whose their calendar is keep the stored world's answer, if it has one.
Result<void> inherit_hemisphere(const config::Settings& stored, config::Settings& settings) {
  auto clear = check_hemisphere(settings);
  const auto known = stored.clock.calendar.rules().hemisphere;
  if (clear || (!known && check_hemisphere(stored))) return clear;
  sky::CalendarRules calendar = settings.clock.calendar.rules();
  calendar.hemisphere = known.value_or(sky::Hemisphere::kNorth);
  settings.clock.calendar = sky::Calendar(std::move(calendar));
  return {};
}

// A picture that was read again gives way to the one that the world has in memory already.
void share_pictures(const sky::Timeline& timeline, sky::MapRules& map) {
  for (sky::MapLayer& layer : map.layers.values) {
    if (!layer.picture) continue;
    if (auto known = config::find_picture(timeline.revisions, layer.picture->hash()))
      layer.picture = std::move(known);
  }
}

bool loses_its_zone(const sky::Override& record, const ReloadPlan& plan) {
  return !record.path && record.zone != sky::ZoneId::all() &&
         !plan.to->compiled_sky->find(record.zone);
}

bool loses_its_kind(const sky::Override& record, const ReloadPlan& plan) {
  return !record.own_kind.empty() && !plan.to->compiled_sky->kinds().find_own(record.own_kind);
}

// One line for the audit log. The stored revisions have whatever it leaves out.
std::string summarise(const ReloadPlan& plan, const ReloadEffects& effects) {
  const config::Diff& diff = plan.diff;
  constexpr std::size_t kMostListed = 20;
  constexpr std::size_t kLongestValue = 60;
  std::string line;
  const auto list = [&](std::string_view what, const auto& items, auto describe_item) {
    for (std::size_t i = 0; i < std::min(items.size(), kMostListed); ++i)
      line +=
          fmt::format("{} {}", i == 0 ? fmt::format("; {}:", what) : ",", describe_item(items[i]));
    if (items.size() > kMostListed) line += fmt::format(" and {} more", items.size() - kMostListed);
  };
  const auto value = [](const std::string& spelt) {
    return spelt.empty() ? "unset" : text::shorten(spelt, kLongestValue);
  };
  list("changed", diff.keys, [&](const config::KeyChange& change) {
    return fmt::format("{} from {} to {}{}", change.key, value(change.before), value(change.after),
                       why_it_cannot_apply(plan, change.key).empty() ? "" : " (cannot apply)");
  });
  list("zones added", diff.added_zones, std::identity());
  list("zones removed", diff.removed_zones, std::identity());
  list("zones renamed", diff.renamed_zones,
       [](const config::ZoneRename& rename) { return rename.from + " to " + rename.to; });
  list("overrides ended", effects.ended,
       [](const sky::Override& record) { return raw(record.id); });
  if (effects.dropped_watchers > 0)
    line += fmt::format("; watchers dropped: {}", effects.dropped_watchers);
  if (effects.dropped_players > 0)
    line += fmt::format("; players dropped: {}", effects.dropped_players);
  return line;
}

}  // namespace

Result<ReloadPlan> plan_reload(const View& view, config::Settings settings) {
  const Seed seed = view.identity->seed;
  const auto stored = view.settings().world.map;
  const auto given = settings.world.map;
  for (const auto& check :
       {config::unchanged("world.seed", raw(seed), raw(settings.world.seed.value_or(seed))),
        config::check_calendar(view.calendar(), settings.clock.calendar),
        config::unchanged("world.width_plots", stored.width_plots, given.width_plots),
        config::unchanged("world.height_plots", stored.height_plots, given.height_plots),
        check_anchor(view, settings.clock)}) {
    if (!check) return pass_on(check);
  }
  if (const auto known = inherit_former_ids(view, settings.sky.zones); !known)
    return pass_on(known);
  if (const auto clear = inherit_hemisphere(view.settings(), settings); !clear)
    return pass_on(clear);
  settings.world.seed.reset();
  share_pictures(*view.timeline, settings.sky.map_rules);
  set_method(settings, sky::kLatestMethod);
  if (settings == view.settings()) return ReloadPlan{view.world_revision, view.world_revision};
  config::Settings upgraded = view.settings();
  set_method(upgraded, sky::kLatestMethod);
  or_throw(inherit_hemisphere(view.settings(), upgraded));
  const bool is_only_upgrade = settings == upgraded;
  auto diff = config::diff(view.settings(), settings);
  ReloadPlan plan{
      view.world_revision,
      make_world_revision(seed, std::move(settings), successor(view.clock.last_revision),
                          view.world_revision.get()),
      std::move(diff), is_only_upgrade};
  plan.to->compiled_sky->prepare();
  std::ranges::stable_partition(plan.diff.keys, [&](const config::KeyChange& change) {
    return !why_it_cannot_apply(plan, change.key).empty();
  });
  return plan;
}

std::string_view why_it_cannot_apply(const ReloadPlan& plan, std::string_view key) {
  if (key == "world_clock.start") return "only a new world starts there; set the clock instead";
  return plan.to->settings.extension->why_it_cannot_apply(key);
}

ReloadEffects effects_of(const View& view, const ReloadPlan& plan, const WatchedZones& watched) {
  if (!plan.changes()) return {};
  const config::Settings& settings = plan.to->settings;
  ReloadEffects effects{.ended = view.timeline->overrides.live(view.now()),
                        .dropped_players = settings.extension->admits_players() ? 0 : view.players};
  std::erase_if(effects.ended, [&](const auto& record) {
    return !loses_its_zone(record, plan) && !loses_its_kind(record, plan);
  });
  for (const auto& [zone, count] : watched) {
    if (!plan.to->compiled_sky->try_typed(zone)) effects.dropped_watchers += count;
  }
  if (is_far_behind_anchor(settings.clock, view.now(), view.utc()))
    effects.skips_to = anchored_time(settings.clock, view.utc());
  return effects;
}

Result<ReloadEffects> reload(World& world, const Author& author, ReloadPlan& plan,
                             const WatchedZones& watched) {
  const View& view = world.view();
  if (plan.from != view.world_revision) {
    auto again = plan_reload(view, plan.to->settings);
    if (!again) return pass_on(again);
    plan = std::move(*again);
  }
  ReloadEffects effects = effects_of(view, plan, watched);
  if (!plan.changes()) return effects;
  const RevisionId old = view.revision();
  const sky::Method old_method = view.rules().weather().method;
  world.revise(plan.to);
  if (view.is_anchored()) {
    world.set_paused(false);
    world.set_scale(sky::Micro(1));
  }
  world.audit(author, "config reload",
              fmt::format("revision {} replaces {}{}{}", raw(view.revision()), raw(old),
                          old_method == sky::kLatestMethod
                              ? ""
                              : "; this release's method of weather applies from now",
                          summarise(plan, effects)));
  withdraw_event_weather(world, plan.from->settings.events);
  effects.ended = end_overrides(world, author, "zone removed",
                                [&](const auto& record) { return loses_its_zone(record, plan); });
  std::ranges::move(end_overrides(world, author, "kind removed",
                                  [&](const auto& record) { return loses_its_kind(record, plan); }),
                    std::back_inserter(effects.ended));
  schedule_event_weather(world);
  return effects;
}

}  // namespace almanac::world
