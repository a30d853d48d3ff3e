#include "shared/sky/queries/fields.hpp"

namespace almanac::sky {
namespace {

using Read = double (*)(const Sky&);

template <double Sky::*kMember>
double member(const Sky& sky) {
  return sky.*kMember;
}

constexpr auto kReaders = table_of<Field, Read>({
    {Field::kKind, nullptr},
    {Field::kIntensity, [](const Sky& sky) { return sky.weather.intensity.value(); }},
    {Field::kPrecipMmPerHour, member<&Sky::precip_mm_per_hour>},
    {Field::kHeat, member<&Sky::heat>},
    {Field::kTemperatureC, member<&Sky::temperature_c>},
    {Field::kFeelsLikeC, member<&Sky::feels_like_c>},
    {Field::kWindMps, [](const Sky& sky) { return sky.wind.speed_mps; }},
    {Field::kWindFromDeg, [](const Sky& sky) { return sky.wind.from_deg; }},
    {Field::kCloudCover, member<&Sky::cloud_cover>},
    {Field::kSnowDepthCm, member<&Sky::snow_depth_cm>},
    {Field::kWetness, member<&Sky::wetness>},
    {Field::kSunElevationDeg, [](const Sky& sky) { return sky.sun.elevation_deg; }},
    {Field::kLight, member<&Sky::light>},
    {Field::kWeatherLight, member<&Sky::weather_light>},
    {Field::kVisibilityM, member<&Sky::visibility_m>},
    {Field::kMovementMult, member<&Sky::movement_mult>},
    {Field::kAudioMasking, member<&Sky::audio_masking>},
    {Field::kParticles, member<&Sky::particles>},
    {Field::kGrowthMult, member<&Sky::growth_mult>},
    {Field::kThirstMult, [](const Sky& sky) { return sky.exposure.thirst_mult; }},
    {Field::kHungerMult, [](const Sky& sky) { return sky.exposure.hunger_mult; }},
    {Field::kStaminaRegenMult, [](const Sky& sky) { return sky.exposure.stamina_regen_mult; }},
    {Field::kEasedVisibilityM, [](const Sky& sky) { return sky.eased.visibility_m.value; }},
    {Field::kEasedLight, [](const Sky& sky) { return sky.eased_light().value; }},
    {Field::kEasedParticles, [](const Sky& sky) { return sky.eased.particles.value; }},
    {Field::kEasedCloudCover, [](const Sky& sky) { return sky.eased.cloud_cover.value; }},
});

}  // namespace

double value_of(Field field, const Sky& sky, const Kinds& kinds) {
  if (field != Field::kKind) return kReaders[field](sky);
  const Kind& kind = sky.weather.kind;
  const auto own = kind.is_own() ? kinds.find_own(kind.id()) : std::nullopt;
  return static_cast<double>(own.value_or(kind.state()).index());
}

std::vector<std::string> kind_ids(const Kinds& kinds) {
  std::vector<std::string> ids(kinds.numbers().size());
  for (const KindNumber number : kinds.numbers()) ids[number.index()] = kinds.of(number).id();
  return ids;
}

}  // namespace almanac::sky
