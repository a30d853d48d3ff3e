#include "server/colony/choices.hpp"

#include "server/colony/music.hpp"
#include "server/colony/needs.hpp"
#include "server/colony/plans.hpp"

namespace almanac::colony {
namespace {

using terrain::Building;

// Anyone with less beauty than this goes looking for it, whatever the weather.
constexpr int kRestlessBelow = 35;

class Chooser {
 public:
  using Choice = std::optional<Task>;

  Chooser(const Life& life, const Settler& settler)
      : life_(life),
        ground_(life.ground),
        rules_(life.rules.settlers),
        settler_(settler),
        number_(life.number_of(settler)) {}

  // What cannot wait for the task in hand to end.
  Choice pressing() const {
    const bool is_starving = settler_.sustenance < rules_.urgent_below;
    if (is_starving && life_.colony.stock[Good::kFood] > 0) return meal();
    if (settler_.rest < rules_.urgent_below) return bed();
    if (doing(Activity::kResting) && settler_.rest < 2 * rules_.urgent_below) return settler_.task;
    if (is_starving && !is_night(life_)) return find_food();
    if (const auto halls = ground_.finished(Building::kFeastHall);
        life_.colony.revel && !halls.empty())
      return Task{Activity::kRevelling, around(halls.front(), 1)};
    if (doing(Activity::kEating) || doing(Activity::kHauling)) return std::nullopt;
    if (is_hungry() && (is_night(life_) || is_foul(life_))) return meal();
    if (is_night(life_)) return bed();
    if (is_foul(life_) && !doing(Activity::kComposing) && !doing(Activity::kResting))
      return shelter();
    return std::nullopt;
  }

  Task next() const {
    if (settler_.load_amount > 0) return {Activity::kHauling, ground_.middle()};
    if (is_hungry()) return meal();
    for (const auto choose :
         {&Chooser::music, &Chooser::building, &Chooser::clearing, &Chooser::gathering}) {
      if (const Choice task = (this->*choose)()) return *task;
    }
    return leisure();
  }

  bool is_hungry() const {
    return settler_.sustenance < rules_.eat_below && has_food_to_spare(life_);
  }

 private:
  bool doing(Activity activity) const { return settler_.task.activity == activity; }

  bool is_claimed(Activity activity, TilePos place) const {
    return std::ranges::any_of(life_.colony.settlers, [&](const Settler& other) {
      return &other != &settler_ && other.task.activity == activity && other.task.place == place;
    });
  }

  // Each has a place of their own in a ring, from the `first` on, so that they do not stand in a
  // heap.
  TilePos around(TilePos centre, std::size_t first) const {
    constexpr std::array<TilePos, 13> kRing{{{0, 0},
                                             {0, 1},
                                             {-1, 0},
                                             {1, 0},
                                             {0, -1},
                                             {-1, 1},
                                             {1, 1},
                                             {-1, -1},
                                             {1, -1},
                                             {0, 2},
                                             {-2, 0},
                                             {2, 0},
                                             {0, -2}}};
    const TilePos offset = kRing[first + number_ % (kRing.size() - first)];
    const TilePos place{centre.x + offset.x, centre.y + offset.y};
    return ground_.can_reach(place) && is_forageable(ground_[place]) ? place : centre;
  }

  Task meal() const { return {Activity::kEating, ground_.middle()}; }

  Choice dwelling() const {
    const auto dwellings = ground_.finished(Building::kDwelling);
    if (std::cmp_greater_equal(number_, life_.beds())) return std::nullopt;
    return Task{Activity::kResting, dwellings[number_ % dwellings.size()]};
  }

  Task bed() const {
    if (const Choice own = dwelling()) return *own;
    const auto shelters = ground_.shelters();
    return {Activity::kResting, around(shelters.empty() ? ground_.middle() : shelters.front(), 1)};
  }

  Choice shelter() const {
    const auto shelters = ground_.shelters();
    if (shelters.empty()) return std::nullopt;
    return Task{Activity::kSheltering, around(shelters[number_ % shelters.size()], 0)};
  }

  Task find_food() const {
    if (settler_.load_amount > 0) return {Activity::kHauling, ground_.middle()};
    const bool is_picking = doing(Activity::kGathering) &&
                            ground_[settler_.task.place].feature == terrain::Feature::kBerries;
    if (is_picking) return settler_.task;
    if (const Choice berries = source_of(Good::kFood, 1)) return *berries;
    const Choice cover = shelter();
    return {Activity::kForaging, cover ? cover->place : around(ground_.middle(), 0)};
  }

  Choice music() const {
    if (settler_.role != Role::kComposer) return std::nullopt;
    const auto workshops = ground_.finished(Building::kWorkshop);
    if (workshops.empty() || (!wants_music(life_) && settler_.composed_ticks == 0))
      return std::nullopt;
    if (!is_inspired(life_, settler_)) return stroll(ground_.muses());
    return Task{Activity::kComposing, workshops[number_ % workshops.size()]};
  }

