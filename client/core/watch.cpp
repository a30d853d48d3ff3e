#include "client/core/watch.hpp"

#include <grpcpp/channel.h>

#include "almanac/v1/world_service.grpc.pb.h"
#include "client/core/follower.hpp"
#include "shared/wire/call.hpp"
#include "shared/wire/request.hpp"
#include "shared/wire/target.hpp"

namespace almanac::client {
namespace {

using namespace std::chrono_literals;

// Faster than the server's default, so that the shown temperature keeps up with a short day.
constexpr std::chrono::milliseconds kHeartbeat = 2s;
constexpr std::chrono::milliseconds kPatience = 3 * kHeartbeat;
constexpr std::chrono::milliseconds kEventPatience = 30s;
constexpr std::size_t kMaxNews = 50;
constexpr GameDuration kForecastLength = 3 * kDay;

template <class Message, class Take>
grpc::Status read_all(std::unique_ptr<grpc::ClientReader<Message>> reader,
                      const std::function<void()>& heard, Take take) {
  for (Message message; reader->Read(&message);) {
    heard();
    take(message);
  }
  return reader->Finish();
}

bool is_worth_telling(const sky::Event& event) {
  const auto is_day = [](const std::string& phase) { return phase == name(sky::DayPhase::kDay); };
  if (event.kind == sky::EventKind::kDayPhase) return is_day(event.name) || is_day(event.previous);
  if (event.kind == sky::EventKind::kMoon) return event.name == name(sky::MoonPhase::kFull);
  return event.kind != sky::EventKind::kDay;
}

}  // namespace

class Watch::Streams {
 public:
  Streams(const std::string& address, const std::optional<sky::Place>& place,
          std::function<void()> on_change)
      : caller_{.channel = wire::connect(address), .service = "WorldService", .timeout = 2s},
        stub_(caller_.channel),
        on_change_(std::move(on_change)),
        place_(place.value_or(sky::Place())),
        picture_{.link = {.address = wire::host_and_port_of(address)}},
        events_(std::bind_front(&Streams::read_events, this),
                std::bind_front(&Streams::on_events_lost, this), kEventPatience),
        zones_(
            std::bind_front(&Streams::read_zones, this), [](const wire::Failure&) {}, kPatience),
        sky_(place ? std::make_unique<Follower>(std::bind_front(&Streams::read_sky, this),
                                                std::bind_front(&Streams::on_sky_lost, this),
                                                kPatience)
                   : nullptr),
        keeper_([this](const std::stop_token& stop) { keep(stop); }) {}

  Picture picture(Steady::time_point now) const {
    const std::scoped_lock lock(mutex_);
    Picture copy = picture_;
    if (copy.sky) set_time(*copy.sky, std::min(clock_.at(now), copy.sky->calendar.last_moment()));
    return copy;
  }

  void look_at(sky::Place place) {
    change([&] { place_ = std::move(place); });
    if (sky_) sky_->reopen();
  }

  void feed(const play::SkyFrame& frame) {
    bool needs_other_events = false;
    change([&] {
      const bool is_other_world = world_id_ != frame.world_id;
      if (is_other_world && !world_id_.empty()) cursor_.reset();
      if (is_other_world) clock_ = {};
      needs_other_events =
          is_other_world || !picture_.sky || picture_.sky->zone_id != frame.sky.zone_id;
      // The forecast moves by the hour. Between hours, only forced weather changes it.
      const auto now = Steady::now();
      forecast_is_stale_ =
          forecast_is_stale_ || needs_other_events || now - forecast_asked_at_ > kHeartbeat ||
          picture_.sky->weather != frame.sky.weather ||
          whole(picture_.sky->date.time, kHour) != whole(frame.sky.date.time, kHour);
      if (forecast_is_stale_) forecast_asked_at_ = now;
      world_id_ = frame.world_id;
      picture_.sky = frame.sky;
      picture_.pace = frame.pace;
      picture_.link.state = Link::State::kLive;
      clock_.sync(frame.epoch, frame.sky.date.time, frame.pace.game_ms_per_second, now);
    });
    wake_keeper_.notify_one();
    if (needs_other_events) events_.reopen();
  }

  std::int64_t refresh_forecast() {
    const std::scoped_lock lock(mutex_);
    forecast_is_stale_ = true;
    wake_keeper_.notify_one();
    return forecasts_begun_;
  }

  void lose(const std::string& problem, bool for_good) {
    change([&] {
      Link& link = picture_.link;
      link.problem = problem;
      clock_.hold(Steady::now());
      if (link.state == Link::State::kLive) {
        link.state = Link::State::kReconnecting;
        link.lost_at = Steady::now();
      }
      if (for_good) link.state = Link::State::kRefused;
    });
  }

 private:
  template <class Edit>
  void change(Edit edit) {
    {
      const std::scoped_lock lock(mutex_);
      edit();
    }
    on_change_();
  }

