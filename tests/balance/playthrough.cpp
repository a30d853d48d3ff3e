#include "tests/balance/playthrough.hpp"

#include <set>

#include "shared/game/config/world_file.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;
using play::Topic;
using terrain::Harm;

constexpr auto kBusyTick = 170ms;  // about a step
constexpr auto kIdleTick = 4s;
constexpr double kRadarReach = 60;  // tiles

config::Settings rules_for(const Setup& setup) {
  config::Settings rules = balance_rules();
  if (!setup.biome.empty()) game_of(rules).play.start_biomes = {setup.biome};
  return rules;
}

class Table {
 public:
  Table(const Setup& setup, std::uint64_t seed)
      : world_(rules_for(setup), seed), sessions_(world_.game()) {
    for (const Style& style : setup.players) {
      const auto connection = std::make_shared<TestConnection>();
      sessions_.join(connection,
                     {.name = fmt::format("Bot {}", seats_.size()),
                      .token_hash = "token",
                      .beside = seats_.empty() ? "" : "Bot 0"},
                     {}, now_);
      seats_.push_back({connection, Bot(*connection, style)});
    }
    tick(kBusyTick);
  }

  Playthrough play(std::optional<std::chrono::minutes> real_time) {
    const GameTime year_end = kFirstMoment + world_.view().calendar().longest_year();
    while (real_time ? now_.time_since_epoch() < *real_time : world_.now() < year_end) {
      bool is_busy = false;
      for (Seat& seat : seats_) is_busy |= take_turn(seat);
      tick(is_busy ? kBusyTick : kIdleTick);
      observe();
    }
    const settlement::SettlementState& state = town().state();
    result_.settlers = state.population();

    result_.departures = state.last_departure();
    result_.buildings = static_cast<int>(town().ground().shelters().size());
    return result_;
  }

 private:
  struct Seat {
    std::shared_ptr<TestConnection> connection;
    Bot bot;
    std::optional<play::Input> pending;
    int food_before = 0;
    bool is_at_crop = false;
  };

  const settlement::SettlementSim& town() {
    return world_.game().settlement_sims().on(world_.game().settlements()[0].plot);
  }

  void tick(std::chrono::milliseconds real) {
    now_ += real;
    const GameTime target = world_->due_after(real);
    while (!world_->simulate_toward(target)) {
    }
    sessions_.play({}, now_);
    if (const auto waiter = sessions_.take_waiter()) waiter(std::nullopt);
    while (!world_->continue_move()) {
    }
    world_.simulation().take_changes();
    sessions_.report(world_.view().pace(), now_);
  }

  // Returns whether the bot is doing anything.
  bool take_turn(Seat& seat) {
    TestConnection& connection = *seat.connection;
    const client::Surroundings& around = connection.around;
    if (seat.pending && connection.outcomes.empty()) return true;
    const bool was_refused = seat.pending && connection.outcomes.back().refused;
    if (seat.pending && !was_refused && &seat == seats_.data()) count(seat, seat.pending->verb);
    connection.outcomes.clear();
    connection.tiles.clear();
    const bool invites =
        &seat == seats_.data() && around.settlement && invited_ + 1 < seats_.size();
    seat.pending = was_refused ? std::nullopt
                   : invites   ? play::Input{.verb = play::Verb::kInvite,
                                             .text = fmt::format("Bot {}", ++invited_)}
                               : seat.bot.decide();
    if (!seat.pending) return false;
    seat.food_before = around.self.pack[terrain::Good::kFood];
    seat.is_at_crop = seat.pending->target.has_value();
    seat.pending->number = connection.last_number = successor(connection.last_number);
    sessions_.receive(connection, connection.last_number, *seat.pending, now_);
    return true;
  }

  void count(const Seat& seat, play::Verb verb) {
    const client::Surroundings& around = seat.connection->around;
    if (verb == play::Verb::kHarvest && seat.is_at_crop)
      result_.harvest[around.frame.sky.local_season().like] +=
          around.self.pack[terrain::Good::kFood] - seat.food_before;
    const bool is_remedy = verb == play::Verb::kCover ||
                           (verb == play::Verb::kWater && warned_.contains(Harm::kDrought));
    result_.warnings_acted_on += is_remedy ? 1 : 0;
  }

  void note_loss(Harm harm) {
    ++result_.losses;
    result_.unwarned_losses +=
        warned_.contains(harm) && world_.now() - warned_[harm] < 2 * kDay ? 0 : 1;
  }

  void observe() {
    const client::Surroundings& around = seats_.front().connection->around;
    if (!around.settlement) return;
    const settlement::SettlementState& state = town().state();
    for (const auto& [index, thing] : town().ground().record().things) {
      if (thing.crop && thing.crop->death && deaths_.emplace(index, thing.crop->death->time).second)
        note_loss(thing.crop->death->cause);
    }
    for (auto entry = state.chronicle.rbegin();
         entry != state.chronicle.rend() && entry->number > seen_; ++entry) {
      result_.trials +=
          entry->topic == Topic::kTrialWeathered || entry->topic == Topic::kDamage ? 1 : 0;
      result_.trials_weathered += entry->topic == Topic::kTrialWeathered ? 1 : 0;
      if (entry->topic == Topic::kDamage) note_loss(Harm::kTrial);
      if (entry->topic == Topic::kIllness) note_loss(Harm::kIllness);
      if (entry->topic == Topic::kDeparture) note_loss(Harm::kDeparture);
    }
    result_.fewest_settlers = seen_ == play::EntryNumber{}
                                  ? state.population()
                                  : std::min(result_.fewest_settlers, state.population());
    seen_ = state.last_entry();
    for (const play::Threat& warning : around.prospects.warnings)
      warned_[warning.harm] = world_.now();
    for (int i = 0; i < 9 && !result_.saw_front; ++i) {
      const int east = i % 3 - 1;
      const int south = i / 3 - 1;
      const sky::Position at{around.self.position.x + east * kRadarReach,
                             around.self.position.y + south * kRadarReach};
      result_.saw_front =
          weather_at(*world_.view().timeline, world_.view().rules().zone_at(at), world_.now())
              .traits()
              .precipitates;
    }
  }

  TestWorld world_;
  play::SessionManager sessions_;
  play::Steady::time_point now_;
  std::vector<Seat> seats_;
  std::size_t invited_ = 0;
  Playthrough result_;
  std::map<Harm, GameTime> warned_;  // when each was last on the screen
  std::set<std::pair<int, GameTime>> deaths_;
  play::EntryNumber seen_{};
};

}  // namespace

config::Settings balance_rules() {
  const char* file = std::getenv("ALMANAC_BALANCE_FILE");
  return must(file != nullptr ? config::load_world(file) : config::load_preset("homestead"));
}

Playthrough play_through(const Setup& setup, std::uint64_t seed) {
  return Table(setup, seed).play(setup.real_time);
}

}  // namespace almanac::test
