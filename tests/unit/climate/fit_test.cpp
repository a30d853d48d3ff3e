#include "shared/climate/fit/fit.hpp"

#include <gmock/gmock.h>

#include <filesystem>

#include "shared/climate/report/report.hpp"
#include "shared/sky/queries/sky.hpp"
#include "shared/sky/timeline/temperature.hpp"
#include "tests/support/made_station.hpp"

namespace almanac::test {
namespace {

using climate::Figures;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using Seasons = std::array<Figures, 4>;  // by the calendar

Result<climate::Fit> fit_of(const std::vector<MadeDay>& days,
                            const climate::FitOptions& options = {}) {
  return climate::fit(must(station::read_station(csv_of(days), {})), options);
}

void add_day(Figures& season, bool was_wet, bool is_wet, double mean, double range) {
  season.wet.add(is_wet ? 1 : 0);
  if (was_wet) season.wet_after_wet.add(is_wet ? 1 : 0);
  season.celsius.add(mean);
  season.range.add(range);
}

// Both of these count in their own way, and not as the fit does.
Seasons count(const std::vector<MadeDay>& days) {
  Seasons seasons;
  for (std::size_t i = 1; i < days.size(); ++i) {
    const auto season_of = [](const MadeDay& day) { return (day.date.tm_mon + 10) / 3 % 4; };
    add_day(seasons[season_of(days[i])],
            days[i - 1].mm > 0 && season_of(days[i - 1]) == season_of(days[i]), days[i].mm > 0,
            (days[i].high + days[i].low) / 2, days[i].high - days[i].low);
    seasons[season_of(days[i])].precip_mm.add(days[i].mm);
  }
  return seasons;
}

Seasons live(const std::string& world_file) {
  const auto timeline = timeline_of(settings_of(world_file), 99);
  const auto& zone = timeline.rules_at({}).unzoned();
  Seasons seasons;
  bool was_wet = false;
  for (int number = 0; number < 200 * 120; ++number) {
    std::array<double, 8> celsius{};
    bool is_wet = false;
    for (int i = 0; i < 8; ++i) {
      celsius[i] = temperature_at(timeline, zone, day(number + i / 8.0)).celsius.value();
      is_wet |= climate::is_wet(weather_at(timeline, zone, day(number + i / 8.0)).kind);
    }
    const auto [low, high] = std::ranges::minmax(celsius);
    add_day(seasons[number / 30 % 4], std::exchange(was_wet, is_wet) && number % 30 > 0, is_wet,
            (low + high) / 2, high - low);
  }
  // A desert's total rests on a few storms, so this needs more years than the rest.
  for (int number = 0; number < 2'000 * 120; ++number) {
    const sky::Weather weather =
        weather_at(timeline, zone, day(number) + number / 120 % 24 * kHour);
    const auto rate = precip_mm_per_hour(weather.kind, weather.intensity, *zone.weather);
    seasons[number / 30 % 4].precip_mm.add(
        24 * rate.value() * zone.season_at(day(number)).climate->precip_mult.value());
  }
  return seasons;
}

const std::map<std::string, MadeClimate> climates{
    {"Temperate", {}},
    {"Monsoon", {{0.05, 0.5, 0.15, 0.03}, {0.4, 0.96, 0.75, 0.3}, 28, 2, 8, 1}},
    {"Desert", {{0.04, 0, 0.05, 0.08}, {0.25, 0, 0.3, 0.4}, 23, 11, 17, 3}},
    {"Siberian", {{0.2, 0.25, 0.3, 0.3}, {0.5, 0.5, 0.6, 0.6}, -10, 30, 9, 7}},
    {"Oceanic", {{0.6, 0.5, 0.7, 0.8}, {0.88, 0.85, 0.92, 0.95}, 5, 2, 2.5, 1.5}},
    {"Southern", {.july_is_warmer_by = -9}},
    {"Alternating", {{0.6, 0.5, 0.2, 0.9}, {0.3, 0.1, 0.7, 0.6}}}};

class Fitted : public testing::TestWithParam<std::string> {};

TEST_P(Fitted, HasTheStationsClimateOver200Years) {
  const auto days = made_days(climates.at(GetParam()), 1'461);
  const auto file = must(fit_of(days)).world_file;
  EXPECT_EQ(settings_of(file).sky.weather.latitude < 0, GetParam() == "Southern");
  const Seasons wanted = count(days);
  const Seasons got = live(file);
  for (int i = 0; i < 4; ++i) {
    SCOPED_TRACE(fmt::format("season {} of\n{}", i, file));
    EXPECT_NEAR(got[i].wet.value(), wanted[i].wet.value(), 0.04);
    EXPECT_NEAR(got[i].wet_after_wet.value(), wanted[i].wet_after_wet.value(), 0.07);
    EXPECT_NEAR(got[i].celsius.value(), wanted[i].celsius.value(), 1);
    EXPECT_NEAR(got[i].range.value(), wanted[i].range.value(), 1.5);
    EXPECT_NEAR(got[i].precip_mm.value(), wanted[i].precip_mm.value(),
                0.1 * wanted[i].precip_mm.value());
  }
}

INSTANTIATE_TEST_SUITE_P(Climate, Fitted,
                         testing::Values("Temperate", "Monsoon", "Desert", "Siberian", "Oceanic",
                                         "Southern", "Alternating"),
                         [](const auto& each) { return each.param; });

TEST(Fit, HasTheStationsHumidityInEachSeason) {
  constexpr std::array kPercent{55, 30, 70, 88};
  const auto csv =
      csv_of(made_days(), "date,precipitation,temp_max,temp_min,humidity", [&](const MadeDay& day) {
        return fmt::format("{},{}", clean_row(day), kPercent[(day.date.tm_mon + 10) / 3 % 4]);
      });
  const auto file = must(climate::fit(must(station::read_station(csv, {})), {})).world_file;
  const auto timeline = timeline_of(settings_of(file), 99);
  std::array<climate::Mean, 4> means;
  for (GameTime time; time < day(20 * 120); time += 7 * kHour) {
    means[(time - day(0)) / kDay / 30 % 4].add(
        sky_at(timeline, timeline.rules_at({}).unzoned(), time).air.humidity);
  }
  for (int i = 0; i < 4; ++i) EXPECT_NEAR(means[i].value(), kPercent[i] / 100.0, 0.05) << i;
}

TEST(Fit, NeedsAYearUnlessToldAndBridgesGaps) {
  const auto short_record = made_days({}, 200);
  EXPECT_THAT(message_of(fit_of(short_record)),
              AllOf(HasSubstr("under a year"), HasSubstr("--allow-short")));
  EXPECT_THAT(must(fit_of(short_record, {.allows_short = true})).station.notes,
              testing::Contains(HasSubstr("Autumn has 0 usable days")));
  auto days = made_days({{1, 1, 1, 1}, {0, 0, 0, 0}});
  std::erase_if(days, [](const MadeDay& day) { return day.date.tm_mday % 5 == 0; });
  EXPECT_EQ(
      must(fit_of(days)).station.seasons[sky::Season::kSummer].figures.wet_after_wet.value_or(-1),
      0)
      << "days on either side of a gap are no pair";
}

TEST(Fit, SaysWhenTheHemisphereLooksWrong) {
  const auto doubts = testing::Contains(HasSubstr("winter is warmer"));
  EXPECT_THAT(must(fit_of(made_days(), {.latitude_deg = -47})).station.notes, doubts);
  EXPECT_THAT(must(fit_of(made_days(), {.latitude_deg = 47})).station.notes, Not(doubts));
}

TEST(Fit, KeepsAnyNameAsText) {
  const auto settings =
      settings_of(must(fit_of(made_days(), {.name = "a\" \\ ] #é", .biome = "x.\"y"})).world_file);
  EXPECT_EQ(settings.world.name, "a\" \\ ] #é");
  EXPECT_EQ(settings.sky.weather.default_biome_id, "x.\"y");
}

climate::Report report_of(const std::string& toml, int years = 10) {
  return must(climate::make_report(settings_of(toml), {.years = years}));
}

std::string warnings_of(const climate::Report& report) {
  std::string all;
  for (const auto& climate : report.climates) {
    for (const auto& warning : climate.warnings)
      all += fmt::format("{}: {}\n", warning.kind, warning.text);
  }
  return all;
}

TEST(Report, HasTheSharesSpellsAndTemperaturesThatTheRulesImply) {
  const auto report = report_of(R"(
    weather = { momentum = 0.5, jitter = 0, diurnal_amplitude = 0.5, season_heat.summer = 0.6, heat_delta.fog = 0 }
    biomes.b.summer.weather_weights = { clear = 3, fog = 1 })",
                                200);
  const auto& summer = report.climates.at(0).seasons[built_in_index(sky::Season::kSummer)];
  EXPECT_NEAR(summer[sky::State::kFog].share, 0.25, 0.015);
  EXPECT_NEAR(summer[sky::State::kFog].spell_hours.value(), 6 / (0.5 * 0.75), 0.8);
  EXPECT_EQ(summer.figures.wet.value(), 0);
  EXPECT_NEAR(summer.figures.celsius.value(), 26.8, 0.05);
  EXPECT_NEAR(summer.highest_c(), 35.8, 0.01);
  EXPECT_NEAR(summer.bands[sky::Band::kHot], 11.0 / 24, 0.01);
}

TEST(Report, WarnsOfEndlessRainAStateThatNeverOccursAndAJump) {
  EXPECT_THAT(warnings_of(report_of("biomes.b.autumn.weather_weights = { rain = 9, clear = 1 }")),
              HasSubstr("endless_rain: Endless rain in autumn"));
  EXPECT_THAT(warnings_of(report_of("weather.momentum = 0.99")), HasSubstr("endless_rain"));
  EXPECT_THAT(warnings_of(report_of("biomes.b.snow_capable = false")),
              HasSubstr("Snow has a weight but never occurs: snow_capable"));
  EXPECT_THAT(warnings_of(report_of("biomes.b.heat_bias = 2")),
              HasSubstr("above 3°C it turns to rain"));
  EXPECT_THAT(warnings_of(report_of("weather.season_heat.summer = 1")),
              HasSubstr("jumps by +16.2°C from spring to summer"));
  EXPECT_THAT(warnings_of(report_of("weather.blend_minutes = 0")), HasSubstr("in a minute"));
  EXPECT_THAT(warnings_of(report_of("biomes.b.heat_bias = 5")), HasSubstr("past any on Earth"));
}

TEST(Report, FindsNothingWrongWithTheShippedWorlds) {
  for (const auto& file : std::filesystem::directory_iterator(source_path("config"))) {
    if (file.path().stem() == "woodland") continue;  // another game's figures, jumps and all
    EXPECT_EQ(warnings_of(
                  must(climate::make_report(must(config::load_world(file.path())), {.years = 30}))),
              "")
        << file;
  }
}

TEST(Report, KeepsNamesAsTextInItsPageAndItsCsv) {
  const auto report = report_of(R"(
    world.name = "</title><script>1</script>"
    biomes.'@b"<i>'.heat_bias = 0
    zones = [{ id = '=cmd|"a",<img src=x>', biome = '@b"<i>', rect = [0, 0, 900, 900] }])",
                                1);
  EXPECT_THAT(to_html(report), AllOf(Not(HasSubstr("<script")), Not(HasSubstr("<img")),
                                     Not(HasSubstr("<i>")), HasSubstr("&#60;img src=x&#62;"),
                                     Not(HasSubstr("http:")), Not(HasSubstr("https:"))));
  EXPECT_THAT(to_csv(report), HasSubstr(R"("'=cmd|""a"",<img src=x>","'@b""<i>",spring,)"));
}

}  // namespace
}  // namespace almanac::test
