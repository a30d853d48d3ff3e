#include "tests/support/made_world.hpp"

#include <fmt/format.h>

namespace almanac::test {
namespace {

using Texts = std::vector<std::string>;

class WorldMaker {
 public:
  WorldMaker(std::uint64_t lengths, Chance& chance)
      : fixed_(lengths), chance_(chance), word_(chance.among(std::array{"a", "Été ", "x-"})) {}

  std::string text() {
    const auto calendar = calendar_table();
    const auto kinds = kind_tables();
    return fmt::format(R"(
      world_clock = {{ start = "2d", night_scale = {} }}
      zones = [{{ id = "fen", biome = "one", rect = [0, 0, 640, 960] }},
               {{ id = "peak", biome = "two", rect = [640, 0, 640, 480], latitude = -50 }}]
      [weather]
      default_biome_id = "one"
      momentum = 0.{}
      period_hours = {}
      blend_minutes = {}
      scale_by_intensity = {}
      {}{}{}{})",
                       chance_.among(std::array{1.0, 3.0, 0.5}), chance_.below(10),
                       chance_.among(std::array{1, 3, 6}), 60 * chance_.below(4), chance_.one_in(2),
                       calendar, kinds, biome_tables(), event_tables());
  }

 private:
  std::string calendar_table() {
    std::string table = fmt::format("[calendar]\nfirst_year = {}\n", fixed_.below(500));
    Texts weekdays;
    for (auto count = fixed_.below(5); count > 0; --count)
      weekdays.push_back(
          fmt::format("'{}'", days_.emplace_back(fmt::format("{}day{}", word_, count))));
    table += fmt::format("weekdays = [{}]\n", fmt::join(weekdays, ", "));
    table += fixed_.one_in(3) ? seasons_alone() : months_and_seasons();
    Texts moons;
    for (auto count = chance_.below(4); count > 0; --count) {
      moons.push_back(fmt::format("{{ id = 'moon{}', cycle_days = {}.{}, new_on_day = {}.5 }}",
                                  count, 2 + chance_.below(12), chance_.below(100),
                                  chance_.below(9) - 4));
      days_.push_back(fmt::format("moon{} full", count));
    }
    return table + fmt::format("moons = [{}]\n", fmt::join(moons, ", "));
  }

  std::string season(std::string_view length) {
    const auto& id = seasons_.emplace_back(fmt::format("{}s{}", word_, seasons_.size()));
    days_.push_back(id + ":1");
    return fmt::format("[[calendar.seasons]]\nid = '{}'\nlike = '{}'\n{}\n", id,
                       name(chance_.among(sky::kAll<sky::Season>)), length);
  }

  std::string seasons_alone() {
    for (auto count = 1 + fixed_.below(5); count > 0; --count) {
      const auto days = 1 + fixed_.below(6);
      lists_ += season(fmt::format("days = {}", days));
      days_.push_back(fmt::format("{}:1..{}", seasons_.back(), days));
    }
    return "";
  }

  std::string months_and_seasons() {
    const bool leaps = !fixed_.one_in(3);
    const auto count = 1 + fixed_.below(6);
    const auto sure =
        fixed_.below(count);  // this month has days, a weekday and a season in every year
    for (int i = 0; i < count; ++i) {
      const auto days = fixed_.below(7) + (i == sure || !leaps ? 1 : 0);
      const auto leap_days = !leaps      ? days
                             : i == sure ? days + 1
                                         : fixed_.below(7) + (days == 0 ? 1 : 0);
      const auto month = fmt::format("{}month{}", word_, i);
      lists_ +=
          fmt::format("[[calendar.months]]\nname = '{}'\ndays = {}\nleap_days = {}\nin_week = {}\n",
                      month, days, leap_days, i == sure || !fixed_.one_in(4));
      const auto longest = std::max(days, leap_days);
      days_.push_back(fmt::format("{} {}..{}", month, 1 + chance_.below(longest), longest));
      if (const auto least = std::min(days, leap_days);
          least > 0 && (i == sure || fixed_.one_in(2)))
        lists_ += season(fmt::format("starts = '{} {}'", month, 1 + fixed_.below(least)));
    }
    return leaps ? fmt::format("leap_years = {}\n",
                               fixed_.among(std::array{"[2]", "[3, 6]", "[4, 8, 24]"}))
                 : "";
  }

