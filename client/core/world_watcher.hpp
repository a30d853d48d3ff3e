// A client's copy of a world's sky, zones, forecast and events, kept up to date across
// reconnections. Watching needs no player name and changes nothing on the server. It belongs to the
// thread that owns its Calls.
#pragma once

#include "client/core/forecast_feed.hpp"
#include "client/core/glide.hpp"
#include "client/core/map_feed.hpp"
#include "shared/game/play/messages.hpp"
#include "shared/sky/time/smooth_clock.hpp"

namespace almanac::client {

class WorldWatcher {
 public:
  // With no `place`, the watcher opens no sky stream, and the owner supplies the sky through
  // learn(), feed() and lose(). That owner is a player, for whom it also fetches the world's map.
  WorldWatcher(Calls& calls, const std::optional<sky::Place>& place);

  // Makes the calls that are due. Returns the latest time at which to call again.
  Steady::time_point poll(Steady::time_point now);

  WatchedWorld watched(Steady::time_point now) const;

  // It is cheap enough to call at each step. An owner that feeds the sky calls it too, so that the
  // forecast and the radars are for where it stands.
  void look_at(sky::Place place) { place_ = std::move(place); }

  // A radar is fetched only while it is wanted, and only where weather moves.
  void want_radar(RadarUse use, bool is_wanted) { forecast_.want_radar(use, is_wanted); }

  // Requests a new forecast. Once WatchedWorld::forecast_number exceeds the returned number, the
  // forecast was fetched after this call.
  std::int64_t refresh_forecast() { return forecast_.refresh(); }

  // Shows the forecast and the radar only this far ahead, as the game may ask of a player.
  void limit_forecast(GameDuration longest) { forecast_.limit(longest); }

  // Call learn() before each stream's first frame, so that no date is shown on the wrong calendar.
  // feed() returns the frame with its dates on the world's own.
  void learn(const v1::GetWorldResponse& world) { facts_.learn(world); }
  play::SkyFrame feed(play::SkyFrame frame);
  void lose(const std::string& problem, bool is_permanent);

 private:
  void open_sky();
  void on_sky_lost(const wire::Failure& failure);
  Steady::time_point send_move(Steady::time_point now);
  void open_zones();

  Calls& calls_;
  sky::Place place_;
  sky::Place sent_place_;
  Steady::time_point next_move_at_;

  WatchedWorld watched_;
  std::string world_id_;
  Glide glide_;
  sky::SmoothClock clock_;
  WorldFacts facts_{calls_, watched_};
  NewsFeed news_{calls_, watched_};
  ForecastFeed forecast_{calls_, watched_, facts_, news_};
  std::optional<MapFeed> map_;
  ReconnectingStream sky_;
  ReconnectingStream zones_;
};

}  // namespace almanac::client
