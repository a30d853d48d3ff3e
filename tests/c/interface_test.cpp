// The C interface, through the shared library that a game would link.
#include <gmock/gmock.h>

#include <almanac/sky.hpp>
#include <cmath>
#include <cstring>
#include <limits>
#include <random>
#include <set>
#include <span>
#include <thread>

#include "support.hpp"

namespace almanac::test {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr almanac_place kMiddle{.x = 640, .y = 480};

World preset(const char* name) { return World(almanac_world_from_preset(name, 7, nullptr)); }
World from_toml(std::string_view text, almanac_error* error = nullptr) {
  return World(almanac_world_from_toml(text.data(), text.size(), 7, error));
}
World from_timeline(std::string_view bytes, almanac_error* error = nullptr) {
  return World(almanac_world_from_timeline(bytes.data(), bytes.size(), error));
}

almanac_sky sky_of(const World& world, std::int64_t time, almanac_place place = kMiddle) {
  almanac_sky sky{};
  almanac_error error{};
  EXPECT_TRUE(almanac_sky_at(world.get(), time, &place, &sky, &error)) << error.message;
  return sky;
}

std::vector<std::string> all_of(const char* (*name)(std::int32_t)) {
  std::vector<std::string> names;
  for (std::int32_t i = 0; name(i) != nullptr; ++i) names.emplace_back(name(i));
  EXPECT_EQ(name(-1), nullptr);
  return names;
}

std::vector<double> fields_of(const almanac_sky& sky) {
  std::vector<double> fields(all_of(almanac_field_name).size());
  std::memcpy(fields.data(), &sky, fields.size() * sizeof(double));
  return fields;
}

kit::GameTime at(std::int64_t time) { return kit::GameTime(kit::GameDuration(time)); }

// The reason why a call fails. It must fail with no place for its error too.
template <class Function, class... Arguments>
std::string refusal(Function function, Arguments... arguments) {
  almanac_error error{};
  if (function(arguments..., nullptr) || function(arguments..., &error)) return "accepted";
  EXPECT_STRNE(error.message, "");
  return error.reason;
}

TEST(CNames, FollowTheHeadersEnumerations) {
  EXPECT_THAT(all_of(almanac_state_name),
              ElementsAre("clear", "cloudy", "rain", "storm", "snow", "fog", "drought"));
  EXPECT_THAT(all_of(almanac_season_name), ElementsAre("spring", "summer", "autumn", "winter"));
  EXPECT_THAT(all_of(almanac_band_name), ElementsAre("cold", "mild", "hot"));
  EXPECT_THAT(all_of(almanac_moon_phase_name),
              ElementsAre("new", "waxing_crescent", "first_quarter", "waxing_gibbous", "full",
                          "waning_gibbous", "last_quarter", "waning_crescent"));
  EXPECT_THAT(almanac_version(), testing::MatchesRegex("[0-9]+\\.[0-9]+\\.[0-9]+"));
}

TEST(CNames, OfTheFieldsAreThoseOfTheFirstMembersOfASky) {
  std::ifstream header(ALMANAC_SOURCE "/kit/include/almanac/almanac.h");
  std::string line;
  while (std::getline(header, line) && line != "typedef struct almanac_sky {") {
  }
  for (const std::string& field : all_of(almanac_field_name)) {
    std::getline(header, line);
    EXPECT_THAT(line,
                testing::StartsWith("  double " + (field == "kind" ? "kind_index" : field) + ";"));
  }
}

// Bindings repeat these layouts.
TEST(CStructs, KeepTheirSizes) {
  EXPECT_THAT(
      (std::array{sizeof(almanac_error), sizeof(almanac_kind), sizeof(almanac_date),
                  sizeof(almanac_moon), sizeof(almanac_place), sizeof(almanac_sky),
                  sizeof(almanac_grid), sizeof(almanac_spell), sizeof(almanac_clock_reading)}),
      ElementsAre(2048, 32, 96, 40, 40, 1176, 40, 80, 56));
}

auto figures_of(const auto& sky) {
  const auto eased = [](const auto& each) {
    return std::array{each.visibility_m,   each.light,       each.weather_light,
                      each.particles,      each.cloud_cover, each.sun_elevation_deg,
                      each.sun_azimuth_deg};
  };
  const auto& date = sky.date;
  return std::tuple(
      std::array{
          sky.intensity,     sky.wind_mps,           sky.wind_from_deg,      sky.wetness,
          sky.temperature_c, sky.feels_like_c,       sky.sun_elevation_deg,  sky.sun_azimuth_deg,
          sky.light,         sky.weather_light,      sky.visibility_m,       sky.movement_mult,
          sky.audio_masking, sky.particles,          sky.growth_mult,        sky.thirst_mult,
          sky.hunger_mult,   sky.stamina_regen_mult, sky.precip_mm_per_hour, sky.snow_depth_cm,
          sky.cloud_cover,   sky.altitude_m},
      eased(sky.eased), eased(sky.eased_per_hour), int(sky.heavy), int(sky.forced), int(sky.band),
      int(sky.local_season), int(sky.moon_phase), std::string(sky.event_id),
      std::string(sky.local_season_id), date.day, date.year, date.shown_year, int(date.season),
      date.day_of_season, date.day_of_month, date.hour, date.minute, std::string(date.season_id));
}

void expect_same_kind(const almanac_kind& kind, const kit::Kind& expected) {
  kit::Values values;
  for (std::int32_t i = 0; const char* name = almanac_value_name(kind.values, i); ++i)
    values[name] = almanac_value(kind.values, name, kNan);
  EXPECT_EQ(std::tuple(kind.id, kind.label, kind.state, values),
            std::tuple(expected.id, expected.label, int(expected.like), expected.values));
  EXPECT_EQ(kind.colour,
            expected.colour.empty() ? -1 : std::stoi(expected.colour.substr(1), nullptr, 16));
  EXPECT_EQ(almanac_value(kind.values, "no such value", 5), 5);
}

void expect_same_sky(const almanac_sky& sky, const kit::Sky& expected) {
  EXPECT_EQ(figures_of(sky), figures_of(expected));
  EXPECT_EQ(std::tuple(sky.zone.id, sky.zone.name, sky.zone.biome_id, sky.date.month_name,
                       sky.date.weekday_name),
            std::tuple(expected.zone_id, expected.zone_name, expected.biome_id, expected.date.month,
                       expected.date.weekday));
  expect_same_kind(sky.kind, {expected.kind_id, expected.state, expected.label, expected.colour,
                              expected.values});
  ASSERT_EQ(sky.next_start_ms >= 0, expected.next.has_value());
  if (expected.next) {
    expect_same_kind(sky.next_kind, expected.next->kind);
    EXPECT_EQ(at(sky.next_start_ms), expected.next->start);
    EXPECT_EQ(sky.next_from_deg, expected.next->from_deg.value_or(-1));
  }
  ASSERT_EQ(sky.moon_count, expected.moons.size());
  for (std::size_t i = 0; i < expected.moons.size(); ++i) {
    const auto& [id, phase, lit] = expected.moons[i];
    EXPECT_EQ(std::tuple(sky.moons[i].id, sky.moons[i].phase, sky.moons[i].lit),
              std::tuple(id, int(phase), lit));
  }
}

TEST(CWorlds, GiveTheKitsAnswersInEveryPreset) {
  std::mt19937_64 random(1);
  ASSERT_GE(all_of(almanac_preset_name).size(), 11U);
  for (const std::string& name : all_of(almanac_preset_name)) {
    SCOPED_TRACE(name);
    const World world = preset(name.c_str());
    const auto expected = kit::World::from_file(ALMANAC_SOURCE "/config/" + name + ".toml", 7);
    EXPECT_EQ(at(almanac_world_start_ms(world.get())), expected.start());

    std::array<almanac_kind, 71> kinds{};
    std::array<almanac_zone, 100> zones{};
    std::size_t total = 0;
    ASSERT_TRUE(almanac_kinds(world.get(), 0, kinds.size(), kinds.data(), &total, nullptr));
    ASSERT_EQ(total, expected.kinds().size());
    for (std::size_t i = 0; i < total; ++i) expect_same_kind(kinds.at(i), expected.kinds()[i]);
    ASSERT_TRUE(almanac_zones(world.get(), 0, zones.size(), zones.data(), &total, nullptr));
    ASSERT_EQ(total, expected.zones().size());

    for (std::size_t i = 0; i < 60; ++i) {
      const auto time = static_cast<std::int64_t>(random() % (2'000 * kDayMs));
      const kit::Position position{double(random() % 1280), double(random() % 960)};
      const almanac_sky sky = sky_of(world, time, {position.x, position.y});
      expect_same_sky(sky, expected.sky(position, at(time)));
      EXPECT_STREQ(kinds.at(std::size_t(sky.kind_index)).id, sky.kind.id);
      expect_same_sky(sky_of(world, time, {.zone = zones.at(i % total).id}),
                      expected.sky(expected.zones()[i % total], at(time)));

      std::array<char, ALMANAC_DATE_TEXT_BYTES> day{};
      std::int64_t midnight = 0;
      ASSERT_TRUE(almanac_date_text(world.get(), time, day.size(), day.data(), nullptr));
      EXPECT_EQ(day.data(), expected.date(at(time)).text);
      ASSERT_TRUE(almanac_moment(world.get(), day.data(), 0, &midnight, nullptr));
      EXPECT_EQ(midnight, time / kDayMs * kDayMs);
    }
  }
}

TEST(CWorlds, GiveDatesAndMoonsWithoutASky) {
  const World world = preset("archipelago");
  const std::int64_t time = 1'234 * kDayMs + 5 * kHourMs + 59'999;
  const almanac_sky sky = sky_of(world, time);
  almanac_date date{};
  ASSERT_TRUE(almanac_date_at(world.get(), time, &date, nullptr));
  EXPECT_EQ(std::tuple(date.day, date.hour, date.minute, date.second, date.month_name),
            std::tuple(1'234, 5, 0, 59, sky.date.month_name));

  std::array<almanac_moon, 2> moons{};
  std::size_t total = 0;
  ASSERT_TRUE(almanac_moons(world.get(), time, 1, moons.data(), &total, nullptr));
  EXPECT_EQ(total, 2U);
  EXPECT_EQ(moons[0].lit, sky.moons[0].lit);
  EXPECT_EQ(moons[1].id, nullptr) << "it has room for only one";
  EXPECT_STREQ(sky.moons[2].id, "");
}

TEST(CForecasts, ComeInPagesThatJoinUpToTheKits) {
  const World world = preset("built-in");
  const std::int64_t until = 30 * kDayMs;
  const auto expected =
      kit::World::built_in(7).forecast(kit::Position{640, 480}, at(5), at(until) - at(5));
  std::array<almanac_spell, 3> page{};
  std::size_t seen = 0;
  std::size_t count = page.size();
  for (std::int64_t from = 5; count == page.size(); from = page.back().end_ms) {
    ASSERT_TRUE(almanac_forecast(world.get(), from, until, &kMiddle, page.size(), page.data(),
                                 &count, nullptr));
    for (const almanac_spell& spell : std::span(page).first(count)) {
      const kit::Spell& same = expected.at(seen++);
      EXPECT_EQ(std::tuple(at(spell.start_ms), at(spell.end_ms), spell.intensity, spell.kind.id),
                std::tuple(same.start, same.end, same.intensity, same.kind_id));
    }
  }
  EXPECT_EQ(seen, expected.size());
  EXPECT_GT(seen, 3 * page.size());
}

TEST(CSamples, AreTheWholeSkysFieldsAtPointsAndOnAGrid) {
  const World world = from_timeline(saved_timeline());
  const std::int64_t time = 21 * kDayMs + 7 * kHourMs;
  const auto fields = all_of(almanac_field_name);
  const almanac_grid grid{{100, 0, 600, 400}, 3, 2};
  const std::array<double, 6> x{200, 400, 600, 200, 400, 600};
  const std::array<double, 6> y{100, 100, 100, 300, 300, 300};
  std::vector<std::array<float, 6>> values(fields.size());
  std::vector<almanac_column> columns(fields.size());
  for (std::size_t i = 0; i < fields.size(); ++i)
    columns[i] = {fields[i].c_str(), values[i].data()};

  ASSERT_TRUE(
      almanac_sample_grid(world.get(), time, &grid, columns.size(), columns.data(), nullptr));
  const auto on_the_grid = values;
  std::ranges::fill(values, std::array<float, 6>{});
  ASSERT_TRUE(almanac_sample(world.get(), time, x.size(), x.data(), y.data(), nullptr,
                             columns.size(), columns.data(), nullptr));
  EXPECT_EQ(values, on_the_grid);
  for (std::size_t point = 0; point < x.size(); ++point) {
    const auto whole = fields_of(sky_of(world, time, {x.at(point), y.at(point)}));
    for (std::size_t i = 0; i < fields.size(); ++i)
      EXPECT_EQ(values[i].at(point), static_cast<float>(whole[i])) << fields[i];
  }
  EXPECT_TRUE(almanac_sample(world.get(), time, 0, nullptr, nullptr, nullptr, 0, nullptr, nullptr));
}

TEST(CMaps, GiveTheLandWhoseHeightsAndZonesEachSkyHas) {
  const World world = preset("highlands");
  const std::int64_t time = almanac_world_start_ms(world.get());
  const almanac_grid grid{{0, 400, 1'280, 8}, 160, 1};  // a row of cells across the range
  std::array<std::int32_t, 160> heights_m{};
  std::array<std::int32_t, 160> places{};
  std::array<almanac_zone, 5> zones{};
  std::size_t total = 0;
  ASSERT_TRUE(almanac_zones(world.get(), time, zones.size(), zones.data(), &total, nullptr));
  ASSERT_TRUE(almanac_sample_map(world.get(), time, &grid, heights_m.data(), nullptr, nullptr));
  ASSERT_TRUE(almanac_sample_map(world.get(), time, &grid, nullptr, places.data(), nullptr));
  for (std::size_t i = 0; i < heights_m.size(); ++i) {
    const almanac_sky sky = sky_of(world, time, {8 * static_cast<double>(i) + 4, 404});
    EXPECT_NEAR(sky.altitude_m, std::max(0, heights_m.at(i)), 5) << i;
    EXPECT_STREQ(sky.zone.id, zones.at(static_cast<std::size_t>(places.at(i))).id);
  }
  EXPECT_LT(heights_m.front(), 0);
  EXPECT_GT(std::ranges::max(heights_m), 1'500);
  EXPECT_EQ(std::set(places.begin(), places.end()).size(), total);

  ASSERT_TRUE(
      almanac_sample_map(preset("fronts").get(), 0, &grid, heights_m.data(), nullptr, nullptr));
  EXPECT_THAT(heights_m, testing::Each(0));
}

TEST(CPlaces, TakeAnAltitudeAndABiomeInSkiesAndSamplesAlike) {
  const World world = preset("fronts");
  const std::int64_t time = 40 * kDayMs;
  std::array<const char*, 6> biomes{};
  std::size_t total = 0;
  ASSERT_TRUE(almanac_biomes(world.get(), time, biomes.size(), biomes.data(), &total, nullptr));
  EXPECT_THAT(
      std::vector<std::string>(biomes.begin(), biomes.begin() + total),
      ElementsAre("desert", "forest", "mountains", "temperate_plains", "tundra", "wetland"));

  const std::array<double, 4> x{640, 640, 640, 640};
  const std::array<double, 4> altitude_m{0, 1'004, 0, -400};
  const std::array<const char*, 4> biome_ids{nullptr, "", "Tundra", "desert"};
  std::array<float, 4> celsius{};
  const almanac_column column{"temperature_c", celsius.data()};
  ASSERT_TRUE(almanac_sample_in_biomes(world.get(), time, x.size(), x.data(), x.data(),
                                       altitude_m.data(), biome_ids.data(), 1, &column, nullptr));
  const auto sky_at = [&](std::size_t i) {
    return sky_of(world, time, {640, 640, &altitude_m.at(i), nullptr, biome_ids.at(i)});
  };
  for (std::size_t i = 0; i < x.size(); ++i)
    EXPECT_EQ(celsius.at(i), static_cast<float>(sky_at(i).temperature_c));
  EXPECT_NEAR(celsius[0] - celsius[1], 6.5, 1e-4);
  EXPECT_EQ(sky_at(1).altitude_m, 1'000);
  EXPECT_STREQ(sky_at(2).zone.biome_id, "tundra");
  EXPECT_STREQ(sky_at(2).zone.id, sky_at(0).zone.id);
  EXPECT_LT(celsius[2], celsius[0] - 5);
}

TEST(CTimelines, GiveForcedWeatherAndWorldsThatOutliveEachOther) {
  const std::string bytes = saved_timeline();
  World natural = preset("earth");
  World replica(almanac_world_updated(natural.get(), bytes.data(), bytes.size(), nullptr));
  EXPECT_STREQ(almanac_world_id(natural.get()), "");
  EXPECT_EQ(almanac_world_seed(natural.get()), 7U);
  EXPECT_FALSE(sky_of(natural, 900 * kDayMs, kInTheBlizzard).forced);
  natural.reset();

  const auto before = fields_of(sky_of(replica, 900 * kDayMs, kInTheBlizzard));
  const World uncached(almanac_world_with_cache_bytes(replica.get(), 0, nullptr));
  replica.reset();
  const almanac_sky sky = sky_of(uncached, 900 * kDayMs, kInTheBlizzard);
  EXPECT_EQ(fields_of(sky), before);
  EXPECT_EQ(std::tuple(sky.kind.state, sky.heavy, sky.forced, std::string(sky.zone.id)),
            std::tuple(ALMANAC_SNOW, 1, 1, "z12"));
  EXPECT_STRNE(almanac_world_id(uncached.get()), "");

  almanac_clock_reading reading{};
  ASSERT_TRUE(almanac_world_clock(uncached.get(), &reading, nullptr));
  EXPECT_GE(reading.game_ms, 90 * kDayMs) << "the last reload";
}

TEST(CTimelines, ThatAreCutOrDamagedAreRefused) {
  const World world = preset("built-in");
  std::string bytes = saved_timeline();
  for (const std::size_t size : {std::size_t{0}, std::size_t{9}, bytes.size() - 1})
    EXPECT_EQ(refusal(almanac_world_from_timeline, bytes.data(), size), "bad_timeline");
  bytes[bytes.size() / 2] ^= 1;
  EXPECT_EQ(refusal(almanac_world_updated, world.get(), bytes.data(), bytes.size()),
            "bad_timeline");
}

TEST(CWorldFiles, ReadTheSameHoweverTheyWereSaved) {
  const std::u16string typed = u"\uFEFF[weather.kinds.storm]\r\nlabel = 'Orage d’été'\r\n";
  for (const std::string& saved :
       {"\xEF\xBB\xBF[weather.kinds.storm]\r\nlabel = 'Orage d’été'\r\n"s,
        "[weather.kinds.storm]\rlabel = 'Orage d’été'\r\x1A"s,
        std::string(reinterpret_cast<const char*>(typed.data()), 2 * typed.size())}) {
    const World world = from_toml(saved);
    std::array<almanac_kind, 7> kinds{};
    std::size_t total = 0;
    ASSERT_TRUE(almanac_kinds(world.get(), 0, kinds.size(), kinds.data(), &total, nullptr));
    EXPECT_STREQ(kinds[ALMANAC_STORM].label, "Orage d’été");
  }
}

TEST(CWorldFiles, InAnotherEncodingAreRefusedAndNotMisread) {
  const std::string_view saved = "[weather.kinds.storm]\nlabel = 'Orage d\x92\xE9t\xE9'\n";
  almanac_error error{};
  EXPECT_EQ(almanac_world_from_toml(saved.data(), saved.size(), 1, &error), nullptr);
  EXPECT_STREQ(error.message, "the world's text is not UTF-8; save the file as UTF-8");
}

TEST(CWorldFiles, MayNameATimeZoneThatThisMachineLacks) {
  EXPECT_TRUE(
      from_toml("world_clock = { anchor = '2026-01-01T00:00Z', time_zone = 'Mars/Olympus' }"));
}

TEST(CWorldFiles, WithFaultsAreRefusedByLine) {
  almanac_error error{};
  EXPECT_FALSE(from_toml("\n[weather]\nlatitud = 3", &error));
  EXPECT_STREQ(error.reason, "bad_world_file");
  EXPECT_THAT(error.message, testing::AllOf(HasSubstr(":3:"), HasSubstr("'latitude'")));
  for (const char* toml :
       {"[biomes.café]", "a = 1 é", "é", "[", "[[a]]\n[a.", "a = [}", "a = 1979-05-27T"}) {
    EXPECT_FALSE(from_toml(toml, &error));
    EXPECT_THAT(error.message, HasSubstr("is not valid TOML")) << toml;
  }
  EXPECT_FALSE(from_toml(std::string((4 << 20) + 1, '\n'), &error));
  EXPECT_THAT(error.message, HasSubstr("4 MiB"));
}

TEST(CErrors, ThatAreTooLongAreCutBetweenCharacters) {
  for (const std::string shift : {"", "x", "xx"}) {
    std::string key;
    for (int i = 0; i < 50; ++i) key += "雨";
    std::string toml;
    for (int i = 0; i < 10; ++i)
      toml += "'" + std::to_string(i) + (i == 0 ? shift : "") + key + "' = 1\n";
    almanac_error error{};
    EXPECT_FALSE(from_toml(toml, &error));
    const std::string_view message = error.message;
    EXPECT_GT(message.size(), sizeof(error.message) - 4);
    EXPECT_TRUE(message.ends_with("雨") || static_cast<unsigned char>(message.back()) < 0x80);
  }
}

TEST(CErrors, ComeFromEveryNullPointer) {
  const World owner = preset("fronts");
  const almanac_world* world = owner.get();
  almanac_sky sky{};
  almanac_spell spell{};
  almanac_clock_reading reading{};
  std::size_t count = 0;
  std::int64_t time = 0;
  float value = 0;
  const double x = 0;
  const almanac_grid grid{{0, 0, 1, 1}, 1, 1};
  const almanac_column good{"kind", &value};
  const almanac_column nameless{nullptr, &value};
  const almanac_column roomless{"kind", nullptr};
  almanac_clock* clock = almanac_clock_new(nullptr);
  EXPECT_THAT((std::array{
                  refusal(almanac_world_from_preset, nullptr, 1),
                  refusal(almanac_world_from_toml, nullptr, 1, 1),
                  refusal(almanac_world_from_timeline, nullptr, 1),
                  refusal(almanac_world_updated, nullptr, "", 1),
                  refusal(almanac_world_updated, world, nullptr, 1),
                  refusal(almanac_world_with_cache_bytes, nullptr, 1),
                  refusal(almanac_world_map, world, nullptr),
                  refusal(almanac_world_clock, world, nullptr),
                  refusal(almanac_zones, world, 0, 1, nullptr, &count),
                  refusal(almanac_kinds, world, 0, 0, nullptr, nullptr),
                  refusal(almanac_moons, nullptr, 0, 0, nullptr, &count),
                  refusal(almanac_date_at, world, 0, nullptr),
                  refusal(almanac_date_text, world, 0, 100, nullptr),
                  refusal(almanac_moment, world, nullptr, 0, &time),
                  refusal(almanac_moment, nullptr, "dawn", 0, &time),
                  refusal(almanac_moment, world, "dawn", 0, nullptr),
                  refusal(almanac_sky_at, nullptr, 0, &kMiddle, &sky),
                  refusal(almanac_sky_at, world, 0, nullptr, &sky),
                  refusal(almanac_sky_at, world, 0, &kMiddle, nullptr),
                  refusal(almanac_sample, world, 0, 1, nullptr, &x, nullptr, 1, &good),
                  refusal(almanac_sample, world, 0, 1, &x, nullptr, nullptr, 1, &good),
                  refusal(almanac_sample, world, 0, 1, &x, &x, nullptr, 1, nullptr),
                  refusal(almanac_sample, world, 0, 1, &x, &x, nullptr, 1, &nameless),
                  refusal(almanac_sample_grid, world, 0, &grid, 1, &roomless),
                  refusal(almanac_sample_grid, world, 0, nullptr, 1, &good),
                  refusal(almanac_forecast, world, 0, 1, &kMiddle, 1, nullptr, &count),
                  refusal(almanac_forecast, world, 0, 1, &kMiddle, 1, &spell, nullptr),
                  refusal(almanac_clock_sync, nullptr, &reading, 0),
                  refusal(almanac_clock_sync, clock, nullptr, 0),
                  refusal(almanac_clock_hold, nullptr, 0),
                  refusal(almanac_clock_at, clock, 0, nullptr),
              }),
              testing::Each("bad_argument"));
  almanac_clock_free(clock);
  almanac_clock_free(nullptr);
  almanac_world_free(nullptr);
  EXPECT_EQ(almanac_world_id(nullptr), nullptr);
  EXPECT_EQ(almanac_world_last_ms(nullptr), 0);
  EXPECT_EQ(almanac_value_name(nullptr, 0), nullptr);
}

TEST(CErrors, ComeFromTimesOutsideTheCalendar) {
  const World owner = preset("fronts");
  const almanac_world* world = owner.get();
  const std::int64_t last = almanac_world_last_ms(world);
  almanac_sky sky{};
  std::size_t count = 0;
  std::int64_t moment = 0;
  for (const std::int64_t time : {std::int64_t{-1}, last + 1, INT64_MIN, INT64_MAX}) {
    EXPECT_THAT((std::array{
                    refusal(almanac_sky_at, world, time, &kMiddle, &sky),
                    refusal(almanac_date_at, world, time, &sky.date),
                    refusal(almanac_moment, world, "+1h", time, &moment),
                    refusal(almanac_sample, world, time, 0, nullptr, nullptr, nullptr, 0, nullptr),
                    refusal(almanac_forecast, world, 0, time, &kMiddle, 0, nullptr, &count),
                }),
                testing::Each(time < 0 ? "bad_time" : "over_limit"));
  }
  EXPECT_EQ(refusal(almanac_forecast, world, 2, 1, &kMiddle, 0, nullptr, &count), "bad_time");
  EXPECT_EQ(refusal(almanac_moment, world, "+1h", last, &moment), "over_limit");
  EXPECT_EQ(sky_of(owner, last).date.game_ms, last);
}

TEST(CErrors, ComeFromBadPlacesAndNamesAndLeaveTheValuesAlone) {
  const World owner = preset("fronts");
  const almanac_world* world = owner.get();
  almanac_sky sky{};
  float value = -7;
  const double zero = 0;
  const std::array<almanac_column, 2> columns{{{"kind", &value}, {"temprature_c", &value}}};
  for (const double bad : {kNan, kInfinity, -kInfinity}) {
    const almanac_place off{.y = bad};
    const almanac_place aloft{.altitude_m = &bad};
    const almanac_grid grid{{0, bad, 1, 1}, 1, 1};
    EXPECT_THAT((std::array{
                    refusal(almanac_sky_at, world, 0, &off, &sky),
                    refusal(almanac_sky_at, world, 0, &aloft, &sky),
                    refusal(almanac_sample, world, 0, 1, &zero, &bad, nullptr, 1, columns.data()),
                    refusal(almanac_sample, world, 0, 1, &zero, &zero, &bad, 1, columns.data()),
                    refusal(almanac_sample_grid, world, 0, &grid, 1, columns.data()),
                }),
                testing::Each("bad_argument"));
  }
  const almanac_grid negative{{0, 0, 1, 1}, -1, -1};
  const almanac_grid vast{{0, 0, 1, 1}, INT32_MAX, INT32_MAX};
  const almanac_place nowhere{.zone = "atlantis\xFF"};
  std::array<char, 4> small{};
  EXPECT_EQ(refusal(almanac_sample_grid, world, 0, &negative, 1, columns.data()), "bad_argument");
  EXPECT_EQ(refusal(almanac_sample_grid, world, 0, &vast, 1, columns.data()), "over_limit");
  EXPECT_EQ(refusal(almanac_sample, world, 0, SIZE_MAX, &zero, &zero, nullptr, 1, columns.data()),
            "over_limit");
  EXPECT_EQ(refusal(almanac_sample, world, 0, 1, &zero, &zero, nullptr, 2, columns.data()),
            "unknown_name");
  EXPECT_EQ(refusal(almanac_world_from_preset, "mars", 1), "unknown_name");
  EXPECT_EQ(refusal(almanac_sky_at, world, 0, &nowhere, &sky), "unknown_zone");
  for (const almanac_place& place : {almanac_place{.altitude_m = &zero, .zone = "default"},
                                     almanac_place{.zone = "default", .biome_id = "forest"}})
    EXPECT_EQ(refusal(almanac_sky_at, world, 0, &place, &sky), "bad_argument");
  const almanac_place alien{.biome_id = "moon"};
  EXPECT_EQ(refusal(almanac_sky_at, world, 0, &alien, &sky), "unknown_name");
  EXPECT_EQ(refusal(almanac_sample_in_biomes, world, 0, 1, &zero, &zero, nullptr, &alien.biome_id,
                    1, columns.data()),
            "unknown_name");
  EXPECT_EQ(refusal(almanac_sample_map, world, 0, &negative, nullptr, nullptr), "bad_argument");
  EXPECT_EQ(refusal(almanac_date_text, world, 0, small.size(), small.data()), "bad_argument");
  EXPECT_EQ(value, -7);
}

TEST(CClock, FollowsReadingsHoldsAndRefusesNonsense) {
  almanac_clock* clock = almanac_clock_new(nullptr);
  const auto shown = [&](double seconds) {
    std::int64_t time = -1;
    EXPECT_TRUE(almanac_clock_at(clock, seconds, &time, nullptr));
    return time;
  };
  EXPECT_EQ(shown(5), 0);
  const double start = 1.8e9;
  almanac_clock_reading reading{.epoch = 1, .game_ms = kDayMs, .game_ms_per_second = 60'000};
  ASSERT_TRUE(almanac_clock_sync(clock, &reading, start, nullptr));
  EXPECT_EQ(shown(start + 60.4), kDayMs + kHourMs);
  ASSERT_TRUE(almanac_clock_hold(clock, start + 60.4, nullptr));
  EXPECT_EQ(shown(start + 1'000), kDayMs + kHourMs);

  for (const double bad : {kNan, kInfinity, -1e300}) {
    const almanac_clock_reading racing{.game_ms_per_second = bad};
    EXPECT_EQ(refusal(almanac_clock_sync, clock, &racing, start), "bad_argument");
    EXPECT_EQ(refusal(almanac_clock_hold, clock, bad), "bad_argument");
  }
  reading = {.epoch = 2, .game_ms = INT64_MAX};
  EXPECT_EQ(refusal(almanac_clock_sync, clock, &reading, start), "bad_time");
  reading.game_ms = 5;
  ASSERT_TRUE(almanac_clock_sync(clock, &reading, start + 2'000, nullptr));
  EXPECT_EQ(shown(start + 2'001), 5);
  almanac_clock_free(clock);
}

TEST(CThreads, ReadOneWorldAndMakeOthersFromItAtOnce) {
  const std::string bytes = saved_timeline();
  const auto answers = [&](const World& world) {
    std::vector<double> all;
    for (std::int64_t day = 15; day < 75; ++day) {
      std::array<float, 256> depths{};
      const almanac_column column{"snow_depth_cm", depths.data()};
      const almanac_grid grid{{0, 0, 1280, 960}, 16, 16};
      EXPECT_TRUE(almanac_sample_grid(world.get(), day * kDayMs, &grid, 1, &column, nullptr));
      all.insert(all.end(), depths.begin(), depths.end());
      all.push_back(sky_of(world, day * kDayMs).temperature_c);
    }
    EXPECT_TRUE(World(almanac_world_updated(world.get(), bytes.data(), bytes.size(), nullptr)));
    return all;
  };
  const auto alone = answers(from_timeline(bytes));
  const World shared(almanac_world_with_cache_bytes(from_timeline(bytes).get(), 1 << 20, nullptr));
  std::array<std::jthread, 8> threads;
  for (auto& thread : threads)
    thread = std::jthread([&] { EXPECT_TRUE(answers(shared) == alone); });
}

}  // namespace
}  // namespace almanac::test
