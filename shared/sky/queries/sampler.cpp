#include "shared/sky/queries/sampler.hpp"

#include "shared/sky/timeline/natural_weather.hpp"
#include "shared/sky/timeline/temperature.hpp"

namespace almanac::sky {
namespace {

void gather(std::span<const float> table, std::span<const std::uint32_t> indexes, float* out) {
  simd::kernels().gather(table.data(), indexes, out);
}

void add_local_heat(const CompiledSky& rules, const Microclimate* locals, std::span<Micro> heats) {
  const LocalHeatScale scale = rules.local_heat_scale();
  for (std::size_t i = 0; i < heats.size(); ++i) heats[i] += scale.of(locals[i].altitude);
  if (!rules.relief().rules().has(Layer::kWarmth)) return;
  for (std::size_t i = 0; i < heats.size(); ++i)
    heats[i] += scale.of_warmth(locals[i].warmth_centi_c);
}

constexpr std::size_t kHeatsAtOnce = 256;

bool looks_back(Source source) {
  return std::ranges::count(std::array{Source::kWind, Source::kHeat, Source::kComfort,
                                       Source::kAirMass, Source::kDew, Source::kPressure},
                            source) > 0;
}

}  // namespace

SamplePlan::SamplePlan(const Timeline& timeline, GameTime time, std::span<const Column> columns) {
  const Revision& revision = timeline.revisions[timeline.revision_index(time)];
  const WeatherRules& rules = revision.compiled_sky->weather();
  const auto quarters_in = [&](GameDuration length) {
    return rules.fronts ? static_cast<int>((length + kQuarter - kInstant) / kQuarter) + 1 : 1;
  };
  can_look_back = quarters_in(blend_time(rules)) <= Trail::kMaxQuarters &&
                  !is_fading(revision.start, time, rules);
  for (const Column& column : columns) {
    Source& source = sources[column.field] = source_of(column.field);
    if (looks_back(source)) {
      if (can_look_back) look_back = blend_time(rules);
      if (!can_look_back) source = Source::kWholeSky;
    }
    needs[source] = true;
    needs_vortices |= follows_vortices(column.field);
  }
  needs_heat = needs[Source::kHeat] || needs[Source::kComfort] || needs[Source::kDew];
  needs_wind = needs[Source::kWind] || needs[Source::kComfort] || needs[Source::kAirMass];
  needs_air_mass = needs[Source::kAirMass] || needs[Source::kDew] || needs[Source::kPressure];
  spans.push_back({TrailSpan::Series::kPresent, quarters_in(look_back), whole(time, kQuarter)});
  if (needs[Source::kCloud])
    spans.push_back({TrailSpan::Series::kAhead, 1, whole(time + cloud_lead(rules), kQuarter)});
}

Sampler::Sampler(const Timeline& timeline, GameTime time, const SamplePlan& plan,
                 std::span<const Column> columns)
    : timeline_(timeline),
      rules_(timeline.rules_at(time)),
      time_(time),
      plan_(plan),
      season_(rules_.calendar().season_at(time)),
      classes_(rules_, timeline.overrides, *timeline.cache, time, plan.look_back,
               std::bind_front(&Sampler::add_class, this)),
      mix_heats_(rules_, {season_, time_}) {
  for (const auto& [field, values] : columns)
    outputs_.push_back({field, plan.sources[field], values});
  if (plan.needs_vortices && vortices_.emplace(timeline, time).empty()) vortices_.reset();
  if (plan.needs[Source::kSnow]) snow_.emplace(timeline, time);
  if (!plan.needs[Source::kCloud]) return;
  classes_ahead_.emplace(
      rules_, nothing_forced_, *timeline.cache, time + cloud_lead(rules_.weather()),
      GameDuration(0), [this](const Zone& /*zone*/, const RecentWeather& ahead) {
        rain_comes_.push_back(static_cast<std::uint8_t>(ahead.now().traits().precipitates));
      });
}

void Sampler::fill(const Sites& sites, Positions positions, std::span<const Trails* const> trails,
                   std::size_t first) {
  const auto classes = classes_.classify(sites, *trails.front());
  for (Output& output : outputs_) {
    if (!sites.site_of_point.empty()) output.buffer.resize(sites.size());
    output.by_site =
        sites.site_of_point.empty() ? output.column.subspan(first, sites.size()) : output.buffer;
    const bool is_local = output.field == Field::kPrecipMmPerHour && !sites.is_level;
    if (!output.by_class.empty() && !is_local)
      gather(output.by_class, classes, output.by_site.data());
    if (output.source == Source::kSnow) snow_->read(sites, output.by_site);
  }
  fill_local(sites, classes);
  site_celsius_.resize(vortices_ ? sites.size() : 0);
  site_pressures_.resize(site_celsius_.size());
  if (plan_.needs_heat) fill_heat(sites, *trails.front(), classes);
  if (plan_.needs[Source::kPressure]) fill_pressure(sites, classes);
  if (plan_.needs[Source::kCloud]) fill_cloud(sites, *trails.back(), classes);
  if (plan_.needs[Source::kSun]) fill_sun(sites, classes);
  if (plan_.needs[Source::kWholeSky]) fill_from_whole_skies(sites);
  for (Output& output : outputs_) gather(output.buffer, sites.site_of_point, &output.column[first]);
  if (vortices_) fill_vortices(sites, positions, classes, first);
}

void Sampler::add_class(const Zone& given, const RecentWeather& recent) {
  const Weather& weather = recent.now();
  Zone zone = given;
  zone.microclimate.wet = RainFactor::kFlatLand;
  set_weather(sky_, zone, weather, time_);
  if (plan_.needs_wind) sky_.wind = wind_of(zone, recent);
  const AirMass mass = plan_.needs_air_mass ? air_mass_of(timeline_, zone, recent) : AirMass();
  set_moving_air(sky_, mass, 0);
  sky_.air.humidity = mass.humidity;
  if (vortices_) vortices_->add_exposures(recent, exposures_);
  for (Output& output : outputs_) {
    if (output.source == Source::kWeather || output.source == Source::kWind ||
        output.source == Source::kAirMass)
      output.by_class.push_back(static_cast<float>(value_of(output.field, sky_, rules_.kinds())));
  }
  class_facts_.push_back({sky_.wind,
                          sky_.weather_light,
                          Micro(sky_.precip_mm_per_hour),
                          {static_cast<float>(cloud_cover_of(weather.kind, weather.intensity)),
                           static_cast<float>(cloud_cover_before_rain(weather))},
                          mass});
  if (!plan_.needs_heat) return;
  if (const GivenWarmth warmth(recent, *zone.weather); !warmth.empty())
    given_warmths_.emplace_back(class_heats_.size(), warmth);
  if (zone.fronts != nullptr) return class_heats_.push_back(state_delta(recent, *zone.weather));
  const Temperature temperature = temperature_at(timeline_, zone, recent);
  class_heats_.push_back(temperature.heat - temperature.given);
}

void Sampler::fill_local(const Sites& sites, std::span<const std::uint32_t> classes) {
  const std::span locals = sites.microclimates;
  for (Output& output : outputs_) {
    for (std::size_t i = 0; output.field == Field::kAltitudeM && i < sites.size(); ++i)
      output.by_site[i] = static_cast<float>(in_metres(locals[i].altitude));
    if (output.field != Field::kPrecipMmPerHour || sites.is_level) continue;
    std::array<Micro, 256> rates;
    const ClassFacts* const facts = class_facts_.data();
    for (std::size_t first = 0; first < sites.size(); first += rates.size()) {
      const std::size_t count = std::min(rates.size(), sites.size() - first);
      for (std::size_t i = 0; i < count; ++i)
        rates[i] = facts[classes[first + i]].precip_mm_per_hour * locals[first + i].wet;
      simd::kernels().to_floats({rates.data(), count}, &output.by_site[first]);
    }
  }
}

void Sampler::fill_heat(const Sites& sites, const Trails& trails,
                        std::span<const std::uint32_t> classes) {
  mix_heats_.use(sites.mix_table.values());
  const WeatherRules& rules = rules_.weather();
  const bool has_fronts = rules.fronts.has_value();
  const auto boundary = has_fronts && is_fading(season_.span.start, time_, rules)
                            ? std::optional(HeatPhase::around_start_of(season_, rules_.calendar()))
                            : std::nullopt;
  const auto mix_of = [&](std::size_t site) -> auto& {
    return sites.mix_table.values()[sites.mixes[site]];
  };
  std::array<Micro, kHeatsAtOnce> room;
  for (std::size_t first = 0; first < sites.size(); first += room.size()) {
    const auto heats = std::span(room).first(std::min(room.size(), sites.size() - first));
    const auto of_class = [table = class_heats_.data(), own = &classes[first]](std::size_t i) {
      return table[own[i]];
    };
    if (has_fronts) {
      mix_heats_.fill(heats, &sites.mixes[first], &trails.jitters[first], of_class);
    } else {
      std::ranges::generate(heats, [&, i = std::size_t{0}]() mutable { return of_class(i++); });
    }
    if (has_fronts && !sites.is_level) add_local_heat(rules_, &sites.microclimates[first], heats);
    for (std::size_t i = 0; boundary && i < heats.size(); ++i) {
      heats[i] +=
          faded(mixed_heat_jump(rules_, mix_of(first + i), *boundary, trails.jitters[first + i]),
                time_ - season_.span.start, rules);
    }
    write_heat(heats, classes.subspan(first), first);
  }
}

void Sampler::write_heat(std::span<Micro> heats, std::span<const std::uint32_t> classes,
                         std::size_t first) {
  const WeatherRules& rules = rules_.weather();
  const HeatScale scale(rules);
  degrees_.resize(heats.size());
  const std::span degrees = degrees_;
  for (std::size_t i = 0; i < heats.size(); ++i) degrees[i] = scale.celsius(heats[i]);
  for (std::size_t i = 0; !given_warmths_.empty() && i < heats.size(); ++i) {
    const auto given = std::ranges::lower_bound(given_warmths_, classes[i], {},
                                                [](const auto& each) { return each.first; });
    if (given != given_warmths_.end() && given->first == classes[i])
      given->second.apply(heats[i], degrees[i], rules);
  }
  for (Output& output : outputs_) {
    if (output.source != Source::kHeat) continue;
    const bool is_celsius = output.field == Field::kTemperatureC;
    simd::kernels().to_floats({is_celsius ? degrees.data() : heats.data(), heats.size()},
                              &output.by_site[first]);
  }
  for (std::size_t i = 0; plan_.needs[Source::kComfort] && i < heats.size(); ++i) {
    sky_.wind = class_facts_[classes[i]].wind;
    set_heat(sky_, heats[i], degrees[i], rules);
    write(Source::kComfort, first + i, sky_);
    if (vortices_) site_celsius_[first + i] = sky_.temperature_c;
  }
  for (std::size_t i = 0; plan_.needs[Source::kDew] && i < heats.size(); ++i) {
    sky_.air.humidity = class_facts_[classes[i]].air_mass.humidity;
    set_dew_point(sky_.air, degrees[i].value());
    write(Source::kDew, first + i, sky_);
  }
}

void Sampler::fill_pressure(const Sites& sites, std::span<const std::uint32_t> classes) {
  for (std::size_t i = 0; i < sites.size(); ++i) {
    const AirMass& mass = class_facts_[classes[i]].air_mass;
    const double pressure_hpa =
        pressure_ahead_hpa(timeline_, sites.zone(rules_, i), time_) - mass.drop_hpa;
    set_moving_air(sky_, mass, pressure_hpa);
    write(Source::kPressure, i, sky_);
    if (vortices_) site_pressures_[i] = pressure_hpa;
  }
}

void Sampler::fill_vortices(const Sites& sites, Positions positions,
                            std::span<const std::uint32_t> classes, std::size_t first) {
  // NOLINTNEXTLINE(bugprone-unchecked-optional-access): the caller has checked
  const Vortices& vortices = *vortices_;
  for (std::size_t i = 0; i < positions.size(); ++i) {
    const Position point = positions[i];
    const std::size_t site = sites.site_of_point.empty() ? i : sites.site_of_point[i];
    // A whole sky was read at the cell's centre, which may be in a vortex that the point is not in.
    if (!vortices.reach(point) &&
        (plan_.can_look_back || !vortices.reach(sites.cells[site].centre())))
      continue;
    if (plan_.can_look_back) {
      const ClassFacts& facts = class_facts_[classes[site]];
      sky_.wind = facts.wind;
      double pressure_hpa = site_pressures_[site];
      vortices.blow(point, std::span(exposures_).subspan(classes[site] * vortices.size()),
                    sky_.wind, pressure_hpa);
      set_moving_air(sky_, facts.air_mass, pressure_hpa);
      sky_.feels_like_c = feels_like_c(site_celsius_[site], sky_.wind.speed_mps);
    } else {
      sky_ = sky_at(timeline_, rules_.zone(sites.zones[site], point, sites.details(site)), time_,
                    Parts::kNoNextOrSnow);
    }
    for (Output& output : outputs_) {
      if (follows_vortices(output.field))
        output.column[first + i] = static_cast<float>(value_of(output.field, sky_, rules_.kinds()));
    }
  }
}

void Sampler::fill_cloud(const Sites& sites, const Trails& ahead,
                         std::span<const std::uint32_t> classes) {
  // NOLINTNEXTLINE(bugprone-unchecked-optional-access): it is set if the plan needs cloud
  const auto later = classes_ahead_->classify(sites, ahead);
  for (Output& output : outputs_) {
    for (std::size_t i = 0; output.source == Source::kCloud && i < classes.size(); ++i)
      output.by_site[i] = class_facts_[classes[i]].cloud_cover[rain_comes_[later[i]]];
  }
}

void Sampler::fill_sun(const Sites& sites, std::span<const std::uint32_t> classes) {
  for (std::size_t i = 0; i < sites.size(); ++i) {
    const double latitude = rules_.latitude_of(sites.zones[i], sites.cells[i].centre().y);
    const std::uint32_t known = latitudes_(std::bit_cast<std::uint64_t>(latitude));
    if (known == suns_.size()) suns_.push_back(sun_at(time_, rules_.calendar(), latitude));
    sky_.sun = suns_[known];
    sky_.light = ambient_light(sky_.sun, class_facts_[classes[i]].weather_light);
    write(Source::kSun, i, sky_);
  }
}

void Sampler::fill_from_whole_skies(const Sites& sites) {
  for (std::size_t i = 0; i < sites.size(); ++i)
    write(Source::kWholeSky, i,
          sky_at(timeline_, sites.zone(rules_, i), time_, Parts::kNoNextOrSnow));
}

void Sampler::write(Source source, std::size_t site, const Sky& sky) {
  for (Output& output : outputs_) {
    if (output.source == source)
      output.by_site[site] = static_cast<float>(value_of(output.field, sky, rules_.kinds()));
  }
}

}  // namespace almanac::sky
