#include <algorithm>
#include <condition_variable>
#include <mutex>

#include "almanac/client.hpp"
#include "almanac/v1/world_service.pb.h"
#include "client/core/world_watcher.hpp"
#include "kit/translate.hpp"
#include "shared/wire/call.hpp"
#include "shared/wire/radar.hpp"
#include "shared/wire/target.hpp"

namespace almanac::kit {

using client::Steady;

Server Server::local(const std::string& data_folder) {
  const auto folder =
      data_folder.empty() ? wire::default_data_folder() : std::filesystem::path(data_folder);
  const auto endpoints = wire::read_endpoints(folder);
  if (!endpoints)
    throw Error("unavailable", "no server seems to be running there: " + endpoints.error().message);
  return {wire::local_server(folder), wire::local_target(*endpoints, endpoints->admin),
          wire::read_token(folder / wire::kTokenFile).value_or("")};
}

struct Watcher::Parts {
  Parts(const std::string& address, const Place& place)
      : caller{.channel = wire::connect(address),
               .service = "WorldService",
               .timeout = std::chrono::seconds(10)},
        watch(address, to_internal(place), [this] { changed.notify_all(); }) {}

  client::WatchedWorld watched() const { return watch.watched(Steady::now()); }

  std::mutex mutex;
  std::condition_variable changed;
  std::int64_t news_taken = 0;
  const wire::Caller caller;
  client::WorldWatcher watch;
};

Watcher::Watcher(const Server& server, const Place& place)
    : parts_(std::make_unique<Parts>(value_or_throw(wire::parse_target(server.address)).text(),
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
  for (const sky::Event& each : parts_->watched().take_news(parts_->news_taken))
    news.push_back({to_public(each.time), std::string(sky::name(each.kind)), each.name, each.text});
  return news;
}

void Watcher::look_at(const Place& place) { parts_->watch.look_at(to_internal(place)); }

Radar Watcher::radar(const Area& area, int columns, int rows, std::optional<GameTime> time) const {
  v1::GetRadarRequest request;
  *request.mutable_area() = wire::encode(to_internal(area));
  request.set_columns(columns);
  request.set_rows(rows);
  if (time) request.mutable_at()->set_game_ms(ms(to_internal(*time)));
  v1::GetRadarResponse reply;
  if (const auto failure = parts_->caller.call(request, reply))
    throw Error(failure->reason.empty() ? "unavailable" : failure->reason, failure->message);
  const auto radar = wire::decode(reply.radar());
  if (!radar) throw Error("unavailable", "the server's radar cannot be read");
  return to_public(*radar);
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
