#include <gmock/gmock.h>

#include "client/audio/soundscape.hpp"
#include "client/audio/storm.hpp"
#include "tests/gfx/support/display.hpp"
#include "tests/gfx/support/recording.hpp"

namespace almanac::test {
namespace {

using sky::Look;

// A player on a still, mild, clear noon, which is silent.
class Soundscape : public testing::Test {
 protected:
  Soundscape() {
    sky.date.time = day(10);
    sky.temperature_c = 15;
    sky.sun.elevation_deg = 50;
    around.self.position = {100, 100};
  }

  void set_fall(const sky::Kind& kind, double particles, double mm_per_hour = 0) {
    sky.weather.kind = kind;
    sky.particles = particles;
    sky.precip_mm_per_hour = mm_per_hour;
  }

  // Its nearest settler is `east` tiles from the player.
  void hold_revel(const std::string& title, int east) {
    const terrain::TilePos at{100 + east, 100};
    around.settlement = {.plot = plot_of(at),
                         .settlers = {{.activity = play::Activity::kRevelling, .position = at}},
                         .revel = play::RevelPhase::kPerformance,
                         .compositions = {{.title = title, .performances = 1}, {"Not yet played"}}};
  }

  // The voices' seeds are fixed, so two recordings differ only by what the test has changed.
  Recording heard() const {
    audio::Mixer mixer;
    mixer.set(audio::levels_of(sky, around));
    return render(mixer, 3);
  }

  std::optional<audio::Thunderclap> pass(double seconds, double metres_per_tile = 8) {
    return storm.update({sky, around, metres_per_tile, seconds});
  }

