#include "client/core/chores.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "shared/base/text/integer.hpp"

namespace almanac::client {
namespace {

using play::Verb;
using terrain::Condition;
using terrain::Good;

constexpr int kCropsWithin = 16;     // tiles
constexpr int kFarthestSearch = 90;  // tiles
constexpr GameDuration kLongestSearch = 90 * kMinute;
constexpr GameDuration kLongestShift = 6 * kHour;  // of building, which may take days
constexpr int kFullPack = 85;
constexpr double kLowNeed = 22;
constexpr GameDuration kCalledAwayWithin = play::kTimeToAct + kHour;

// The nearest first.
std::vector<TilePos> tiles_near(const Surroundings& around, TilePos centre, int reach,
                                const std::function<bool(TilePos, const Tile&)>& suits) {
  std::vector<TilePos> found;
  for (TilePos at{0, centre.y - reach}; at.y <= centre.y + reach; ++at.y) {
    for (at.x = centre.x - reach; at.x <= centre.x + reach; ++at.x) {
      const auto tile = around.land.at(at);
      if (tile && !tile->is_anothers && suits(at, *tile)) found.push_back(at);
    }
  }
  std::ranges::stable_sort(found, {},
                           [&](TilePos at) { return distance_squared(at, around.self.position); });
  return found;
}

bool is_field(const Surroundings& around, TilePos at) {
  return around.settlement && std::ranges::count(around.settlement->fields, at) > 0;
}

std::optional<Chore::Step> see_to_needs(const Surroundings& around) {
  const play::Self& self = around.self;
  const auto water = self.thirst < kLowNeed ? around.route_to(Destination::kWater) : std::nullopt;
  if (water) return Chore::Step{water->end, 0, play::Input{Verb::kDrink}};
  if (self.hunger >= kLowNeed) return std::nullopt;
  const bool has_food =
      self.pack[Good::kFood] > 0 || (self.settlement && self.settlement->stock[Good::kFood] > 0);
  if (!has_food && !is_forageable(around.here())) return std::nullopt;
  return Chore::Step{self.position, 0, play::Input{has_food ? Verb::kEat : Verb::kForage}};
}

bool is_tired(const Surroundings& around) {
  return around.self.stamina < around.terms.work_stamina + 1;
}

std::optional<TilePos> home_of(const Surroundings& around) {
  return around.settlement ? std::optional(middle_of(around.settlement->plot)) : std::nullopt;
}

// The nearest known tile that is beside an unknown one.
std::optional<TilePos> frontier(const Surroundings& around, TilePos centre,
                                const std::set<TilePos>& tried) {
  const auto route = around.land.route(around.self.position, [&](TilePos at) {
    return is_within(at, centre, kFarthestSearch) && !tried.contains(at) &&
           std::ranges::any_of(sky::kAll<terrain::Direction>, [&](terrain::Direction way) {
             return is_on(around.terms.map, toward(at, way)) && !around.land.at(toward(at, way));
           });
  });
  return route ? std::optional(route->end) : std::nullopt;
}

bool is_glazed(const Surroundings& around, TilePos at) {
  return around.settlement &&
         std::ranges::any_of(around.settlement->buildings, [&](const play::PlacedBuilding& each) {
           const int reach = facts_of(each.kind).glazes_within;
           return reach > 0 && each.work == terrain::kFinished &&
                  squares_between(each.position, at) <= reach;
         });
}

// With no warning of frost or a storm, every kind that a cover could help.
bool wants_cover(const Surroundings& around, const Tile& tile) {
  if (!around.can_be_tended(tile)) return false;
  const std::string& kind = around.terms.crops[tile.crop - 1U].id;
  bool is_warned = false;
  for (const play::Threat& warning : around.prospects.warnings) {
    if (warning.harm != terrain::Harm::kFrost && warning.harm != terrain::Harm::kStorm) continue;
    if (warning.subject == kind) return true;
    is_warned = true;
  }
  return !is_warned;
}

}  // namespace

Chore::Chore(ChoreOrder order, const Surroundings& around)
    : order_(std::move(order)),
      start_(around.self.position),
      began_(around.frame.sky.date.time),
      held_(around.self.pack[order_.good]) {}

Chore::Next Chore::next(const Surroundings& around) {
  if (const auto step = see_to_needs(around)) return *step;
  if (order_.verb == Verb::kPlant) return plant(around);
  if (order_.verb == Verb::kHarvest) return harvest(around);
  if (order_.verb == Verb::kCover || order_.verb == Verb::kWater) return tend(around);
  for (const play::Threat& warning : around.prospects.warnings) {
    if (order_.verb != Verb::kBrace && is_to_crops(warning.harm) &&
        warning.time - began_ > kCalledAwayWithin &&
        warning.time - around.frame.sky.date.time <= kCalledAwayWithin)
      return End{order_.verb == Verb::kGather && count_ > 0
                     ? fmt::format("You break off with {} of {} {}, for a warning is near.", count_,
                                   order_.amount, sky::spoken(order_.good))
                     : "You break off, for a warning is near.",
                 false};
  }
  Next next = order_.verb == Verb::kGather ? gather(around) : labour(around);
  if (std::holds_alternative<Breather>(next) &&
      (around.frame.pace.paused || around.frame.pace.scale <= 0))
    return End{"You are too tired to go on, and the clock is stopped.", false};
  return next;
}

Chore::Next Chore::gather(const Surroundings& around) {
  const Good good = order_.good;
  const int held = around.self.pack[good];
  count_ += std::max(0, held - std::exchange(held_, held));
  const auto home = home_of(around);
  const bool wants_more = count_ < order_.amount && held <= kFullPack;
  const auto source =
      !wants_more ? std::nullopt : around.land.route(around.self.position, [&](TilePos at) {
        const Tile tile = around.land.at(at).value_or(Tile());
        return facts_of(tile.feature).yields == good && tile.level > 0 && !tile.is_anothers;
      });
  if (source) last_source_ = around.frame.sky.date.time;
  const bool searches = wants_more && around.frame.sky.date.time - last_source_ < kLongestSearch;
  if (source && is_tired(around) && !source->first_step) return Breather{};
  if (source && source->first_step) return Step{source->end};
  if (source)
    return Step{source->end, 0, play::Input{.verb = Verb::kGather, .target = source->end}};
  if (const auto edge = searches ? frontier(around, home.value_or(start_), done_) : std::nullopt) {
    done_.insert(*edge);
    return Step{*edge};
  }
  if (home && count_ > 0 && held > 0)
    return Step{*home, 2, play::Input{.verb = Verb::kStore, .count = held, .good = good}};
  const bool is_done = count_ >= order_.amount;
  return End{fmt::format("You have gathered {} {}{}.{}", count_, sky::spoken(good),
                         home && count_ > 0 ? " for the stock" : "",
                         is_done            ? ""
                         : held > kFullPack ? " Your pack is full."
                                            : " You can find no more."),
             is_done};
}

Chore::Next Chore::plant(const Surroundings& around) {
  const auto beds = tiles_near(around, start_, 1, [&](TilePos at, const Tile& tile) {
    return (is_open_meadow(tile) || is_dead(tile)) && !is_field(around, at) && !done_.contains(at);
  });
  if (beds.empty()) return finish("planted", "There is no open meadow around you.");
  done_.insert(beds.front());
  ++count_;
  return Step{start_, 0,
              play::Input{.verb = Verb::kPlant, .target = beds.front(), .crop = order_.crop}};
}

Chore::Next Chore::harvest(const Surroundings& around) {
  const auto ripe = tiles_near(around, start_, kCropsWithin, [&](TilePos at, const Tile& tile) {
    return tile.feature == terrain::Feature::kCrop && is_ripe(tile) && !is_field(around, at);
  });
  if (ripe.empty()) return finish("harvested", "No crop near you is ripe.");
  if (const auto home = home_of(around); home && around.self.pack[Good::kFood] > kFullPack)
    return Step{*home, 2, play::Input{Verb::kStore}};
  ++count_;
  const bool is_in_reach = is_within(ripe.front(), around.self.position, 1);
  return Step{is_in_reach ? around.self.position : ripe.front(), 0,
              play::Input{.verb = Verb::kHarvest, .target = ripe.front()}};
}

// Each time from the tile that has the most such crops in reach.
Chore::Next Chore::tend(const Surroundings& around) {
  const bool covers = order_.verb == Verb::kCover;
  const auto crops = tiles_near(around, start_, kCropsWithin, [&](TilePos at, const Tile& tile) {
    return !done_.contains(at) && (covers ? wants_cover(around, tile) && !is_glazed(around, at)
                                          : tile.condition == Condition::kDry);
  });
  if (crops.empty())
    return covers ? finish("covered", "No crop near you needs a cover.")
                  : finish("watered", "No crop near you is dry.");
  const auto in_reach_of = [&](TilePos stand) {
    return std::ranges::count_if(crops, [&](TilePos at) { return is_within(at, stand, 1); });
  };
  const auto stands = tiles_near(around, crops.front(), 1,
                                 [](TilePos, const Tile& tile) { return is_walkable(tile); });
  const TilePos stand = stands.empty() ? crops.front() : std::ranges::max(stands, {}, in_reach_of);
  for (const TilePos at : crops) {
    if (is_within(at, stand, 1)) count_ += done_.insert(at).second ? 1 : 0;
  }
  return Step{stand, 0, play::Input{order_.verb}};
}

Chore::Next Chore::labour(const Surroundings& around) {
  if (!around.settlement) return End{"You have no settlement.", false};
  const bool braces = order_.verb == Verb::kBrace;
  const auto site = braces ? around.site_to_brace() : around.site_to_build();
  if (!site)
    return End{count_ > 0 ? (braces ? "Everything is braced." : "There is nothing more to build.")
               : braces   ? "Nothing needs bracing now."
                          : "Nothing is being built. Order a building first.",
               count_ > 0};
  if (!braces && around.frame.sky.date.time - began_ >= kLongestShift)
    return End{fmt::format("You have helped the builders for {} hours.", kLongestShift / kHour)};
  if (is_tired(around)) return Breather{};
  ++count_;
  return Step{*site, 1, play::Input{.verb = order_.verb, .target = site}};
}

Chore::Next Chore::finish(std::string_view done, std::string_view nothing_to_do) const {
  if (count_ == 0) return End{std::string(nothing_to_do), false};
  return End{fmt::format("You have {} {}.", done, text::count_of(count_, "crop"))};
}

}  // namespace almanac::client