  grpc::Status read_sky(grpc::ClientContext& context, const std::function<void()>& heard) {
    v1::WatchSkyRequest request;
    request.set_heartbeat_ms(kHeartbeat.count());
    change([&] { wire::encode_place(place_, request); });
    return read_all(stub_.WatchSky(&context, request), heard, [this](const auto& frame) {
      if (frame.stale()) return lose("this relay has lost its server, and its sky is stale", false);
      feed({wire::decode(frame.sky()), wire::decode_pace(frame.sky()), frame.world_id(),
            Epoch{frame.epoch()}});
    });
  }

  void on_sky_lost(const wire::Failure& failure) {
    if (failure.reason == name(Reason::kUnauthenticated)) return lose(describe(failure), true);
    const bool zone_is_unknown = failure.reason == name(Reason::kUnknownZone);
    bool zone_is_gone = false;
    change([&] {
      zone_is_gone = zone_is_unknown && picture_.sky;
      if (!zone_is_gone) return;
      place_ = sky::ZoneId::unzoned().key();
      tell({.kind = sky::EventKind::kReload,
            .time = picture_.sky->date.time,
            .text = "That zone no longer exists."});
    });
    if (!zone_is_gone) lose(describe(failure), zone_is_unknown || failure.code == "UNIMPLEMENTED");
  }

  grpc::Status read_zones(grpc::ClientContext& context, const std::function<void()>& heard) {
    v1::WatchZonesRequest request;
    request.set_heartbeat_ms(kHeartbeat.count());
    return read_all(stub_.WatchZones(&context, request), heard, [this](const auto& frame) {
      auto zones = std::make_shared<std::vector<ZoneWeather>>();
      for (const auto& zone : frame.zones()) {
        zones->push_back({zone.zone_id(), zone.biome_id(),
                          wire::decode_look(zone.state(), zone.heavy()), zone.forced(),
                          zone.temperature_c(), wire::decode_shown<sky::Band>(zone.band())});
      }
      change([&] { picture_.zones = std::move(zones); });
    });
  }

  grpc::Status read_events(grpc::ClientContext& context, const std::function<void()>& heard) {
    v1::WatchEventsRequest request;
    change([&] {
      request.set_zone_id(picture_.sky ? picture_.sky->zone_id : sky::ZoneId::unzoned().key());
      if (cursor_) request.set_after_sequence(raw(*cursor_));
    });
    return read_all(stub_.WatchEvents(&context, request), heard, [this](const auto& batch) {
      change([&] {
        if (!world_id_.empty() && batch.world_id() != world_id_) return;
        cursor_ = EventSequence{batch.cursor()};
        for (const auto& message : batch.events()) {
          const auto event = wire::decode(message);
          if (event && is_worth_telling(*event)) tell(*event);
        }
      });
    });
  }

  void on_events_lost(const wire::Failure& failure) {
    const bool cursor_is_bad = failure.reason == name(Reason::kEventsExpired) ||
                               failure.reason == name(Reason::kBadArgument);
    if (cursor_is_bad) change([&] { cursor_.reset(); });
  }

  void tell(sky::Event event) {
    picture_.news.push_back(std::move(event));
    if (picture_.news.size() > kMaxNews) picture_.news.pop_front();
  }

  // Watches for silence, and fetches what is not streamed.
  void keep(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      std::unique_lock lock(mutex_);
      wake_keeper_.wait_for(lock, stop, 1s, [this] { return forecast_is_stale_; });
      const auto sky = std::exchange(forecast_is_stale_, false) ? picture_.sky : std::nullopt;
      const auto number = ++forecasts_begun_;
      lock.unlock();
      for (Follower* follower : {sky_.get(), &zones_, &events_}) {
        if (follower != nullptr) follower->check_silence();
      }
      if (sky && !stop.stop_requested()) fetch_forecast(*sky, number);
    }
  }

  bool fetch_shapes() {
    v1::ListZonesRequest request;
    std::vector<std::pair<int, ZoneShape>> ranked;
    auto grounds = std::make_shared<ZoneGrounds>();
    for (bool has_more = true; has_more; has_more = !request.page_token().empty()) {
      v1::ListZonesResponse page;
      if (caller_.call(request, page)) return false;
      for (const auto& zone : page.zones()) {
        (*grounds)[zone.id()] = {zone.heat_bias_c(), zone.fertility()};
        sky::Polygon outline;
        for (const auto& corner : zone.outline()) outline.push_back(wire::decode(corner));
        if (!outline.empty())
          ranked.push_back({zone.priority(), {zone.id(), outline, sky::bounds(outline)}});
      }
      request.set_page_token(page.next_page_token());
    }
    std::ranges::stable_sort(ranked, {}, &std::pair<int, ZoneShape>::first);
    auto shapes = std::make_shared<std::vector<ZoneShape>>();
    for (auto each = ranked.rbegin(); each != ranked.rend(); ++each)
      shapes->push_back(std::move(each->second));
    change([&] {
      picture_.shapes = std::move(shapes);
      picture_.grounds = std::move(grounds);
    });
    return true;
  }

