#include <fmt/chrono.h>

#include "client/core/hud.hpp"
#include "client/ctl/reports.hpp"
#include "client/ctl/table.hpp"
#include "shared/base/text/integer.hpp"
#include "shared/sky/time/time_text.hpp"
#include "shared/wire/sky/sky.hpp"

namespace almanac::ctl {
namespace {

template <class Reply>
std::string describe_clock(const Reply& reply) {
  if (reply.paused()) return fmt::format("paused (scale {})", reply.scale());
  if (reply.waiting_for() == "anchor")
    return "ahead of its anchor, and standing still until real time catches up";
  if (reply.game_ms_per_second() <= 0)
    return fmt::format("at scale {}, and standing still {}", reply.scale(),
                       reply.waiting_for() == "players" ? "while no player is in the game"
                                                        : "until the settlements catch up");
  const GameDuration day(
      std::llround(std::min(1e15, 1000.0 * kDay.count() / reply.game_ms_per_second())));
  return fmt::format("running at scale {}: a day takes {}", reply.scale(),
                     sky::format_rough_duration(day));
}

template <class Reply>
std::string report_clock(const Reply& reply) {
  return fmt::format("{}. The clock is {}.\n", date_of(reply.time()), describe_clock(reply));
}

std::string report_crossings(const v1::Move& move) {
  std::vector<Row> rows;
  for (const auto& crossing : move.crossed()) {
    const auto kind = wire::decode_or_default<sky::EventKind>(crossing.kind());
    const auto fate = crossing.fired() == crossing.count() ? ""
                      : crossing.fired() == 0              ? "dropped"
                                                           : "sent once, with the count";
    const auto what = kind == sky::EventKind::kScheduled ? "event " + crossing.name()
                      : kind != sky::EventKind::kMoon    ? fmt::format("new {}", name(kind))
                      : crossing.name().empty()          ? "new moon phase"
                                                         : "new phase of " + crossing.name();
    rows.push_back({what, text::count_of(crossing.count(), "time"), fate});
  }
  return rows.empty() ? "" : "Crosses:\n" + table(rows, "  ");
}

std::string report_move(const v1::Move& move, std::string_view verb, std::string_view done) {
  const bool goes_back = move.elapsed().game_ms() < 0;
  auto lines =
      fmt::format("{} {}\n",
                  move.dry_run() ? fmt::format("Dry run, nothing changed. This would {}", verb)
                                 : std::string(done),
                  describe(move.elapsed()));
  lines += table({{"from", date_of(move.from())}, {"to", date_of(move.to())}}, "  ") +
           report_crossings(move);
  if (!move.ended().empty()) lines += "Ends:\n" + report(move.ended(), "  ");
  if (!move.begun().empty()) lines += "Begins:\n" + report(move.begun(), "  ");
  if (!move.announcements().empty()) lines += "Announces:\n";
  for (const auto& each : move.announcements())
    lines += fmt::format("  {}\n", text::printable(each.text()));
  if (!move.redated().empty())
    lines += "Stays in force, with the time that it has left:\n" + report(move.redated(), "  ");
  if (goes_back) {
    lines += fmt::format("Cuts {} and discards {} of the rules.\n",
                         text::count_of(move.cut_override_count(), "finished override"),
                         text::count_of(move.discarded_revision_count(), "earlier revision"));
  }
  if (move.omitted_ms() > 0) {
    lines += fmt::format("The land simulates the last year only, and omits {}.\n",
                         sky::format_rough_duration(GameDuration(move.omitted_ms())));
  }
  return lines;
}

}  // namespace

std::string date_of(const v1::Time& time) { return wire::format_time(time); }

std::string date_of(std::int64_t game_ms, const sky::Calendar& calendar) {
  return sky::format_date(calendar.date(game_time(std::max<std::int64_t>(game_ms, 0))));
}

std::string describe(const v1::Elapsed& elapsed) {
  auto game = sky::format_duration(GameDuration(std::abs(elapsed.game_ms())));
  if (elapsed.real_ms() == 0) return game;
  return fmt::format("{} ({} of real time at this pace)", game,
                     sky::format_rough_duration(GameDuration(std::abs(elapsed.real_ms()))));
}

std::string describe_move(const v1::GetStatusResponse& status) {
  return fmt::format("moving to {}: {:.0f}% done", date_of(status.moving_to()),
                     std::floor(100 * status.move_progress()));
}

std::string both_times(const v1::Time& time, const std::string& real_instant) {
  return real_instant.empty()
             ? date_of(time)
             : fmt::format("{} ({})", date_of(time), text::printable(real_instant));
}

std::string report_not_saved(const std::string& why) {
  if (why.empty()) return "";
  return fmt::format(
      "It has taken effect, but is NOT SAVED yet ({}).\nThe server keeps trying. If it stops "
      "first, do this again.\n",
      text::printable(why));
}

std::string report(const v1::GetStatusResponse& reply) {
  std::vector<Row> rows{
      {"World", fmt::format("{}{}, rules revision {}", reply.name(),
                            reply.is_seed_hidden() ? "" : fmt::format(", seed {}", reply.seed()),
                            reply.revision())},
      {"Time",
       fmt::format("{} ({})", date_of(reply.time()),
                   sky::format_duration(GameDuration(reply.time().game_ms()) / kMinute * kMinute))},
      {"Clock", reply.has_moving_to() ? describe_move(reply) : describe_clock(reply)},
      {"Holds", fmt::format("{}, {}", text::count_of(reply.zone_count(), "zone"),
                            text::count_of(reply.settlement_count(), "settlement"))},
      {"Online", fmt::format("{}, {}", text::count_of(reply.players(), "player"),
                             text::count_of(reply.watchers(), "watcher"))}};
  if (!reply.anchor().empty())
    rows.push_back({"Anchor", reply.anchor() + (reply.time_zone().empty()
                                                    ? ""
                                                    : ", on the clocks of " + reply.time_zone())});
  if (reply.announcement_count() > 0)
    rows.push_back({"To come", text::count_of(reply.announcement_count(), "announcement")});
  if (const RealDuration behind(reply.system_clock_behind_ms()); behind > kMinute) {
    rows.push_back(
        {"WRONG CLOCK",
         fmt::format("the machine's clock is {} behind a stored time, and is not believed",
                     sky::format_rough_duration(behind))});
  }
  if (!reply.store_error().empty()) rows.push_back({"NOT SAVING", reply.store_error()});
  if (reply.overrides().empty()) {
    rows.push_back({"Forced", "nothing"});
    return table(rows);
  }
  rows.push_back({"Forced", text::count_of(reply.override_count(), "override")});
  return table(rows) + "\n" + report(reply.overrides(), "") +
         (reply.override_count() > reply.overrides_size()
              ? "`almanacctl weather list` shows the rest.\n"
              : "") +
         fmt::format("\nTo end one: almanacctl weather clear {}\n", reply.overrides(0).id());
}

std::string report(const v1::InspectSkyResponse& reply) {
  const sky::Sky sky = wire::sky_of(reply);
  const auto& [kind, intensity, forced_by, event, storm, given] = sky.weather;
  const auto cause = forced_by ? fmt::format("forced by override {}", raw(*forced_by))
                     : event   ? "brought by the event " + *event
                               : "natural";
  std::vector<Row> rows{
      {"Zone",
       fmt::format("{} ({}, latitude {}{})", sky.zone_id, sky.biome_id, sky.latitude_deg,
                   sky.altitude_m == 0 ? "" : fmt::format(", altitude {} m", sky.altitude_m))},
      {"Weather", fmt::format("{}{}, intensity {}, {}", kind.id(),
                              kind.is_own() ? fmt::format(" (like {})", name(kind.look())) : "",
                              intensity.value(), storm ? *storm + ", " + cause : cause)},
      {"Temperature", fmt::format("{:.1f}°C, {}; feels like {:.1f}°C", sky.temperature_c,
                                  name(sky.band), sky.feels_like_c)},
      {"Air and ground", fmt::format("{}, visibility {:.0f} m, wetness {:.2f}",
                                     client::format_wind(sky.wind), sky.visibility_m, sky.wetness)},
      {"Instruments",
       fmt::format(
           "{:.1f} hPa, humidity {:.2f}, dew point {:.1f}°C, cloud base {:.0f} m, gusts {:.0f} m/s",
           sky.air.pressure_hpa, sky.air.humidity, sky.air.dew_point_c, sky.air.cloud_base_m,
           sky.air.gust_mps)},
      {"Cloud and water",
       fmt::format("cloud cover {:.2f}, {:.1f} mm an hour, {:.1f} cm of snow lying",
                   sky.cloud_cover, sky.precip_mm_per_hour, sky.snow_depth_cm)},
      {"Sun",
       fmt::format("elevation {:.1f}°, azimuth {:.0f}°, {}; light {:.2f}", sky.sun.elevation_deg,
                   sky.sun.azimuth_deg, sky::spoken(sky.day_phase), sky.light)},
      {"Effects", fmt::format("movement x{:.3g}, growth x{}, audio masking {:.3g}",
                              sky.movement_mult, sky.growth_mult, sky.audio_masking)},
      {"Needs", fmt::format("thirst x{:.2f}, hunger x{:.2f}, stamina recovery x{:.2f}",
                            sky.exposure.thirst_mult, sky.exposure.hunger_mult,
                            sky.exposure.stamina_regen_mult)}};
  if (const auto& next = sky.next) {
    rows.push_back(
        {"Next",
         fmt::format(
             "{} in {}{}", next->kind.id(), sky::format_rough_duration(next->start - sky.date.time),
             next->from_deg ? fmt::format(", from the {}", client::compass_point(*next->from_deg))
                            : "")});
  }
  std::vector<std::string> values;
  for (const auto& [key, value] : kind.facts().values)
    values.push_back(fmt::format("{} {}", key, value));
  if (!values.empty()) rows.push_back({"Values", fmt::format("{}", fmt::join(values, ", "))});
  return client::clock_line(sky) + "\n" + table(rows, "  ");
}

std::string report(const v1::SurveyZonesResponse& reply) {
  std::vector<Row> rows{{"ZONE", "BIOME", "WEATHER", " TEMP", "BAND"}};
  for (const auto& zone : reply.zones()) {
    rows.push_back({zone.zone_id(), zone.biome_id(), wire::kind_of(zone, zone.heavy()).label(),
                    fmt::format("{:>3}°C", std::lround(zone.temperature_c())),
                    std::string(name(wire::decode_or_default<sky::Band>(zone.band()))),
                    zone.forced() ? "forced" : ""});
  }
  return table(rows);
}

std::string report(const v1::AnnounceResponse& reply) {
  if (!reply.has_scheduled())
    return fmt::format("Announced: {}\n", text::printable(reply.event().text()));
  const auto& scheduled = reply.scheduled();
  return fmt::format(
      "Announcement {0} is due at {1}.\nTo cancel it: almanacctl announcement cancel {0}\n",
      scheduled.id(), both_times(scheduled.time(), scheduled.real_time()));
}

std::string report(const v1::ListAnnouncementsResponse& reply) {
  if (reply.announcements().empty()) return "No announcement is scheduled.\n";
  std::vector<Row> rows{{"ID", "DUE", "BY", "TEXT"}};
  for (const auto& each : reply.announcements())
    rows.push_back({std::to_string(each.id()), both_times(each.time(), each.real_time()),
                    each.author(), each.text()});
  return table(rows);
}

std::string report(const v1::CancelAnnouncementResponse& reply) {
  return fmt::format("Cancelled: {}\n", text::printable(reply.announcement().text()));
}

std::string report(const v1::ListAuditResponse& reply) {
  if (reply.entries().empty()) return "Nothing has been changed yet.\n";
  std::vector<Row> rows{{"UTC", "GAME TIME", "BY", "ACTION", "DETAIL"}};
  for (auto entry = reply.entries().rbegin(); entry != reply.entries().rend(); ++entry) {
    rows.push_back({fmt::format("{:%Y-%m-%d %H:%M:%S}", fmt::gmtime(entry->utc_ms() / 1000)),
                    date_of(entry->time()), entry->author(), entry->action(), entry->detail()});
  }
  return table(rows) + (reply.next_page_token().empty()
                            ? ""
                            : "There are older entries; raise --limit to see them.\n");
}

std::string report(const v1::ListEventsResponse& reply) {
  if (reply.events().empty()) return "No events.\n";
  std::vector<Row> rows{{"SEQ", "GAME TIME", "KIND", "TEXT"}};
  const sky::Calendar calendar = wire::calendar_of(reply);
  for (const auto& event : reply.events()) {
    rows.push_back(
        {std::to_string(event.sequence()), date_of(event.game_ms(), calendar),
         std::string(name(wire::decode_or_default<sky::EventKind>(event.kind()))),
         event.text() + (event.count() > 1 ? fmt::format(" (x{})", event.count()) : "")});
  }
  return table(rows);
}

std::string report(const v1::PauseClockResponse& reply) { return report_clock(reply); }
std::string report(const v1::ResumeClockResponse& reply) { return report_clock(reply); }
std::string report(const v1::SetScaleResponse& reply) { return report_clock(reply); }

std::string report(const v1::AdvanceTimeResponse& reply) {
  return report_move(reply.move(), "advance", "Advanced");
}

std::string report(const v1::SetTimeResponse& reply) {
  return reply.move().elapsed().game_ms() < 0 ? report_move(reply.move(), "rewind", "Rewound")
                                              : report_move(reply.move(), "skip", "Skipped");
}

std::string report(const v1::CancelMoveResponse& reply) {
  const auto stopped =
      reply.omitted_ms() > 0
          ? fmt::format("The skip had already set the clock to {}.\nThe land omits its last {}.\n",
                        date_of(reply.time()),
                        sky::format_rough_duration(GameDuration(reply.omitted_ms())))
          : fmt::format("Stopped at {}, on the way to {}.\n", date_of(reply.time()),
                        date_of(reply.destination()));
  return stopped + report_not_saved(reply.not_saved());
}

}  // namespace almanac::ctl
