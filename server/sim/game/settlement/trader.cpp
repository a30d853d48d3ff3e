#include "server/sim/game/settlement/trader.hpp"

#include <algorithm>

#include "shared/base/text/integer.hpp"
#include "shared/base/text/unicode.hpp"
#include "shared/sky/queries/snow.hpp"

namespace almanac::settlement {
namespace {

Age ticks_in(GameDuration length) { return (length + kTick - kInstant) / kTick; }

// Whether the tick that ends then is the one in which the trader would arrive.
bool is_trading_hour(const TickContext& context, GameTime tick_end) {
  return into(tick_end + (kDay - context.rules.trader.hour * kHour), kDay) < kTick;
}

bool is_road_open(const TickContext& context, GameTime tick_end) {
  const config::TraderSettings& rules = context.rules.trader;
  bool is_open = snow_depth_cm(context.timeline, context.zone, tick_end - kInstant) <
                 sky::Micro(rules.snowed_in_cm);
  const Interval road{std::max(kFirstMoment, tick_end - rules.road_hours * kHour), tick_end};
  for_each_spell(
      context.timeline, centre_of(context.ground.record().id), road, [&](const sky::Spell& spell) {
        is_open &=
            !spell.weather.traits().stops_outdoor_work && !is_heavy(spell.weather.kind.look());
        return is_open;
      });
  return is_open;
}

std::vector<play::WareReport> wares_of(const TickContext& context, int visit) {
  auto wares = context.rules.trader.wares;
  std::ranges::stable_sort(wares, {}, [&](const config::Ware& ware) {
    return context.hash.draw(sky::Purpose::kWare, visit * std::int64_t{64} + raw(ware.good));
  });
  wares.resize(std::min(wares.size(), static_cast<std::size_t>(context.rules.trader.offers)));
  std::ranges::sort(wares, {}, &config::Ware::good);
  const Trade& trade = context.settlement.trade;
  std::vector<play::WareReport> offered;
  offered.reserve(wares.size());
  for (const auto& [good, amount, price, lots] : wares)
    offered.push_back({good, amount, price,
                       std::max(0, lots - (visit == trade.visits ? trade.bought[good] : 0))});
  return offered;
}

std::string names_of(const std::vector<play::WareReport>& wares) {
  std::vector<std::string> names;
  names.reserve(wares.size());
  for (const auto& ware : wares) names.push_back(sky::spoken(ware.good));
  return text::list(names);
}

}  // namespace

void await_trader(const TickContext& context) {
  const config::TraderSettings& rules = context.rules.trader;
  SettlementState& settlement = context.settlement;
  if (rules.wares.empty() || settlement.age < settlement.trade.due ||
      !is_trading_hour(context, settlement.at))
    return;
  if (!is_road_open(context, settlement.at)) return;
  settlement.trade = {settlement.trade.visits + 1,
                      settlement.age + ticks_in(rules.every_days * kDay),
                      settlement.age + ticks_in(rules.stays_hours * kHour)};
  context.note(Topic::kTrade, "a trader came, with {}",
               names_of(wares_of(context, settlement.trade.visits)));
}

std::optional<play::TraderReport> trader_of(const TickContext& context) {
  const config::TraderSettings& rules = context.rules.trader;
  const SettlementState& settlement = context.settlement;
  if (rules.wares.empty()) return std::nullopt;
  const Trade& trade = settlement.trade;
  const GameTime last_tick = settlement.at - into(settlement.at, kTick);
  const auto time_of = [&](Age age) { return last_tick + (age - settlement.age) * kTick; };
  const Age stay = ticks_in(rules.stays_hours * kHour);
  if (settlement.has_trader())
    return play::TraderReport{true, time_of(trade.leaves - stay), time_of(trade.leaves),
                              wares_of(context, trade.visits)};
  play::TraderReport next{.wares = wares_of(context, trade.visits + 1)};
  const Age last = settlement.age + context.forecast_hours() * kHour / kTick;
  for (Age age = std::max(trade.due, settlement.age + 1); !next.arrives; ++age) {
    if (!is_trading_hour(context, time_of(age))) continue;
    next.leaves = time_of(age + stay);
    if (age > last || time_of(age) > context.now.calendar().last_moment()) break;
    if (is_road_open(context, time_of(age))) next.arrives = time_of(age);
  }
  return next;
}

Result<std::string> buy(const TickContext& context, Good good, int lots) {
  SettlementState& settlement = context.settlement;
  if (context.rules.trader.wares.empty())
    return refuse(Reason::kNotNeeded, "This world has no trader.");
  if (!settlement.has_trader())
    return refuse(Reason::kNothingThere,
                  "The trader is not here. Your settlement's page says when the next one comes.");
  const auto wares = wares_of(context, settlement.trade.visits);
  const auto ware = std::ranges::find(wares, good, &play::WareReport::good);
  if (ware == wares.end())
    return refuse(Reason::kNothingThere, "The trader has only {}.", names_of(wares));
  if (lots < 1) return refuse(Reason::kBadArgument, "Buy at least one lot, not {}.", lots);
  if (lots > ware->lots)
    return refuse(Reason::kNotEnough, "The trader has {} of {} left.",
                  text::count_of(ware->lots, "lot"), sky::spoken(good));
  const int price = lots * ware->price;
  int& food = settlement.stock[Good::kFood];
  if (food < price)
    return refuse(Reason::kNotEnough, "That costs {} food, and the stock has {}.", price, food);
  food -= price;
  settlement.season.spent += price;
  settlement.trade.bought[good] += lots;
  add_stock(settlement, good, lots * ware->amount);
  return fmt::format("The stock gains {} for {} food, and has {} food left.",
                     terrain::describe(terrain::goods_of({{good, lots * ware->amount}})), price,
                     food);
}

}  // namespace almanac::settlement
