#include "client/gfx/sound.hpp"

#include <SDL.h>
#include <fcntl.h>
#include <unistd.h>

#include "client/audio/soundscape.hpp"

namespace almanac::gfx {
namespace {

// 21 ms, which is long enough to survive a busy machine and too short to be heard as a lag.
constexpr Uint16 kFramesPerBuffer = 1'024;

// ALSA, PipeWire and JACK each print complaints when SDL tries them and they have no device. They
// share no switch for that, so standard error is shut for as long as this lives.
class QuietStandardError {
 public:
  QuietStandardError() : saved_(fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0)) {
    const int nowhere = saved_ < 0 ? -1 : open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (nowhere < 0) return;
    dup2(nowhere, STDERR_FILENO);
    close(nowhere);
  }
  QuietStandardError(const QuietStandardError&) = delete;
  QuietStandardError& operator=(const QuietStandardError&) = delete;
  ~QuietStandardError() {
    if (saved_ < 0) return;
    dup2(saved_, STDERR_FILENO);
    close(saved_);
  }

 private:
  int saved_;
};

void fill_buffer(void* mixer, Uint8* bytes, int size) {
  static_cast<audio::Mixer*>(mixer)->render(
      {reinterpret_cast<float*>(bytes), static_cast<std::size_t>(size) / sizeof(float)});
}

// Returns 0 if there is none.
SDL_AudioDeviceID open_device(audio::Mixer& mixer) {
  const QuietStandardError quiet;
  if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return 0;
  // No change to this format is allowed, so SDL converts it to whatever the device takes.
  const SDL_AudioSpec format{.freq = audio::kSampleRate,
                             .format = AUDIO_F32SYS,
                             .channels = 2,
                             .samples = kFramesPerBuffer,
                             .callback = fill_buffer,
                             .userdata = &mixer};
  const SDL_AudioDeviceID device = SDL_OpenAudioDevice(nullptr, 0, &format, nullptr, 0);
  device != 0 ? SDL_PauseAudioDevice(device, 0) : SDL_QuitSubSystem(SDL_INIT_AUDIO);
  return device;
}

}  // namespace

// SDL does not lock its hints or its count of subsystems. The Window changes those only before the
// opener starts and after it has been joined.
Sound::Sound() {
  SDL_SetHint(SDL_HINT_AUDIO_DEVICE_APP_NAME, "Almanac");
  opener_ = std::thread([this] { device_ = open_device(mixer_); });
}

Sound::~Sound() {
  opener_.join();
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