  void fetch_forecast(const sky::Sky& sky, std::int64_t number) {
    v1::GetWorldResponse world;
    if (caller_.call(v1::GetWorldRequest(), world)) return;
    if (const auto version = fmt::format("{} {}", world.world_id(), world.revision());
        version != shapes_of_ && fetch_shapes())
      shapes_of_ = version;
    // Whole hours, so that the strip moves a column at a time.
    const auto hours = std::min(kForecastLength, GameDuration(world.forecast_horizon_ms())) / kHour;
    v1::GetForecastRequest request;
    request.set_zone_id(sky.zone_id);
    request.mutable_from()->set_game_ms(ms(sky.date.time - into(sky.date.time, kHour)));
    request.mutable_length()->set_game_ms((hours * kHour).count());
    request.set_sample_count(static_cast<int>(hours));
    v1::GetForecastResponse reply;
    if (hours > 0 && caller_.call(request, reply)) return;
    auto forecast = wire::decode_forecast(reply);
    // The top of this hour is past, and the weather may have changed since.
    if (!forecast.samples.empty()) forecast.samples.front() = {sky.date.time, sky.temperature_c};
    change([&] {
      picture_.world_name = world.name();
      picture_.forecast_number = number;
      picture_.forecast = std::make_shared<sky::Forecast>(std::move(forecast));
    });
  }

  const wire::Caller caller_;
  v1::WorldService::Stub stub_;
  const std::function<void()> on_change_;

  mutable std::mutex mutex_;
  std::condition_variable_any wake_keeper_;
  sky::Place place_;
  Picture picture_;
  SmoothClock clock_;
  std::string world_id_;
  std::optional<EventSequence> cursor_;
  bool forecast_is_stale_ = false;
  std::int64_t forecasts_begun_ = 0;
  Steady::time_point forecast_asked_at_;
  std::string shapes_of_;  // which world and revision; the keeper's

  // Each of these may use those above it, and so is destroyed before them.
  Follower events_;
  Follower zones_;
  const std::unique_ptr<Follower> sky_;
  std::jthread keeper_;
};

Watch::Watch(const std::string& address, const std::optional<sky::Place>& place,
             std::function<void()> on_change) {
  wire::route_grpc_log(nullptr);
  streams_ = std::make_unique<Streams>(address, place, std::move(on_change));
}

Watch::~Watch() = default;

Picture Watch::picture(Steady::time_point now) const { return streams_->picture(now); }

void Watch::look_at(sky::Place place) { streams_->look_at(std::move(place)); }

std::int64_t Watch::refresh_forecast() { return streams_->refresh_forecast(); }

void Watch::feed(const play::SkyFrame& frame) { streams_->feed(frame); }

void Watch::lose(const std::string& problem, bool for_good) { streams_->lose(problem, for_good); }

std::string describe(const Link& link, Steady::time_point now) {
  switch (link.state) {
    case Link::State::kLive:
      return "";
    case Link::State::kRefused:
      return fmt::format("{}: {}", link.address, link.problem);
    case Link::State::kConnecting:
      return link.problem.empty()
                 ? fmt::format("Connecting to {}...", link.address)
                 : fmt::format("Cannot reach {}: {}. Trying again...", link.address, link.problem);
    case Link::State::kReconnecting:
      return fmt::format(
          "Reconnecting to {} for {}: {}", link.address,
          sky::format_rough_duration(std::chrono::ceil<std::chrono::seconds>(now - link.lost_at)),
          link.problem);
  }
  return "";
}

const std::string& zone_at(const std::vector<ZoneShape>& shapes, sky::Position position) {
  for (const auto& zone : shapes) {
    if (zone.bounds.contains(position) && contains(zone.shape, position)) return zone.zone_id;
  }
  return sky::ZoneId::unzoned().key();
}

std::string unreachable(const std::string& address, const std::string& problem) {
  return fmt::format(
      "cannot reach a server at {}: {}. Start almanac-server, or name one with --server", address,
      problem);
}

Result<sky::Sky> fetch_sky(const std::string& address, const sky::Place& place) {
  wire::route_grpc_log(nullptr);
  v1::GetSkyRequest request;
  wire::encode_place(place, request);
  v1::GetSkyResponse reply;
  const wire::Caller caller{
      .channel = wire::connect(address), .service = "WorldService", .timeout = 5s};
  const auto failure = caller.call(request, reply);
  if (!failure) return wire::decode(reply.sky());
  if (failure->from_server) return refuse(Reason::kBadArgument, "{}", failure->message);
  return refuse(Reason::kBadArgument, "{}",
                unreachable(wire::host_and_port_of(address), describe(*failure)));
}

}  // namespace almanac::client
