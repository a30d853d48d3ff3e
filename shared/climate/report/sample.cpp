#include "shared/climate/report/sample.hpp"

#include <charconv>
#include <ranges>

#include "shared/climate/report/csv.hpp"
#include "shared/sky/queries/fields.hpp"
#include "shared/sky/time/time_text.hpp"

namespace almanac::climate {
namespace {

using sky::Field;
using sky::Sky;

// A field of SampleSky with so many decimals, or a column that only this table has.
struct Column {
  constexpr Column(Field number, int places)
      : title(name(number)), field(number), decimals(places) {}
  constexpr Column(std::string_view own, std::string (*read)(const Sky&))
      : title(own), text(read) {}

  std::string_view title;
  Field field{};
  int decimals = 0;
  std::string (*text)(const Sky&) = nullptr;
};

std::string word(sky::Named auto member) { return std::string(name(member)); }

constexpr auto kColumns = std::to_array<Column>({
    {"game_ms", [](const Sky& sky) { return std::to_string(ms(sky.date.time)); }},
    {"day", [](const Sky& sky) { return std::to_string(sky.date.day); }},
    {"time", [](const Sky& sky) { return sky::format_time_of_day(into(sky.date.time, kDay)); }},
    {"season", [](const Sky& sky) { return word(sky.date.season().like); }},
    {"local_season", [](const Sky& sky) { return word(sky.local_season().like); }},
    {"state", [](const Sky& sky) { return word(sky.weather.state()); }},
    {Field::kIntensity, 3},
    {Field::kHeat, 4},
    {Field::kTemperatureC, 3},
    {Field::kFeelsLikeC, 3},
    {"band", [](const Sky& sky) { return word(sky.band); }},
    {Field::kWindMps, 2},
    {Field::kWindFromDeg, 1},
    {Field::kWetness, 3},
    {"moon_phase", [](const Sky& sky) { return word(sky.moon_phase); }},
    {Field::kSunElevationDeg, 3},
    {Field::kLight, 4},
    {name(Field::kKind), [](const Sky& sky) { return sky.weather.kind.id(); }},
    {"season_id", [](const Sky& sky) { return sky.date.season().id; }},
    {"local_season_id", [](const Sky& sky) { return sky.local_season().id; }},
    {"date",
     [](const Sky& sky) {
       return csv_cell(fmt::format("{} {}", format_month_day(sky.date), sky.date.shown_year()));
     }},
    {Field::kPrecipMmPerHour, 3},
    {Field::kSnowDepthCm, 2},
    {Field::kCloudCover, 3},
    {Field::kEasedVisibilityM, 1},
    {Field::kEasedLight, 4},
    {Field::kEasedParticles, 3},
    {Field::kEasedCloudCover, 3},
    {"next_kind", [](const Sky& sky) { return sky.next ? sky.next->kind.id() : ""; }},
    {"next_ms", [](const Sky& sky) { return sky.next ? std::to_string(ms(sky.next->start)) : ""; }},
    {Field::kAltitudeM, 0},
    {"biome_id", [](const Sky& sky) { return csv_cell(sky.biome_id); }},
    {Field::kPressureHpa, 2},
    {Field::kHumidity, 3},
    {Field::kDewPointC, 3},
    {Field::kCloudBaseM, 0},
    {Field::kGustMps, 2},
    {"storm", [](const Sky& sky) { return sky.weather.storm ? csv_cell(*sky.weather.storm) : ""; }},
});

// Each moon after the first adds a column, ahead of those of the place.
constexpr std::size_t kColumnsAfterMoons = 8;
constexpr const Column* kBeforeMoons = &kColumns[kColumns.size() - kColumnsAfterMoons - 1];

std::string header(const sky::Calendar& calendar) {
  std::string line;
  for (const Column& column : kColumns) {
    line.append(column.title) += ',';
    if (&column != kBeforeMoons) continue;
    for (const sky::Moon& moon : calendar.moons() | std::views::drop(1))
      line += moon.id + "_phase,";
  }
  line.back() = '\n';
  return line;
}

std::string row(const Sky& sky, const sky::Kinds& kinds) {
  std::string line;
  for (const Column& column : kColumns) {
    if (column.text != nullptr) {
      line += column.text(sky);
    } else {
      std::array<char, 64> digits;
      line.append(digits.data(),
                  std::to_chars(digits.begin(), digits.end(), value_of(column.field, sky, kinds),
                                std::chars_format::fixed, column.decimals)
                      .ptr);
    }
    line += ',';
    if (&column != kBeforeMoons) continue;
    for (const sky::Moon& moon : sky.calendar().moons() | std::views::drop(1))
      line.append(name(moon.phase_at(sky.date.time))) += ',';
  }
  line.back() = '\n';
  return line;
}

}  // namespace

Result<void> write_samples(const config::Settings& settings, Seed seed,
                           const SampleRequest& request, std::ostream& out) {
  const auto& clock = settings.clock;
  sky::TimeContext context = config::offline_context(settings);
  const auto from = sky::parse_moment(request.from, context);
  if (!from) return pass_on(from);
  context.now = *from;
  const auto length = sky::parse_duration(request.length, context);
  if (!length) return pass_on(length);
  const auto step = sky::parse_duration(request.step, context);
  if (!step) return pass_on(step);
  if (*step == GameDuration(0)) return refuse(Reason::kBadTime, "the step must be longer than 0");
  const auto end = sky::check_moment(*from + *length, clock.calendar);
  if (!end) return pass_on(end);
  if (*length / *step > kMaxRows) {
    return refuse(Reason::kOverLimit, "that is {} rows, and the limit is {}; take a longer step",
                  *length / *step, kMaxRows);
  }
  const auto timeline = sky::Timeline::natural(seed, clock.calendar, settings.sky);
  const auto zone = timeline.locate(request.place, *from);
  if (!zone) return pass_on(zone);

  out << header(clock.calendar);
  for (GameTime time = *from; time < *end && out; time += *step) {
    out << row(sky::sky_at(timeline, *zone, time), *zone->kinds);
  }
  return {};
}

}  // namespace almanac::climate
