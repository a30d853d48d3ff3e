#include "server/world/colonies.hpp"

namespace almanac::world {

Colonies::Colonies(const View& view, land::Land& land, Rulesets rulesets)
    : view_(view), land_(land), rulesets_(std::move(rulesets)) {
  land.set_tender(
      [this](terrain::PlotId plot, const land::Moment& moment) { caught_up(plot, moment.now); });
}

void Colonies::restore(colony::Colony saved, terrain::PlotId plot, const land::Moment& moment) {
  Entry& entry = all_.emplace_back(
      Entry{{std::move(saved), land_.as_generated(plot), land_.settle(plot, moment), history()}});
  const colony::Colony& colony = entry.living.colony();
  entry.saved_age = colony.age;
  entry.saved_entry = colony.last_entry();
  entry.saved_told = colony.told;
}

void Colonies::found(const Settlement& settlement, const land::Moment& moment) {
  restore({.id = settlement.id, .at = settlement.founded}, settlement.plot, moment);
  all_.back().living.found(history());
}

bool Colonies::catch_up(int effort) {
  const GameTime now = view_.now();
  const auto goal = whole(now, play::kTick);
  if (std::exchange(goal_tick_, goal) != goal) next_behind_ = 0;
  const colony::History past = history();
  for (; next_behind_ < all_.size(); ++next_behind_) {
    colony::LivingColony& living = all_[next_behind_].living;
    effort -= living.live(past, now, effort);
    if (living.is_behind(now)) return false;
  }
  return true;
}

double Colonies::share_caught_up() const {
  return all_.empty() ? 1 : static_cast<double>(next_behind_) / static_cast<double>(all_.size());
}

std::pair<colony::Age, std::int64_t> Colonies::version_on(terrain::PlotId plot) {
  const Entry& entry = caught_up(plot, view_.now());
  return {entry.living.colony().age, entry.edits};
}

void Colonies::mark_told(terrain::PlotId plot) {
  colony::Colony& colony = life_on(plot).colony;
  colony.told = colony.last_entry();
}

void Colonies::save(terrain::PlotId plot, std::vector<Record>& records) {
  Entry& entry = caught_up(plot, view_.now());
  ++entry.edits;
  write(entry, records);
}

void Colonies::checkpoint(std::size_t most, std::vector<Record>& records) {
  for (std::size_t seen = 0; seen < all_.size() && most > 0; ++seen) {
    Entry& entry = all_[next_saved_++ % all_.size()];
    const colony::Colony& colony = entry.living.colony();
    if (colony.age == entry.saved_age && colony.told == entry.saved_told) continue;
    write(entry, records);
    --most;
  }
}

void Colonies::rewind(GameTime target, std::vector<Record>& records) {
  goal_tick_ = -1;
  for (Entry& entry : all_) {
    entry.living.redate(target);
    ++entry.edits;
    write(entry, records);
  }
}

colony::History Colonies::history() const {
  return {*view_.timeline,
          [this](RevisionId id) -> const config::Settings& { return rulesets_.at(id)->settings; }};
}

Colonies::Entry& Colonies::caught_up(terrain::PlotId plot, GameTime now) {
  Entry& entry = all_[view_.settled_plots->at(plot)];
  if (entry.living.is_behind(now))
    entry.living.live(history(), now, std::numeric_limits<int>::max());
  return entry;
}

// The colony and its plot go into one commit, since each is caught up from the other.
void Colonies::write(Entry& entry, std::vector<Record>& records) {
  colony::Colony colony = entry.living.colony();
  const auto saved = std::exchange(entry.saved_entry, colony.last_entry());
  std::erase_if(colony.chronicle, [&](const auto& line) { return line.number <= saved; });
  entry.saved_age = colony.age;
  entry.saved_told = colony.told;
  records.emplace_back(entry.living.ground().record());
  records.emplace_back(std::move(colony));
}

}  // namespace almanac::world
