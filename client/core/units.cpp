#include "client/core/units.hpp"

#include <cmath>
#include <optional>

namespace almanac::client {

std::string format_temperature(double celsius, Units units) {
  return fmt::format("{}°{}", std::lround(units.fahrenheit ? celsius * 9 / 5 + 32 : celsius),
                     units.fahrenheit ? 'F' : 'C');
}

std::string format_hour(GameTime time, Units units) {
  return format_time_of_day(into(time, kDay),
                            units.twelve_hour ? sky::HourCycle::k12 : sky::HourCycle::k24);
}

std::string format_whole_hour(GameTime time, Units units) {
  auto hour = format_hour(time, units);
  return units.twelve_hour ? hour.erase(hour.find(':'), 3) : hour;
}

std::string with_hours_in(Units units, std::string_view sentence) {
  constexpr std::size_t kLength = std::string_view("18:00").size();
  std::string shown;
  while (!sentence.empty()) {
    const bool may_be_one = units.twelve_hour && shown.ends_with(' ') && sentence.find(':') == 2;
    const auto hour = may_be_one
                          ? std::optional(sky::parse_time_of_day(sentence.substr(0, kLength)))
                          : std::nullopt;
    const bool is_one = hour && *hour && sentence.size() >= kLength;
    shown += is_one ? format_hour(kFirstMoment + **hour, units) : std::string(1, sentence.front());
    sentence.remove_prefix(is_one ? kLength : 1);
  }
  return shown;
}

}  // namespace almanac::client
