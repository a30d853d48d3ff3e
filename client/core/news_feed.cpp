#include "client/core/news_feed.hpp"

#include "almanac/v1/world_service.pb.h"
#include "shared/sky/queries/zone_news.hpp"
#include "shared/wire/sky/sky.hpp"

namespace almanac::client {
namespace {

constexpr std::chrono::seconds kEventTimeout{30};
constexpr std::size_t kMaxNews = 50;

bool is_worth_telling(const sky::Event& event) {
  const auto is_day = [](const std::string& phase) { return phase == name(sky::DayPhase::kDay); };
  if (event.kind == sky::EventKind::kDayPhase) return is_day(event.name) || is_day(event.previous);
  if (event.kind == sky::EventKind::kMoon) return event.name == name(sky::MoonPhase::kFull);
  return event.kind != sky::EventKind::kDay;
}

// Whether a position works out such events for itself.
bool is_told_locally(const sky::Event& event) {
  return event.kind == sky::EventKind::kWeather || event.kind == sky::EventKind::kBand ||
         event.kind == sky::EventKind::kStormWarning;
}

sky::NewsPlace news_place(const sky::Sky& sky) {
  return {sky.zone_id, sky.zone_name.empty() ? sky.zone_id : sky.zone_name};
}

std::vector<sky::Event> news_between(const sky::Sky& before, const sky::Sky& after,
                                     const NewsFeed::Sentences& sentences) {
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

}  // namespace

NewsFeed::NewsFeed(Calls& calls, WatchedWorld& watched)
    : watched_(watched),
      stream_(
          calls, [this] { begin(); },
          [this](const wire::Failure& failure) {
            const bool cursor_is_bad = failure.reason == name(Reason::kEventsExpired) ||
                                       failure.reason == name(Reason::kBadArgument);
            if (cursor_is_bad) cursor_.reset();
          }) {}

void NewsFeed::begin() {
  v1::WatchEventsRequest request;
  request.set_zone_id(watched_.sky->zone_id);
  if (cursor_) request.set_after_sequence(raw(*cursor_));
  stream_.open<v1::WatchEventsResponse>(request, kEventTimeout, [this](const auto& batch) {
    if (batch.world_id() != world_id_) return;
    cursor_ = EventSequence{batch.cursor()};
    for (const v1::Event& message : batch.events()) {
      const auto event = wire::decode(message);
      if (event && is_worth_telling(*event) && !(is_local_ && is_told_locally(*event)))
        tell(*event);
    }
  });
}

void NewsFeed::on_frame(const std::string& world_id, const sky::Sky& sky, bool is_local,
                        const Sentences& sentences) {
  is_local_ = is_local;
  if (std::exchange(world_id_, world_id) != world_id) {
    cursor_.reset();
    return stream_.reopen();
  }
  if (!watched_.sky) return;
  if (watched_.sky->zone_id != sky.zone_id) stream_.reopen();
  if (!is_local) return;
  for (auto& event : news_between(*watched_.sky, sky, sentences)) tell(std::move(event));
}

// Warns once of each storm, when it is under an hour away.
void NewsFeed::on_forecast(const sky::Sky& sky, const sky::Forecast& forecast) {
  if (!is_local_) return;
  const GameTime now = sky.date.time;
  for (const sky::Span& span : forecast.spans) {
    const GameTime start = span.interval().start;
    if (span.state() != sky::State::kStorm || start <= now || start > now + sky::kStormWarning ||
        span.kind().has_id_of(sky.weather.kind))
      continue;
    // Someone who walks sees the same storm due at a slightly different time.
    if (warned_of_ && std::chrono::abs(start - *warned_of_) <= sky::kStormWarning) break;
    warned_of_ = start;
    return tell(storm_event(news_place(sky), span.spells.front().weather, start, now));
  }
}

void NewsFeed::tell(sky::Event event) {
  if (const auto& sky = watched_.sky)
    event.text = local_text(event, sky->calendar(), sky->latitude_deg);
  watched_.news.push_back(std::move(event));
  ++watched_.news_count;
  if (watched_.news.size() > kMaxNews) watched_.news.pop_front();
}

}  // namespace almanac::client
