#include "server/colony/revels.hpp"

#include "server/colony/moods.hpp"
#include "server/colony/people.hpp"
#include "shared/text/unicode.hpp"

namespace almanac::colony {
namespace {

using play::RevelPhase;

constexpr sky::Table<sky::Season, std::string_view> kAnchors{
    {"Awakening Revel", "Radiance Festival", "Harvest Gathering", "Stillness Vigil"}};

SeasonNumber season_number(const Life& life) {
  return SeasonNumber{whole(life.now.date.time, life.now.calendar.season_length())};
}

Interval window_of(const Life& life, SeasonNumber season) {
  const int days = life.now.calendar.days_per_season;
  const int width = life.rules.revels.anchor_days;
  const int first = days / 2 - width / 2;
  const GameTime start = kFirstMoment + raw(season) * life.now.calendar.season_length();
  return {start + std::max(first, 0) * kDay, start + std::min(first + width, days) * kDay};
}

bool is_anchor_due(const Life& life) {
  return life.colony.anchor_kept_in != season_number(life) &&
         window_of(life, season_number(life)).contains(life.now.date.time);
}

void keep_anchor(const Life& life) {
  if (!is_anchor_due(life)) return;
  life.colony.anchor_kept_in = season_number(life);
  ++life.colony.anchors_kept;
  life.note("the {} was kept", kAnchors[life.now.season]);
}

void miss_anchor(const Life& life) {
  give_all(life, in_season(Mood::kMissedAwakeningRevel, life.now.season));
  ++life.colony.anchors_missed;
  const auto needs = revel_needs(life);
  life.note("the {} was missed{}{}", kAnchors[life.now.season],
            needs.empty() ? "" : ", for want of ", needs);
}

// In the evening, and if a later one is left, not in a storm.
bool is_time_for_anchor(const Life& life, const Interval& window) {
  const bool is_last_day = window.end - life.now.date.time <= kDay;
  const int hour = life.rules.revels.hour;
  return is_last_day ? life.now.date.hour >= hour
                     : life.now.date.hour == hour && life.now.state() != sky::State::kStorm;
}

void serve_feast(const Life& life, Revel& revel) {
  int& food = life.colony.stock[Good::kFood];
  const int each = life.rules.revels.food_per_guest;
  revel.is_sparse = food < each * life.colony.population();
  if (revel.is_sparse) give_all(life, Mood::kSparseFeast);
  for (Settler& guest : life.colony.settlers) {
    const int eaten = std::min(food, each);
    food -= eaten;
    add(guest.sustenance, eaten * life.rules.settlers.meal);
  }
}

void welcome_newcomers(const Life& life) {
  const int room = std::min(life.beds(), life.rules.settlement.max_settlers);
  // They come in along the trail.
  const TilePos middle = life.ground.middle();
  const TilePos gate{middle.x - land::kGladeRadius, middle.y};
  for (int i = 0; i < life.rules.revels.newcomers && life.colony.population() < room; ++i) {
    const Settler& newcomer = add_settler(life, life.ground.can_reach(gate) ? gate : middle);
    life.note("word of the revel brought {}, a {}", newcomer.name, sky::name(newcomer.role));
  }
}

void end_revel(const Life& life) {
  Colony& colony = life.colony;
  const Revel revel = *std::exchange(colony.revel, {});
  colony.last_revel = colony.age;
  ++colony.revels_held;
  const bool is_fine = !revel.is_sparse && revel.depth >= life.rules.revels.fine_depth;
  give_all(life, is_fine ? Mood::kFineRevel : Mood::kMerryRevel);
  life.note("a {} revel ended, after music of depth {}{}", is_fine ? "fine" : "merry", revel.depth,
            revel.is_sparse ? " and a sparse feast" : "");
  if (is_fine) welcome_newcomers(life);
}

}  // namespace

play::Anchor next_anchor(const Life& life) {
  const bool is_past = life.now.date.time >= window_of(life, season_number(life)).end;
  const SeasonNumber number = is_past ? successor(season_number(life)) : season_number(life);
  const auto season = static_cast<sky::Season>((raw(life.now.season) + (is_past ? 1 : 0)) % 4);
  return {std::string(kAnchors[season]), window_of(life, number),
          life.colony.anchor_kept_in == number};
}

std::string revel_needs(const Life& life) {
  const auto& rules = life.rules.revels;
  const Colony& colony = life.colony;
  if (colony.revel) return "the end of this one";
  std::vector<std::string> needs;
  if (life.count(terrain::Building::kFeastHall) == 0) needs.emplace_back("a feast hall");
  if (colony.compositions.empty()) needs.emplace_back("a composition");
  if (colony.population() < rules.least_settlers)
    needs.push_back(fmt::format("{} settlers", rules.least_settlers));
  if (const int food = rules.food[life.now.season] - colony.stock[Good::kFood]; food > 0)
    needs.push_back(fmt::format("{} more food", food));
  const Age wait = colony.last_revel ? *colony.last_revel + rules.ticks_between - colony.age : 0;
  if (wait > 0) {
    needs.push_back(fmt::format("a pause of {}h more",
                                std::chrono::ceil<std::chrono::hours>(wait * kTick).count()));
  }
  return text::list(needs);
}

void begin_revel(const Life& life) {
  // A piece that has been heard before counts for half.
  const auto worth = [](const play::Composition* piece) {
    return piece->performances == 0 ? piece->depth : piece->depth / 2;
  };
  std::vector<play::Composition*> programme;
  programme.reserve(life.colony.compositions.size());
  for (auto& piece : life.colony.compositions) programme.push_back(&piece);
  std::ranges::stable_sort(programme, std::greater(), [&](const play::Composition* piece) {
    return std::pair(piece->performances == 0, worth(piece));
  });
  programme.resize(std::min(programme.size(), static_cast<std::size_t>(life.rules.revels.pieces)));
  Revel& revel = life.colony.revel.emplace(Revel{.pieces = static_cast<int>(programme.size())});
  for (play::Composition* piece : programme) {
    revel.depth += worth(piece);
    ++piece->performances;
  }
  serve_feast(life, revel);
  keep_anchor(life);
}

void hold_revels(const Life& life) {
  const auto& rules = life.rules.revels;
  if (auto& revel = life.colony.revel) {
    keep_anchor(life);
    const int length =
        rules.gathering_ticks + revel->pieces * rules.piece_ticks + rules.aftermath_ticks;
    if (++revel->ticks >= length) end_revel(life);
    return;
  }
  if (life.colony.settlers.empty() || !is_anchor_due(life)) return;
  const Interval window = window_of(life, season_number(life));
  if (is_time_for_anchor(life, window) && revel_needs(life).empty()) return begin_revel(life);
  if (life.now.date.time + kInstant == window.end) miss_anchor(life);
}

std::optional<RevelPhase> revel_phase(const Life& life) {
  const auto& revel = life.colony.revel;
  if (!revel) return std::nullopt;
  const int played = revel->ticks - life.rules.revels.gathering_ticks;
  if (played < 0) return RevelPhase::kGathering;
  return played < revel->pieces * life.rules.revels.piece_ticks ? RevelPhase::kPerformance
                                                                : RevelPhase::kAftermath;
}

}  // namespace almanac::colony
