// The promise at the heart of Almanac: forecast, present and history are one timeline, and a
// replica has the same one.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "shared/sky/queries/forecast.hpp"
#include "shared/sky/replica/replica.hpp"
#include "shared/sky/replica/timeline_writer.hpp"
#include "tests/support/made_map.hpp"
#include "tests/support/made_world.hpp"
#include "tests/support/test_world.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;

const std::array<std::string, 3> kZones{"default", "fen", "peak"};

// Two of the positions share a zone, and at some sizes a cell. The last two are the first again.
const std::array<sky::Place, 8> kPlaces{"default",
                                        "fen",
                                        "peak",
                                        sky::Position{1, 2},
                                        sky::Position{8.5, 2},
                                        sky::Position{-30, 11},
                                        sky::Location({1, 2}, 1'700),
                                        sky::Location({1, 2}, {}, "two")};

// What comes next is a forecast, and a cell only says who else has the sky. Both may change later.
sky::Sky as_lived(const sky::Timeline& timeline, const sky::Place& place, GameTime time) {
  sky::Sky sky = sky_at(timeline, must(timeline.locate(place, time)), time);
  sky.next.reset();
  sky.cell.reset();
  return sky;
}

config::Settings some_rules(Chance& chance) {
  config::Settings settings = settings_of(
      fmt::format(R"(
    world_clock = {{ days_per_season = 3, start = "2d" }}
    weather = {{ momentum = 0.{}, period_hours = {}, temp_at_zero_c = {}, blend_minutes = {} }}
    zones = [{{ id = "fen", biome = "{}", rect = [0, 0, 9, 9] }},
             {{ id = "peak", biome = "mountains", rect = [9, 0, 9, 9], latitude = -50 }}])",
                  chance.below(10), chance.among(std::array{1, 3, 6}), 10 + chance.below(10),
                  60 * chance.below(4), chance.among(std::array{"wetland", "temperate_plains"})));
  settings.sky.biomes["two"] = settings.sky.biomes.at("tundra");  // as made worlds have one
  game_of(settings).grounds["two"];
  return settings;
}

// Enough zones to share a list between revisions. Most reloads patch it, and some need a new one.
config::Settings many_zoned_rules(Chance& chance) {
  config::Settings settings = some_rules(chance);
  const int shift = chance.one_in(3) ? static_cast<int>(chance.below(9)) : 0;
  for (int i = 0; i < 120; ++i) {
    if (chance.one_in(30)) continue;
    settings.sky.zones.push_back({.id = fmt::format("strip{}", i),
                                  .biome = chance.one_in(30) ? "tundra" : "forest",
                                  .shape = sky::Rect{-40.0 - shift + i, 10, 1, 9}});
  }
  return settings;
}

class RandomHistory {
 public:
  RandomHistory(std::uint64_t seed, std::function<config::Settings(Chance&)> make_rules)
      : chance_(seed), make_rules_(std::move(make_rules)), world_(make_rules_(chance_), seed) {
    take_forecast();
  }

  void check(int steps = 60) {
    for (int i = 0; i < steps; ++i) {
      step();
      if (chance_.one_in(2)) check_replica();
    }
    check_history();
  }

 private:
  void step() {
    const auto choice = chance_.below(12);
    if (choice < 6) return live(choice);
    // A change may alter the present instant, and nothing before it.
    if (choice == 6 || choice == 7) force();
    if (choice == 8) clear();
    if (choice == 9) world_.reload(make_rules_(chance_));
    if (choice == 10) rewind();
    if (choice == 11) restart();
    std::erase_if(lived_,
                  [&](const auto& frame) { return frame.second.date.time >= world_.now(); });
    take_forecast();
  }

  // It misses some steps, so one change may carry several.
  void check_replica() {
    const world::View& view = world_.view();
    const sky::ServerClock clock{view.clock.epoch, sequence_ = successor(sequence_), view.now()};
    if (!writer_ || chance_.one_in(10)) {
      writer_.emplace(view.identity->world_id, view.identity->seed, view.timeline, clock);
      replica_ = must(replica_ ? replica_->updated(writer_->whole())
                               : sky::Replica::load(writer_->whole()));
    } else {
      const std::string change = writer_->change_to(view.timeline, clock);
      replica_ = must(replica_->updated(chance_.one_in(10) ? writer_->whole() : change));
    }
    RC_ASSERT(replica_->clock().now == view.now());
    for (const GameTime time : {view.now(), view.now() + 2 * some_time(),
                                std::max(kFirstMoment, view.now() - 3 * some_time())}) {
      const auto whole_sky = [time, place = chance_.among(kPlaces)](const sky::Timeline& timeline) {
        return sky_at(timeline, must(timeline.locate(place, time)), time);
      };
      RC_ASSERT(whole_sky(replica_->timeline()) == whole_sky(*view.timeline));
    }
  }

  void check_history() {
    world_.commit();
    world_.restart();
    const auto& timeline = *world_.view().timeline;
    for (const auto& [place, frame] : lived_) {
      if (frame.date.time < world_.now())
        RC_ASSERT(as_lived(timeline, place, frame.date.time) == frame);
    }
    const auto events = world_.events();
    std::map<std::string, std::string> last_told;
    for (std::size_t i = 0; i < events.size(); ++i) {
      const auto& event = events[i];
      RC_ASSERT(raw(event.sequence) == static_cast<std::int64_t>(i) + 1);
      if (event.kind != sky::EventKind::kWeather && event.kind != sky::EventKind::kBand) continue;
      if (event.zone_id.starts_with("strip") || event.zone_id.starts_with("painted"))
        continue;  // these come and go
      auto& last =
          last_told.try_emplace(event.zone_id + std::string(name(event.kind)), event.previous)
              .first->second;
      RC_ASSERT(std::exchange(last, event.name) == event.previous);
    }
  }

