#include <condition_variable>
#include <mutex>
#include <thread>

#include "almanac/client.hpp"
#include "almanac/v1/world_service.pb.h"
#include "client/core/world_watcher.hpp"
#include "client/net/connection.hpp"
#include "kit/translate.hpp"
#include "shared/rpc/call.hpp"
#include "shared/rpc/target.hpp"
#include "shared/wire/sky/radar.hpp"
#include "shared/wire/sky/sample.hpp"
#include "shared/wire/sky/storms.hpp"

namespace almanac::kit {
namespace {

template <class Reply>
Reply ask_world(const rpc::Caller& caller, const google::protobuf::MessageLite& request) {
  Reply reply;
  if (const auto failure = caller.call(request, reply))
    throw Error(failure->reason.empty() ? "unavailable" : failure->reason, failure->message);
  return reply;
}

template <class Reply, class Request>
Reply ask_about(const rpc::Caller& caller, Request& request, std::optional<GameTime> time) {
  if (time) request.mutable_at()->set_game_ms(ms(to_internal(*time)));
  return ask_world<Reply>(caller, request);
}

Sampled ask_for_samples(const rpc::Caller& caller, v1::SampleSkyRequest& request,
                        const std::vector<Column>& into, std::optional<GameTime> time) {
  for (const Column& column : into) request.add_fields(column.field);
  const auto reply = ask_about<v1::SampleSkyResponse>(caller, request, time);
  const auto fits = [](const Column& room, const v1::SampleColumn& sent) {
    return std::cmp_equal(room.values.size, sent.values_size());
  };
  if (!std::ranges::equal(into, reply.columns(), fits))
    throw Error("bad_argument", "each column needs room for exactly one value for each point");
  for (int i = 0; const Column& column : into)
    std::ranges::copy(reply.columns(i++).values(), column.values.data);
  return {to_public(game_time(reply.time().game_ms())),
          {reply.kind_ids().begin(), reply.kind_ids().end()}};
}

}  // namespace

using client::Steady;

Server Server::local(const std::string& data_folder) {
  const auto folder =
      data_folder.empty() ? rpc::default_data_folder() : std::filesystem::path(data_folder);
  const auto endpoints = rpc::read_endpoints(folder);
  if (!endpoints)
    throw Error("unavailable", "no server seems to be running there: " + endpoints.error().message);
  return {rpc::local_server(folder), rpc::local_target(*endpoints, endpoints->admin),
          rpc::read_token(folder / rpc::kTokenFile).value_or("")};
}

// A thread of its own keeps the watcher up to date, so that the game need not poll.
struct Watcher::Parts {
  Parts(const std::string& address, const Place& place)
      : caller{.channel = rpc::connect(address),
               .service = "WorldService",
               .timeout = std::chrono::seconds(10)},
        connection(address, [this] { wake(); }),
        watcher(connection.calls(), to_internal(place)),
        thread([this](const std::stop_token& stop) { run(stop); }) {}

  client::WatchedWorld watched() {
    const std::scoped_lock lock(mutex);
    return watcher.watched(Steady::now());
  }

  void wake() {
    const std::scoped_lock lock(mutex);
    has_work = true;
    changed.notify_all();
  }

  void run(const std::stop_token& stop) {
    for (std::unique_lock lock(mutex); !stop.stop_requested();) {
      const auto next = connection.poll(watcher, Steady::now());
      changed.notify_all();
      changed.wait_until(lock, stop, next, [this] { return std::exchange(has_work, false); });
    }
  }

