#include "client/core/news_feed.hpp"

#include "almanac/v1/world_service.pb.h"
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
      if (event && is_worth_telling(*event) && !(is_local_ && LocalNews::replaces(*event)))
        tell(*event);
    }
  });
}

void NewsFeed::on_frame(const std::string& world_id, const sky::Sky& sky, bool is_local,
                        const LocalNews::Sentences& sentences) {
  is_local_ = is_local;
  if (std::exchange(world_id_, world_id) != world_id) {
    cursor_.reset();
    return stream_.reopen();
  }
  if (!watched_.sky) return;
  if (watched_.sky->zone_id != sky.zone_id) stream_.reopen();
  if (!is_local) return;
  for (auto& event : LocalNews::between(*watched_.sky, sky, sentences)) tell(std::move(event));
}

void NewsFeed::on_forecast(const sky::Sky& sky, const sky::Forecast& forecast) {
  if (auto warning = is_local_ ? local_.storm_warning(sky, forecast) : std::nullopt)
    tell(std::move(*warning));
}

void NewsFeed::tell(sky::Event event) {
  if (const auto& sky = watched_.sky)
    event.text = local_text(event, sky->calendar(), sky->latitude_deg);
  watched_.news.push_back(std::move(event));
  ++watched_.news_count;
  if (watched_.news.size() > kMaxNews) watched_.news.pop_front();
}

}  // namespace almanac::client
