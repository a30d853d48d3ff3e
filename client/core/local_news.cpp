#include "client/core/local_news.hpp"

#include "shared/sky/queries/zone_news.hpp"

namespace almanac::client {
namespace {

sky::NewsPlace news_place(const sky::Sky& sky) {
  return {sky.zone_id, sky.zone_name.empty() ? sky.zone_id : sky.zone_name};
}

}  // namespace

std::vector<sky::Event> LocalNews::between(const sky::Sky& before, const sky::Sky& after,
                                           const Sentences& sentences) {
  std::vector<sky::Event> news;
  if (sky::Kind kind = after.weather.kind; kind.name() != before.weather.kind.name()) {
    const auto sentence = sentences.find(kind.id());
    if (sentence != sentences.end() && (kind.is_own() || !is_heavy(kind.look()))) {
      sky::KindFacts facts = kind.facts();
      facts.begins = sentence->second;
      kind = {kind.look(), std::move(facts)};
    }
    news.push_back(weather_event(news_place(after), before.weather.kind, kind, after.date.time));
  }
  if (before.band != after.band)
    news.push_back(band_event(news_place(after), before.band, after.band, after.date.time));
  return news;
}

std::optional<sky::Event> LocalNews::storm_warning(const sky::Sky& sky,
                                                   const sky::Forecast& forecast) {
  const GameTime now = sky.date.time;
  for (const sky::Span& span : forecast.spans) {
    const GameTime start = span.interval().start;
    if (span.state() != sky::State::kStorm || start <= now || start > now + sky::kStormWarning ||
        span.kind().has_id_of(sky.weather.kind))
      continue;
    // Someone who walks sees the same storm due at a slightly different time.
    if (warned_of_ && std::chrono::abs(start - *warned_of_) <= sky::kStormWarning) break;
    warned_of_ = start;
    return storm_event(news_place(sky), span.kind(), start, now);
  }
  return std::nullopt;
}

}  // namespace almanac::client
