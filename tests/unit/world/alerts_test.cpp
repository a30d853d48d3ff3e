#include <gmock/gmock.h>

#include "shared/sky/queries/search.hpp"
#include "tests/support/test_world.hpp"

namespace almanac::test {
namespace {

using sky::EventKind;
using testing::ElementsAre;
using testing::HasSubstr;

config::Settings harbour_with(std::string_view alerts, std::string_view more = "") {
  return settings_of(fmt::format(
      "{}\n[weather.fronts]\n[[places]]\nid = 'harbour'\nname = 'Gull Harbour'\npos = [640, 480]\n"
      "alerts = [{}]",
      more, alerts));
}

std::vector<sky::Event> alerts_of(TestWorld& world) {
  auto events = world.events();
  std::erase_if(events, [](const sky::Event& event) { return event.place_id.empty(); });
  for (auto& event : events) event.sequence = {};
  return events;
}

// Under a clear sky, so that only forced weather brings an alert.
class Alerts : public testing::Test {
 protected:
  void begin(const config::Settings& rules) {
    world.force({.zone = "all", .priority = -1, .persist = true});
    world.reload(rules);
  }
  sky::Override storm(GameDuration in, std::optional<GameDuration> length) {
    return world.force({.zone = "all",
                        .state = sky::State::kStorm,
                        .start = world.now() + in,
                        .length = length,
                        .persist = true});
  }
  std::vector<std::string> texts() {
    std::vector<std::string> all;
    for (const auto& event : alerts_of(world)) all.push_back(event.text);
    return all;
  }

