#include "client/desktop/reasons.hpp"

#include <fmt/format.h>

#include "client/core/hud.hpp"
#include "shared/sky/time/date_text.hpp"
#include "shared/wire/game/land.hpp"
#include "shared/wire/sky/sky.hpp"

namespace almanac::desktop {
namespace {

// One bar of all the states' shares, with a mark where a roll has landed.
void draw_shares(const gfx::Ui& ui,
                 const google::protobuf::RepeatedPtrField<v1::StateWeight>& weights,
                 std::optional<double> landed) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const art::Vec corner = gfx::from_im(ImGui::GetCursorScreenPos());
  const art::Vec size{std::max(1.0F, ImGui::GetContentRegionAvail().x), 22 * ui.unit};
  std::vector<std::string> shares;
  double start = 0;
  for (const auto& weight : weights) {
    if (weight.share() <= 0) continue;
    const sky::Kind kind = wire::kind_of(weight);
    const art::Vec least = corner + art::Vec{start * size.x, 0};
    const art::Vec most = corner + art::Vec{(start += weight.share()) * size.x - 1, size.y};
    list.AddRectFilled(gfx::im(least), gfx::im(most),
                       gfx::packed(gfx::colour_of(kind).shade(0.62)));
    if (most.x - least.x > 18 * ui.unit) ui.icon(list, kind, mix(least, most, 0.5), 17);
    shares.push_back(fmt::format("{} {:.0f}%", kind.in_sentence(), 100 * weight.share()));
  }
  if (landed)
    list.AddLine(gfx::im(corner + art::Vec{*landed * size.x, -2 * ui.unit}),
                 gfx::im(corner + art::Vec{*landed * size.x, size.y + 2 * ui.unit}), IM_COL32_WHITE,
                 ui.points(2.5));
  ImGui::Dummy(gfx::im(size));
  ui.wrapped(fmt::format("{}", fmt::join(shares, ", ")), gfx::kFaint);
}

void draw_heat(const gfx::Ui& ui, const v1::HeatSum& sum) {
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
    ui.text(terms[i], gfx::kFaint);
  }
}

void draw_biome(const gfx::Ui& ui, const v1::Biome& biome) {
  std::vector<std::string> ground;
  for (const auto& share : biome.terrain()) {
    if (share.share() > 0)
      ground.push_back(fmt::format(
          "{} {:.0f}%", sky::spoken(wire::decode_or_default<terrain::Terrain>(share.terrain())),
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
    ui.text(fmt::format("{}: {} at its middle, momentum {}{}", season.season_name(),
                        format_temperature(season.mid_temperature_c(), ui.choices.units),
                        season.momentum(), season.has_transitions() ? ", chained" : ""),
            gfx::kGold);
    draw_shares(ui, season.weights(), std::nullopt);
  }
}

void draw_roll(const gfx::Ui& ui, const v1::ExplainWeatherResponse& why,
               const std::string& rolled_at) {
  const auto& momentum = why.momentum();
  ui.wrapped(momentum.opens_season()
                 ? "The season's first period always rolls afresh."
                 : fmt::format("This period drew {:.2f} against a momentum of {}, so it {}.",
                               momentum.draw(), momentum.momentum(),
                               momentum.kept() ? "keeps the weather before it" : "rolls afresh"));
  const auto& roll = why.roll();
  ui.wrapped(
      fmt::format("The roll of {}{} gave {}, intensity {:.2f}:", rolled_at,
                  roll.stepped_from() == v1::WEATHER_STATE_UNSPECIFIED
                      ? ""
                      : fmt::format(", after {},", text::printable(roll.stepped_from_kind_id())),
                  wire::id_of(roll), roll.intensity()));
  draw_shares(ui, roll.weights(), roll.point() / std::max(roll.total_weight(), 1e-9));
}

void draw_front(const gfx::Ui& ui, const v1::ExplainWeatherResponse& why) {
  google::protobuf::RepeatedPtrField<v1::StateWeight> dry_to_wet;
  for (const auto& tier : why.front().tiers()) {
    for (const auto& weight : why.roll().weights()) {
      if (std::ranges::count(tier.kind_ids(), weight.kind_id()) > 0) *dry_to_wet.Add() = weight;
    }
  }
  ui.wrapped(fmt::format(
      "From dry to wet, the air here has the rank {:.2f}. That tier gives {}, intensity {:.2f}:",
      why.front().rank(), wire::id_of(why.roll()), why.roll().intensity()));
  draw_shares(ui, dry_to_wet, why.front().rank());
}

}  // namespace

std::string describe(const v1::Override& record) {
  const bool is_ahead = record.status() == v1::OVERRIDE_STATUS_SCHEDULED;
  return fmt::format("{} {}, by {}, {}{}{}", wire::kind_of(record, record.heavy()).label(),
                     record.has_path() ? "that travels" : "in " + record.zone_id(), record.author(),
                     is_ahead ? fmt::format("from {}, ", wire::format_time(record.start())) : "",
                     record.holds(), record.reason().empty() ? "" : ": " + record.reason());
}

void draw_explanation(const gfx::Ui& ui, const v1::ExplainWeatherResponse& why) {
  if (!why.has_sky()) return;
  const sky::Sky sky = wire::sky_of(why);
  const auto when = [&](GameTime time) {
    return fmt::format("{}, {}",
                       format_day(local_date(sky.calendar().date(time), sky.latitude_deg)),
                       format_hour(time, ui.choices.units));
  };
  ui.heading(fmt::format("{}, {}", sky.weather.kind.label(), when(sky.date.time)), gfx::kGold);
  for (const auto& record : why.overrides())
    ui.wrapped((&record == &why.overrides(0) ? "Forced: " : "Under it: ") + describe(record) + ".",
               gfx::kBad);
  if (why.has_event())
    ui.wrapped(fmt::format("The event {} brings {} until {}.", why.event().event_id(),
                           wire::kind_of(why.event()).in_sentence(),
                           when(game_time(why.event().end().game_ms()))),
               gfx::kBad);
  if (why.has_front()) {
    draw_front(ui, why);
  } else {
    draw_roll(ui, why, when(game_time(why.roll().period_start().game_ms())));
  }
  const auto& roll = why.roll();
  if (const auto& matching = why.matching(); wire::id_of(matching) != wire::id_of(roll))
    ui.wrapped(fmt::format("At {:.1f}°C that falls as {}.", matching.temperature_c(),
                           wire::id_of(matching)));
  draw_heat(ui, why.heat());
}

void draw_biomes(const gfx::Ui& ui, const v1::ListBiomesResponse& biomes) {
  for (const auto& biome : biomes.biomes()) {
    if (ImGui::TreeNodeEx(biome.id().c_str(), ImGuiTreeNodeFlags_CollapsingHeader, "%s",
                          ui.shown(text::capitalize(sky::spaced(biome.id()))).c_str()))
      draw_biome(ui, biome);
  }
}

}  // namespace almanac::desktop
