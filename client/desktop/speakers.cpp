#include "client/desktop/speakers.hpp"

#include <SDL_hints.h>
#include <fcntl.h>
#include <unistd.h>

namespace almanac::desktop {
namespace {

// 21 ms, which is long enough to survive a busy machine and too short to be heard as a lag.
constexpr std::uint16_t kFramesPerBuffer = 1'024;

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

}  // namespace

std::jthread open_speakers(gfx::Sound& sound) {
  SDL_SetHint(SDL_HINT_AUDIO_DEVICE_APP_NAME, "Almanac");
  return std::jthread([&sound] {
    const QuietStandardError quiet;
    sound.open(kFramesPerBuffer);
  });
}

}  // namespace almanac::desktop
