// A client's copy of a world's sky, zones, forecast and events, kept up to date across
// reconnections. Watching needs no player name and changes nothing on the server. WorldWatcher's
// members may be called from any thread.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "client/core/radar_feed.hpp"
#include "client/core/smooth_clock.hpp"
#include "shared/play/messages.hpp"
#include "shared/sky/event.hpp"
#include "shared/sky/forecast.hpp"
#include "shared/sky/sky.hpp"
#include "shared/time/pace.hpp"

namespace almanac::client {

struct ConnectionStatus {
  enum class State { kConnecting, kLive, kReconnecting, kRefused };

  State state = State::kConnecting;
  std::string address;
  std::string problem;  // why it is not live
  Steady::time_point lost_at;
};

// "Reconnecting to 127.0.0.1:7700 for 12s: nothing is listening there"; empty while live.
std::string describe(const ConnectionStatus& connection, Steady::time_point now);

struct ZoneWeather {
  std::string zone_id;
  std::string biome_id;
  sky::Kind kind;
  bool forced = false;
  double temperature_c = 0;
  sky::Band band = sky::Band::kMild;
  std::string zone_name;
};

struct ZoneShape {
  std::string zone_id;
  sky::Shape shape;
  sky::Rect bounds;
};

// The id of the zone that contains the position. `shapes` must be ordered with the topmost first.
const std::string& zone_at(const std::vector<ZoneShape>& shapes, sky::Position position);

// The properties of a zone's biome that decide how its ground is drawn.
struct ZoneGround {
  double heat_bias_c = 0;
  double fertility = 1;
  double water_share = 0;
};

using ZoneGrounds = std::map<std::string, ZoneGround>;

struct WatchedWorld {
  ConnectionStatus connection;
  std::string world_name;
  double metres_per_tile = 8;
  std::shared_ptr<const std::vector<sky::Kind>> own_kinds =
      std::make_shared<std::vector<sky::Kind>>();
  std::optional<sky::Sky> sky;  // its time is extrapolated to the moment of the watched() call
  sky::Pace pace;
  std::shared_ptr<const std::vector<ZoneWeather>> zones =
      std::make_shared<std::vector<ZoneWeather>>();
  std::shared_ptr<const sky::Forecast> forecast = std::make_shared<sky::Forecast>();
  std::shared_ptr<const std::vector<ZoneShape>> shapes =
      std::make_shared<std::vector<ZoneShape>>();  // the topmost first
  std::shared_ptr<const ZoneGrounds> grounds = std::make_shared<ZoneGrounds>();
  std::int64_t forecast_number = 0;
  std::deque<sky::Event> news;  // recent events for the watched place, the oldest first
  std::int64_t news_count = 0;  // with those that have been dropped
  Radars radars;
  sky::Position drift;  // how far the fronts move in an hour
  std::shared_ptr<const std::map<std::string, sky::Effects>> effects =
      std::make_shared<std::map<std::string, sky::Effects>>();  // by the kind's id

  // The news after the first `taken` items, which it then counts too.
  std::vector<sky::Event> take_news(std::int64_t& taken) const {
    const auto unread =
        std::min<std::int64_t>(news_count - std::exchange(taken, news_count), std::ssize(news));
    return {news.end() - unread, news.end()};
  }

  // What the world's rules say of a kind, or else the defaults of what it is like.
  sky::Effects effects_of(const sky::Kind& kind) const;
};

class WorldWatcher {
 public:
  // on_change() is called from the watcher's own threads, and must be quick. With no `place`, the
  // watcher opens no sky stream, and the owner supplies the sky through feed() and lose().
  WorldWatcher(const std::string& address, const std::optional<sky::Place>& place,
               std::function<void()> on_change);
  ~WorldWatcher();

  WatchedWorld watched(Steady::time_point now) const;

  // It is cheap enough to call at each step. An owner that feeds the sky calls it too, so that the
  // forecast and the radars are for where it stands.
  void look_at(sky::Place place);

  // A radar is fetched only while it is wanted, and only where weather moves.
  void want_radar(RadarUse use, bool is_wanted);

  // Requests a new forecast. Once WatchedWorld::forecast_number exceeds the returned number, the
  // forecast was fetched after this call.
  std::int64_t refresh_forecast();

  // Shows the forecast and the radar only this far ahead, as the game may ask of a player.
  void limit_forecast(GameDuration longest);

  // Returns the frame with its dates on the world's own calendar, which it may first have to fetch.
  play::SkyFrame feed(play::SkyFrame frame);
  void lose(const std::string& problem, bool is_permanent);

 private:
  class Streams;
  std::unique_ptr<Streams> streams_;
};

// The error message for a failed first connection that will not be retried.
std::string unreachable(const std::string& address, const std::string& problem);

// Fetches the sky once, with no retry. A refusal's message is a whole sentence.
Result<sky::Sky> fetch_sky(const std::string& address, const sky::Place& place);

}  // namespace almanac::client
