#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "tests/support/worlds.hpp"

namespace almanac::test {
namespace {

using sky::ZoneId;

// The rule as it is stated, with no index.
std::optional<OverrideId> winner(const std::vector<sky::Override>& records, const ZoneId& zone,
                                 GameTime time) {
  const sky::Override* best = nullptr;
  for (const auto& record : records) {
    if (record.covers(zone) && record.span.contains(time) &&
        (best == nullptr || record.priority >= best->priority))
      best = &record;
  }
  return best == nullptr ? std::nullopt : std::optional(best->id);
}

RC_GTEST_PROP(Overrides, TheIndexGivesTheHighestPriorityThenTheNewest, (std::uint64_t seed)) {
  Chance chance(seed);
  const std::array targets{ZoneId::all(), ZoneId::unzoned(), ZoneId("mirefen")};
  auto timeline = timeline_of(config::built_in_world());
  std::vector<sky::Override> records;
  GameTime now;
  for (auto steps = chance.one_in(10) ? 900 : 60; steps > 0; --steps) {
    now += chance.below(3) * kHour;
    const auto live = timeline.overrides.live(now);
    if (!live.empty() && chance.one_in(4)) {
      auto& record = records[raw(chance.among(live).id) - 1];
      record.span.end = std::max(record.span.start, now);
      timeline.overrides.put({record}, now);
      continue;
    }
    const GameTime start = now + chance.below(4) * kHour;
    records.push_back(
        {.id = OverrideId{std::ssize(records) + 1},
         .zone = chance.among(targets),
         .priority = static_cast<int>(chance.below(3)),
         .span = {start, chance.one_in(9) ? kNever : start + (1 + chance.below(9)) * kHour}});
    timeline.overrides.put({records.back()}, now);
  }

  auto rebuilt = timeline;
  rebuilt.overrides = sky::Overrides(records);
  const Interval span{kFirstMoment + chance.below(now - kFirstMoment), now + kDay};
  const auto all = spells(timeline, ZoneId::unzoned(), span);
  RC_ASSERT(all == spells(rebuilt, ZoneId::unzoned(), span));
  for (const auto& spell : all) {
    for (const GameTime time : {spell.span.start, spell.span.start + spell.span.length() / 2,
                                spell.span.end - kInstant}) {
      RC_ASSERT(spell.weather.forced_by == winner(records, ZoneId::unzoned(), time));
    }
  }
}

// A new cursor works out every passage afresh, so it is the reference for one that has walked.
RC_GTEST_PROP(Overrides, ACursorCarriesTravellersOverWithNoChangeToItsReadings,
              (std::uint64_t seed)) {
  Chance chance(seed);
  const auto up_to = [&](int most) { return sky::Micro(static_cast<double>(chance.below(most))); };
  sky::Overrides overrides;
  GameTime now;
  for (int steps = 0; steps < 60; ++steps) {
    now += chance.below(3) * 10 * kMinute;
    if (const auto live = overrides.live(now); !live.empty() && chance.one_in(4)) {
      sky::Override record = chance.among(live);
      record.span.end = std::max(record.span.start, now + chance.below(2) * kHour);
      overrides.put({record}, now);
      continue;
    }
    const GameTime start = now + chance.below(3) * kHour;
    overrides.put({{.id = OverrideId{static_cast<std::int64_t>(overrides.size()) + 1},
                    .zone = ZoneId::none(),
                    .priority = static_cast<int>(chance.below(3)),
                    .span = {start, start + kInstant + chance.below(5 * kHour)},
                    .path = sky::Path{up_to(100), up_to(100), up_to(50), up_to(360), up_to(60)}}},
                  now);
  }
  const sky::Position point{55, 45};
  const auto id_of = [](const sky::OverrideSegment* winner) {
    return winner == nullptr ? OverrideId() : winner->id;
  };
  sky::Overrides::Cursor walked(overrides, ZoneId::unzoned(), point, kFirstMoment);
  for (GameTime time; time < now + kDay;) {
    const auto reading = walked.at(time);
    const auto fresh = sky::Overrides::Cursor(overrides, ZoneId::unzoned(), point, time).at(time);
    const auto stack = overrides.stack(ZoneId::unzoned(), point, time);
    RC_ASSERT(reading.until == fresh.until);
    RC_ASSERT(id_of(reading.winner) == (stack.empty() ? OverrideId() : stack.front().id));
    time = chance.one_in(5) ? time + chance.below(kHour) : reading.until;
  }
}

TEST(Overrides, AnEarlierCopyIsNotChanged) {
  sky::Override record{.id = OverrideId{1}, .span = {day(0), kNever}};
  const sky::Overrides earlier({record});
  auto later = earlier;
  record.span.end = day(1);
  later.put({record}, day(1));
  EXPECT_EQ(earlier.find(record.id)->span.end, kNever);
  EXPECT_NE(sky::Overrides::Cursor(earlier, ZoneId::unzoned(), {}, day(2)).at(day(2)).winner,
            nullptr);
  EXPECT_EQ(sky::Overrides::Cursor(later, ZoneId::unzoned(), {}, day(2)).at(day(2)).winner,
            nullptr);
}

}  // namespace
}  // namespace almanac::test
