#include <numeric>

#include "server/api/admin/messages.hpp"
#include "server/api/admin/queries.hpp"
#include "shared/game/config/game_settings.hpp"
#include "shared/sky/weather/base_heat.hpp"
#include "shared/wire/game/land.hpp"
#include "shared/wire/sky/request.hpp"

namespace almanac::api {
namespace {

constexpr int kMaxZonesNamed = 20;

void encode_season(const sky::CompiledSky& rules, const sky::Biome& biome, sky::SeasonIndex season,
                   v1::BiomeSeason& out) {
  const sky::WeatherRules& weather = rules.weather();
  const sky::SeasonClimate climate = resolve_climate(weather, rules.kinds(), biome, season);
  out.set_season(wire::encode(rules.calendar()[season].like));
  out.set_season_id(rules.calendar()[season].id);
  out.set_season_name(rules.calendar()[season].name);
  out.set_momentum(climate.momentum.value());
  out.set_has_transitions(climate.has_transitions);
  out.set_mid_temperature_c(to_celsius(climate.heat.mid + climate.heat_bias, weather).value());
  encode(rules.kinds(), weight_source(biome, weather, season), climate.weights,
         *out.mutable_weights());
}

void encode_biome(const world::View& view, const std::vector<sky::Zone>& zones,
                  const std::string& id, const sky::Biome& biome, v1::Biome& out) {
  const sky::WeatherRules& weather = view.rules().weather();
  const config::Ground& ground = game_of(view.settings()).grounds.at(id);
  out.set_id(id);
  out.set_heat_bias_c((biome.heat_bias * weather.degrees_per_heat).value());
  out.set_snow_capable(biome.snow_capable);
  out.set_fertility(ground.fertility.value());
  const auto& weights = ground.terrain_weights;
  for (const auto terrain : sky::kAll<terrain::Terrain>) {
    auto& share = *out.add_terrain();
    share.set_terrain(wire::encode(terrain));
    share.set_share(weights[terrain] /
                    std::accumulate(weights.values.begin(), weights.values.end(), 0.0));
  }
  for (const auto season : view.calendar().season_indexes())
    encode_season(view.rules(), biome, season, *out.add_seasons());
  for (const sky::Zone& zone : zones) {
    if (zone.rules->biome != id) continue;
    out.set_zone_count(out.zone_count() + 1);
    if (out.zone_ids_size() < kMaxZonesNamed) out.add_zone_ids(zone.written_id());
  }
}

}  // namespace

Result<v1::ListBiomesResponse> answer(const engine::Engine& engine,
                                      const v1::ListBiomesRequest& request) {
  const auto page = wire::decode_page(request.page_token(), request.page_size());
  if (!page) return pass_on(page);
  const auto snapshot = engine.snapshot();
  const auto& biomes = snapshot->view.settings().sky.biomes;
  const auto zones = snapshot->view.rules().zones();
  v1::ListBiomesResponse reply;
  reply.set_revision(raw(snapshot->view.revision()));
  wire::fill_page(*page, biomes.size(), reply, [&](std::size_t i) {
    const auto& [id, biome] = *std::next(biomes.begin(), static_cast<std::ptrdiff_t>(i));
    v1::Biome* added = reply.add_biomes();
    encode_biome(snapshot->view, zones, id, biome, *added);
    return added;
  });
  return reply;
}

}  // namespace almanac::api
