#include <fmt/format.h>

#include <cmath>
#include <map>
#include <set>

#include <cmath>
#include "client/ctl/reports.hpp"
#include "client/ctl/table.hpp"
#include "shared/base/text/integer.hpp"
#include "shared/sky/time/time_text.hpp"
#include "shared/wire/sky/sky.hpp"

namespace almanac::ctl {
namespace {

std::string status_of(const v1::Override& record) {
  switch (record.status()) {
    case v1::OVERRIDE_STATUS_SCHEDULED:
      return "scheduled";
    case v1::OVERRIDE_STATUS_IN_FORCE:
      return "in force";
    case v1::OVERRIDE_STATUS_CANCELLED:
      return "cancelled";
    default:
      return "finished";
  }
}

std::string weather_of(const v1::Span& span) {
  const auto heavy = std::ranges::count_if(span.spells(), &v1::Spell::heavy);
  return wire::kind_of(span, heavy > 0 && heavy == span.spells_size()).label() +
         (heavy > 0 && heavy < span.spells_size() ? ", heavy at times" : "");
}

std::string cause_of(const v1::Span& span) {
  std::set<std::int64_t> ids;
  std::set<std::string> events;
  for (const auto& spell : span.spells()) {
    if (spell.override_id() != 0) ids.insert(spell.override_id());
    if (!spell.event_id().empty()) events.insert(spell.event_id());
  }
  const std::string storm = span.spells().empty() ? "" : span.spells(0).storm();
  if (!ids.empty())
    return fmt::format("{}{}forced by {}", storm, storm.empty() ? "" : ", ", fmt::join(ids, ", "));
  return events.empty() ? storm : fmt::format("event {}", fmt::join(events, ", "));
}

// ", -25°C, wind 20 m/s"
std::string figures_of(const v1::Override& record) {
  std::string words = record.storm().empty() ? "" : ", " + text::printable(record.storm());
  if (record.has_temperature_c()) words += fmt::format(", {}°C", record.temperature_c());
  if (record.has_wind_mps()) words += fmt::format(", wind {} m/s", record.wind_mps());
  if (record.has_wind_from_deg())
    words +=
        fmt::format("{} from {}°", record.has_wind_mps() ? "" : ", wind", record.wind_from_deg());
  return words;
}

template <class Reply>
std::string report_spans(const Reply& reply) {
  std::vector<Row> rows{{"FROM", "AS A MOMENT", "FOR", "WEATHER"}};
  const sky::Calendar calendar = wire::calendar_of(reply);
  for (const auto& span : reply.spans()) {
    rows.push_back({date_of(span.start_ms(), calendar),
                    sky::format_duration(GameDuration(span.start_ms())),
                    sky::format_rough_duration(GameDuration(span.end_ms() - span.start_ms())),
                    weather_of(span), cause_of(span)});
  }
  return table(rows);
}

std::string painted(const sky::Kind& kind, StripStyle style) {
  const auto [glyph, colour] = client::swatch(kind);
  return painted(glyph, colour, style);
}

// A mark at each new day, where there is room for its number.
std::string day_axis(const std::vector<client::StripColumn>& columns,
                     const sky::Calendar& calendar) {
  std::string axis;
  for (std::size_t i = 1; i < columns.size(); ++i) {
    const sky::Date date = calendar.date(columns[i].time);
    const auto mark = "|" + format_month_day(date);
    const auto used = static_cast<std::size_t>(text::width(axis));
    const bool fits = (axis.empty() || used < i) &&
                      i + static_cast<std::size_t>(text::width(mark)) <= columns.size();
    if (fits && date.day != whole(columns[i - 1].time, kDay)) axis.append(i - used, ' ') += mark;
  }
  return axis;
}

}  // namespace

std::string report(const Overrides& overrides, std::string_view indent) {
  std::vector<Row> rows{{"ID", "ZONE", "WEATHER", "PRIORITY", "STATUS", "BY", "FROM", "HOLDS"}};
  for (const auto& record : overrides) {
    rows.push_back(
        {std::to_string(record.id()), record.has_path() ? "(travels)" : record.zone_id(),
         fmt::format("{} {}{}", wire::kind_of(record, record.heavy()).label(), record.intensity(),
                     figures_of(record)),
         std::to_string(record.priority()), status_of(record), record.author(),
         both_times(record.start(), record.real_start()),
         record.holds() + (record.reason().empty() ? "" : fmt::format(" ({})", record.reason()))});
  }
  return table(rows, indent);
}

std::string report(const v1::ForceWeatherResponse& reply) {
  const auto& record = reply.override();
  auto lines = fmt::format(
      "Override {}: {} in {}{}, from {}.\nIt holds {}{}.\n", record.id(),
      wire::kind_of(record, record.heavy()).label(),
      record.zone_id() == "all" ? "all zones" : text::printable(record.zone_id()),
      figures_of(record), both_times(record.start(), record.real_start()),
      text::printable(record.holds()), reply.has_length() ? ": " + describe(reply.length()) : "");
  if (!record.real_start().empty() && record.status() == v1::OVERRIDE_STATUS_SCHEDULED)
    lines += "It keeps its real instant, so its game times move if the clock does.\n";
  if (!reply.hidden_by().empty()) {
    lines += fmt::format("It is hidden where override {} applies, which has a higher priority.\n",
                         fmt::join(reply.hidden_by(), " or "));
  }
  return lines + fmt::format("To end it: almanacctl weather clear {}\n", record.id());
}

std::string report(const v1::SendWeatherResponse& reply) {
  const auto& record = reply.override();
  const auto& path = record.path();
  const auto course = path.speed_tiles_per_hour() == 0
                          ? "It stays where it is."
                          : fmt::format("It {} {} at {:g} tiles an hour, as far as {:.0f},{:.0f}.",
                                        record.storm().empty() ? "goes" : "sets out",
                                        client::compass_point(path.toward_deg()),
                                        std::round(10 * path.speed_tiles_per_hour()) / 10,
                                        reply.destination().x(), reply.destination().y());
  return fmt::format(
      "Override {0}: {1} within {2} tiles of {3},{4}{9}, from {5}.\n{6}\nIt holds {7}: {8}.\n"
      "To end it: almanacctl weather clear {0}\n",
      record.id(), wire::kind_of(record, record.heavy()).label(), path.radius(), path.start().x(),
      path.start().y(), both_times(record.start(), record.real_start()), course,
      text::printable(record.holds()), describe(reply.length()), figures_of(record));
}

std::string report(const v1::ClearWeatherResponse& reply) {
  auto lines =
      reply.cleared_count() == 0
          ? "There was nothing to clear.\n"
          : fmt::format("{} {}:\n{}",
                        reply.dry_run() ? "Dry run, nothing changed. This would clear" : "Cleared",
                        text::count_of(reply.cleared_count(), "override"),
                        report(reply.overrides(), "  "));
  if (!reply.still_covered_by().empty()) {
    lines +=
        fmt::format("Override {} is for all zones and still covers this one; clear it by its id.\n",
                    fmt::join(reply.still_covered_by(), ", "));
  }
  return lines;
}

std::string report(const v1::ListOverridesResponse& reply) {
  return reply.overrides().empty() ? "No weather is forced or scheduled.\n"
                                   : report(reply.overrides(), "");
}

std::string report(const v1::ForecastWeatherResponse& reply) {
  auto lines = report_spans(reply);
  if (!reply.next_page_token().empty()) {
    lines += fmt::format("This page is full. For the rest, go on with --from {}\n",
                         sky::format_duration(GameDuration(reply.to_ms())));
  }
  return lines;
}

std::string draw_strip(const v1::ForecastWeatherResponse& reply, StripStyle style) {
  const auto columns = client::strip(wire::decode_forecast(reply));
  if (columns.empty()) return "";
  std::string weather;
  std::u32string bars;
  std::map<std::pair<sky::Look, std::string>, sky::Kind> kinds;
  for (const auto& column : columns) {
    weather += painted(column.kind, style);
    bars += column.bar;
    kinds.try_emplace({column.kind.look(), column.kind.id()}, column.kind);
  }
  const auto [low, high] = std::ranges::minmax(columns, {}, &client::StripColumn::temperature_c);
  auto legend = fmt::format("{} to {}", std::lround(low.temperature_c),
                            client::format_temperature(high.temperature_c, {}));
  for (const auto& [key, kind] : kinds)
    legend += fmt::format("   {} {}", painted(kind, style), kind.in_sentence());
  const auto lines = fmt::format("{}\n{}\n{}\n{}\n\n", weather, text::encode(bars),
                                 day_axis(columns, wire::calendar_of(reply)), legend);
  return style.unicode ? lines : client::to_ascii(lines);
}

std::string report(const v1::FindWeatherResponse& reply) {
  const auto searched = fmt::format(
      "Searched {} from {} to {} ({}).\n", text::printable(reply.zone_id()),
      date_of(reply.searched_from_ms(), wire::calendar_of(reply)),
      date_of(reply.searched_to_ms(), wire::calendar_of(reply)),
      sky::format_rough_duration(GameDuration(reply.searched_to_ms() - reply.searched_from_ms())));
  if (!reply.spans().empty()) return report_spans(reply) + searched;
  return (reply.hint().empty() ? "No match; --within looks further.\n"
                               : fmt::format("No match: {}.\n", text::printable(reply.hint()))) +
         searched;
}

}  // namespace almanac::ctl
