#include "shared/sky/queries/fields.hpp"

namespace almanac::sky {
namespace {

struct FieldFacts {
  Source source = Source::kWholeSky;
  double (*read)(const Sky&) = nullptr;
};

template <double Sky::*kMember>
double member(const Sky& sky) {
  return sky.*kMember;
}

template <double Air::*kMember>
double of_air(const Sky& sky) {
  return sky.air.*kMember;
}

constexpr auto kFields = table_of<Field, FieldFacts>({
    {Field::kKind, {Source::kWeather, nullptr}},
    {Field::kIntensity,
     {Source::kWeather, [](const Sky& sky) { return sky.weather.intensity.value(); }}},
    {Field::kPrecipMmPerHour, {Source::kWeather, member<&Sky::precip_mm_per_hour>}},
    {Field::kHeat, {Source::kHeat, member<&Sky::heat>}},
    {Field::kTemperatureC, {Source::kHeat, member<&Sky::temperature_c>}},
    {Field::kFeelsLikeC, {Source::kComfort, member<&Sky::feels_like_c>}},
    {Field::kWindMps, {Source::kWind, [](const Sky& sky) { return sky.wind.speed_mps; }}},
    {Field::kWindFromDeg, {Source::kWind, [](const Sky& sky) { return sky.wind.from_deg; }}},
    {Field::kCloudCover, {Source::kCloud, member<&Sky::cloud_cover>}},
    {Field::kSnowDepthCm, {Source::kSnow, member<&Sky::snow_depth_cm>}},
    {Field::kWetness, {Source::kWholeSky, member<&Sky::wetness>}},
    {Field::kSunElevationDeg, {Source::kSun, [](const Sky& sky) { return sky.sun.elevation_deg; }}},
    {Field::kLight, {Source::kSun, member<&Sky::light>}},
    {Field::kWeatherLight, {Source::kWeather, member<&Sky::weather_light>}},
    {Field::kVisibilityM, {Source::kWeather, member<&Sky::visibility_m>}},
    {Field::kMovementMult, {Source::kWeather, member<&Sky::movement_mult>}},
    {Field::kAudioMasking, {Source::kWeather, member<&Sky::audio_masking>}},
    {Field::kParticles, {Source::kWeather, member<&Sky::particles>}},
    {Field::kGrowthMult, {Source::kWeather, member<&Sky::growth_mult>}},
    {Field::kThirstMult,
     {Source::kComfort, [](const Sky& sky) { return sky.exposure.thirst_mult; }}},
    {Field::kHungerMult,
     {Source::kComfort, [](const Sky& sky) { return sky.exposure.hunger_mult; }}},
    {Field::kStaminaRegenMult,
     {Source::kComfort, [](const Sky& sky) { return sky.exposure.stamina_regen_mult; }}},
    {Field::kEasedVisibilityM,
     {Source::kWholeSky, [](const Sky& sky) { return sky.eased.visibility_m.value; }}},
    {Field::kEasedLight,
     {Source::kWholeSky, [](const Sky& sky) { return sky.eased_light().value; }}},
    {Field::kEasedParticles,
     {Source::kWholeSky, [](const Sky& sky) { return sky.eased.particles.value; }}},
    {Field::kEasedCloudCover,
     {Source::kWholeSky, [](const Sky& sky) { return sky.eased.cloud_cover.value; }}},
    {Field::kAltitudeM, {Source::kSite, member<&Sky::altitude_m>}},
    {Field::kPressureHpa, {Source::kPressure, of_air<&Air::pressure_hpa>}},
    {Field::kHumidity, {Source::kAirMass, of_air<&Air::humidity>}},
    {Field::kDewPointC, {Source::kDew, of_air<&Air::dew_point_c>}},
    {Field::kCloudBaseM, {Source::kDew, of_air<&Air::cloud_base_m>}},
    {Field::kGustMps, {Source::kAirMass, of_air<&Air::gust_mps>}},
});

}  // namespace

Source source_of(Field field) { return kFields[field].source; }

bool follows_vortices(Field field) {
  return source_of(field) == Source::kWind || source_of(field) == Source::kPressure ||
         field == Field::kGustMps || field == Field::kFeelsLikeC;
}

double value_of(Field field, const Sky& sky, const Kinds& kinds) {
  if (field != Field::kKind) return kFields[field].read(sky);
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