  std::string kind_tables() {
    std::string tables = std::move(lists_);
    for (const auto* id : {"ash", "Blood-moon", "sand", "rain"}) {
      if (chance_.one_in(3)) continue;
      kinds_.emplace_back(id);
      tables += fmt::format(
          "[weather.kinds.{}]\nheat_delta = {}\nmelts = {}\nvisibility_m = {}\nvalues.v = {}\n", id,
          static_cast<double>(chance_.below(9) - 4) / 10, chance_.one_in(3), chance_.below(900),
          chance_.below(3));
      if (kinds_.back() == "rain") {
        kinds_.pop_back();
      } else {
        tables += fmt::format("like = '{}'\n", name(chance_.among(sky::kAll<sky::Look>)));
      }
    }
    return tables;
  }

  std::string weights() {
    Texts entries{"clear = 1"};
    for (const auto& kind : kinds_)
      entries.push_back(fmt::format("{} = {}", kind, chance_.below(4)));
    return fmt::format("{{ {} }}", fmt::join(entries, ", "));
  }

  std::string biome_tables() {
    std::string tables =
        fmt::format("[biomes.one]\nweather_weights = {}\n'{}'.weather_weights = {}\n", weights(),
                    chance_.among(seasons_), weights());
    tables +=
        fmt::format("[biomes.two]\nweather_weights = {0}\ntransitions.clear = {0}\n", weights());
    for (const auto& kind : kinds_) tables += fmt::format("transitions.{} = {}\n", kind, weights());
    return tables;
  }

  std::string event_tables() {
    std::string tables;
    for (auto count = chance_.below(4); count > 0; --count) {
      tables +=
          fmt::format("[[events]]\nid = 'e{}'\ngame_hour = '{}:17'\n{}", count, chance_.below(24),
                      chance_.one_in(5) ? "" : fmt::format("on = '{}'\n", chance_.among(days_)));
      tables +=
          fmt::format("weather = {{ zone = '{}', kind = '{}', for = '{}m', priority = {} }}\n",
                      chance_.among(std::array{"all", "fen", "default"}), chance_.among(kinds_),
                      1 + chance_.below(1'440), chance_.below(2));
    }
    return tables;
  }

  Chance fixed_;
  Chance& chance_;
  std::string word_;  // every name starts with it, so that a reload renames them
  std::string lists_;
  Texts seasons_;
  Texts days_;  // what an event may be on
  Texts kinds_{"rain", "snow", "storm", "fog", "cloudy", "drought"};
};

}  // namespace

config::Settings made_world(std::uint64_t lengths, Chance& chance) {
  return settings_of(WorldMaker(lengths, chance).text());
}

config::Settings with_made_fronts(config::Settings settings, Chance& chance) {
  settings.sky.weather.fronts.reset();
  if (chance.one_in(3)) return settings;
  settings.sky.weather.wind_from_deg = static_cast<double>(chance.below(360));
  settings.sky.weather.fronts = {
      .size_tiles = chance.among(std::array{40, 700}),
      .speed_tiles_per_hour = sky::Micro(static_cast<double>(chance.below(4) * 7)),
      .life_hours = chance.among(std::array{6, 48}),
      .cell_tiles = chance.among(std::array{1, 3, 10}),
      .border_tiles = chance.among(std::array{0, 8, 60})};
  return settings;
}

config::Settings with_made_storms(config::Settings settings, Chance& chance) {
  if (chance.one_in(2)) return settings;
  const sky::Calendar& calendar = settings.clock.calendar;
  sky::CycloneRules wide{.id = "wide",
                         .kind = chance.among(std::array{"storm", "blizzard"}),
                         .born_in = {"default"},
                         .radius_tiles = sky::Micro(chance.among(std::array{300, 900})),
                         .life_hours = sky::Micro(chance.among(std::array{3, 20})),
                         .names = {"Ada", "Bram"}};
  if (chance.one_in(2)) wide.born_in.clear();
  wide.per_season.values.assign(calendar.seasons().size(), sky::Micro(3));
  sky::CycloneRules narrow = wide;
  narrow.id = "narrow";
  narrow.radius_tiles = sky::Micro(200);
  narrow.life_hours = sky::Micro(2);
  narrow.speed_tiles_per_hour = sky::Micro(200);
  if (chance.one_in(2)) narrow.born_under = "clear";
  settings.sky.cyclones = {wide, narrow};
  settings.sky.weather.year_swing_c = sky::Micro(static_cast<double>(chance.below(6)));
  for (config::RecurringEvent& event : settings.events) {
    if (event.weather.empty() || event.clock != config::EventClock::kGame) continue;
    config::EventWeather step = event.weather.front();
    step.length.duration = kMinute + chance.below(30) * kMinute;
    step.given = {sky::Micro(static_cast<double>(chance.below(70) - 30)), sky::Micro(33),
                  sky::Micro(5)};
    event.weather.push_back(step);
  }
  return settings_of(write_world(settings));
}

}  // namespace almanac::test
