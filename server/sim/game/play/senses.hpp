// How fast a player walks, and how far they see and are heard, under a sky.
#pragma once

#include <cmath>

#include "server/sim/game/state/game.hpp"

namespace almanac::play {

// A player who has been cut off by a thaw or a rising stream is allowed to swim.
inline terrain::Gait gait_of(game::Game& game, const game::Player& player, const sky::Sky& sky) {
  const config::PlaySettings& rules = game.settings().play;
  const land::Plot& plot = game.land().plot(plot_of(player.position), game.moment());
  const double speed = rules.steps_per_second * sky.movement_mult *
                       speed_in_snow(rules, sky::Micro(sky.snow_depth_cm)).value() *
                       (player.is_spent() ? 0.5 : 1);
  const double on_stone = speed * (sky.weather.traits().wets_ground ? rules.wet_stone_mult : 1);
  return {std::chrono::milliseconds(std::lround(1000 / speed)),
          std::chrono::milliseconds(std::lround(1000 / on_stone)),
          !plot.reachable[static_cast<std::size_t>(index_of(player.position))]};
}

// Sight in tiles, limited by both light and visibility. Firelight counts as a third of daylight.
inline int sight_of(const sky::Sky& sky, bool by_a_fire, const config::Settings& settings) {
  const config::PlaySettings& rules = game_of(settings).play;
  const double brightness = std::max((sky.light - 0.15) / 0.85, by_a_fire ? 1.0 / 3 : 0);
  const double by_light = std::lerp(rules.night_sight_tiles, rules.sight_tiles, brightness);
  return static_cast<int>(std::max(
      1.0, std::round(std::min(by_light, sky.visibility_m / settings.world.metres_per_tile))));
}

inline int earshot_of(const sky::Sky& sky, const config::PlaySettings& rules) {
  return static_cast<int>(std::max(1.0, std::round(rules.earshot_tiles * (1 - sky.audio_masking))));
}

}  // namespace almanac::play
