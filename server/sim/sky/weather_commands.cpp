#include "server/sim/sky/weather_commands.hpp"

#include <algorithm>

#include "server/sim/sky/real_starts.hpp"

namespace almanac::world {
namespace {

Result<sky::KindChoice> plan_kind(const Force& command, const sky::Kinds& kinds) {
  auto choice =
      command.kind.empty() ? sky::KindChoice{command.state} : kinds.find_typed(command.kind);
  if (!choice || !command.heavy) return choice;
  if (kinds.of(choice->number, true) == kinds.of(choice->number))
    return refuse(Reason::kBadArgument, "only rain and snow can be heavy");
  return sky::KindChoice{choice->number, true};
}

Result<sky::Micro> plan_intensity(const Force& command, bool heavy,
                                  const sky::WeatherRules& rules) {
  const bool is_cyclone = command.course && command.course->is_cyclone;
  const double intensity =
      command.intensity.value_or(is_cyclone ? 1 : usual_intensity(heavy, rules));
  const double least = heavy ? rules.heavy_intensity.value() : 0;
  if (intensity >= least && intensity <= 1) return sky::Micro(intensity);
  return refuse(Reason::kBadArgument, "the intensity must be from {} to 1, not {}", least,
                intensity);
}

Result<Interval> plan_span(const View& view, const Force& command) {
  const auto planned = command.real_start ? plan_real_start(view, *command.real_start)
                                          : command.start.value_or(view.now());
  if (!planned) return pass_on(planned);
  const GameTime start = *planned;
  if (start < view.now()) {
    return refuse(Reason::kInThePast, "an override cannot start in the past, and {} was {} ago",
                  sky::format_date(view.calendar().date(start)),
                  sky::format_rough_duration(view.now() - start));
  }
  const auto length = command.real_length ? command.real_length : command.length;
  if (!length) return Interval{start, kNever};
  if (*length <= GameDuration(0)) {
    return refuse(Reason::kBadTime, "an override must last longer than 0");
  }
  return sky::check_moment(start + *length, view.calendar()).map([&](GameTime end) {
    return Interval{start, end};
  });
}

Result<sky::GivenFigures> plan_figures(const Force& command) {
  for (const auto& checked : {check_range("the temperature", command.temperature_c,
                                          -sky::kMaxGivenCelsius, sky::kMaxGivenCelsius),
                              check_range("the wind", command.wind_mps, 0, sky::kMaxGivenWindMps),
                              check_range("the wind's direction", command.wind_from_deg, 0, 360)}) {
    if (!checked) return pass_on(checked);
  }
  const auto exact = [](std::optional<double> figure) {
    return figure ? std::optional(sky::Micro(*figure)) : std::nullopt;
  };
  return sky::GivenFigures{exact(command.temperature_c), exact(command.wind_mps),
                           exact(command.wind_from_deg)};
}

std::string describe_figures(const sky::Override& record) {
  const auto& [temperature_c, wind_mps, wind_from_deg, wind_rise] = record.given;
  std::string words;
  if (temperature_c) words += fmt::format(", {}°C", temperature_c->value());
  if (wind_mps) words += fmt::format(", wind {} m/s", wind_mps->value());
  if (wind_from_deg) words += fmt::format(", wind from {}°", wind_from_deg->value());
  if (const auto& cyclone = record.cyclone)
    words +=
        fmt::format(", the cyclone {} with an eye of {} tiles and {} m/s",
                    text::quote(*cyclone->name), cyclone->eye.value(), cyclone->peak_mps.value());
  return words;
}

std::string describe_place(const View& view, const sky::Override& record) {
  if (const auto& path = record.path) {
    return fmt::format("within {} tiles of {},{}, going toward {}° at {} tiles an hour,",
                       path->radius.value(), path->x.value(), path->y.value(),
                       path->toward_deg.value(), path->speed_tiles_per_hour.value());
  }
  const auto zone = view.rules().find(record.zone);
  return "in " + (zone ? zone->written_id() : record.zone.key());
}

}  // namespace

Result<sky::Override> plan_force(const View& view, const Author& author, const Force& command) {
  const auto zone = command.course ? sky::ZoneId::none() : find_target(view, command.zone);
  if (!zone) return pass_on(zone);
  const auto choice = plan_kind(command, view.rules().kinds());
  if (!choice) return pass_on(choice);
  const sky::Kind& kind = view.rules().kinds().of(*choice);
  const auto intensity = plan_intensity(command, choice->heavy, view.rules().weather());
  if (!intensity) return pass_on(intensity);
  const auto span = plan_span(view, command);
  if (!span) return pass_on(span);
  const auto given = plan_figures(command);
  if (!given) return pass_on(given);
  const auto reason = text::trim(command.reason).empty()
                          ? std::string()
                          : text::clean_line("a reason", command.reason, text::kMaxLineLength);
  if (!reason) return pass_on(reason);
  if (view.timeline->overrides.count_live(view.now()) >= kMaxLiveOverrides) {
    return refuse(Reason::kOverLimit, "the limit of {} live overrides is reached; clear some first",
                  kMaxLiveOverrides);
  }
  sky::Override record{.id = successor(view.clock.last_override),
                       .zone = *zone,
                       .state = kind.state(),
                       .intensity = *intensity,
                       .priority = command.priority,
                       .span = *span,
                       .survives_restart = command.persist || command.length || command.real_start,
                       .author = author.name,
                       .reason = *reason,
                       .real_start = command.real_start,
                       .real_length = command.real_length,
                       .own_kind = kind.is_own() ? kind.id() : "",
                       .given = *given};
  if (record.real_start) redate(view, record);
  if (!record.span.empty()) record.given.wind_rise = sky::wind_rise_within(record.span.length());
  if (!command.course) return record;
  return set_course(view, *command.course, record).map([&] { return record; });
}

Result<sky::Override> force(World& world, const Author& author, const Force& command) {
  auto record = plan_force(world.view(), author, command);
  if (!record) return record;
  world.put(std::vector{*record});
  world.audit(author, record->path ? "weather send" : "weather force",
              describe(world.view(), *record));
  return record;
}

Result<std::vector<sky::Override>> plan_clear(const View& view, const ClearTarget& target,
                                              Scheduled scheduled) {
  const auto pick = [&](const std::function<bool(const sky::Override&)>& picks) {
    auto picked = view.timeline->overrides.live(view.now());
    std::erase_if(picked, [&](const sky::Override& record) {
      return !picks(record) || (scheduled == Scheduled::kKeep && record.span.start > view.now());
    });
    return picked;
  };
  if (const auto* id = std::get_if<OverrideId>(&target)) {
    const sky::Override* found = view.timeline->overrides.find(*id);
    if (found == nullptr || !found->is_live(view.now())) {
      return refuse(Reason::kUnknownOverride, "override {} {}", raw(*id),
                    found == nullptr ? "does not exist" : "has already ended");
    }
    return pick([&](const sky::Override& record) { return record.id == *id; });
  }
  if (const auto* typed = std::get_if<std::string>(&target)) {
    const auto zone = find_target(view, *typed);
    if (!zone) return pass_on(zone);
    return pick([&](const sky::Override& record) { return record.zone == *zone; });
  }
  return pick([](const sky::Override&) { return true; });
}

Result<std::vector<sky::Override>> clear(World& world, const Author& author,
                                         const ClearTarget& target, Scheduled scheduled) {
  return plan_clear(world.view(), target, scheduled).map([&](const auto& picked) {
    return end_overrides(world, author, "weather clear", [&](const sky::Override& record) {
      return std::ranges::binary_search(picked, record.id, {}, &sky::Override::id);
    });
  });
}

std::vector<sky::Override> end_overrides(World& world, const Author& author,
                                         const std::string& action,
                                         const std::function<bool(const sky::Override&)>& picks) {
  const GameTime now = world.view().now();
  auto ended = world.view().timeline->overrides.live(now);
  std::erase_if(ended, std::not_fn(picks));
  if (ended.empty()) return ended;
  for (auto& record : ended) {
    record.span.end = std::max(record.span.start, now);
    world.audit(author, action, describe(world.view(), record));
  }
  world.put(ended);
  return ended;
}

Result<sky::ZoneId> find_target(const View& view, std::string_view typed) {
  if (text::trim(typed).empty()) return refuse(Reason::kBadArgument, "name a zone, or 'all'");
  if (sky::ZoneId(text::trim(typed)) == sky::ZoneId::all()) return sky::ZoneId::all();
  return view.rules().find_typed(typed).map([](const sky::Zone& zone) { return zone.id; });
}

std::string describe(const View& view, const sky::Override& record) {
  return fmt::format(
      "#{}: {} {} from {}{} {}, intensity {}, priority {}{}{}{}", raw(record.id), record.kind_id(),
      describe_place(view, record), sky::format_date(view.calendar().date(record.span.start)),
      record.real_start ? fmt::format(" ({})", sky::format_instant(*record.real_start)) : "",
      describe_end(record, view.calendar()), record.intensity.value(), record.priority,
      describe_figures(record), record.reason.empty() ? "" : "; reason: ", record.reason);
}

std::string describe_end(const sky::Override& record, const sky::Calendar& calendar) {
  if (record.span.empty()) return "cleared before it held";
  if (record.span.end != kNever) return "until " + sky::format_date(calendar.date(record.span.end));
  return record.survives_restart ? "until it is cleared"
                                 : "until it is cleared or the server restarts";
}

}  // namespace almanac::world
