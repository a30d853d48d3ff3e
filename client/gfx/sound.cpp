#include "client/gfx/sound.hpp"

#include "client/audio/soundscape.hpp"

namespace almanac::gfx {

void Sound::update(const client::ClientGame& game, int volume, double seconds) {
  if (!speaker_.is_open()) return;
  const client::Surroundings& around = game.around();
  const client::WatchedWorld& watched = game.watched();
  const sky::Sky& sky = watched.sky ? *watched.sky : around.frame.sky;
  audio::Levels levels = audio::levels_of(sky, around);
  levels.volume = audio::gain_of(volume);
  mixer_.set(levels);

  if (const auto clap = storm_.update({sky, around, watched.metres_per_tile, seconds}))
    mixer_.add(*clap);
}

}  // namespace almanac::gfx
