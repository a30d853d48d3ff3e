#include "shared/climate/station/unreported.hpp"

#include "shared/climate/station/numbers.hpp"

namespace almanac::station {
namespace {

// One year of a station's rain gauge.
struct Gauge {
  int wet_days = 0;
  int missed_days = 0;  // on which something was seen to fall, but there is no figure

  // Silence means a dry day only at a gauge that reports most of what falls. A station with no
  // gauge would otherwise become a desert.
  bool is_working() const { return wet_days > missed_days; }
};

}  // namespace

std::optional<bool> saw_precipitation(std::string_view frshtt) {
  // The digits are fog, rain, snow, hail, thunder and tornado. They are read as a number, because a
  // spreadsheet drops the leading zeros.
  const auto code = read_whole(frshtt);
  return code ? std::optional(*code / 100 % 1'000 != 0) : std::nullopt;
}

std::vector<std::string> settle_unreported(std::span<Day> days,
                                           std::span<const std::chrono::sys_days> dates,
                                           std::span<const std::optional<bool>> seen) {
  std::map<std::chrono::year, Gauge> gauges;
  const auto gauge_on = [&](std::size_t i) -> Gauge& {
    return gauges[std::chrono::year_month_day(dates[i]).year()];
  };
  int missed = 0;
  for (std::size_t i = 0; i < days.size(); ++i) {
    if (days[i].precipitation_mm > 0) ++gauge_on(i).wet_days;
    if (days[i].precipitation_mm || !seen[i].value_or(false)) continue;
    ++gauge_on(i).missed_days;
    ++missed;
  }
  int dry = 0;
  for (std::size_t i = 0; i < days.size(); ++i) {
    if (days[i].precipitation_mm || seen[i].value_or(true) || !gauge_on(i).is_working()) continue;
    days[i].precipitation_mm = 0;
    ++dry;
  }
  std::vector<std::string> notes;
  if (dry > 0)
    notes.push_back(fmt::format(
        "Days with no amount that count as dry, as nothing was seen to fall: {}.", dry));
  if (missed > 0)
    notes.push_back(fmt::format(
        "Days of rain or snow that were left out, as they have no amount: {}.", missed));
  return notes;
}

}  // namespace almanac::station
