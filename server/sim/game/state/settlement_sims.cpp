#include "server/sim/game/state/settlement_sims.hpp"

namespace almanac::game {
namespace {

constexpr GameDuration kRound = 2 * kDay;

}  // namespace

SettlementSims::SettlementSims(const world::World& world, const Directory& directory,
                               land::Land& land, std::vector<Record>& records)
    : world_(world), directory_(directory), land_(land), records_(records) {
  land.set_catch_up_hook(
      [this](terrain::PlotId plot, const land::Moment& moment) { caught_up(plot, moment.now); });
}

void SettlementSims::restore(settlement::SettlementState saved, terrain::PlotId plot,
                             const land::Moment& moment) {
  Entry& entry = *all_.emplace_back(std::make_unique<Entry>(
      Entry{{std::move(saved), land_.as_generated(plot), land_.settle(plot, moment), history()}}));
  const settlement::SettlementState& state = entry.sim.state();
  behind_since_ = round_end_ = std::min(round_end_, state.at);
  entry.saved_age = state.age;
  entry.saved_entry = state.last_entry();
  entry.saved_told = state.told;
}

void SettlementSims::found(const Settlement& settlement, const land::Moment& moment) {
  restore({.id = settlement.id, .at = settlement.founded}, settlement.plot, moment);
  all_.back()->sim.found(history());
}

void SettlementSims::remove(std::size_t index) {
  all_.erase(all_.begin() + static_cast<std::ptrdiff_t>(index));
  next_behind_ -= next_behind_ > index ? 1 : 0;
}

bool SettlementSims::catch_up(int effort) {
  const GameTime now = view_.now();
  const settlement::History past = history();
  const auto& gaps = past.timeline.gaps;
  for (;;) {
    for (; next_behind_ < all_.size(); ++next_behind_) {
      settlement::SettlementSim& sim = all_[next_behind_]->sim;
      effort -= sim.simulate(past, round_end_, effort);
      if (sim.is_behind(round_end_)) return false;
    }
    if (all_.empty() || whole(round_end_, play::kTick) == whole(now, play::kTick)) break;
    round_end_ += kRound;
    const auto gap = std::ranges::upper_bound(gaps, round_end_, {}, &Interval::end);
    if (gap != gaps.end() && gap->contains(round_end_)) round_end_ = gap->end;
    round_end_ = std::min(round_end_, now);
    next_behind_ = 0;
  }
  behind_since_ = round_end_ = now;
  return true;
}

double SettlementSims::share_caught_up() const {
  const auto& gaps = view_.timeline->gaps;
  const Interval all{gaps.empty() ? behind_since_ : std::max(behind_since_, gaps.back().end),
                     view_.now()};
  if (all_.empty() || all.empty()) return 1;
  const GameDuration round = std::min(kRound, all.length());
  const auto owed =
      round * static_cast<std::int64_t>(all_.size() - next_behind_) / std::ssize(all_);
  return std::max(0.0, all.share_at(round_end_ - owed));
}

GameTime SettlementSims::furthest_behind() const {
  GameTime furthest = round_end_;
  for (const auto& entry : all_) {
    if (entry->sim.is_behind(view_.now())) furthest = std::max(furthest, entry->sim.state().at);
  }
  return furthest;
}

void SettlementSims::save_caught_up() {
  for (const auto& entry : all_) {
    if (!entry->sim.is_behind(view_.now())) write(*entry);
  }
}

std::pair<settlement::Age, std::int64_t> SettlementSims::version_on(terrain::PlotId plot) {
  const Entry& entry = caught_up(plot, view_.now());
  return {entry.sim.state().age, entry.edits};
}

const SettlementSims::Foresight& SettlementSims::foresight_on(terrain::PlotId plot) {
  const GameTime now = view_.now();
  Entry& entry = caught_up(plot, now);
  const std::pair wanted{whole(now, kHour), edits_of_alliance(entry)};
  if (std::exchange(entry.foreseen_at, wanted) == wanted &&
      entry.foreseen_on.lock() == view_.timeline)
    return entry.foresight;
  entry.foreseen_on = view_.timeline;
  const config::GameSettings& rules = game_of(view_.settings());
  entry.foresight = {context_on(plot).forecast_hours()};
  const auto ally_of = [&](SettlementId id) -> const settlement::SettlementSim& {
    return on(directory_.with(id).plot);
  };
  if (has_stakes(rules))
    entry.foresight.harms =
        entry.sim.foresee(history(), view_.ahead(entry.foresight.hours), ally_of);
  return entry.foresight;
}

void SettlementSims::mark_told(terrain::PlotId plot) {
  settlement::SettlementState& state = context_on(plot).settlement;
  state.told = state.last_entry();
}

void SettlementSims::save(terrain::PlotId plot) {
  Entry& entry = caught_up(plot, view_.now());
  ++entry.edits;
  write(entry);
}

void SettlementSims::checkpoint(std::size_t most) {
  for (std::size_t seen = 0; seen < all_.size() && most > 0; ++seen) {
    Entry& entry = *all_[next_saved_++ % all_.size()];
    const settlement::SettlementState& state = entry.sim.state();
    if (state.age == entry.saved_age && state.told == entry.saved_told) continue;
    write(entry);
    --most;
  }
}

void SettlementSims::rewind(GameTime target) {
  behind_since_ = round_end_ = target;
  for (const auto& entry : all_) {
    entry->sim.redate(target);
    ++entry->edits;
    write(*entry);
  }
}

settlement::History SettlementSims::history() {
  return {*view_.timeline,
          [this](RevisionId id) -> const config::GameSettings& {
            return game_of(world_.extension_of(id));
          },
          [this](SettlementId id, GameTime time) {
            return std::span(caught_up(directory_.with(id).plot, time).sim.state().departures);
          }};
}

SettlementSims::Entry& SettlementSims::caught_up(terrain::PlotId plot, GameTime now) {
  Entry& entry = *all_[directory_.index_on(plot)];
  if (entry.sim.is_behind(now)) entry.sim.simulate(history(), now, std::numeric_limits<int>::max());
  return entry;
}

// The edits to a settlement, its allies, and theirs in turn: all that its future can depend on.
std::int64_t SettlementSims::edits_of_alliance(const Entry& entry) const {
  std::int64_t edits = 0;
  std::vector<const Entry*> alliance{&entry};
  for (std::size_t i = 0; i < alliance.size(); ++i) {
    edits += alliance[i]->edits;
    for (const settlement::Ally& ally : alliance[i]->sim.state().allies) {
      const Entry* other = all_[directory_.index_on(directory_.with(ally.id).plot)].get();
      if (std::ranges::count(alliance, other) == 0) alliance.push_back(other);
    }
  }
  return edits;
}

// A settlement's state and its plot go into one commit, because each is simulated from the other.
void SettlementSims::write(Entry& entry) {
  settlement::SettlementState state = entry.sim.state();
  const auto saved = std::exchange(entry.saved_entry, state.last_entry());
  std::erase_if(state.chronicle, [&](const auto& line) { return line.number <= saved; });
  entry.saved_age = state.age;
  entry.saved_told = state.told;
  records_.emplace_back(entry.sim.ground().record());
  records_.emplace_back(std::move(state));
}

}  // namespace almanac::game