  std::mutex mutex;
  std::condition_variable_any changed;
  bool has_work = false;
  std::int64_t news_taken = 0;
  const rpc::Caller caller;
  client::Connection connection;
  client::WorldWatcher watcher;
  std::jthread thread;
};

Watcher::Watcher(const Server& server, const Place& place)
    : parts_(std::make_unique<Parts>(value_or_throw(rpc::parse_target(server.address)).text(),
                                     place)) {}

Watcher::Watcher(Watcher&&) noexcept = default;
Watcher& Watcher::operator=(Watcher&&) noexcept = default;
Watcher::~Watcher() = default;

std::optional<Sky> Watcher::sky() const {
  const auto watched = parts_->watched();
  return watched.sky ? std::optional(to_public(*watched.sky)) : std::nullopt;
}

std::string Watcher::problem() const {
  return describe(parts_->watched().connection, Steady::now());
}

std::vector<Spell> Watcher::forecast() const {
  const auto ahead = parts_->watched().forecast;
  std::vector<Spell> spells;
  for (const sky::Span& span : ahead->spans) {
    for (const sky::Spell& spell : span.spells)
      spells.push_back(to_public(spell.span, spell.weather));
  }
  return spells;
}

std::vector<News> Watcher::take_news() {
  const std::scoped_lock lock(parts_->mutex);
  std::vector<News> news;
  for (const sky::Event& each :
       parts_->watcher.watched(Steady::now()).take_news(parts_->news_taken))
    news.push_back({to_public(each.time), std::string(sky::name(each.kind)), each.name, each.text});
  return news;
}

void Watcher::look_at(const Place& place) {
  std::unique_lock lock(parts_->mutex);
  parts_->watcher.look_at(to_internal(place));
  lock.unlock();
  parts_->wake();
}

Radar Watcher::radar(const Area& area, int columns, int rows, std::optional<GameTime> time) const {
  v1::GetRadarRequest request;
  *request.mutable_area() = wire::encode(to_internal(area));
  request.set_columns(columns);
  request.set_rows(rows);
  const auto reply = ask_about<v1::GetRadarResponse>(parts_->caller, request, time);
  const auto radar = wire::decode(reply.radar());
  if (!radar) throw Error("unavailable", "the server's radar cannot be read");
  return to_public(*radar);
}

std::vector<Storm> Watcher::storms() const {
  const auto reply = ask_world<v1::ListStormsResponse>(parts_->caller, v1::ListStormsRequest());
  std::vector<Storm> found;
  for (const v1::Storm& storm : reply.storms()) {
    const auto track = wire::decode(storm);
    if (!track) throw Error("unavailable", "the server's storms cannot be read");
    found.push_back(to_public(*track, storm.has_now() ? game_time(storm.now().game_ms()) : kNever));
  }
  return found;
}

Sampled Watcher::sample(Span<const double> x, Span<const double> y, const std::vector<Column>& into,
                        std::optional<GameTime> time) const {
  return sample(Points{x, y}, into, time);
}

Sampled Watcher::sample(const Points& points, const std::vector<Column>& into,
                        std::optional<GameTime> time) const {
  const auto [x, y, altitude_m, biome_ids] = to_internal(points);
  if (std::max({x.size(), y.size(), altitude_m.size(), biome_ids.size()}) > wire::kMaxSamplePoints)
    throw Error("over_limit", fmt::format("a call has at most {} points", wire::kMaxSamplePoints));
  v1::SampleSkyRequest request;
  request.mutable_x()->Add(x.begin(), x.end());
  request.mutable_y()->Add(y.begin(), y.end());
  request.mutable_altitude_m()->Add(altitude_m.begin(), altitude_m.end());
  for (const std::string_view id : biome_ids) request.add_biome_id(std::string(id));
  return ask_for_samples(parts_->caller, request, into, time);
}

Sampled Watcher::sample(const Area& area, int columns, int rows, const std::vector<Column>& into,
                        std::optional<GameTime> time) const {
  v1::SampleSkyRequest request;
  *request.mutable_grid() = wire::encode(sky::RadarGrid{to_internal(area), columns, rows});
  return ask_for_samples(parts_->caller, request, into, time);
}

MapSample Watcher::sample_map(const Area& area, int columns, int rows) const {
  v1::GetMapRequest request;
  *request.mutable_grid() = wire::encode(sky::RadarGrid{to_internal(area), columns, rows});
  const auto reply = ask_world<v1::GetMapResponse>(parts_->caller, request);
  MapSample land{{reply.heights_m().begin(), reply.heights_m().end()},
                 {reply.zones().begin(), reply.zones().end()}};
  land.heights_m.resize(land.zones.size());
  return land;
}

Sky Watcher::wait_for(const std::function<bool(const Sky&)>& suits,
                      std::chrono::milliseconds patience) const {
  constexpr std::chrono::milliseconds kGlance{20};  // the sky also changes between messages
  for (const auto start = Steady::now();;) {
    const auto watched = parts_->watched();
    const bool is_live = watched.connection.state == client::ConnectionStatus::State::kLive;
    if (is_live && suits(to_public(*watched.sky))) return to_public(*watched.sky);
    if (watched.connection.state == client::ConnectionStatus::State::kRefused)
      throw Error("refused", problem());
    if (std::chrono::floor<std::chrono::milliseconds>(Steady::now() - start) >= patience)
      throw Error("timeout", is_live ? "no sky that suits has come" : problem());
    std::unique_lock lock(parts_->mutex);
    parts_->changed.wait_for(lock, kGlance);
  }
}

}  // namespace almanac::kit
