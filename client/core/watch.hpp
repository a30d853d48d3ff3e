// A client's picture of a world, kept up to date through any number of reconnections.
// It needs no name and changes nothing. Every member may be called from any thread.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "client/core/smooth_clock.hpp"
#include "shared/play/messages.hpp"
#include "shared/sky/event.hpp"
#include "shared/sky/forecast.hpp"
#include "shared/sky/pace.hpp"
#include "shared/sky/sky.hpp"

namespace almanac::client {

struct Link {
  enum class State { kConnecting, kLive, kReconnecting, kRefused };

  State state = State::kConnecting;
  std::string address;
  std::string problem;  // why it is not live
  Steady::time_point lost_at;
};

// "Reconnecting to 127.0.0.1:7700 for 12s: nothing is listening there"; empty while live.
std::string describe(const Link& link, Steady::time_point now);

struct ZoneWeather {
  std::string zone_id;
  std::string biome_id;
  sky::Look look = sky::Look::kClear;
  bool forced = false;
  double temperature_c = 0;
  sky::Band band = sky::Band::kMild;
};

struct ZoneShape {
  std::string zone_id;
  sky::Shape shape;
  sky::Rect bounds;
};

// The id of the zone that a position is in. The topmost shape comes first.
const std::string& zone_at(const std::vector<ZoneShape>& shapes, sky::Position position);

// What a zone's biome makes of its ground.
struct ZoneGround {
  double heat_bias_c = 0;
  double fertility = 1;
};

using ZoneGrounds = std::map<std::string, ZoneGround>;

struct Picture {
  Link link;
  std::string world_name;
  std::optional<sky::Sky> sky;  // run forward to the moment that it was asked for
  sky::Pace pace;
  std::shared_ptr<const std::vector<ZoneWeather>> zones =
      std::make_shared<std::vector<ZoneWeather>>();
  std::shared_ptr<const sky::Forecast> forecast = std::make_shared<sky::Forecast>();
  std::shared_ptr<const std::vector<ZoneShape>> shapes =
      std::make_shared<std::vector<ZoneShape>>();  // the topmost first
  std::shared_ptr<const ZoneGrounds> grounds = std::make_shared<ZoneGrounds>();
  std::int64_t forecast_number = 0;
  std::deque<sky::Event> news;  // the latest that concern the place, the oldest first
};

class Watch {
 public:
  // on_change() is called from the watch's own threads, and must be quick.
  // With no place it opens no stream for the sky, and is given it through feed() and lose().
  Watch(const std::string& address, const std::optional<sky::Place>& place,
        std::function<void()> on_change);
  ~Watch();

  Picture picture(Steady::time_point now) const;
  void look_at(sky::Place place);

  // A picture whose forecast_number is above the result has a forecast from after this call.
  std::int64_t refresh_forecast();

  void feed(const play::SkyFrame& frame);
  void lose(const std::string& problem, bool for_good);

 private:
  class Streams;
  std::unique_ptr<Streams> streams_;
};

// What to say when a first attempt to connect fails, and there will be no other.
std::string unreachable(const std::string& address, const std::string& problem);

// One answer with no retry. A refusal's message is a whole sentence.
Result<sky::Sky> fetch_sky(const std::string& address, const sky::Place& place);

}  // namespace almanac::client
