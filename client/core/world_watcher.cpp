#include "client/core/world_watcher.hpp"

#include <grpcpp/channel.h>
#include <atomic>

#include "almanac/v1/world_service.grpc.pb.h"
#include "client/core/glide.hpp"
#include "client/core/local_news.hpp"
#include "client/core/reconnecting_stream.hpp"
#include "client/core/sky_reader.hpp"
#include "shared/weather/trigonometry.hpp"
#include "shared/wire/call.hpp"
#include "shared/wire/request.hpp"
#include "shared/wire/target.hpp"

namespace almanac::client {
namespace {

using namespace std::chrono_literals;

// Faster than the server's default, so that the shown temperature keeps up with a short day.
constexpr std::chrono::milliseconds kHeartbeat = 2s;
constexpr std::chrono::milliseconds kSkyTimeout = 3 * kHeartbeat;
constexpr std::chrono::milliseconds kEventTimeout = 30s;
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

class WorldWatcher::Streams {
 public:
  Streams(const std::string& address, const std::optional<sky::Place>& place,
          std::function<void()> on_change)
      : caller_{.channel = wire::connect(address), .service = "WorldService", .timeout = 2s},
        stub_(caller_.channel),
        on_change_(std::move(on_change)),
        reader_(stub_, place.value_or(sky::Place()), kHeartbeat),
        watched_{.connection = {.address = wire::host_and_port_of(address)}},
        events_(std::bind_front(&Streams::read_events, this),
                std::bind_front(&Streams::on_events_lost, this), kEventTimeout),
        zones_(
            std::bind_front(&Streams::read_zones, this), [](const wire::Failure&) {}, kSkyTimeout),
        sky_(place ? std::make_unique<ReconnectingStream>(
                         std::bind_front(&Streams::read_sky, this),
                         std::bind_front(&Streams::on_sky_lost, this), kSkyTimeout)
                   : nullptr),
        poller_([this](const std::stop_token& stop) { poll_loop(stop); }) {}

  WatchedWorld watched(Steady::time_point now) const {
    const std::scoped_lock lock(mutex_);
    WatchedWorld copy = watched_;
    if (copy.sky) {
      const sky::Calendar& calendar = watched_.sky->calendar();
      set_time(*copy.sky, calendar, std::min(clock_.at(now), calendar.last_moment()));
      glide_.apply(copy.sky->eased, now);
    }
    return copy;
  }

  void look_at(sky::Place place) {
    if (reader_.move_to(std::move(place)) && sky_) sky_->reopen();
  }

  void limit_forecast(GameDuration longest) {
    if (longest_forecast_.exchange(longest) != longest) refresh_forecast();
  }

  void want_radar(RadarUse use, bool is_wanted) {
    if (radars_.want(use, is_wanted)) refresh_forecast();
  }

  play::SkyFrame feed(play::SkyFrame frame) {
    if (const auto calendar = frame.needs_calendar ? calendar_of(frame.world_id) : std::nullopt)
      set_time(frame.sky, *calendar, frame.sky.date.time);
    bool needs_other_events = false;
    change([&] {
      const bool is_other_world = world_id_ != frame.world_id;
      if (is_other_world && !world_id_.empty()) cursor_.reset();
      if (is_other_world) clock_ = {};
      needs_other_events =
          is_other_world || !watched_.sky || watched_.sky->zone_id != frame.sky.zone_id;
      // The forecast's window moves each game hour. Within an hour, only forced weather changes it.
      const auto now = Steady::now();
      forecast_is_stale_ =
          forecast_is_stale_ || needs_other_events || now - forecast_asked_at_ > kHeartbeat ||
          watched_.sky->weather != frame.sky.weather || watched_.sky->next != frame.sky.next ||
          whole(watched_.sky->date.time, kHour) != whole(frame.sky.date.time, kHour);
      if (watched_.sky && !is_other_world && has_local_news(frame.sky)) {
        for (auto& event : local_news_.between(*watched_.sky, frame.sky)) tell(std::move(event));
      }
      if (forecast_is_stale_) forecast_asked_at_ = now;
      if (watched_.sky && !is_other_world) {
        sky::Eased shown = watched_.sky->eased;
        shown.advance(frame.sky.date.time - watched_.sky->date.time);
        glide_.begin(shown, frame.sky.eased, now);
      }
      world_id_ = frame.world_id;
      watched_.sky = frame.sky;
      watched_.pace = frame.pace;
      watched_.connection.state = ConnectionStatus::State::kLive;
      clock_.sync(frame.epoch, frame.sky.date.time, frame.pace.game_ms_per_second, now);
    });
    wake_poller_.notify_one();
    if (needs_other_events) events_.reopen();
    return frame;
  }