  TestWorld world{harbour_with("")};
};

TEST_F(Alerts, ComeOnceBeforeForcedWeatherAndAreCalledOffWithIt) {
  begin(harbour_with("{ kind = 'storm', warning = '6h' }"));
  const auto forced = storm(10 * kHour, 3 * kHour);
  world.advance(4 * kHour - kMinute);
  EXPECT_THAT(texts(), ElementsAre());
  world.advance(kMinute);
  world.restart();
  world.set(world.now() + 7 * kHour);
  world.restart();
  world.clear(forced.id);
  EXPECT_THAT(texts(), ElementsAre("Storm at Gull Harbour in 6h, from 18:00, for 3h.",
                                   "Called off: Storm at Gull Harbour, from 18:00."));
}

TEST_F(Alerts, AreReplacedWhenTheirSpellChanges) {
  begin(harbour_with("{ kind = 'storm', warning = '6h' }"));
  storm(2 * kHour, kHour);
  storm(3 * kHour, kHour);
  world.advance(kDay);
  EXPECT_THAT(texts(), ElementsAre(HasSubstr("in 2h, from 10:00, for 1h."), HasSubstr("Changed: "),
                                   HasSubstr("in 2h, from 10:00, for 2h.")));
}

TEST_F(Alerts, NameNoEndPastTheHorizonAndAreNotRepeatedWhileItLasts) {
  begin(harbour_with("{ kind = 'storm', warning = '6h' }"));
  storm({}, 90 * kDay);
  world.advance(20 * kDay);
  world.restart();
  world.set(world.now() + 40 * kDay);
  world.advance(40 * kDay);
  EXPECT_THAT(texts(), ElementsAre("Storm at Gull Harbour now."));
  EXPECT_EQ(alerts_of(world).at(0).end, GameTime());
}

TEST_F(Alerts, InRealTimeFollowThePaceOfTheClockAndOfItsNights) {
  begin(harbour_with("{ kind = 'storm', warning = 'real:10m' }", "world_clock.night_scale = 3"));
  world->set_scale(sky::Micro(2));
  const GameTime start = storm(2 * kDay, kHour).span.start;
  int seconds = 0;
  for (; world.now() < start; world.run(std::chrono::seconds(5)))
    seconds += alerts_of(world).empty() ? 0 : 5;
  EXPECT_NEAR(seconds, 600, 5);
  EXPECT_THAT(texts(), ElementsAre(HasSubstr("in 10m of real time")));
}

TEST(AlertsOfSpells, ComeTrueOnceEachWhateverTheStepsAndRestarts) {
  const auto rules =
      harbour_with("{ kind = 'rain', warning = '5h' }, { kind = 'fog', warning = '3d' }");
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    SCOPED_TRACE(seed);
    Chance chance(seed);
    TestWorld whole(rules, seed);
    TestWorld stepped(rules, seed);
    const Interval span{whole.now(), whole.now() + 30 * kDay};
    const world::Force traveller{.start = span.start + 4 * kDay + chance.below(10 * kDay),
                                 .length = kDay,
                                 .kind = "fog",
                                 .course = world::Course{{300, 480}, 80, 90, 40}};
    whole.force(traveller);
    stepped.force(traveller);
    whole.advance(span.length());
    while (stepped.now() < span.end) {
      stepped.advance(std::min(chance.below(kDay) + kInstant, span.end - stepped.now()));
      if (chance.one_in(3)) stepped.restart();
    }
    const auto alerts = alerts_of(whole);
    EXPECT_EQ(alerts_of(stepped), alerts);

    const sky::Timeline& timeline = *whole.view().timeline;
    for (const auto& [look, warning] :
         {std::pair{sky::Look::kRain, 5 * kHour}, {sky::Look::kFog, 3 * kDay}}) {
      const sky::Kind kind(look);
      const auto holds = [&](GameTime time) {
        return is_kind_of(kind,
                          weather_at(timeline, must(timeline.locate("harbour", time)), time).kind);
      };
      std::vector<GameTime> starts;
      for (const auto& spell :
           spells(timeline, sky::Position{640, 480}, {span.start, span.end + warning + kInstant})) {
        const GameTime start = spell.span.start;
        if (holds(start) && (start == span.start || !holds(start - kInstant)))
          starts.push_back(start);
      }
      std::vector<GameTime> named;
      for (const auto& alert : alerts) {
        if (alert.name != kind.name()) continue;
        named.push_back(alert.start);
        EXPECT_EQ(alert.time, std::max(span.start, alert.start - warning));
        EXPECT_TRUE(alert.end == GameTime() || (holds(alert.end - kInstant) && !holds(alert.end)));
      }
      EXPECT_FALSE(starts.empty());
      EXPECT_EQ(named, starts);
    }
  }
}

TEST(Places, AreRefusedWithTheCause) {
  const auto refusal = [](const std::string& keys, int count = 1) {
    std::string toml;
    for (int i = 0; i < count; ++i) toml += "[[places]]\n" + keys + "\n";
    return message_of(config::read_world(toml, "test.toml"));
  };
  const std::string here = "id = 'a'\npos = [1, 2]\n";
  EXPECT_EQ(refusal(here), "accepted");
  EXPECT_THAT(refusal("id = 'a'\npos = [-1, 2]"),
              HasSubstr(":3: places[0].pos: -1, 2 is off the map"));
  EXPECT_THAT(refusal("id = 'a'\npos = [1]"), HasSubstr("such as [640, 480]"));
  EXPECT_THAT(refusal("id = 'Mirefen'\npos = [1, 2]"), HasSubstr("already leads to a zone"));
  EXPECT_THAT(refusal(here + "biome = 'tundar'"), HasSubstr("did you mean 'tundra'"));
  EXPECT_THAT(refusal(here + "alerts = { kind = 'fog' }"), HasSubstr("alerts = [{ ... }]"));
  EXPECT_THAT(refusal(here, 2), HasSubstr("used twice"));
  EXPECT_THAT(refusal(here, 2'001), HasSubstr("2000"));
  EXPECT_THAT(refusal(here + "alerts = [{ kind = 'strom', warning = '1h' }]"), HasSubstr("storm"));
  EXPECT_THAT(refusal(here + "alerts = [{ kind = 'fog', warning = 'real:2h' }]"),
              HasSubstr("forecast reaches only 72 hours"));
  EXPECT_THAT(
      refusal(here +
              "alerts = [{ kind = 'fog', warning = '1h' }, { kind = 'Fog', warning = '2h' }]"),
      HasSubstr("already has an alert for fog"));
}

}  // namespace
}  // namespace almanac::test
