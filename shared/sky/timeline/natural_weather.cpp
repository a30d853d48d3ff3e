#include "shared/sky/timeline/natural_weather.hpp"

#include "shared/sky/timeline/storms.hpp"
#include "shared/sky/timeline/timeline_cache.hpp"

namespace almanac::sky {
namespace {

// A cell keeps this many consecutive blocks, which covers a sky's look back and the usual horizon.
constexpr std::int64_t kBlocksKept = 16;

// With braces, GCC would first clear the whole of it, which takes a twentieth of a sky's time.
Spell plain_spell(Interval span, Kind kind, Micro intensity) {
  Spell spell;
  spell.span = span;
  spell.weather.kind = std::move(kind);
  spell.weather.intensity = intensity;
  return spell;
}

}  // namespace

Spell NaturalWeather::from(GameTime time) {
  const bool starts_afresh = time < std::exchange(latest_, time);
  if (starts_afresh) events_.until = run_.end = kFirstMoment;
  if (time >= events_.until) events_ = zone_.event_weather->at(zone_.number, time);
  if (has_storms_ && (starts_afresh || !storms_ || time >= cover_.until)) read_storms(time);
  if (const auto* event = events_.winner)
    return {{time, events_.until},
            {event->kind, event->intensity, {}, event->id, {}, event->given}};
  const GameTime until = std::min(events_.until, cover_.until);
  if (storm_ != nullptr) return {{time, until}, storm_weather(*zone_.kinds, *storm_, cover_.cover)};
  const auto [end, weather] = zone_.fronts != nullptr ? under_fronts(time) : rolled(time);
  return plain_spell({time, std::min(until, end)},
                     zone_.kinds->at_intensity(weather.kind, weather.intensity), weather.intensity);
}

MatchedWeather NaturalWeather::picked_at(GameTime time) {
  if (zone_.fronts == nullptr) return rolled(time).weather;
  read_only(time);
  return under_fronts(time).weather;
}

void NaturalWeather::read_storms(GameTime time) {
  if (const auto stretch = whole(time, kStormStretch);
      std::exchange(storm_stretch_, stretch) != stretch)
    storms_ = natural_storms_around(*zone_.compiled_sky, cache_, time);
  storm_ = nullptr;
  cover_ = {.until = next_whole(time, kStormStretch)};
  for (const auto& storm : *storms_) {
    if (storm->span().end <= time) continue;
    const auto [cover, until] =
        storm->cover_at(storm_point_ ? *storm_point_ : cell().centre(), time);
    cover_.until = std::min(cover_.until, until);
    if (cover == StormPart::kOutside) continue;
    storm_ = storm.get();
    cover_.cover = cover;
  }
}

BaseHeat NaturalWeather::heat_at(GameTime time) {
  if (zone_.fronts == nullptr) return zone_heat(zone_, season_at(time), time);
  BaseHeat heat =
      mixed_heat(*zone_.compiled_sky, mix(), {span_at(time), time}, block_at(time).jitter);
  heat.local = zone_.local_heat;
  return heat;
}

Micro NaturalWeather::heat_jump(GameTime boundary) {
  if (zone_.fronts == nullptr) return zone_heat_jump(zone_, boundary);
  return mixed_heat_jump(*zone_.compiled_sky, mix(),
                         HeatPhase::around_start_of(span_at(boundary), *zone_.calendar),
                         block_at(boundary).jitter);
}

const ClimateMix& NaturalWeather::mix() {
  if (mix_) return *mix_;
  const CompiledSky& rules = *zone_.compiled_sky;
  if (zone_.names_biome) return mix_.emplace(ClimateMix::of(zone_.microclimate.climate));
  if (!rules.near_zones().contains(cell()))
    return mix_.emplace(ClimateMix::of(rules.climate_of(ZoneNumber::kUnzoned, cell().centre().y)));
  const CellSummary summary = cache_.summary_of(rules, cell());
  return mix_.emplace(summary.is_complete() ? lengthen(summary.mix())
                                            : cache_.surroundings_of(rules, cell()).mix);
}

const SeasonSpan& NaturalWeather::span_at(GameTime time) {
  if (!season_.span.contains(time)) season_ = zone_.calendar->season_at(time);
  return season_;
}

[[gnu::noinline]] const CellBlock& NaturalWeather::block_at(GameTime time) {
  const std::int64_t number = whole(time, kJitterSpacing);
  const std::int64_t before = std::exchange(block_number_, number);
  if (before == number) return *block_;
  const CompiledSky& rules = *zone_.compiled_sky;
  const auto key = [&] {
    return CacheSeries(
               hash_of(rules.weather_key(zone_.number, zone_.microclimate, zone_.names_biome),
                       number % kBlocksKept),
               hash_of(rules.serial(), number))
        .at(cell());
  };
  const Jitter old = block_ ? block_->jitter : Jitter();
  const bool follows = block_ && before + 1 == number;
  block_ = keep_ == Keep::kBlocks ? cache_.blocks.find(key()) : std::nullopt;
  if (!block_) {
    block_.emplace().jitter = {follows ? old.after : fields().jitter_at(cell(), number),
                               fields().jitter_at(cell(), number + 1)};
    read_along({zone_, cell(), mix(), block_->jitter}, span_at(time), number * kQuartersPerKnot,
               block_->quarters, fields());
    if (keep_ == Keep::kBlocks) cache_.blocks.put(key(), *block_);
  }
  codes_ = block_->quarters;
  first_quarter_ = number * kQuartersPerKnot;
  return *block_;
}

void NaturalWeather::recall(Trail trail, int length, std::int64_t last) {
  const auto codes = std::span(recalled_).first(static_cast<std::size_t>(length));
  for (int age = length; WeatherCode & code : codes) code = trail.at_age(--age);
  codes_ = codes;
  first_quarter_ = last - length + 1;
}

void NaturalWeather::read_only(GameTime time) {
  const auto code = std::span(recalled_).first(1);
  first_quarter_ = whole(time, kQuarter);
  read_along({zone_, cell(), mix(), fields().jitter_around(cell(), time)}, span_at(time),
             first_quarter_, code, fields());
  codes_ = code;
}

MatchedRun NaturalWeather::under_fronts(GameTime time) {
  const std::int64_t quarter = whole(time, kQuarter);
  if (quarter < first_quarter_ || quarter >= first_quarter_ + std::ssize(codes_)) block_at(time);
  const auto first = codes_.begin() + static_cast<std::ptrdiff_t>(quarter - first_quarter_);
  const auto end =
      std::find_if(first, codes_.end(), [&](WeatherCode code) { return code != *first; });
  return {kFirstMoment + (quarter + (end - first)) * kQuarter, first->under(*zone_.weather)};
}

const ZoneSeason& NaturalWeather::season_at(GameTime time) {
  if (!rolls_ || !rolls_->season().span.contains(time)) rolls_.emplace(zone_, time);
  return rolls_->season();
}

MatchedRun NaturalWeather::rolled(GameTime time) {
  const Period period = period_at(zone_, time);
  if (period_ != period) {
    season_at(time);
    const bool follows = period_ && successor(*period_) == period;
    roll_ = follows ? rolls_->roll_after(roll_, period) : rolls_->roll_in(period);
    period_ = period;
  }
  if (time >= run_.end) run_ = rolls_->run_from(time, roll_);
  return run_;
}

Weather weather_at(const Overrides& overrides, const Zone& zone, NaturalWeather& natural,
                   GameTime time) {
  Weather found;
  walk(overrides, zone, natural, {time, time + kInstant}, [&](Spell&& piece) {
    found = std::move(piece.weather);
    return false;
  });
  return found;
}

}  // namespace almanac::sky
