// What a client knows of a world's sky, as plain values for a screen to show.
#pragma once

#include <array>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "client/core/known_map.hpp"
#include "client/core/steady.hpp"
#include "shared/sky/queries/event.hpp"
#include "shared/sky/queries/forecast.hpp"
#include "shared/sky/queries/radar.hpp"
#include "shared/sky/queries/sky.hpp"
#include "shared/sky/queries/storm_tracks.hpp"
#include "shared/sky/time/pace.hpp"

namespace almanac::client {

enum class RadarUse : std::size_t {
  kNear,   // each cell in sight, from the last quarter of an hour to the one after next
  kNow,    // the region, in this quarter
  kAhead,  // the region, from this quarter up to the horizon
};

class Radars {
 public:
  // Null while it is not wanted or not yet fetched.
  std::shared_ptr<const sky::Radar>& operator[](RadarUse use) { return held_.at(raw(use)); }
  const std::shared_ptr<const sky::Radar>& operator[](RadarUse use) const {
    return held_.at(raw(use));
  }

  static constexpr std::size_t kCount = 3;

  std::vector<sky::StormTrack> storms;  // up to the horizon; they are fetched with kNow

 private:
  std::array<std::shared_ptr<const sky::Radar>, kCount> held_;
};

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

// A painted zone's shape is an empty rectangle at its point.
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
  std::optional<sky::Rgb> painted;  // the zone's colour in the world's picture
};

using ZoneGrounds = std::map<std::string, ZoneGround>;

struct WatchedWorld {
  ConnectionStatus connection;
  std::string world_name;
  double metres_per_tile = 8;
  bool has_heights = false;
  bool has_painted_zones = false;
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
  std::shared_ptr<const KnownMap> map;  // null but for a player in a world with heights or paint
  std::shared_ptr<const KnownMap> map_nearby;  // null but for a player among painted zones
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
    return {news.end() - static_cast<std::ptrdiff_t>(unread), news.end()};
  }

  // The id of the zone at a position. Far from the player, a painted border is only as exact as
  // `map`.
  const std::string& zone_at(sky::Position position) const;

  // What the world's rules say of a kind, or else the defaults of what it is like.
  sky::Effects effects_of(const sky::Kind& kind) const;
};

// The error message for a failed first connection that will not be retried.
std::string unreachable(const std::string& address, const std::string& problem);

}  // namespace almanac::client
