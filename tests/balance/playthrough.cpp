#include "tests/balance/playthrough.hpp"

#include <set>

#include <iostream>
#include "server/sim/game/settlement/chronicle.hpp"
#include "shared/game/config/world_file.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;
using play::Topic;
using terrain::Harm;

constexpr auto kBusyTick = 700ms;  // about an action
constexpr auto kIdleTick = 8s;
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
    seats_.reserve(setup.players.size());
    for (const Style& style : setup.players)
      join(seats_.emplace_back(Seat{Bot(style), fmt::format("Bot {}", seats_.size())}));
    tick(kBusyTick);
  }

  Playthrough play(const Setup& setup) {
    const GameTime end = kFirstMoment + setup.years * world_.view().calendar().longest_year();
    while (result_.great_work_percent < 100 &&
           (setup.real_time ? now_.time_since_epoch() < *setup.real_time : world_.now() < end)) {
      std::chrono::milliseconds pause = kIdleTick;
      for (Seat& seat : seats_) pause = std::min(pause, take_turn(seat));
      tick(pause);
      if (world_.game().settlements().size() > 0) observe();
    }
    const settlement::SettlementState& state = town().state();
    result_.settlers = state.population();
    result_.departures = state.last_departure();
    result_.trials_weathered = state.trials_weathered;
    result_.buildings = static_cast<int>(town().ground().shelters().size());
    return result_;
  }

 private:
  struct Seat {
    Bot bot;
    std::string name;
    std::shared_ptr<TestConnection> connection;  // null while it is out of the game
    GameTime returns;
    std::optional<Bot::Step> step;
    play::Steady::time_point arrives;
    std::optional<play::Verb> pending;
  };

  const settlement::SettlementSim& town() {
    return world_.game().settlement_sims().on(world_.game().settlements()[0].plot);
  }

  void join(Seat& seat) {
    seat.connection = std::make_shared<TestConnection>();
    sessions_.join(
        seat.connection,
        {.name = seat.name, .token_hash = "token", .beside = &seat == seats_.data() ? "" : "Bot 0"},
        {}, now_);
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

  // Returns whether the bot is out of the game.
  bool comes_or_goes(Seat& seat) {
    if (!seat.connection) {
      if (world_.now() >= seat.returns) join(seat);
      return true;
    }
    const auto& home = seat.connection->around.settlement;
    const auto lead = seat.bot.style().leaves_before_trials;
    if (!lead || !home || !home->trial || home->trial->preparing.end - world_.now() > *lead ||
        seat.pending)
      return false;
    seat.returns = home->trial->preparing.end + 42 * kHour;
    seat.step.reset();
    sessions_.leave(*std::exchange(seat.connection, nullptr));
    return true;
  }

  // Returns how soon it has something to do.
  std::chrono::milliseconds take_turn(Seat& seat) {
    if (comes_or_goes(seat)) return kIdleTick;
    TestConnection& connection = *seat.connection;
    const client::Surroundings& around = connection.around;
    if (around.terms.name.empty() || (seat.pending && connection.outcomes.empty()))
      return kBusyTick;
    const bool was_refused = seat.pending && connection.outcomes.back().refused;
    if (was_refused && tells_story_)
      std::cout << "  refused: " << connection.outcomes.back().text << '\n';
    if (seat.pending == play::Verb::kCover && !was_refused) ++result_.warnings_acted_on;
    seat.pending.reset();
    connection.outcomes.clear();
    connection.tiles.clear();
    if (!seat.step) plan(seat, was_refused);
    if (!seat.step) return kIdleTick;
    if (now_ < seat.arrives)
      return std::chrono::ceil<std::chrono::milliseconds>(seat.arrives - now_);
    const Bot::Step step = *std::exchange(seat.step, {});
    world_.game().roster().find(seat.name)->position = step.place;
    play::Input input = step.input.value_or(play::Input{play::Verb::kWake});
    seat.pending = input.verb;
    input.number = connection.last_number = successor(connection.last_number);
    sessions_.receive(connection, connection.last_number, input, now_);
    return kBusyTick;
  }

  void plan(Seat& seat, bool was_refused) {
    const client::Surroundings& around = seat.connection->around;
    const bool invites =
        &seat == seats_.data() && around.settlement && invited_ + 1 < seats_.size();
    seat.step =
        invites
            ? Bot::Step{around.self.position, 0,
                        play::Input{.verb = play::Verb::kInvite, .text = seats_[++invited_].name}}
            : seat.bot.decide(around, was_refused);
    // A fifth more, for the way around things.
    if (seat.step)
      seat.arrives = now_ + steps_between(seat.step->place, around.self.position) *
                                around.self.gait.step * 6 / 5;
  }

  void note_loss(Harm harm) {
    const bool is_watched = seats_.front().connection != nullptr;
    result_.unwarned_losses +=
        !is_watched || (warned_.contains(harm) && world_.now() - warned_[harm] < 2 * kDay) ? 0 : 1;
  }

  void read_chronicle(const settlement::SettlementState& state) {
    for (const auto& entry : settlement::entries_after(state.chronicle, seen_)) {
      if (tells_story_ && entry.topic != Topic::kSong)
        std::cout << fmt::format("{} {}: {} [{}]\n", sky::name(entry.season), entry.day, entry.text,
                                 terrain::describe(state.stock));
      if (entry.topic == Topic::kDamage) note_loss(Harm::kTrial);
      if (entry.topic == Topic::kIllness) note_loss(Harm::kIllness);
      if (entry.topic == Topic::kDeparture) note_loss(Harm::kDeparture);
      const bool is_loss =
          entry.topic == Topic::kDeparture || entry.text.find("wrecked") != std::string::npos;
      result_.late_losses += is_loss && entry.season >= sky::Season::kAutumn ? 1 : 0;
    }
    seen_ = state.last_entry();
  }

  void count_season(const settlement::SettlementState& state) {
    const settlement::TickContext context =
        world_.game().settlement_sims().context_on(world_.game().settlements()[0].plot);
    const sky::Season season = context.now.season_like();
    if (state.seasons_lived + 1 > result_.seasons) {
      result_.idle_surplus_seasons += had_surplus_ && !had_use_ ? 1 : 0;
      result_.seasons = state.seasons_lived + 1;
      had_use_ = had_surplus_ = false;
    }
    const bool has_use = state.season.spent > 0 ||
                         std::exchange(stages_paid_, state.stages_paid) < state.stages_paid;
    if (has_use && !std::exchange(had_use_, true)) ++result_.seasons_with_a_use;
    const auto& home =
        seats_.front().connection ? seats_.front().connection->around.settlement : std::nullopt;
    const int need = home && home->provisions ? home->provisions->food_needed : 0;
    had_surplus_ |= home && state.stock[terrain::Good::kFood] > need + 150;
    if (state.seasons_lived > 3) return;
    if (state.season.number == context.now.calendar().season_at(world_.now()).number)
      result_.harvest[season] = state.season.harvest;
    if (season == sky::Season::kAutumn && need > 0) {
      result_.winter_food = state.stock[terrain::Good::kFood];
      result_.winter_need = need;
    }
  }

  void observe() {
    const settlement::SettlementState& state = town().state();
    for (const auto& [index, thing] : town().ground().record().things) {
      if (thing.crop && thing.crop->death && thing.planter != land::PlayerId{} &&
          deaths_.emplace(index, thing.crop->death->time).second)
        note_loss(thing.crop->death->cause);
    }
    read_chronicle(state);
    count_season(state);
    if (const auto site = town().ground().great_work())
      result_.great_work_percent = town().ground()[*site].level;
    if (!seats_.front().connection) return;
    const client::Surroundings& around = seats_.front().connection->around;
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

  const bool tells_story_ = std::getenv("ALMANAC_BALANCE_STORY") != nullptr;
  TestWorld world_;
  play::SessionManager sessions_;
  play::Steady::time_point now_;
  std::vector<Seat> seats_;
  std::size_t invited_ = 0;
  Playthrough result_;
  std::map<Harm, GameTime> warned_;  // when each was last on the screen
  std::set<std::pair<int, GameTime>> deaths_;
  play::EntryNumber seen_{};
  int stages_paid_ = 0;
  bool had_use_ = false;  // this season, as is the next
  bool had_surplus_ = false;
};

}  // namespace

config::Settings balance_rules() {
  const char* file = std::getenv("ALMANAC_BALANCE_FILE");
  return must(file != nullptr ? config::load_world(file) : config::load_preset("homestead"));
}

Playthrough play_through(const Setup& setup, std::uint64_t seed) {
  return Table(setup, seed).play(setup);
}

}  // namespace almanac::test
