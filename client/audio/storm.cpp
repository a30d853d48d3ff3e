#include "client/audio/storm.hpp"

namespace almanac::audio {
namespace {

// In real seconds, so that a fast game clock does not make thunder unceasing.
constexpr double kLeastStrikeGap = 1;
constexpr double kFirstRumbleWait = 4;

}  // namespace

std::optional<Thunderclap> Storm::update(const Moment& moment) {
  const auto fallen = nearest_fallen(moment);
  marked_ = moment.around.strikes;
  since_strike_ += moment.seconds;
  until_rumble_ =
      moment.sky.weather.traits().lightning ? until_rumble_ - moment.seconds : kFirstRumbleWait;
  const bool strikes = fallen && since_strike_ >= kLeastStrikeGap;
  if (!strikes && until_rumble_ > 0) return std::nullopt;
  // Flashes come at this pace too.
  until_rumble_ = random_.between(7, 14);
  if (!strikes) return Thunderclap{random_.between(900, 3'000), random_.between(-1, 1)};
  since_strike_ = 0;
  return fallen;
}

// The server removes a mark when its bolt falls, but also when it goes out of sight or the storm is
// called off. Only one whose time has come has fallen, allowing for a clock that lags a little.
std::optional<Thunderclap> Storm::nearest_fallen(const Moment& moment) const {
  constexpr double kLagSeconds = 1;
  const client::Surroundings& around = moment.around;
  const GameTime now = std::max(moment.sky.date.time, around.frame.sky.date.time);
  const double lag_ms = kLagSeconds * around.frame.pace.game_ms_per_second;
  std::optional<Thunderclap> nearest;
  for (const sky::Strike& strike : marked_) {
    if (static_cast<double>((strike.time - now).count()) > lag_ms ||
        std::ranges::find(around.strikes, strike) != around.strikes.end())
      continue;
    const double east = strike.position.x - around.self.position.x;
    const double tiles = std::hypot(east, strike.position.y - around.self.position.y);
    const Thunderclap clap{tiles * moment.metres_per_tile, east / (tiles + 2)};
    if (!nearest || clap.distance_m < nearest->distance_m) nearest = clap;
  }
  return nearest;
}

}  // namespace almanac::audio
