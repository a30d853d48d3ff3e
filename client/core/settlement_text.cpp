#include "client/core/settlement_text.hpp"

#include <fmt/format.h>
#include <map>
#include <span>

#include "shared/base/text/integer.hpp"
#include "shared/base/text/unicode.hpp"
#include "shared/sky/time/date_text.hpp"

namespace almanac::client {
namespace {

using play::SettlementReport;
using terrain::Building;

std::string roughly(GameDuration length) {
  const auto hours =
      std::max<std::int64_t>(1, std::chrono::ceil<std::chrono::hours>(length).count());
  return hours < 36 ? text::count_of(hours, "hour") : text::count_of((hours + 12) / 24, "day");
}

// Having no food is what most needs saying.
std::string stock_of(const SettlementReport& report) {
  auto held = terrain::describe(report.stock);
  if (report.stock[terrain::Good::kFood] > 0) return held;
  return report.stock == terrain::Goods() ? "no food, and nothing else" : "no food; " + held;
}

std::string buildings_of(const SettlementReport& report) {
  sky::Table<Building, int> finished;
  std::vector<std::string> sites;
  for (const auto& building : report.buildings) {
    if (building.work >= terrain::kFinished) {
      ++finished[building.kind];
    } else {
      sites.push_back(fmt::format("{} ({}%)", sky::spoken(building.kind), building.work));
    }
  }
  std::vector<std::string> parts;
  for (const Building kind : sky::kAll<Building>) {
    if (finished[kind] > 0)
      parts.push_back(finished[kind] == 1 ? sky::spoken(kind)
                                          : text::count_of(finished[kind], sky::spoken(kind)));
  }
  parts.insert(parts.end(), sites.begin(), sites.end());
  return parts.empty() ? "none" : fmt::format("{}", fmt::join(parts, ", "));
}

std::string queue_of(const SettlementReport& report) {
  std::vector<std::string> orders;
  orders.reserve(report.queue.size() + 1);
  for (const auto& order : report.queue) orders.push_back(sky::spoken(order.kind));
  if (orders.empty() && report.next_building)
    orders.push_back("empty; the settlers plan a " + sky::spoken(*report.next_building));
  if (orders.empty()) return "empty";
  if (report.lacking != terrain::Goods())
    orders.front() += fmt::format(" (lacks {})", terrain::describe(report.lacking));
  return fmt::format("{}", fmt::join(orders, ", "));
}

std::string spirit_of(const SettlementReport& report) {
  constexpr sky::Table<play::SpiritTier, std::string_view> kTempers{
      {"at peace", "watchful", "displeased", "angry"}};
  std::string words(kTempers[report.spirit_tier]);
  if (report.spirit > 0)
    words += fmt::format(" (felling has raised its anger to {} of 100)", report.spirit);
  if (report.spirit_dormant) words += ", dormant";
  if (!report.spirit_cost.empty()) words += ": " + report.spirit_cost;
  if (!report.clearings.empty())
    words +=
        fmt::format("; {} marked to clear", text::count_of(std::ssize(report.clearings), "tile"));
  return words;
}

std::string revel_of(const SettlementReport& report) {
  constexpr sky::Table<play::RevelPhase, std::string_view> kPhases{
      {"the guests are gathering", "the music is playing", "the guests are lingering"}};
  if (report.revel) return fmt::format("under way: {}", kPhases[*report.revel]);
  const auto fresh = std::ranges::count(report.compositions, 0, &play::Composition::performances);
  return fmt::format("{}; {}",
                     report.revel_needs.empty() ? "could begin" : "needs " + report.revel_needs,
                     text::count_of(fresh, "new piece"));
}

std::string visit_of(const play::TraderReport& trader, GameTime now) {
  if (trader.is_here) return "here for " + roughly(trader.leaves - now);
  return trader.arrives ? "comes in " + roughly(*trader.arrives - now)
                        : fmt::format("comes in {} or more, as the weather allows",
                                      roughly(trader.leaves - now));
}

std::string describe_nature(const play::SettlerReport& settler) {
  const auto trait = settler.trait ? sky::spoken(*settler.trait) : "";
  return !settler.is_ill ? trait : trait.empty() ? "ill" : trait + ", ill";
}

// A season's routine entries of one topic become one line, in the place of the last.
std::vector<std::string> folded_lines(std::span<const play::ChronicleEntry> entries,
                                      const sky::Calendar& calendar) {
  const auto season_of = [&](const play::ChronicleEntry& entry) {
    return calendar.season_at(std::max(entry.time, kFirstMoment)).number;
  };
  std::map<std::pair<sky::SeasonNumber, play::Topic>, std::pair<int, int>>
      counts;  // all, and so far
  for (const auto& entry : entries) ++counts[{season_of(entry), entry.topic}].first;
  std::vector<std::string> lines;
  for (play::ChronicleEntry entry : entries) {
    auto& [all, seen] = counts[{season_of(entry), entry.topic}];
    const std::string_view folded = play::kTopicFacts[entry.topic].folded;
    if (!folded.empty() && ++seen < all) continue;
    if (!folded.empty() && all > 1) entry.text = fmt::format("{} {}", all, folded);
    lines.push_back(describe(entry, calendar));
  }
  return lines;
}

}  // namespace

std::string headline(const SettlementReport& report) {
  return fmt::format("{} · {}, {} · morale {} · stream {}{}",
                     report.day > 1 ? text::count_of(report.day - 1, "day") + " old" : "New",
                     text::count_of(report.population, "settler"),
                     text::count_of(report.beds, "bed"), report.morale, sky::name(report.stream),
                     report.is_resting ? " · resting" : "");
}

std::vector<Fact> facts_of(const SettlementReport& report, GameTime now) {
  const play::Festival& festival = report.next_festival;
  const bool is_at_risk =
      festival.window.contains(now) && !festival.kept && !report.revel_needs.empty();
  std::vector<Fact> facts{
      {"Stock", stock_of(report), report.stock[terrain::Good::kFood] < 2 * report.population},
      {"Buildings", buildings_of(report), report.beds < report.population},
      {"Queue", queue_of(report), !report.queue.empty() && report.lacking != terrain::Goods()},
      {"Forest", spirit_of(report), !report.spirit_cost.empty()},
      {"Festival",
       fmt::format("{}; {} kept and {} missed so far", describe_festival(festival, now),
                   report.festivals_kept, report.festivals_missed),
       is_at_risk},
      {"Revel", revel_of(report)}};
  if (!report.fields.empty())
    facts.push_back(
        {"Fields", fmt::format("{} of {}", report.fields.size(), sky::spaced(report.field_crop)) +
                       (report.stock[terrain::Good::kSeeds] == 0 ? "; no seeds in stock" : "") +
                       (report.field_yield_percent < 100
                            ? fmt::format("; sown again, the tired soil gives {}%",
                                          report.field_yield_percent)
                            : "")});
  if (const auto& held = report.provisions) {
    facts.push_back({"Winter",
                     fmt::format("{}; it takes {} food and {} wood", describe(*held),
                                 held->food_needed, held->firewood_needed),
                     held->is_short()});
  }
  if (const auto& trial = report.trial)
    facts.push_back(
        {"Trial", describe(*trial, now), trial->preparing.contains(now) && !trial->is_ready});
  if (const auto& trader = report.trader) facts.push_back({"Trader", visit_of(*trader, now)});
  if (const auto& work = report.great_work) facts.push_back({"Aim", describe(*work)});
  std::vector<std::string> players{report.owner + " (founder)"};
  players.insert(players.end(), report.members.begin(), report.members.end());
  for (const auto& name : report.invited) players.push_back(name + " (invited)");
  if (players.size() > 1) facts.push_back({"Members", fmt::format("{}", fmt::join(players, ", "))});
  return facts;
}

std::string describe_festival(const play::Festival& festival, GameTime now) {
  if (festival.kept) return festival.name + ", kept";
  return now < festival.window.start
             ? fmt::format("{} in {}", festival.name, roughly(festival.window.start - now))
             : fmt::format("{}, {} left", festival.name, roughly(festival.window.end - now));
}

std::string describe(const play::Provisions& provisions) {
  return fmt::format("Food for {} of {}, firewood for {}", provisions.food_days,
                     text::count_of(provisions.days, "day"), provisions.firewood_days);
}

std::string describe(const play::TrialReport& trial, GameTime now) {
  const auto opening =
      fmt::format("{} in {}", text::capitalize(trial.name), roughly(trial.preparing.end - now));
  if (is_braced_for(trial.kind) && now >= trial.preparing.start)
    return fmt::format("{}; {} of {} braced", opening, trial.braced,
                       text::count_of(trial.buildings, "building"));
  return opening + (trial.is_ready ? ": ready" : ": not ready");
}

std::string describe(const play::WareReport& ware) {
  return fmt::format("{} for {} food",
                     terrain::describe(terrain::goods_of({{ware.good, ware.amount}})), ware.price);
}

std::string describe(const play::TraderReport& trader, GameTime now) {
  std::vector<std::string> goods;
  goods.reserve(trader.wares.size());
  for (const play::WareReport& ware : trader.wares) goods.push_back(sky::spoken(ware.good));
  return fmt::format("The trader {}{}, with {}", trader.is_here ? "is " : "", visit_of(trader, now),
                     text::list(goods));
}

std::string describe(const play::GreatWorkReport& work) {
  const auto name = text::capitalize(work.name);
  if (work.is_finished()) return name + " is finished";
  if (work.is_under_way)
    return fmt::format("{}, stage {} of {}: {}% of {}{}", name, work.stages_done + 1, work.stages,
                       work.stage_percent, work.stage,
                       work.following_cost == terrain::Goods()
                           ? ""
                           : "; the next takes " + terrain::describe(work.following_cost));
  return fmt::format(
      "{}, stage {} of {}, takes {}{}", name, work.stages_done + 1, work.stages,
      terrain::describe(work.cost),
      work.trials_lacking > 0
          ? fmt::format(", after {} weathered", text::count_of(work.trials_lacking, "more trial"))
          : "");
}

std::string describe(const play::GoalReport& goal) {
  if (goal.is_met) return goal.text + ": done";
  return goal.text +
         (goal.progress > 0 && goal.amount > 1 ? fmt::format(": {} so far", goal.progress) : "") +
         (goal.unlocks ? fmt::format(" (unlocks the {})", sky::spoken(*goal.unlocks)) : "") +
         (goal.reward != terrain::Goods() ? fmt::format(" (for {})", terrain::describe(goal.reward))
                                          : "");
}

std::string describe(const play::MoodReport& mood) {
  return fmt::format("{} {}{} ({})", mood.label, mood.value > 0 ? "+" : "", mood.value, mood.cause);
}

std::string describe_skills(const play::SettlerReport& settler) {
  using play::Skill;
  const auto nature = describe_nature(settler);
  return fmt::format("{}music {}, building {}, gathering {}; inspiration {}",
                     nature.empty() ? "" : nature + "; ", settler.skills[Skill::kMusic],
                     settler.skills[Skill::kBuilding], settler.skills[Skill::kGathering],
                     std::int64_t{settler.inspiration[play::Muse::kNature]} +
                         settler.inspiration[play::Muse::kSolitude]);
}

std::string describe(const play::Composition& piece) {
  return fmt::format(
      "\"{}\" by {}, depth {}, {}", piece.title, piece.composer, piece.depth,
      piece.performances == 0 ? "unheard" : "played " + text::count_of(piece.performances, "time"));
}

std::string describe(const play::ChronicleEntry& entry, const sky::Calendar& calendar) {
  const sky::Date date = calendar.date(std::max(entry.time, kFirstMoment));
  if (calendar.has_months()) return fmt::format("{}: {}.", format_day(date), entry.text);
  // The header names the season as it is where the player stands, and so does an entry.
  return fmt::format("{} {}, year {}: {}.", entry.named_season().name, date.day_of_season + 1,
                     date.shown_year(), entry.text);
}

std::vector<std::string> describe_chronicle(const SettlementReport& report,
                                            const sky::Calendar& calendar) {
  return folded_lines(report.chronicle, calendar);
}

std::string describe_doing(const play::SeenSettler& settler) {
  const bool hauls = settler.activity == play::Activity::kHauling && settler.load;
  return fmt::format("{}{}", sky::name(settler.activity),
                     hauls ? " " + sky::spoken(*settler.load) : "");
}

std::vector<std::string> describe(const play::Tidings& tidings, const sky::Calendar& calendar) {
  std::vector<std::string> lines{fmt::format(
      "{} {}{}:", tidings.while_away ? "While you were away, in" : "In", tidings.settlement,
      tidings.left_out > 0
          ? fmt::format(" (and {} before these)", text::count_of(tidings.left_out, "thing"))
          : "")};
  if (!tidings.letter.empty()) {
    const auto heading = std::exchange(lines.front(), "A letter from " + tidings.settlement);
    lines.insert(lines.end(), tidings.letter.begin(), tidings.letter.end());
    if (!tidings.entries.empty()) lines.insert(lines.end(), {"", heading});
  }
  std::ranges::move(folded_lines(tidings.entries, calendar), std::back_inserter(lines));
  return lines;
}

}  // namespace almanac::client
