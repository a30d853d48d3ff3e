#include "client/core/message_log.hpp"

#include <gmock/gmock.h>

#include "client/core/settlement_text.hpp"
#include "client/core/surroundings.hpp"
#include "tests/support/worlds.hpp"

namespace almanac::client {
namespace {

using testing::ElementsAre;

std::vector<std::string> lines_of(const MessageLog& log, GameTime now) {
  const sky::Date today = config::built_in_world().clock.calendar.date(now);
  std::vector<std::string> lines;
  for (const Message& each : log.all())
    lines.push_back(stamp_of(each, today, {}) + " " + each.text);
  return lines;
}

TEST(MessageLog, PutsTheNightsNewsBeforeTheWakingAndDatesIt) {
  const GameTime evening = kFirstMoment + 16 * kDay + 21 * kHour;
  const GameTime dawn = evening + 9 * kHour;
  MessageLog log;
  log.add({evening, Message::Kind::kOutcome, "You sleep."});
  log.add({dawn, Message::Kind::kAlert, "You wake."});
  log.add({.time = evening + kHour, .text = "A song.", .is_dated = true});
  log.add({.time = dawn, .text = "Sunrise.", .is_dated = true});
  EXPECT_THAT(lines_of(log, dawn), ElementsAre("Day 17 21:00 You sleep.", "Day 17 22:00 A song.",
                                               "06:00 You wake.", "06:00 Sunrise."));
  log.begin_anew();
  log.add({.time = evening - kDay, .text = "Time went back.", .is_dated = true});
  EXPECT_EQ(log.all().back().text, "Time went back.");
}

TEST(SettlementText, DatesTheChronicleAsTheHeaderDoesAndSaysWhenThereIsNoFood) {
  const play::ChronicleEntry entry{.time = kFirstMoment + 78 * kDay,
                                   .day = 63,
                                   .season = sky::Season::kAutumn,
                                   .text = "the stream froze"};
  EXPECT_EQ(describe(entry, config::built_in_world().clock.calendar),
            "Autumn 19, year 1: the stream froze.");
  play::SettlementReport report;
  report.stock[terrain::Good::kWood] = 3;
  EXPECT_EQ(facts_of(report, kFirstMoment).front().text, "no food; 3 wood");
}

TEST(Tiles, APickedWildPlantSaysSoAndShallowWaterIsADrinkForTheThirsty) {
  EXPECT_EQ(describe_feature({.feature = terrain::Feature::kWildPlant}, {}), "wild plant (picked)");
  Surroundings around{.self = {.thirst = 40}};
  around.land.learn({1, 1}, {.terrain = terrain::Terrain::kWater, .depth = 50});
  EXPECT_EQ(clicked_verb(around, {1, 1}), play::Verb::kDrink);
  around.self.thirst = 99;
  EXPECT_EQ(clicked_verb(around, {1, 1}), std::nullopt);
}

}  // namespace
}  // namespace almanac::client