  // Others lend a hand only where there is no builder.
  Choice building() const {
    if (ground_.unfinished().empty()) return std::nullopt;
    const bool is_for_another =
        settler_.role != Role::kBuilder &&
        std::ranges::count(life_.colony.settlers, Role::kBuilder, &Settler::role) > 0;
    if (is_for_another) return std::nullopt;
    return Task{Activity::kBuilding, ground_.unfinished().front()};
  }

  Choice clearing() const {
    for (const TilePos place : life_.colony.clearings) {
      if (ground_.can_reach(place) && !is_claimed(Activity::kClearing, place))
        return Task{Activity::kClearing, place};
    }
    return std::nullopt;
  }

  // The scarcest good first. A source is left until it is worth the walk, unless a building waits.
  Choice gathering() const {
    if (settler_.role != Role::kGatherer &&
        std::ranges::count(life_.colony.settlers, Role::kGatherer, &Settler::role) > 0)
      return std::nullopt;
    const terrain::Goods lacking = lacking_for_building(life_);
    const terrain::Goods& goal = life_.rules.settlement.stock_goal;
    const bool picks =
        life_.rules.settlement.picks_in_winter || life_.now.season != sky::Season::kWinter;
    Choice best;
    std::int64_t least_share = kFull;
    for (const Good good : {Good::kFood, Good::kWood, Good::kStone, Good::kFineWood}) {
      const std::int64_t share = lacking[good] > 0 ? -1
                                 : goal[good] > 0
                                     ? std::int64_t{life_.colony.stock[good]} * kFull / goal[good]
                                     : kFull;
      if (share >= least_share || (good == Good::kFood && !picks)) continue;
      const int worthwhile = lacking[good] > 0 ? lacking[good] : terrain::kMaxCarried;
      if (const Choice task = source_of(good, worthwhile)) {
        best = task;
        least_share = share;
      }
    }
    return best;
  }

  // The nearest that holds `enough`, or a whole gathering, or all that it can.
  Choice source_of(Good good, int enough) const {
    Choice best;
    for (const TilePos place : ground_.sources()) {
      const terrain::Tile& source = ground_[place];
      if (good_of(source.feature) != good || source.level == 0) continue;
      if (source.level < std::min(enough, life_.rules.play.gather_yield) &&
          source.level < ground_.thing(place).goal)
        continue;
      const bool is_nearer = !best || steps_between(place, settler_.position) <
                                          steps_between(best->place, settler_.position);
      if (is_nearer && !is_claimed(Activity::kGathering, place))
        best = Task{Activity::kGathering, place};
    }
    return best;
  }

  Task stroll(std::span<const TilePos> places) const {
    return {Activity::kStrolling, places[life_.whim(settler_, places.size())]};
  }

  Task leisure() const {
    const bool is_raw =
        life_.now.band != sky::Band::kMild || life_.now.state() == sky::State::kRain;
    const bool is_restless = settler_.beauty < kRestlessBelow;
    if (const Choice cover = is_raw && !is_restless ? shelter() : std::nullopt) return *cover;
    const auto gardens = ground_.finished(Building::kGarden);
    const auto in_sheltered_garden =
        std::ranges::find_if(gardens, [&](TilePos at) { return ground_.is_sheltered(at); });
    if (is_raw && in_sheltered_garden != gardens.end())
      return {Activity::kStrolling, *in_sheltered_garden};
    if (settler_.beauty > rules_.delighted_from)
      return {Activity::kStrolling, around(ground_.middle(), 1)};
    return stroll(!gardens.empty() && life_.colony.age % 3 == 0 ? gardens : ground_.muses());
  }

  const Life& life_;
  const Ground& ground_;
  const config::SettlerSettings& rules_;
  const Settler& settler_;
  const std::size_t number_;
};

bool is_leisure(Activity activity) {
  return activity == Activity::kStrolling || activity == Activity::kSheltering;
}

}  // namespace

void choose_task(const Life& life, Settler& settler) {
  const Chooser chooser(life, settler);
  Task& task = settler.task;
  auto wanted = chooser.pressing();
  if (!wanted) {
    // These last only as long as what pressed for them.
    const bool has_lapsed =
        task.activity == Activity::kRevelling || task.activity == Activity::kForaging;
    const bool is_called = is_leisure(task.activity) && settler.role == Role::kBuilder &&
                           !life.ground.unfinished().empty();
    const bool breaks_to_eat =
        chooser.is_hungry() && (is_leisure(task.activity) || task.activity == Activity::kComposing);
    if (task.activity == Activity::kIdle || has_lapsed || is_called || breaks_to_eat)
      wanted = chooser.next();
  }
  if (wanted && (wanted->activity != task.activity || wanted->place != task.place)) task = *wanted;
}

bool is_night(const Life& life) {
  const auto& rules = life.rules.settlers;
  return (life.now.date.hour - rules.bed_hour + 24) % 24 <
         (rules.rising_hour - rules.bed_hour + 24) % 24;
}

bool is_foul(const Life& life) {
  const sky::Look look = life.now.look;
  return look == sky::Look::kStorm || look == sky::Look::kBlizzard;
}

}  // namespace almanac::colony
