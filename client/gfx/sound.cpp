#include "client/gfx/sound.hpp"

#include <utility>

#include "client/audio/soundscape.hpp"

namespace almanac::gfx {

void Sound::update(const sky::Sky& sky, const client::Surroundings& around, int volume,
                   double seconds) {
  if (!speaker_.is_open()) return;
  audio::Levels levels = audio::levels_of(sky, around);
  levels.volume = audio::gain_of(volume);
  mixer_.set(levels);

  // Only thunder needs the width. Asking as each storm begins keeps up with a change of rules.
  const bool is_stormy = sky.weather.traits().lightning || !around.strikes.empty();
  if (!std::exchange(is_stormy_, is_stormy) && is_stormy) tile_width_.refresh();
  if (const auto clap = storm_.update({sky, around, tile_width_.metres(), seconds}))
    mixer_.add(*clap);
}

}  // namespace almanac::gfx
