#include "server/sim/game/settlement/choices.hpp"

#include "server/sim/game/settlement/fields.hpp"
#include "server/sim/game/settlement/great_work.hpp"
#include "server/sim/game/settlement/music.hpp"
#include "server/sim/game/settlement/needs.hpp"
#include "server/sim/game/settlement/plans.hpp"
#include "server/sim/game/settlement/trials.hpp"

namespace almanac::settlement {
namespace {

using terrain::Building;

// An idle settler whose beauty need is below this goes for a stroll even in bad weather.
constexpr int kRestlessBelow = 35;

class Chooser {
 public:
  using Choice = std::optional<Task>;

  Chooser(const TickContext& context, const Settler& settler)
      : context_(context),
        ground_(context.ground),
        rules_(context.rules.settlers),
        settler_(settler),
        number_(context.number_of(settler)) {}

  // A task that is urgent enough to interrupt the current one, if there is any.
  Choice pressing() const {
    const bool is_starving = settler_.sustenance < rules_.urgent_below;
    if (is_starving && context_.settlement.stock[Good::kFood] > 0) return meal();
    if (settler_.rest < rules_.urgent_below) return bed();
    if (doing(Activity::kResting) && settler_.rest < 2 * rules_.urgent_below) return settler_.task;
    if (is_starving && !is_night(context_)) return find_food();
    if (const auto halls = ground_.finished(Building::kFeastHall);
        context_.settlement.revel && !halls.empty())
      return Task{Activity::kRevelling, around(halls.front(), 1)};
    if (doing(Activity::kEating) || doing(Activity::kHauling)) return std::nullopt;
    if (is_hungry() && (is_night(context_) || is_foul(context_))) return meal();
    if (is_night(context_)) return bed();
    if (is_foul(context_) && !doing(Activity::kComposing) && !doing(Activity::kResting))
      return shelter();
    return std::nullopt;
  }

  Task next() const {
    if (settler_.load_amount > 0) return {Activity::kHauling, ground_.middle()};
    if (is_hungry()) return meal();
    for (const auto choose : {&Chooser::music, &Chooser::building, &Chooser::farming,
                              &Chooser::clearing, &Chooser::great_work, &Chooser::gathering}) {
      if (const Choice task = (this->*choose)()) return *task;
    }
    return leisure();
  }

  bool is_hungry() const {
    return settler_.sustenance < rules_.eat_below && has_food_to_spare(context_);
  }

 private:
  bool doing(Activity activity) const { return settler_.task.activity == activity; }

  bool is_claimed(Activity activity, TilePos place) const {
    return std::ranges::any_of(context_.settlement.settlers, [&](const Settler& other) {
      return &other != &settler_ && other.task.activity == activity && other.task.place == place;
    });
  }

  bool is_nearer(TilePos place, const Choice& best) const {
    return !best ||
           steps_between(place, settler_.position) < steps_between(best->place, settler_.position);
  }

  // Settlers in other roles do a role's work only if nobody in the settlement has that role.
  bool does_work_of(Role role) const {
    return settler_.role == role ||
           std::ranges::count(context_.settlement.settlers, role, &Settler::role) == 0;
  }

  // Picks a tile near `centre` by the settler's number, so that settlers spread out. Offsets before
  // index `first` are skipped, so 1 leaves the centre free.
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
    if (std::cmp_greater_equal(number_, context_.beds())) return std::nullopt;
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
    if (workshops.empty() || (!wants_music(context_) && settler_.composed_ticks == 0))
      return std::nullopt;
    if (!is_inspired(context_, settler_)) return stroll(ground_.muses());
    return Task{Activity::kComposing, workshops[number_ % workshops.size()]};
  }

  Choice building() const {
    if (const auto site = settler_.role == Role::kBuilder ? half_braced(context_) : std::nullopt)
      return Task{Activity::kBuilding, *site};
    if (ground_.unfinished().empty() || !does_work_of(Role::kBuilder)) return std::nullopt;
    return Task{Activity::kBuilding, ground_.unfinished().front()};
  }

  Choice great_work() const {
    const auto site = does_work_of(Role::kBuilder) ? great_work_in_hand(context_) : std::nullopt;
    return site ? Choice({Activity::kBuilding, *site}) : std::nullopt;
  }

  Choice farming() const {
    Choice best;
    for (const TilePos field : context_.settlement.fields) {
      if (is_nearer(field, best) && ground_.can_reach(field) && needs_work(context_, field) &&
          !is_claimed(Activity::kFarming, field))
        best = Task{Activity::kFarming, field};
    }
    return best;
  }

