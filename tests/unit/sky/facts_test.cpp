// The tables of facts, and the enumerations on the wire.
#include <gmock/gmock.h>

#include "shared/wire/game/play.hpp"
#include "tests/support/worlds.hpp"

namespace almanac::test {
namespace {

template <std::size_t kGiven>
constexpr bool kFillsSeasons =
    std::is_constructible_v<sky::Table<sky::Season, int>, const int (&)[kGiven]>;
static_assert(kFillsSeasons<4> && !kFillsSeasons<3> && !kFillsSeasons<5>);
static_assert(sky::kCount<sky::State> == 7 && name(sky::Look::kHeavyRain) == "heavy_rain");

template <class Enum>
void expect_same_names_on_the_wire() {
  const auto* descriptor = google::protobuf::GetEnumDescriptor<wire::OnWire<Enum>>();
  EXPECT_EQ(descriptor->value_count(), sky::kCount<Enum> + 1) << descriptor->name();
  for (const Enum member : sky::kAll<Enum>) {
    EXPECT_THAT(text::ascii_lower(descriptor->FindValueByNumber(wire::encode(member))->name()),
                testing::EndsWith("_" + std::string(sky::name(member))));
    EXPECT_EQ(wire::decode<Enum>(wire::encode(member)), member);
  }
  EXPECT_EQ(wire::decode<Enum>(wire::OnWire<Enum>{}), std::nullopt);
  EXPECT_EQ(wire::decode<Enum>(static_cast<wire::OnWire<Enum>>(99)), std::nullopt);
}

template <class... Enums>
void expect_all_on_the_wire() {
  (expect_same_names_on_the_wire<Enums>(), ...);
}

TEST(Facts, EveryMemberHasItsOwnNameOnTheWire) {
  expect_all_on_the_wire<sky::State, sky::Season, sky::Band, sky::MoonPhase, sky::DayPhase,
                         sky::PartOfDay, sky::EventKind, terrain::Terrain, terrain::Feature,
                         terrain::Building, terrain::Good, terrain::Direction, play::Verb,
                         play::Rest, play::Deed, play::Role, play::Activity, play::MoraleTier,
                         play::SpiritTier, play::StreamState, play::RevelPhase>();
}

TEST(Facts, AFeatureIsAtMostOneOfSourcePlantAndBuilding) {
  for (const auto feature : sky::kAll<terrain::Feature>)
    EXPECT_LE(is_source(feature) + is_plant(feature) + is_building(feature), 1)
        << sky::name(feature);
  for (const auto building : sky::kAll<terrain::Building>)
    EXPECT_EQ(building_of(feature_of(building)), building);
}

TEST(Facts, SeasonsAndYearsTileTheCalendar) {
  for (Chance chance(1); const int days : {1, 7, 30, 1'000}) {
    const sky::Calendar calendar{days};
    for (int i = 0; i < 100; ++i) {
      const GameTime time = kFirstMoment + chance.below(calendar.last_moment() - kFirstMoment);
      const sky::Date date = calendar.date(time);
      const Interval season = calendar.season_span(time);
      EXPECT_EQ(season, calendar.season_starting_in(date.year, date.season_index).span);
      EXPECT_EQ((time - season.start) / kDay, date.day_of_season);
      EXPECT_EQ(calendar.date(season.end).season().like, next_season(date.season().like));
      EXPECT_EQ(calendar.year_span(time).start, calendar.start_of_year(date.year));
    }
  }
}

TEST(Facts, ARetiredKeyIsAcceptedAndChangesNothing) {
  EXPECT_TRUE(settings_of("farming.default_weather_mult = 3") == settings_of(""));
  EXPECT_THAT(config::write_world(settings_of("")),
              testing::Not(testing::HasSubstr("weather_mult")));
}

}  // namespace
}  // namespace almanac::test
