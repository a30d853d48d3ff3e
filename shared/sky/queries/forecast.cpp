#include "shared/sky/queries/forecast.hpp"

#include "shared/sky/queries/outlook.hpp"
#include "shared/sky/queries/sky.hpp"
#include "shared/sky/timeline/temperature.hpp"

namespace almanac::sky {
namespace {

constexpr std::size_t kMaxSpellBytes = 3 << 20;

bool continues(const Span& span, const Spell& spell) {
  // A reload can give a world's own kind another label or state, which a span has only one of.
  const Kind& kind = spell.weather.kind;
  return span.interval().end == spell.span.start &&
         (kind.is_own() ? span.kind() == kind : span.kind().has_id_of(kind)) &&
         span.spells.front().weather.event == spell.weather.event &&
         span.spells.front().weather.storm == spell.weather.storm &&
         span.forced() == spell.weather.forced_by.has_value();
}

// An upper bound on what a spell adds to a reply, if it opens a span.
std::size_t wire_bytes_of(const Weather& weather) {
  constexpr std::size_t kNumbers = 100;
  return kNumbers + weather.kind.id().size() + weather.kind.label().size() +
         (weather.event ? weather.event->size() : 0) + (weather.storm ? weather.storm->size() : 0);
}

std::vector<Sample> sample(const Timeline& timeline, const ResolvedPlace& place, Interval span,
                           int count) {
  std::vector<Sample> samples;
  for (int i = 0; i < count; ++i) {
    const GameTime time =
        span.start + GameDuration(floor_div(Wide{span.length().count()} * i, count));
    if (const auto zone = timeline.rules_at(time).find(place)) {
      const Micro precip = precip_at(*zone, weather_at(timeline, *zone, time), time);
      samples.push_back(
          {time, temperature_at(timeline, *zone, time).celsius.value(), precip.value()});
    }
  }
  return samples;
}

}  // namespace

Result<Zone> locate_during(const Timeline& timeline, const Place& place, Interval span) {
  auto zone = timeline.locate(place, span.start);
  const auto* typed = std::get_if<std::string>(&place);
  if (zone || typed == nullptr) return zone;
  for (const Revision& revision : timeline.revisions) {
    if (!span.contains(revision.start)) continue;
    if (auto added = timeline.locate(place, revision.start)) return added;
  }
  return zone;
}

Forecast forecast(const Timeline& timeline, const Zone& zone, Interval span, int sample_count) {
  const auto today = timeline.revisions.back().compiled_sky->find(zone.id);
  const ResolvedPlace place = asked_place(zone);
  const auto most =
      timeline.varies_by_cell_since(span.start) ? kMaxPageLengthWithCells : kMaxPageLength;
  Forecast page{.zone_id = (today ? *today : zone).written_id(),
                .covered = {span.start, std::min(span.end, span.start + most)}};
  std::size_t count = 0;
  std::size_t bytes = 0;
  for_each_spell(timeline, place, page.covered, [&](const Spell& spell) {
    bytes += wire_bytes_of(spell.weather);
    if (++count > kMaxSpellsPerPage || bytes > kMaxSpellBytes) {
      page.covered.end = spell.span.start;
      return false;
    }
    if (page.spans.empty() || !continues(page.spans.back(), spell))
      page.spans.push_back({.from_deg = arrives_from_deg(timeline, spell)});
    page.spans.back().spells.push_back(spell);
    return true;
  });
  page.samples = sample(timeline, place, page.covered, sample_count);
  return page;
}

}  // namespace almanac::sky