  GameDuration some_time() {
    return chance_.one_in(2) ? chance_.below(7) * kHour : chance_.below(kDay);
  }

  void live(std::int64_t how) {
    if (how < 2) world_.run(std::chrono::milliseconds(chance_.below(100'000)));
    if (how == 2 || how == 3) world_.advance(std::min(some_time(), kDay));
    if (how == 4) world_.set(world_.now() + 3 * some_time());
    for (std::size_t i = 0; i < kPlaces.size(); ++i) {
      const sky::Sky frame = as_lived(*world_.view().timeline, kPlaces[i], world_.now());
      RC_ASSERT(frame == as_lived(foreseen_, kPlaces[i], world_.now()));
      RC_ASSERT(frame.weather == forecast_for(i, world_.now()));
      lived_.emplace_back(kPlaces[i], frame);
    }
  }

  void force() {
    world::Force command{.zone = chance_.one_in(4) ? "all" : chance_.among(kZones),
                         .state = chance_.among(sky::kAll<sky::State>),
                         .intensity = static_cast<double>(chance_.below(11)) / 10,
                         .priority = static_cast<int>(chance_.below(3)),
                         .persist = chance_.one_in(4)};
    const sky::Kinds& kinds = world_.view().rules().kinds();
    if (chance_.one_in(2)) command.kind = kinds.of(chance_.among(kinds.numbers())).id();
    if (chance_.one_in(2)) command.start = world_.now() + some_time();
    if (chance_.one_in(2)) command.length = some_time() + 1ms;
    if (command.length && chance_.one_in(2)) {
      const auto up_to = [&](int most) { return static_cast<double>(chance_.below(most)); };
      command.course = {{up_to(80) - 50, up_to(40) - 20}, 10 + up_to(20), up_to(360), up_to(12)};
      command.course->is_cyclone = *command.length >= 1s && chance_.one_in(3);
    } else if (chance_.one_in(3)) {
      command.temperature_c = static_cast<double>(chance_.below(80) - 40);
    }
    world_.force(command);
  }

  void clear() {
    const auto live = world_.view().timeline->overrides.live(world_.now());
    if (live.empty() || chance_.one_in(4)) return world_.clear(chance_.among(kZones));
    world_.clear(chance_.among(live).id);
  }

  void rewind() { world_.set(std::max(kFirstMoment, world_.now() - 2 * some_time())); }

  // A crash discards the time since the last commit.
  void restart() {
    if (chance_.one_in(2)) world_.commit();
    world_.restart();
    writer_.reset();
  }

  void take_forecast() {
    foreseen_ = *world_.view().timeline;
    foreseen_.cache = sky::make_cache();
    for (std::size_t i = 0; i < kPlaces.size(); ++i) {
      forecasts_[i] = forecast(foreseen_, must(foreseen_.locate(kPlaces[i], world_.now())),
                               {world_.now(), world_.now() + 30 * kDay}, 0);
    }
  }

  sky::Weather forecast_for(std::size_t place, GameTime time) {
    for (const auto& span : forecasts_.at(place).spans) {
      for (const auto& spell : span.spells) {
        if (spell.span.contains(time)) return spell.weather;
      }
    }
    RC_FAIL("the forecast has a hole");
  }

  Chance chance_;
  std::function<config::Settings(Chance&)> make_rules_;
  TestWorld world_;
  sky::Timeline foreseen_;  // as it stood after the last change, with a cache of its own
  std::array<sky::Forecast, kPlaces.size()> forecasts_;
  std::vector<std::pair<sky::Place, sky::Sky>> lived_;
  Sequence sequence_{};
  std::optional<sky::TimelineWriter> writer_;
  std::optional<sky::Replica> replica_;
};

RC_GTEST_PROP(Timeline, ForecastFramesAndHistoryAgreeThroughAnyChanges, (std::uint64_t seed)) {
  RandomHistory(seed, some_rules).check();
}

// Each reload turns fronts on or off, or changes their cells.
RC_GTEST_PROP(Timeline, AgreesAtEveryPositionUnderFronts, (std::uint64_t seed)) {
  RandomHistory(seed, [&](Chance& chance) {
    return with_made_fronts(some_rules(chance), chance);
  }).check();
}

RC_GTEST_PROP(Timeline, AgreesUnderCyclonesAndScripts, (std::uint64_t seed)) {
  RandomHistory(seed, [&](Chance& chance) {
    return with_made_fronts(with_made_storms(made_world(seed, chance), chance), chance);
  }).check(30);
}

// Each reload changes the pictures, or takes the map away.
RC_GTEST_PROP(Timeline, AgreesAtEveryPositionAndAltitudeOnAMap, (std::uint64_t seed)) {
  RandomHistory(seed, [&](Chance& chance) {
    const auto flat = with_made_fronts(some_rules(chance), chance);
    return chance.one_in(6) ? flat : with_made_map(flat, {-40, -10, 70, 30}, chance);
  }).check(40);
}

RC_GTEST_PROP(Timeline, AgreesWhenRevisionsShareTheirZones, (std::uint64_t seed)) {
  RandomHistory(seed, many_zoned_rules).check(15);
}

// Each reload adds, changes and removes kinds and festivals, and renames the calendar.
RC_GTEST_PROP(Timeline, AgreesUnderAnyCalendarKindsAndFestivals, (std::uint64_t seed)) {
  RandomHistory(seed, [&](Chance& chance) { return made_world(seed, chance); }).check();
}

}  // namespace
}  // namespace almanac::test
