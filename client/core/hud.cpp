#include "client/core/hud.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>

namespace almanac::client {
namespace {

constexpr std::u32string_view kBars = U"▁▂▃▄▅▆▇█";

// Each character of kFancy falls back to the ASCII character at the same index in kPlain.
constexpr std::u32string_view kFancy = U"·▁▂▃▄▅▆▇█─│┌┐└┘├┤←↑→↓›…░▒▓♣♠≈○◑●◐";
constexpr std::string_view kPlain = "|_.,-~=*#-|++++++<^>v>~.:#tT~o)@(";
static_assert(kFancy.size() == kPlain.size());

}  // namespace

std::string altitude_note(const sky::Sky& sky, bool has_heights, std::string_view lead) {
  if (!has_heights && sky.altitude_m == 0) return "";
  return fmt::format("{}{:.0f} m", lead, sky.altitude_m);
}

std::string format_wind(const sky::Wind& wind) {
  constexpr auto kPoints = sky::words("N", "NE", "E", "SE", "S", "SW", "W", "NW");
  if (wind.speed_mps < 0.5) return "calm";
  const auto point = static_cast<std::size_t>(std::lround(wind.from_deg / 45)) % kPoints.size();
  return fmt::format("wind {} {:.0f} m/s", kPoints.at(point), wind.speed_mps);
}

std::string format_pace(const sky::Pace& pace) {
  if (pace.paused) return "paused";
  return pace.scale == 1 ? "" : fmt::format("x{}", pace.scale);
}

std::string zone_label(const std::string& zone_id, const std::string& zone_name) {
  if (!zone_name.empty()) return text::printable(zone_name);
  return zone_id == sky::ZoneId::unzoned().key() ? "open country" : text::printable(zone_id);
}

std::string to_ascii(std::string_view text) {
  std::string plain;
  for (const char32_t character : text::decode(text)) {
    const auto fancy = kFancy.find(character);
    if (character < 0x80) {
      plain += static_cast<char>(character);
    } else if (fancy != std::u32string_view::npos) {
      plain += kPlain[fancy];
    } else if (character != U'°' && text::width(character) > 0) {
      plain += '?';
    }
  }
  return plain;
}

int nearest_of_256(Rgb colour) {
  const auto step_of = [](int level) { return level < 48 ? 0 : std::max(1, (level - 35) / 40); };
  const auto level_of = [](int step) { return step == 0 ? 0 : 55 + 40 * step; };
  const auto distance = [&](int red, int green, int blue) {
    return std::hypot(red - colour.red, green - colour.green, blue - colour.blue);
  };
  const int red = step_of(colour.red);
  const int green = step_of(colour.green);
  const int blue = step_of(colour.blue);
  const int grey = std::clamp(((colour.red + colour.green + colour.blue) / 3 - 3) / 10, 0, 23);
  const int grey_level = 8 + 10 * grey;
  const bool is_grey = distance(grey_level, grey_level, grey_level) <
                       distance(level_of(red), level_of(green), level_of(blue));
  return is_grey ? 232 + grey : 16 + 36 * red + 6 * green + blue;
}

Swatch swatch(const sky::Kind& kind) {
  constexpr sky::Table<sky::Look, Swatch> kSwatches{{
      {'o', {255, 215, 95}},   // clear
      {'~', {178, 178, 178}},  // cloudy
      {'/', {95, 175, 255}},   // rain
      {'!', {175, 135, 255}},  // storm
      {'*', {238, 238, 238}},  // snow
      {'=', {135, 175, 175}},  // fog
      {'^', {255, 135, 0}},    // drought
      {'%', {0, 135, 255}},    // heavy rain
      {'#', {175, 255, 255}},  // blizzard
  }};
  const auto [glyph, colour] = kSwatches[kind.look()];
  const auto first = static_cast<unsigned char>(kind.id().front());
  return {kind.is_own() && first < 0x80 ? static_cast<char>(std::toupper(first)) : glyph,
          kind.facts().colour.value_or(colour)};
}

double snow_cover(const sky::Sky& sky) {
  constexpr double kMostlyWhiteCm = 3;
  return 1 - std::exp(-std::max(0.0, sky.snow_depth_cm) / kMostlyWhiteCm);
}

std::uint32_t scatter(std::int64_t one, std::int64_t other) {
  auto bits = static_cast<std::uint64_t>(one) * 0x9E3779B97F4A7C15U +
              static_cast<std::uint64_t>(other) * 0xC2B2AE3D27D4EB4FU;
  bits = (bits ^ (bits >> 29U)) * 0xBF58476D1CE4E5B9U;
  return static_cast<std::uint32_t>(bits >> 32U);
}

std::vector<StripColumn> strip(const sky::Forecast& forecast) {
  std::vector<StripColumn> columns;
  if (forecast.samples.empty()) return columns;
  std::vector<sky::Spell> spells;
  for (const auto& span : forecast.spans)
    spells.insert(spells.end(), span.spells.begin(), span.spells.end());
  const auto [coldest, warmest] =
      std::ranges::minmax(forecast.samples, {}, &sky::Sample::temperature_c);
  const double range = std::max(1.0, warmest.temperature_c - coldest.temperature_c);
  for (const auto& sample : forecast.samples) {
    const auto spell = std::ranges::partition_point(
        spells, [&](const sky::Spell& each) { return each.span.end <= sample.time; });
    if (spell == spells.end()) break;
    const auto height = std::lround((sample.temperature_c - coldest.temperature_c) / range * 7);
    columns.push_back({.time = sample.time,
                       .kind = spell->weather.kind,
                       .forced = spell->weather.forced_by.has_value(),
                       .temperature_c = sample.temperature_c,
                       .bar = kBars[static_cast<std::size_t>(std::clamp(height, 0L, 7L))]});
  }
  return columns;
}

std::vector<std::pair<sky::Kind, std::string>> forecast_lines(const sky::Forecast& forecast,
                                                              const sky::Date& now, Units units) {
  std::vector<std::pair<sky::Kind, std::string>> lines;
  for (const auto& span : forecast.spans) {
    if (span.interval().end <= now.time) continue;
    std::vector<double> degrees;
    for (const auto& sample : forecast.samples) {
      if (span.interval().contains(sample.time)) degrees.push_back(sample.temperature_c);
    }
    const auto start = now.calendar.date(span.interval().start);
    const auto when = lines.empty()
                          ? "Now"
                          : fmt::format("{}, {}", short_day(start), format_hour(start.time, units));
    lines.emplace_back(span.kind(), fmt::format("{}: {}", when, span.kind().in_sentence()));
    const auto severity = [](const sky::Spell& spell) { return severity_of(spell.weather.kind); };
    if (const auto worst = std::ranges::max_element(span.spells, {}, severity);
        worst != span.spells.begin() && worst->span.start > now.time)
      lines.back().second += fmt::format(" ({} from {})", worst->weather.kind.in_sentence(),
                                         format_hour(worst->span.start, units));
    if (degrees.empty()) continue;
    const auto [low, high] = std::ranges::minmax(degrees);
    lines.back().second +=
        fmt::format(", {} to {}", format_temperature(low, units), format_temperature(high, units));
  }
  return lines;
}

}  // namespace almanac::client
