#include "server/sim/game/settlement/revels.hpp"

#include "server/sim/game/settlement/moods.hpp"
#include "server/sim/game/settlement/people.hpp"
#include "shared/base/text/unicode.hpp"

namespace almanac::settlement {
namespace {

using play::RevelPhase;

constexpr sky::Table<sky::Season, std::string_view> kFestivals{
    {"Awakening Revel", "Radiance Festival", "Harvest Gathering", "Stillness Vigil"}};

SeasonNumber season_number(const TickContext& context) {
  return context.now.calendar().season_at(context.now.date.time).number;
}

Interval window_of(const TickContext& context, SeasonNumber season) {
  const Interval span = context.now.calendar().season(season).span;
  const int days = span.days();
  const int width = context.rules.revels.anchor_days;
  const int first = days / 2 - width / 2;
  return {span.start + std::max(first, 0) * kDay,
          span.start + std::min(first + width, days) * kDay};
}

bool is_festival_due(const TickContext& context) {
  return context.settlement.festival_kept_in != season_number(context) &&
         window_of(context, season_number(context)).contains(context.now.date.time);
}

void keep_festival(const TickContext& context) {
  if (!is_festival_due(context)) return;
  context.settlement.festival_kept_in = season_number(context);
  ++context.settlement.festivals_kept;
  context.note("the {} was kept", kFestivals[context.now.season_like()]);
}

void miss_festival(const TickContext& context) {
  give_all(context, config::kMoodOfMissedFestival[context.now.season_like()]);
  ++context.settlement.festivals_missed;
  const auto needs = revel_needs(context);
  context.note("the {} was missed{}{}", kFestivals[context.now.season_like()],
               needs.empty() ? "" : ", for want of ", needs);
}

// A festival's revel starts at the configured hour. A storm postpones it, except on the last day.
bool is_time_for_festival(const TickContext& context, const Interval& window) {
  const bool is_last_day = window.end - context.now.date.time <= kDay;
  const int hour = context.rules.revels.hour;
  return is_last_day ? context.now.date.hour >= hour
                     : context.now.date.hour == hour && context.now.state() != sky::State::kStorm;
}

void serve_feast(const TickContext& context, Revel& revel) {
  int& food = context.settlement.stock[Good::kFood];
  const int each = context.rules.revels.food_per_guest;
  revel.is_sparse = food < each * context.settlement.population();
  if (revel.is_sparse) give_all(context, Mood::kSparseFeast);
  for (Settler& guest : context.settlement.settlers) {
    const int eaten = std::min(food, each);
    food -= eaten;
    add(guest.sustenance, eaten * context.rules.settlers.meal);
  }
}

void welcome_newcomers(const TickContext& context) {
  const int room = std::min(context.beds(), context.rules.settlement.max_settlers);
  for (int i = 0; i < context.rules.revels.newcomers && context.settlement.population() < room;
       ++i) {
    const Settler& newcomer = add_settler(context, gate_of(context));
    context.note(Topic::kNewcomer, "word of the revel brought {}, a {}", newcomer.name,
                 sky::name(newcomer.role));
  }
}

void end_revel(const TickContext& context) {
  SettlementState& settlement = context.settlement;
  const Revel revel = *std::exchange(settlement.revel, {});
  settlement.last_revel = settlement.age;
  ++settlement.revels_held;
  const bool is_fine = !revel.is_sparse && revel.depth >= context.rules.revels.fine_depth;
  give_all(context, is_fine ? Mood::kFineRevel : Mood::kMerryRevel);
  context.note(Topic::kRevel, "a {} revel ended, after music of depth {}{}",
               is_fine ? "fine" : "merry", revel.depth,
               revel.is_sparse ? " and a sparse feast" : "");
  if (is_fine) welcome_newcomers(context);
}

}  // namespace

play::Festival next_festival(const TickContext& context) {
  const bool is_past = context.now.date.time >= window_of(context, season_number(context)).end;
  const SeasonNumber number = is_past ? successor(season_number(context)) : season_number(context);
  const sky::Calendar& calendar = context.now.calendar();
  const auto season = is_past ? calendar.season_after(context.now.season) : context.now.season;
  return {std::string(kFestivals[calendar[season].like]), window_of(context, number),
          context.settlement.festival_kept_in == number};
}

std::string revel_needs(const TickContext& context) {
  const auto& rules = context.rules.revels;
  const SettlementState& settlement = context.settlement;
  if (settlement.revel) return "the end of this one";
  std::vector<std::string> needs;
  if (context.count(terrain::Building::kFeastHall) == 0) needs.emplace_back("a feast hall");
  if (settlement.compositions.empty()) needs.emplace_back("a composition");
  if (settlement.population() < rules.least_settlers)
    needs.push_back(fmt::format("{} settlers", rules.least_settlers));
  if (const int food = rules.food[context.now.season] - settlement.stock[Good::kFood]; food > 0)
    needs.push_back(fmt::format("{} more food", food));
  const Age wait =
      settlement.last_revel ? *settlement.last_revel + rules.ticks_between - settlement.age : 0;
  if (wait > 0) {
    needs.push_back(fmt::format("a pause of {}h more",
                                std::chrono::ceil<std::chrono::hours>(wait * kTick).count()));
  }
  return text::list(needs);
}

void begin_revel(const TickContext& context) {
  // A piece that has been heard before counts for half.
  const auto worth = [](const play::Composition* piece) {
    return piece->performances == 0 ? piece->depth : piece->depth / 2;
  };
  std::vector<play::Composition*> programme;
  programme.reserve(context.settlement.compositions.size());
  for (auto& piece : context.settlement.compositions) programme.push_back(&piece);
  std::ranges::stable_sort(programme, std::greater(), [&](const play::Composition* piece) {
    return std::pair(piece->performances == 0, worth(piece));
  });
  programme.resize(
      std::min(programme.size(), static_cast<std::size_t>(context.rules.revels.pieces)));
  Revel& revel =
      context.settlement.revel.emplace(Revel{.pieces = static_cast<int>(programme.size())});
  for (play::Composition* piece : programme) {
    revel.depth += worth(piece);
    ++piece->performances;
  }
  serve_feast(context, revel);
  keep_festival(context);
}

void hold_revels(const TickContext& context) {
  const auto& rules = context.rules.revels;
  if (auto& revel = context.settlement.revel) {
    keep_festival(context);
    const int length =
        rules.gathering_ticks + revel->pieces * rules.piece_ticks + rules.aftermath_ticks;
    if (++revel->ticks >= length) end_revel(context);
    return;
  }
  if (context.settlement.settlers.empty() || !is_festival_due(context)) return;
  const Interval window = window_of(context, season_number(context));
  if (is_time_for_festival(context, window) && revel_needs(context).empty())
    return begin_revel(context);
  if (context.now.date.time + kInstant == window.end) miss_festival(context);
}

std::optional<RevelPhase> revel_phase(const TickContext& context) {
  const auto& revel = context.settlement.revel;
  if (!revel) return std::nullopt;
  const int played = revel->ticks - context.rules.revels.gathering_ticks;
  if (played < 0) return RevelPhase::kGathering;
  return played < revel->pieces * context.rules.revels.piece_ticks ? RevelPhase::kPerformance
                                                                   : RevelPhase::kAftermath;
}

}  // namespace almanac::settlement
