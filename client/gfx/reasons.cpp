#include "client/gfx/reasons.hpp"

#include <fmt/format.h>

#include "client/core/hud.hpp"
#include "shared/time/time_text.hpp"
#include "shared/wire/land.hpp"
#include "shared/wire/sky.hpp"

namespace almanac::gfx {
namespace {

sky::Look look_of(v1::WeatherState state) { return wire::decode_look(state, false); }

// One bar of all the states' shares, with a mark where a roll has landed.
void draw_shares(const Ui& ui, const google::protobuf::RepeatedPtrField<v1::StateWeight>& weights,
                 std::optional<double> landed) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Vec corner = from_im(ImGui::GetCursorScreenPos());
  const Vec size{std::max(1.0F, ImGui::GetContentRegionAvail().x), 22 * ui.unit};
  std::vector<std::string> shares;
  double start = 0;
  for (const auto& weight : weights) {
    if (weight.share() <= 0) continue;
    const sky::Look look = look_of(weight.state());
    const Vec least = corner + Vec{start * size.x, 0};
    const Vec most = corner + Vec{(start += weight.share()) * size.x - 1, size.y};
    list.AddRectFilled(im(least), im(most), packed(colour_of(look).shade(0.62)));
    if (most.x - least.x > 18 * ui.unit)
      ui.icon(list, Art::kWeather, static_cast<std::size_t>(look), mix(least, most, 0.5), 17);
    shares.push_back(fmt::format("{} {:.0f}%", name(look), 100 * weight.share()));
  }
  if (landed)
    list.AddLine(im(corner + Vec{*landed * size.x, -2 * ui.unit}),
                 im(corner + Vec{*landed * size.x, size.y + 2 * ui.unit}), IM_COL32_WHITE,
                 ui.points(2.5));
  ImGui::Dummy(im(size));
  ui.wrapped(fmt::format("{}", fmt::join(shares, ", ")), kFaint);
}

void draw_heat(const Ui& ui, const v1::HeatSum& sum) {
  std::vector<std::string> terms;
  for (const auto& [what, heat] : {std::pair{"season", sum.season()},
                                   {"biome", sum.bias()},
                                   {"weather", sum.state_delta()},
                                   {"hour", sum.swing()},
                                   {"jitter", sum.jitter()},
                                   {"fading", sum.season_fade() + sum.reload_fade()}}) {
    if (heat != 0) terms.push_back(fmt::format("{} {:+.1f}", what, heat * sum.degrees_per_heat()));
  }
  ui.text(fmt::format("It is {:.1f}°C: a base of {:.1f}, and", sum.temperature_c(),
                      sum.temp_at_zero_c()));
  for (std::size_t i = 0; i < terms.size(); ++i) {
    if (i % 3 > 0) ImGui::SameLine(ui.points(11 + 116 * static_cast<double>(i % 3)));
    ui.text(terms[i], kFaint);
  }
}

void draw_biome(const Ui& ui, const v1::Biome& biome) {
  std::vector<std::string> ground;
  for (const auto& share : biome.terrain()) {
    if (share.share() > 0)
      ground.push_back(fmt::format(
          "{} {:.0f}%",
          sky::spaced(sky::name(wire::decode_or_default<terrain::Terrain>(share.terrain()))),
          100 * share.share()));
  }
  ui.wrapped(biome.zone_ids().empty()
                 ? "No zone has it."
                 : fmt::format("Zones: {}{}.", fmt::join(biome.zone_ids(), ", "),
                               biome.zone_count() > biome.zone_ids_size() ? " and more" : ""));
  ui.wrapped(fmt::format("{:+.1f}°C, fertility {}, {}. Ground: {}.", biome.heat_bias_c(),
                         biome.fertility(), biome.snow_capable() ? "can snow" : "never snows",
                         fmt::join(ground, ", ")));
  for (const auto& season : biome.seasons()) {
    ui.text(fmt::format("{}: {} at its middle, momentum {}{}",
                        label(wire::decode_or_default<sky::Season>(season.season())),
                        format_temperature(season.mid_temperature_c(), ui.choices.units),
                        season.momentum(), season.has_transitions() ? ", chained" : ""),
            kGold);
    draw_shares(ui, season.weights(), std::nullopt);
  }
}

}  // namespace

std::string describe(const v1::Override& record) {
  const bool is_ahead = record.status() == v1::OVERRIDE_STATUS_SCHEDULED;
  return fmt::format(
      "{} in {}, by {}, {}{}{}", label(wire::decode_look(record.state(), record.heavy())),
      record.zone_id(), record.author(),
      is_ahead ? fmt::format("from {}, ", sky::format_date(wire::decode(record.start()))) : "",
      record.holds(), record.reason().empty() ? "" : ": " + record.reason());
}

void draw_explanation(const Ui& ui, const v1::ExplainWeatherResponse& why) {
  if (!why.has_sky()) return;
  const sky::Sky sky = wire::decode(why.sky());
  ui.heading(fmt::format("{}, {}", label(sky.weather.look),
                         sky::format_date(local_date(sky.date, sky.latitude_deg))),
             kGold);
  for (const auto& record : why.overrides())
    ui.wrapped((&record == &why.overrides(0) ? "Forced: " : "Under it: ") + describe(record) + ".",
               kBad);
  const auto& momentum = why.momentum();
  ui.wrapped(momentum.opens_season()
                 ? "The season's first period always rolls afresh."
                 : fmt::format("This period drew {:.2f} against a momentum of {}, so it {}.",
                               momentum.draw(), momentum.momentum(),
                               momentum.kept() ? "keeps the weather before it" : "rolls afresh"));
  const auto& roll = why.roll();
  ui.wrapped(
      fmt::format("The roll of {}{} gave {}, intensity {:.2f}:",
                  sky::format_date(local_date(wire::decode(roll.period_start()), sky.latitude_deg)),
                  roll.stepped_from() == v1::WEATHER_STATE_UNSPECIFIED
                      ? ""
                      : fmt::format(", after {},", name(look_of(roll.stepped_from()))),
                  name(look_of(roll.state())), roll.intensity()));
  draw_shares(ui, roll.weights(), roll.point() / std::max(roll.total_weight(), 1e-9));
  if (const auto& matching = why.matching(); matching.state() != roll.state())
    ui.wrapped(fmt::format("At {:.1f}°C that falls as {}.", matching.temperature_c(),
                           name(look_of(matching.state()))));
  draw_heat(ui, why.heat());
}

void draw_biomes(const Ui& ui, const v1::ListBiomesResponse& biomes) {
  for (const auto& biome : biomes.biomes()) {
    if (ImGui::TreeNodeEx(biome.id().c_str(), ImGuiTreeNodeFlags_CollapsingHeader, "%s",
                          ui.shown(text::capitalize(sky::spaced(biome.id()))).c_str()))
      draw_biome(ui, biome);
  }
}

}  // namespace almanac::gfx
