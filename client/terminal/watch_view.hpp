// The full-screen view of the sky: one zone's picture and forecast, every zone's weather, and news.
#pragma once

#include "client/terminal/key.hpp"
#include "client/terminal/widgets.hpp"

namespace almanac::terminal {

void draw_watch_view(Canvas& canvas, const client::WatchedWorld& watched,
                     client::Steady::time_point now, const Preferences& preferences,
                     std::string_view keys);

// The zone that a key moves the view to, if any.
std::optional<std::string> zone_after_key(const client::WatchedWorld& watched,
                                          const std::string& from, Key key);

}  // namespace almanac::terminal
