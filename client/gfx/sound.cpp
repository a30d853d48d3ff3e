#include "client/gfx/sound.hpp"

#include <SDL.h>

#include "client/audio/soundscape.hpp"

namespace almanac::gfx {
namespace {

void fill_buffer(void* mixer, Uint8* bytes, int size) {
  static_cast<audio::Mixer*>(mixer)->render(
      {reinterpret_cast<float*>(bytes), static_cast<std::size_t>(size) / sizeof(float)});
}

}  // namespace

void Sound::open(std::uint16_t frames_per_buffer) {
  if (device_ != 0 || SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return;
  // No change to this format is allowed, so SDL converts it to whatever the device takes.
  const SDL_AudioSpec format{.freq = audio::kSampleRate,
                             .format = AUDIO_F32SYS,
                             .channels = 2,
                             .samples = frames_per_buffer,
                             .callback = fill_buffer,
                             .userdata = &mixer_};
  const SDL_AudioDeviceID device = SDL_OpenAudioDevice(nullptr, 0, &format, nullptr, 0);
  device != 0 ? SDL_PauseAudioDevice(device, 0) : SDL_QuitSubSystem(SDL_INIT_AUDIO);
  device_ = device;
}

Sound::~Sound() {
  if (device_ == 0) return;
  SDL_CloseAudioDevice(device_);
  SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

void Sound::update(const client::ClientGame& game, int volume, double seconds) {
  if (device_ == 0) return;
  audio::Levels levels = audio::levels_of(game.sky(), game.around());
  levels.volume = audio::gain_of(volume);
  mixer_.set(levels);
  const double metres_per_tile = game.watched().metres_per_tile;
  if (const auto clap = storm_.update({game.sky(), game.around(), metres_per_tile, seconds}))
    mixer_.add(*clap);
}

}  // namespace almanac::gfx
