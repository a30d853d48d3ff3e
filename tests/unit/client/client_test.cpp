#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "client/core/glide.hpp"
#include "client/terminal/watch_view.hpp"
#include "shared/sky/time/smooth_clock.hpp"
#include "shared/wire/sky/sky.hpp"
#include "tests/support/made_world.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;
using client::Steady;
using testing::HasSubstr;

RC_GTEST_PROP(SmoothClock, NeverRunsBackwardOrAheadAndHoldsWhilePaused, (std::uint64_t seed)) {
  struct Frame {
    Steady::time_point arrives;
    GameTime time;
    double rate;
  };
  Chance chance(seed);
  sky::SmoothClock clock;
  std::deque<Frame> in_flight;
  GameTime server = day(100);
  GameTime shown;
  double rate = 60'000;
  std::optional<Frame> last;
  for (Steady::time_point now; now < Steady::time_point(30s); now += 10ms) {
    const bool changes = chance.one_in(200);
    if (changes) rate = chance.among(std::array{0.0, 60'000.0, 600'000'000.0, 1000.0});
    if (changes || chance.one_in(100))
      in_flight.push_back({now + chance.below(301ms), server, rate});
    for (; !in_flight.empty() && in_flight.front().arrives <= now; in_flight.pop_front()) {
      last = in_flight.front();
      clock.sync(Epoch{1}, last->time, last->rate, now);
    }
    RC_ASSERT(ms(clock.at(now)) >= ms(shown));
    shown = clock.at(now);
    if (last && last->rate == 0) RC_ASSERT(clock.at(now + 1h) == shown);
    RC_ASSERT(ms(shown) <= ms(server));
    server += GameDuration(static_cast<std::int64_t>(rate / 100));
  }
}

TEST(SmoothClock, GlidesThroughAnAdvanceAndJumpsOnlyAtANewEpoch) {
  sky::SmoothClock clock;
  const Steady::time_point start;
  clock.sync(Epoch{1}, day(1), 60'000, start);
  EXPECT_EQ(clock.at(start + 60'400ms), day(1) + 1h);
  clock.sync(Epoch{1}, day(2), 60'000, start);
  EXPECT_LT(clock.at(start + 100ms), day(1.3));
  EXPECT_EQ(clock.at(start + 1400ms), day(2) + 1min);
  clock.sync(Epoch{2}, day(0), 0, start + 2s);
  EXPECT_EQ(clock.at(start + 2s), day(0));
}

TEST(Hud, WritesTheClockLine) {
  auto sky = sky_of(timeline_of(config::built_in_world()), "default", day(120 + 30 + 14) + 15h);
  sky.weather.kind = sky::Look::kRain;
  sky.temperature_c = 25.6;
  EXPECT_EQ(client::clock_line(sky), "Summer, year 2 · Full moon · Day 15, 15:00 · Rain · 26°C");
  EXPECT_EQ(client::to_ascii(client::clock_line(sky, {.fahrenheit = true, .twelve_hour = true})),
            "Summer, year 2 | Full moon | Day 15, 3:00 pm | Rain | 78F");
  EXPECT_EQ(client::format_temperature(-0.3, {}), "0°C");
}

TEST(Hud, GivesUpTheLeastNeededPartsOfALongDateFirst) {
  const auto world = must(config::load_preset("archipelago"));
  auto sky = sky_of(timeline_of(world), "tamarind", day(54) + 18h);
  sky.temperature_c = 26;
  const std::pair<int, std::string> lines[] = {
      {200,
       "The Long Dry · Pale waning crescent, Cinder waning gibbous · Rest, Reaping 10, 1490, "
       "18:00 · Clear · 26°C"},
      {80, "The Long Dry · ◐◐ · Rest, Reaping 10, 1490, 18:00 · Clear · 26°C"},
      {60, "The Long Dry · ◐◐ · Reaping 10, 18:00 · Clear · 26°C"},
      {40, "◐◐ · Reaping 10, 18:00 · Clear · 26°C"},
      {10, "Reaping 10, 18:00 · Clear · 26°C"}};
  for (const auto& [width, line] : lines) EXPECT_EQ(client::clock_line(sky, {}, width), line);
}

TEST(Hud, ATwelveHourClockRewritesTheServersHoursButNoPlayersWords) {
  constexpr client::Units kTwelve{.twelve_hour = true};
  EXPECT_EQ(format_hour(day(1) + 5min, kTwelve), "12:05 am");
  EXPECT_EQ(format_hour(day(1) + 12h, kTwelve), "12:00 pm");
  const auto shown = [&](sky::EventKind kind) {
    return client::to_message({.kind = kind, .text = "Due at 18:30. 99:99 or 1"})
        .full_text(kTwelve);
  };
  EXPECT_EQ(shown(sky::EventKind::kStormWarning), "Due at 6:30 pm. 99:99 or 1");
  EXPECT_EQ(shown(sky::EventKind::kScheduled), "Due at 18:30. 99:99 or 1");
}

RC_GTEST_PROP(Wire, AClientRunsAnyCalendarAndShowsAnyKindAsTheServerDoes, (std::uint64_t seed)) {
  Chance chance(seed);
  const auto timeline = timeline_of(made_world(seed, chance), seed);
  const auto calendar = wire::decode(wire::encode(timeline.calendar()));
  const auto frame =
      wire::encode(sky_of(timeline, "peak", kFirstMoment + chance.below(99'999 * kDay)), {});
  auto sky = wire::decode(frame, calendar);
  RC_ASSERT(client::clock_line(sky) == client::clock_line(sky_of(timeline, "peak", sky.date.time)));
  RC_ASSERT(sky.weather.traits() == sky_of(timeline, "peak", sky.date.time).weather.traits());
  const sky::Sky later = sky_of(timeline, "peak", sky.date.time + chance.below(999 * kDay));
  set_time(sky, *calendar, later.date.time);
  RC_ASSERT(wire::encode(sky.date).DebugString() == wire::encode(later.date).DebugString());
  RC_ASSERT(sky.sun == later.sun);
  RC_ASSERT(client::describe_moons(sky.date) == client::describe_moons(later.date));
}

TEST(Hud, EveryLookHasAGlyphOfItsOwn) {
  std::set<char> glyphs;
  for (const auto look : sky::kAll<sky::Look>) glyphs.insert(client::swatch(look).glyph);
  EXPECT_EQ(glyphs.size(), sky::kAll<sky::Look>.size());
}

RC_GTEST_PROP(Wire, ASkyArrivesWhole, (std::uint64_t seed)) {
  const auto sky = sky_of(timeline_of(config::built_in_world(), seed), "highpeak",
                          kFirstMoment + Chance(seed).below(999 * kDay));
  RC_ASSERT(wire::decode(wire::encode(sky, {})) == sky);
}

TEST(Canvas, KeepsWideAndCombiningCharactersWholeAndControlsInert) {
  terminal::Canvas canvas(9, 3, true);
  EXPECT_EQ(canvas.write(0, 0, "村e\u0301村村村村"), 9);
  canvas.put(4, 0, 'x', {});
  EXPECT_EQ(canvas.line(0), "村e\u0301 x村村");
  canvas.write(0, 1, "\x1b[2J");
  EXPECT_EQ(canvas.line(1), "\\x1b[2J");
  EXPECT_THAT(terminal::wrap("one two three abcdefghij", 7),
              testing::ElementsAre("one two", "three", "abcdefg", "hij"));
}

TEST(WatchView, NamesEveryWeatherAtEverySizeOrSaysThatItIsTooSmall) {
  client::WatchedWorld watched{
      .connection = {.state = client::ConnectionStatus::State::kLive},
      .sky = sky_of(timeline_of(config::built_in_world()), "default", day(3))};
  for (const auto look : sky::kAll<sky::Look>) {
    watched.sky->weather.kind = look;
    for (const int width : {0, 1, 39, 40, 61, 80, 200}) {
      for (int height = 0; height < 30; ++height) {
        terminal::Canvas canvas(width, height, height % 2 == 0);
        draw_watch_view(canvas, watched, {}, {}, "");
        if (width < 39 || height == 0) continue;
        EXPECT_THAT(canvas.line(0),
                    HasSubstr(width < 40 || height < 10 ? "Too small" : sky::Kind(look).label()))
            << width << "x" << height;
      }
    }
  }
}

TEST(Headline, IsTheWorstWeatherOfTheNextDay) {
  const auto headline = [](std::optional<double> from_deg, GameDuration cloud_lasts,
                           sky::Look now = sky::Look::kClear) {
    const GameTime noon = day(0.5);
    const sky::Sky sky{.date = {.time = noon - 2 * kHour}, .weather = {now}};
    return client::next_change(
        {.spans = {{{{{sky.date.time, noon}, {now}}}},
                   {{{{noon, noon + cloud_lasts}, {sky::Look::kCloudy}}}, from_deg},
                   {{{{noon + cloud_lasts, day(9)}, {sky::Look::kStorm}}}, from_deg}}},
        sky, {});
  };
  EXPECT_EQ(headline({}, 2 * kMinute), "Storm at 12:02");
  EXPECT_EQ(headline({}, 6 * kHour), "Storm at 18:00");
  EXPECT_EQ(headline({}, 13 * kHour), "Storm tomorrow at 01:00");
  EXPECT_EQ(headline(310, 6 * kHour), "Storm from the north-west in 8 hours, at 18:00");
  EXPECT_EQ(headline(310, 6 * kHour, sky::Look::kRain),
            "Storm from the north-west in 8 hours, at 18:00");
  EXPECT_EQ(headline(310, 2 * kDay), "Cloudy at 12:00");

  const sky::Sky snowing{.date = {.time = day(0.25)}, .weather = {sky::Look::kSnow}};
  const sky::Span worsening{
      {{{day(0), day(0.5)}, {sky::Look::kSnow}}, {{day(0.5), day(1)}, {sky::Look::kBlizzard}}}};
  EXPECT_EQ(client::next_change({.spans = {worsening}}, snowing, {}), "Blizzard at 12:00");
}

TEST(Glide, SpreadsAJumpBetweenTwoPlacesAndLeavesSteadyFramesAlone) {
  client::Glide glide;
  const auto start = client::Steady::now();
  const auto shown_after = [&](std::chrono::milliseconds wait) {
    sky::Eased eased{.visibility_m = {100}};
    glide.apply(eased, start + wait);
    return eased.visibility_m.value;
  };
  glide.begin({.visibility_m = {1'000}}, {.visibility_m = {100}}, start);
  glide.begin({.visibility_m = {100}}, {.visibility_m = {100}}, start + 500ms);
  EXPECT_EQ(std::tuple(shown_after(0ms), shown_after(750ms), shown_after(1'500ms)),
            std::tuple(1'000, 550, 100));
}

}  // namespace
}  // namespace almanac::test