  sky::Sky sky;
  client::Surroundings around;
  audio::Storm storm;
};

TEST_F(Soundscape, HeavierRainIsLouderAndBrighterAndARoofMufflesIt) {
  EXPECT_EQ(heard().peak(), 0);
  set_fall(Look::kRain, 1, 1);
  const Recording light = heard();
  set_fall(Look::kHeavyRain, 2.5, 3);
  const Recording heavy = heard();
  EXPECT_GT(light.loudness(), 0.003);
  EXPECT_GT(heavy.loudness(), 2 * light.loudness());
  EXPECT_GT(heavy.brightness(), 1.1 * light.brightness());
  around.self.sheltered = true;
  const Recording indoors = heard();
  EXPECT_LT(indoors.loudness(), 0.5 * heavy.loudness());
  EXPECT_LT(indoors.brightness(), 0.5 * heavy.brightness());
}

TEST_F(Soundscape, WindRisesWithItsSpeedAndComesFromItsSide) {
  sky.wind = {90, 4};
  const Recording breeze = heard();
  sky.wind = {270, 16};
  const Recording gale = heard();
  EXPECT_GT(gale.loudness(), 3 * breeze.loudness());
  EXPECT_GT(gale.brightness(), 1.1 * breeze.brightness());
  EXPECT_GT(breeze.balance(), 1.1);
  EXPECT_LT(gale.balance(), 0.9);
}

TEST_F(Soundscape, SnowDoesNotPatterAndHushesTheWindFallingOrLying) {
  set_fall(Look::kSnow, 1.5, 0.25);
  EXPECT_EQ(heard().peak(), 0);
  sky.wind.speed_mps = 8;
  const double falling = heard().loudness();
  set_fall(Look::kClear, 0);
  const double bare = heard().loudness();
  sky.snow_depth_cm = 20;
  EXPECT_LT(falling, 0.8 * bare);
  EXPECT_LT(heard().loudness(), 0.85 * bare);
}

TEST_F(Soundscape, AWorldsOwnKindSoundsAsItsTraitsSay) {
  set_fall({Look::kFog, {.id = "drizzle", .traits = {.wets_ground = true}}}, 1);
  EXPECT_GT(heard().loudness(), 0.003);
  set_fall({Look::kStorm, {.id = "sandstorm"}}, 2.5);
  EXPECT_EQ(heard().peak(), 0);
  sky.wind.speed_mps = 15;
  const double sand = heard().brightness();
  for (int second = 0; second < 60; ++second) EXPECT_FALSE(pass(1));
  set_fall(Look::kClear, 0);
  EXPECT_GT(sand, 1.2 * heard().brightness());
}

TEST_F(Soundscape, BirdsSingOnlyAtDawnAndNotInRainFrostOrWinter) {
  const auto timeline = timeline_of(settings_of(""));
  const auto hours_of_song = [&](int first_day, const std::function<void()>& change) {
    std::vector<int> hours;
    for (int hour = 0; hour < 24; ++hour) {
      sky = sky_of(timeline, "default", day(first_day) + hour * kHour);
      set_fall(Look::kClear, 0);
      sky.wind = {};
      sky.temperature_c = 10;
      sky.freezing = false;
      change();
      if (audio::levels_of(sky, around).birds > 0) hours.push_back(sky.date.hour);
    }
    return hours;
  };
  EXPECT_THAT(hours_of_song(5, [] {}),
              testing::AllOf(testing::SizeIs(testing::Ge(2)),
                             testing::Each(testing::AllOf(testing::Ge(3), testing::Le(8)))));
  EXPECT_THAT(hours_of_song(5, [&] { set_fall(Look::kRain, 1, 1); }), testing::IsEmpty());
  EXPECT_THAT(hours_of_song(5, [&] { sky.temperature_c = -1; }), testing::IsEmpty());
  int winter = 0;
  while (sky_of(timeline, "default", day(winter)).local_season().like != sky::Season::kWinter)
    ++winter;
  EXPECT_THAT(hours_of_song(winter + 1, [] {}), testing::IsEmpty());
}

TEST_F(Soundscape, BirdsAreHeardAtSunriseAndNotAtSunset) {
  sky.sun = {.elevation_deg = 0, .elevation_deg_per_hour = 10};
  const Recording dawn = heard();
  EXPECT_GT(dawn.loudness(), 0.002);
  EXPECT_GT(dawn.brightness(), 0.2) << "above 1.5 kHz";
  sky.sun.elevation_deg_per_hour = -10;
  EXPECT_EQ(heard().peak(), 0);
}

TEST_F(Soundscape, InsectsChirpOnlyOnWarmDryNights) {
  sky.temperature_c = 22;
  EXPECT_EQ(heard().peak(), 0);
  sky.sun.elevation_deg = -30;
  EXPECT_GT(heard().loudness(), 0.001);
  sky.temperature_c = 8;
  EXPECT_EQ(heard().peak(), 0);
  sky.temperature_c = 22;
  set_fall(Look::kRain, 1, 1);
  EXPECT_EQ(audio::levels_of(sky, around).insects, 0);
}

TEST_F(Soundscape, ThunderComesLateByTheStrikesDistanceAndFromItsSide) {
  for (const auto& [tiles, metres_per_tile] : {std::pair{5, 8.0}, {-20, 8.0}, {20, 50.0}}) {
    around.strikes = {{sky.date.time + kMinute, {100.0 + tiles, 100}}};
    EXPECT_FALSE(pass(2));
    sky.date.time += kMinute;
    around.strikes.clear();
    const auto clap = pass(0.02, metres_per_tile);
    ASSERT_TRUE(clap);
    audio::Mixer mixer;
    mixer.set({});
    mixer.add(*clap);
    const double delay = std::abs(tiles) * metres_per_tile / 343;
    const Recording thunder = render(mixer, delay + 1);
    EXPECT_NEAR(thunder.silent_seconds(), delay + 0.005, 0.005);
    EXPECT_GT(thunder.peak(), 0.1);
    EXPECT_EQ(thunder.balance() > 1, tiles > 0);
  }
}

TEST_F(Soundscape, AMarkThatGoesBeforeItsTimeMakesNoThunder) {
  around.strikes = {{sky.date.time + kMinute, {110, 100}}};
  EXPECT_FALSE(pass(2));
  around.strikes.clear();
  EXPECT_FALSE(pass(2));
}

TEST_F(Soundscape, AStormRumblesFarOffBetweenItsStrikes) {
  set_fall(Look::kStorm, 2.5, 3);
  std::vector<double> distances;
  for (int second = 0; second < 120; ++second) {
    if (const auto clap = pass(1)) distances.push_back(clap->distance_m);
  }
  EXPECT_THAT(distances.size(), testing::AllOf(testing::Ge(8), testing::Le(17)));
  EXPECT_THAT(distances, testing::Each(testing::Ge(900)));
}

TEST_F(Soundscape, ARevelPlaysItsTitlesTuneWhichFadesWithDistance) {
  hold_revel("Air of the Spring Rain", 2);
  const Recording near = heard();
  EXPECT_GT(near.loudness(), 0.02);
  EXPECT_TRUE(heard().samples == near.samples);
  hold_revel("Dance of the Autumn Mist", 2);
  EXPECT_FALSE(heard().samples == near.samples);
  hold_revel("Air of the Spring Rain", -20);
  const Recording far = heard();
  EXPECT_THAT(far.loudness() / near.loudness(), testing::AllOf(testing::Gt(0.1), testing::Lt(0.4)));
  EXPECT_LT(far.balance(), near.balance());
  hold_revel("Air of the Spring Rain", 45);
  EXPECT_EQ(heard().peak(), 0);
  hold_revel("Air of the Spring Rain", 2);
  around.settlement->revel.reset();
  EXPECT_EQ(heard().peak(), 0);
}

TEST_F(Soundscape, AnothersRevelIsHeardWhileItsSettlersAreInSight) {
  around.settlers = {{.activity = play::Activity::kStrolling, .path = {{103, 100}}}};
  EXPECT_EQ(heard().peak(), 0);
  around.settlers[0].activity = play::Activity::kRevelling;
  EXPECT_GT(heard().loudness(), 0.02);
}

audio::Levels every_voice() {
  return {.rain = 1, .wind = 1, .dust = 1, .birds = 1, .insects = 1, .warmth = 1, .music = 1};
}

TEST(Mixer, NeverClipsWithEverythingAtOnceOrWithFiguresOutOfRange) {
  for (const double figure : {1.0, 1e9, -1e9, std::nan("")}) {
    audio::Levels levels;
    for (const auto each : audio::kFigures) levels.*each = figure;
    levels.hush = levels.shelter = 0;
    audio::Mixer mixer;
    mixer.set(levels);
    render(mixer, figure == 1 ? 8 : 0.5);
    mixer.add({figure, figure});
    for (int i = 0; i < 100; ++i) mixer.add({0, 0});
    const double peak = render(mixer, 1).peak();
    EXPECT_LE(peak, audio::kCeiling) << figure;
    EXPECT_EQ(peak > 0.9, figure > 0) << figure;
  }
}

TEST(Mixer, IsTrulySilentWhenMuted) {
  audio::Levels levels = every_voice();
  audio::Mixer mixer;
  mixer.set(levels);
  EXPECT_GT(render(mixer, 1).peak(), 0.01);
  levels.volume = audio::gain_of(0);
  mixer.set(levels);
  render(mixer, 0.4);
  mixer.add({});
  EXPECT_EQ(render(mixer, 1).peak(), 0);
}

// Two mixers play alike until one is changed. Noise could hide a click from a comparison of steps,
// so this also checks that the two part gradually.
void expect_no_click(const audio::Levels& before,
                     const std::function<void(audio::Mixer&)>& change) {
  audio::Mixer changed;
  audio::Mixer unchanged;
  for (audio::Mixer* mixer : {&changed, &unchanged}) {
    mixer->set(before);
    render(*mixer, 0.9);
  }
  const Recording lead_in = render(changed, 0.001);
  render(unchanged, 0.001);
  change(changed);
  Recording seam = render(changed, 0.005);
  const Recording steady_before = render(unchanged, 0.5);
  const Recording steady_after = render(changed, 0.5);
  Recording difference = seam.first(0.0005);
  for (std::size_t i = 0; i < difference.samples.size(); ++i)
    difference.samples[i] -= steady_before.samples[i];
  seam.samples.insert(seam.samples.begin(), lead_in.samples.begin(), lead_in.samples.end());
  const double steady = std::max(steady_before.largest_step(), steady_after.largest_step());
  EXPECT_LE(seam.largest_step(), steady);
  EXPECT_LT(difference.peak(), 0.001);
}

TEST(Mixer, NeverClicksWhenAFigureJumps) {
  for (std::size_t i = 0; i < audio::kFigures.size(); ++i) {
    for (const double from : {0, 1}) {
      SCOPED_TRACE(testing::Message() << "figure " << i << " from " << from);
      audio::Levels before = every_voice();
      audio::Levels after = before;
      before.*audio::kFigures[i] = from;
      after.*audio::kFigures[i] = 1 - from;
      expect_no_click(before, [&](audio::Mixer& mixer) { mixer.set(after); });
    }
  }
}

TEST(Mixer, NeverClicksWhenThunderBeginsOrTheTuneChanges) {
  expect_no_click({}, [](audio::Mixer& mixer) { mixer.add({}); });
  expect_no_click(every_voice(), [](audio::Mixer& mixer) { mixer.add({}); });

  // A new tune begins at the next beat. Music has only small steps, among which a click would show.
  audio::Mixer mixer;
  for (std::uint32_t tune = 0; tune < 12; ++tune) {
    mixer.set({.music = 1, .tune = tune});
    EXPECT_LT(render(mixer, 0.4).largest_step(), 0.04) << tune;
  }
}

TEST(Mixer, RendersWithoutAllocating) {
  audio::Mixer mixer;
  audio::Levels levels = every_voice();
  std::array<float, 2'048> buffer{};
  const auto allocations = count_allocations();
  for (std::uint32_t i = 0; i < 200; ++i) {
    levels.tune = i / 20;
    mixer.set(levels);
    mixer.add({10.0 * i, 0});
    mixer.render(buffer);
  }
  EXPECT_EQ(count_allocations(), allocations);
}

}  // namespace
}  // namespace almanac::test
