#include <fmt/ranges.h>

#include "client/core/hud.hpp"
#include "client/ctl/reports.hpp"
#include "client/ctl/table.hpp"
#include "shared/wire/sky/sky.hpp"

namespace almanac::ctl {
namespace {

using wire::id_of;

std::string explain_momentum(const v1::MomentumStep& step, const v1::RollStep& roll) {
  const auto period = fmt::format("1. Momentum\n   Period {} began on {}.\n   ", step.period(),
                                  date_of(step.period_start()));
  if (step.opens_season()) return period + "It opens its season, so it rolls afresh.\n";
  if (!step.kept()) {
    return period + fmt::format("Its draw {} is not under the momentum {}, so it rolls afresh.\n",
                                step.draw(), step.momentum());
  }
  return period + fmt::format(
                      "Its draw {} is under the momentum {}, so it keeps the weather that\n   "
                      "period {} rolled on {}.\n",
                      step.draw(), step.momentum(), roll.period(), date_of(roll.period_start()));
}

std::string explain_roll(const v1::RollStep& roll) {
  std::vector<Row> rows{{"STATE", "GIVEN", "SEASON", "WEIGHT", "SHARE"}};
  for (const auto& weight : roll.weights()) {
    const bool is_ruled_out = weight.weight() == 0 && weight.given() * weight.multiplier() > 0;
    rows.push_back({id_of(weight), fmt::format("{}", weight.given()),
                    fmt::format("x{}", weight.multiplier()), fmt::format("{}", weight.weight()),
                    fmt::format("{:4.1f}%", 100 * weight.share()),
                    id_of(weight) == id_of(roll) ? "<- rolled"
                    : is_ruled_out               ? "not allowed here"
                                                 : ""});
  }
  const bool is_step = roll.stepped_from() != v1::WEATHER_STATE_UNSPECIFIED;
  return fmt::format(
      "2. Weights{}\n{}   The roll landed at {} of {}: {}, intensity {}.\n",
      is_step
          ? fmt::format(": the transitions from {}", text::printable(roll.stepped_from_kind_id()))
          : "",
      table(rows, "   "), roll.point(), roll.total_weight(), id_of(roll), roll.intensity());
}

std::string explain_front(const v1::ExplainWeatherResponse& reply) {
  const v1::FrontStep& front = reply.front();
  std::vector<Row> rows{{"RANKS", "KINDS, WITH THEIR SHARES"}};
  int number = 0;
  for (const v1::Tier& tier : front.tiers()) {
    std::vector<std::string> kinds;
    for (const auto& weight : reply.roll().weights()) {
      if (std::ranges::count(tier.kind_ids(), weight.kind_id()) > 0)
        kinds.push_back(fmt::format("{} {:.1f}%", id_of(weight), 100 * weight.share()));
    }
    const bool is_here = number++ == front.tier();
    if (kinds.empty()) continue;
    rows.push_back({fmt::format("{:.3f} to {:.3f}", tier.from_rank(), tier.to_rank()),
                    fmt::format("{}", fmt::join(kinds, ", ")), is_here ? "<- here" : ""});
  }
  const v1::Rect& cell = reply.sky().cell();
  return fmt::format(
      "1. Fronts\n   The air over the cell at {},{} has the rank {:.3f}, where 0 is the driest and "
      "1 the wettest.\n"
      "2. The biome's tiers in this season\n{}   {}: {}, intensity {}.\n",
      cell.x(), cell.y(), front.rank(), table(rows, "   "),
      front.has_second_rank()
          ? fmt::format("A second rank, {:.3f}, picks within the tier", front.second_rank())
          : "The tier has one kind",
      id_of(reply.roll()), reply.roll().intensity());
}

std::string explain_rainfall(const v1::RainfallStep& step, const v1::RollStep& roll) {
  std::string lines;
  if (step.rain_shadow_mult() != 1) {
    lines += fmt::format(
        "   The wind has climbed {:.0f} m and come down {:.0f} m on its way here: x{:.2f}.\n",
        step.climb_m(), step.descent_m(), step.rain_shadow_mult());
  }
  if (step.picture_mult() != 1)
    lines += fmt::format("   The map's picture of rain gives x{:.2f}.\n", step.picture_mult());
  lines += fmt::format("   So this ground gets {:.2f} times the water of flat land", step.mult());
  if (step.kind_id() == id_of(roll)) return lines + ".\n";
  return lines + fmt::format(", and {} becomes {}, intensity {}.\n", id_of(roll),
                             text::printable(step.kind_id()), step.intensity());
}

std::string explain_matching(const v1::MatchingStep& step, const std::string& rolled) {
  const std::string heading = "3. Temperature matching\n   ";
  if (!step.enabled()) return heading + "It is turned off.\n";
  const auto measured = fmt::format(
      "The temperature that decides between rain and snow is {:.1f}°C", step.temperature_c());
  if (id_of(step) == rolled) return heading + fmt::format("{}: {} stands.\n", measured, rolled);
  const bool melts = step.state() == v1::WEATHER_STATE_RAIN;
  return heading + fmt::format("{},\n   {} {}°C{}, so {} becomes {}.\n", measured,
                               melts ? "above" : "below",
                               melts ? step.snow_max_c() : step.rain_min_c(),
                               melts || step.allows_snow() ? "" : " with no snow allowed", rolled,
                               id_of(step));
}

std::string explain_overrides(const v1::ExplainWeatherResponse& reply) {
  const auto& event = reply.event();
  const auto of_event =
      reply.has_event()
          ? fmt::format(
                "   The event {} brings {}, and hides the natural {},\n   from {} until {}.\n",
                text::printable(event.event_id()), id_of(event), id_of(reply.matching()),
                date_of(event.start()), date_of(event.end()))
      : reply.storm().empty()
          ? ""
          : fmt::format("   {} is overhead, and hides the natural {}.\n",
                        text::printable(reply.storm()), id_of(reply.matching()));
  const std::string heading = reply.has_event() ? "4. Events and overrides" : "4. Overrides";
  if (reply.overrides().empty())
    return heading + "\n" +
           (!of_event.empty() ? of_event : "   None, so the natural weather shows.\n");
  return fmt::format(
      "{}, by priority and then the newest first\n{}{}   Override {} wins, and hides the {}.\n",
      heading, of_event, report(reply.overrides(), "   "), reply.overrides(0).id(),
      reply.has_event() ? "event's " + id_of(event) : "natural " + id_of(reply.matching()));
}

std::string explain_heat(const v1::HeatSum& sum, sky::Band band, double altitude_m) {
  const auto term = [](std::string label, double value) {
    return Row{std::move(label), fmt::format("{:+.4f}", value)};
  };
  std::vector rows{term("season", sum.season()), term("biome's bias", sum.bias())};
  if (altitude_m != 0)
    rows.push_back(term(fmt::format("altitude of {} m", altitude_m), sum.altitude()));
  if (sum.warmth() != 0) rows.push_back(term("map's picture of warmth", sum.warmth()));
  rows.insert(rows.end(), {term("state's delta, blended", sum.state_delta()),
                           term("day-night swing", sum.swing()), term("jitter", sum.jitter()),
                           term("fade from the last season", sum.season_fade()),
                           term("fade from the last rules", sum.reload_fade())});
  if (sum.given() != 0) rows.push_back(term("to the temperature that was given", sum.given()));
  rows.push_back(term("heat", sum.heat()));
  return "5. Heat\n" + table(rows, "   ") +
         fmt::format("   {} + {:.4f} x {} = {:.1f}°C, which is {}.\n", sum.temp_at_zero_c(),
                     sum.heat(), sum.degrees_per_heat(), sum.temperature_c(), name(band));
}

}  // namespace

std::string report(const v1::ExplainWeatherResponse& reply) {
  const sky::Sky sky = wire::sky_of(reply);
  return fmt::format(
      "{}\nZone {}, biome {}, rules revision {}\n\n{}{}{}{}{}", client::clock_line(sky),
      text::printable(sky.zone_id), text::printable(sky.biome_id), reply.revision(),
      reply.has_front()
          ? explain_front(reply)
          : explain_momentum(reply.momentum(), reply.roll()) + explain_roll(reply.roll()),
      reply.has_rainfall() ? explain_rainfall(reply.rainfall(), reply.roll()) : "",
      explain_matching(reply.matching(), reply.has_rainfall()
                                             ? text::printable(reply.rainfall().kind_id())
                                             : id_of(reply.roll())),
      explain_overrides(reply), explain_heat(reply.heat(), sky.band, sky.altitude_m));
}

}  // namespace almanac::ctl