  Choice clearing() const {
    for (const TilePos place : context_.settlement.clearings) {
      if (ground_.can_reach(place) && !is_claimed(Activity::kClearing, place))
        return Task{Activity::kClearing, place};
    }
    return std::nullopt;
  }

  // Gathers the scarcest good first. A source is left to refill until it is worth the walk, unless
  // the next building needs its good.
  Choice gathering() const {
    if (!does_work_of(Role::kGatherer)) return std::nullopt;
    const terrain::Goods lacking = lacking_for_building(context_);
    const terrain::Goods& goal = context_.rules.settlement.stock_goal;
    const bool picks = context_.rules.settlement.picks_in_winter ||
                       context_.now.season_like() != sky::Season::kWinter;
    Choice best;
    std::int64_t least_share = kFull;
    for (const Good good : {Good::kFood, Good::kWood, Good::kStone, Good::kFineWood}) {
      const std::int64_t share =
          lacking[good] > 0 ? -1
          : goal[good] > 0  ? std::int64_t{context_.settlement.stock[good]} * kFull / goal[good]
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

  // The nearest unclaimed source that holds `enough`, holds a full load, or is at its capacity.
  Choice source_of(Good good, int enough) const {
    Choice best;
    for (const TilePos place : ground_.sources()) {
      const terrain::Tile& source = ground_[place];
      if (good_of(source.feature) != good || source.level == 0) continue;
      if (source.level < std::min(enough, context_.rules.play.gather_yield) &&
          source.level < ground_.thing(place).goal)
        continue;
      if (is_nearer(place, best) && !is_claimed(Activity::kGathering, place))
        best = Task{Activity::kGathering, place};
    }
    return best;
  }

  Task stroll(std::span<const TilePos> places) const {
    return {Activity::kStrolling, places[context_.random_below(settler_, places.size())]};
  }

  Task leisure() const {
    const bool is_raw =
        context_.now.band != sky::Band::kMild || context_.now.state() == sky::State::kRain;
    const bool is_restless = settler_.beauty < kRestlessBelow;
    if (const Choice cover = is_raw && !is_restless ? shelter() : std::nullopt) return *cover;
    const auto gardens = ground_.finished(Building::kGarden);
    const auto in_sheltered_garden =
        std::ranges::find_if(gardens, [&](TilePos at) { return ground_.is_sheltered(at); });
    if (is_raw && in_sheltered_garden != gardens.end())
      return {Activity::kStrolling, *in_sheltered_garden};
    if (settler_.beauty > rules_.delighted_from)
      return {Activity::kStrolling, around(ground_.middle(), 1)};
    return stroll(!gardens.empty() && context_.settlement.age % 3 == 0 ? gardens : ground_.muses());
  }

  const TickContext& context_;
  const Ground& ground_;
  const config::SettlerSettings& rules_;
  const Settler& settler_;
  const std::size_t number_;
};

bool is_leisure(Activity activity) {
  return activity == Activity::kStrolling || activity == Activity::kSheltering;
}

}  // namespace

void choose_task(const TickContext& context, Settler& settler) {
  const Chooser chooser(context, settler);
  Task& task = settler.task;
  auto wanted = chooser.pressing();
  if (!wanted) {
    // These tasks end as soon as pressing() stops asking for them.
    const bool has_lapsed =
        task.activity == Activity::kRevelling || task.activity == Activity::kForaging;
    const bool can_wait = is_leisure(task.activity) || (task.activity == Activity::kBuilding &&
                                                        task.place == context.ground.great_work());
    const bool is_called =
        can_wait && settler.role == Role::kBuilder && !context.ground.unfinished().empty();
    const bool breaks_to_eat =
        chooser.is_hungry() && (can_wait || task.activity == Activity::kComposing);
    if (task.activity == Activity::kIdle || has_lapsed || is_called || breaks_to_eat)
      wanted = chooser.next();
  }
  if (wanted && (wanted->activity != task.activity || wanted->place != task.place)) task = *wanted;
}

bool is_night(const TickContext& context) {
  const auto& rules = context.rules.settlers;
  return (context.now.date.hour - rules.bed_hour + 24) % 24 <
         (rules.rising_hour - rules.bed_hour + 24) % 24;
}

bool is_foul(const TickContext& context) { return context.now.kind.traits().stops_outdoor_work; }

}  // namespace almanac::settlement