  std::int64_t refresh_forecast() {
    const std::scoped_lock lock(mutex_);
    forecast_is_stale_ = true;
    wake_poller_.notify_one();
    return forecasts_begun_;
  }

  void lose(const std::string& problem, bool is_permanent) {
    change([&] {
      ConnectionStatus& connection = watched_.connection;
      connection.problem = problem;
      clock_.hold(Steady::now());
      if (connection.state == ConnectionStatus::State::kLive) {
        connection.state = ConnectionStatus::State::kReconnecting;
        connection.lost_at = Steady::now();
      }
      if (is_permanent) connection.state = ConnectionStatus::State::kRefused;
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

  bool has_local_news(const sky::Sky& sky) const {
    return sky.cell && std::holds_alternative<sky::Position>(reader_.place());
  }

  // The first call for a world waits for the server, so that no date is ever shown on the wrong
  // calendar. The poller keeps the calendar up to date after that.
  std::optional<sky::Calendar> calendar_of(const std::string& world_id) {
    std::unique_lock lock(mutex_);
    if (calendar_world_id_ != world_id) {
      lock.unlock();
      v1::GetWorldResponse world;
      if (caller_.call(v1::GetWorldRequest(), world)) return std::nullopt;
      learn(world);
      lock.lock();
    }
    return calendar_;
  }

  void learn(const v1::GetWorldResponse& world) {
    auto calendar = wire::decode(world.calendar());
    auto kinds = std::make_shared<std::vector<sky::Kind>>();
    auto effects = std::make_shared<std::map<std::string, sky::Effects>>();
    std::map<std::string, std::string> sentences;
    for (const auto& kind : world.kinds()) {
      sentences[kind.id()] = kind.begins();
      (*effects)[kind.id()] = {.visibility_m = kind.visibility_m(),
                               .particles = kind.particles(),
                               .light = kind.light()};
      if (!kind.built_in())
        kinds->push_back(wire::decode(
            wire::KindFields{kind.like(), kind.heavy(), kind.id(), kind.label(), kind.colour()}));
    }
    const std::scoped_lock lock(mutex_);
    calendar_world_id_ = world.world_id();
    calendar_ = std::move(calendar);
    watched_.own_kinds = std::move(kinds);
    watched_.effects = std::move(effects);
    watched_.metres_per_tile = world.metres_per_tile();
    local_news_.set_sentences(std::move(sentences));
    const double from_deg = world.fronts().from_deg();
    const auto [east, south] =
        sky::heading_toward(sky::Micro(from_deg >= 0 && from_deg <= 360 ? from_deg + 180 : 0));
    const double speed = world.fronts().speed_tiles_per_hour();
    watched_.drift = {east.value() * speed, south.value() * speed};
  }

  grpc::Status read_sky(grpc::ClientContext& context, const std::function<void()>& heard) {
    return reader_.read(context, [&](const SkyReader::Frame& frame) {
      heard();
      if (frame.is_stale)
        return lose("this relay has lost its server, and its sky is stale", false);
      feed({wire::decode(frame.sky), wire::decode_pace(frame.sky), frame.world_id, frame.epoch,
            frame.sky.has_own_calendar()});
    });
  }

  void on_sky_lost(const wire::Failure& failure) {
    if (failure.reason == name(Reason::kUnauthenticated)) return lose(describe(failure), true);
    const bool zone_is_unknown = failure.reason == name(Reason::kUnknownZone);
    bool zone_is_gone = false;
    change([&] {
      zone_is_gone = zone_is_unknown && watched_.sky;
      if (!zone_is_gone) return;
      reader_.move_to(sky::ZoneId::unzoned().key());
      tell({.kind = sky::EventKind::kReload,
            .time = watched_.sky->date.time,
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
        zones->push_back({zone.zone_id(), zone.biome_id(), wire::kind_of(zone, zone.heavy()),
                          zone.forced(), zone.temperature_c(),
                          wire::decode_or_default<sky::Band>(zone.band()), zone.zone_name()});
      }
      change([&] { watched_.zones = std::move(zones); });
    });
  }

  grpc::Status read_events(grpc::ClientContext& context, const std::function<void()>& heard) {
    v1::WatchEventsRequest request;
    change([&] {
      request.set_zone_id(watched_.sky ? watched_.sky->zone_id : sky::ZoneId::unzoned().key());
      if (cursor_) request.set_after_sequence(raw(*cursor_));
    });
    return read_all(stub_.WatchEvents(&context, request), heard, [this](const auto& batch) {
      change([&] {
        if (!world_id_.empty() && batch.world_id() != world_id_) return;
        cursor_ = EventSequence{batch.cursor()};
        for (const auto& message : batch.events()) {
          const auto event = wire::decode(message);
          if (!event || !is_worth_telling(*event)) continue;
          if (!watched_.sky || !has_local_news(*watched_.sky) || !LocalNews::replaces(*event))
            tell(*event);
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
    if (const auto& sky = watched_.sky)
      event.text = local_text(event, sky->calendar(), sky->latitude_deg);
    watched_.news.push_back(std::move(event));
    ++watched_.news_count;
    if (watched_.news.size() > kMaxNews) watched_.news.pop_front();
  }

  // The keeper thread: detects silent streams, and fetches the forecast and the zones' shapes,
  // which are not streamed.
  void poll_loop(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      std::unique_lock lock(mutex_);
      wake_poller_.wait_for(lock, stop, 1s, [this] { return forecast_is_stale_; });
      const auto sky = std::exchange(forecast_is_stale_, false) ? watched_.sky : std::nullopt;
      const auto number = ++forecasts_begun_;
      lock.unlock();
      for (ReconnectingStream* reconnecting : {sky_.get(), &zones_, &events_}) {
        if (reconnecting != nullptr) reconnecting->check_silence();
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
        (*grounds)[zone.id()] = {zone.heat_bias_c(), zone.fertility(), zone.water_share()};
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
      watched_.shapes = std::move(shapes);
      watched_.grounds = std::move(grounds);
    });
    return true;
  }

  GameDuration horizon_of(const v1::GetWorldResponse& world) const {
    const GameDuration longest = longest_forecast_;
    const GameDuration horizon(world.forecast_horizon_ms());
    return longest < kForecastLength ? std::min(longest, horizon) : horizon;
  }

  void fetch_radars(const sky::Sky& sky, const sky::Place& place,
                    const v1::GetWorldResponse& world) {
    const auto* position = std::get_if<sky::Position>(&place);
    const sky::Rect map{0, 0, 1.0 * world.width_tiles(), 1.0 * world.height_tiles()};
    const Radars& radars = radars_.update(
        caller_, {sky, position != nullptr ? *position : sky::Position(), map, horizon_of(world)},
        Steady::now());
    const std::scoped_lock lock(mutex_);
    watched_.radars = radars;
  }

  void fetch_forecast(const sky::Sky& sky, std::int64_t number) {
    v1::GetWorldResponse world;
    if (caller_.call(v1::GetWorldRequest(), world)) return;
    if (const auto version = fmt::format("{} {}", world.world_id(), world.revision());
        version != shapes_of_) {
      learn(world);
      if (fetch_shapes()) shapes_of_ = version;
    }
    // Whole hours, so that the strip moves a column at a time.
    const auto hours = std::min(kForecastLength, horizon_of(world)) / kHour;
    v1::GetForecastRequest request;
    const sky::Place place = reader_.place();
    fetch_radars(sky, place, world);
    wire::encode_place(has_local_news(sky) ? place : sky.zone_id, request);
    request.mutable_from()->set_game_ms(ms(sky.date.time - into(sky.date.time, kHour)));
    request.mutable_length()->set_game_ms((hours * kHour).count());
    request.set_sample_count(static_cast<int>(hours));
    v1::GetForecastResponse reply;
    if (hours > 0 && caller_.call(request, reply)) return;
    auto forecast = wire::decode_forecast(reply);
    // The first sample is for the start of this hour, and the weather may have changed since, so
    // replace it with the present.
    if (!forecast.samples.empty()) forecast.samples.front() = {sky.date.time, sky.temperature_c};
    change([&] {
      watched_.world_name = world.name();
      watched_.forecast_number = number;
      if (auto warning =
              has_local_news(sky) ? local_news_.storm_warning(sky, forecast) : std::nullopt)
        tell(std::move(*warning));
      watched_.forecast = std::make_shared<sky::Forecast>(std::move(forecast));
    });
  }

  const wire::Caller caller_;
  v1::WorldService::Stub stub_;
  const std::function<void()> on_change_;

  SkyReader reader_;
  RadarFeed radars_;

  mutable std::mutex mutex_;
  std::condition_variable_any wake_poller_;
  WatchedWorld watched_;
  LocalNews local_news_;
  Glide glide_;
  SmoothClock clock_;
  std::string world_id_;
  std::optional<sky::Calendar> calendar_;
  std::string calendar_world_id_;
  std::optional<EventSequence> cursor_;
  std::atomic<GameDuration> longest_forecast_{kForecastLength};
  bool forecast_is_stale_ = false;
  std::int64_t forecasts_begun_ = 0;
  Steady::time_point forecast_asked_at_;
  std::string shapes_of_;  // the world and revision of the cached shapes; keeper thread only

  // Each of these threads may use the members above it, and this order destroys it before them.
  ReconnectingStream events_;
  ReconnectingStream zones_;
  const std::unique_ptr<ReconnectingStream> sky_;
  std::jthread poller_;
};

WorldWatcher::WorldWatcher(const std::string& address, const std::optional<sky::Place>& place,
                           std::function<void()> on_change) {
  wire::route_grpc_log(nullptr);
  streams_ = std::make_unique<Streams>(address, place, std::move(on_change));
}

WorldWatcher::~WorldWatcher() = default;

WatchedWorld WorldWatcher::watched(Steady::time_point now) const { return streams_->watched(now); }

void WorldWatcher::look_at(sky::Place place) { streams_->look_at(std::move(place)); }

void WorldWatcher::want_radar(RadarUse use, bool is_wanted) {
  streams_->want_radar(use, is_wanted);
}

std::int64_t WorldWatcher::refresh_forecast() { return streams_->refresh_forecast(); }

void WorldWatcher::limit_forecast(GameDuration longest) { streams_->limit_forecast(longest); }

play::SkyFrame WorldWatcher::feed(play::SkyFrame frame) { return streams_->feed(std::move(frame)); }

void WorldWatcher::lose(const std::string& problem, bool is_permanent) {
  streams_->lose(problem, is_permanent);
}

sky::Effects WatchedWorld::effects_of(const sky::Kind& kind) const {
  static const auto kUsual = sky::WeatherRules().effects;
  const auto known = effects->find(std::string(kind.name()));
  return known != effects->end() ? known->second : kUsual[kind.look()];
}

std::string describe(const ConnectionStatus& connection, Steady::time_point now) {
  switch (connection.state) {
    case ConnectionStatus::State::kLive:
      return "";
    case ConnectionStatus::State::kRefused:
      return fmt::format("{}: {}", connection.address, connection.problem);
    case ConnectionStatus::State::kConnecting:
      return connection.problem.empty() ? fmt::format("Connecting to {}...", connection.address)
                                        : fmt::format("Cannot reach {}: {}. Trying again...",
                                                      connection.address, connection.problem);
    case ConnectionStatus::State::kReconnecting:
      return fmt::format("Reconnecting to {} for {}: {}", connection.address,
                         sky::format_rough_duration(
                             std::chrono::ceil<std::chrono::seconds>(now - connection.lost_at)),
                         connection.problem);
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
  v1::GetWorldResponse world;
  auto failure = caller.call(request, reply);
  if (!failure && reply.sky().has_own_calendar())
    failure = caller.call(v1::GetWorldRequest(), world);
  if (!failure) return wire::decode(reply.sky(), wire::decode(world.calendar()));
  if (failure->from_server) return refuse(Reason::kBadArgument, "{}", failure->message);
  return refuse(Reason::kBadArgument, "{}",
                unreachable(wire::host_and_port_of(address), describe(*failure)));
}

}  // namespace almanac::client
