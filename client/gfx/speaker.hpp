// The audio device, which plays a mixer on a thread of SDL's. Where there is no device, it does
// nothing and says nothing. It must be destroyed before the Window, which shuts SDL down.
#pragma once

#include <atomic>
#include <cstdint>
#include <thread>

#include "client/audio/mixer.hpp"

namespace almanac::gfx {

class Speaker {
 public:
  // Looks for the device in the background, because even finding none can take 100 ms.
  explicit Speaker(audio::Mixer& mixer);
  Speaker(const Speaker&) = delete;
  Speaker& operator=(const Speaker&) = delete;
  ~Speaker();

  bool is_open() const { return device_ != 0; }

 private:
  std::atomic<std::uint32_t> device_ = 0;
  std::thread opener_;
};

}  // namespace almanac::gfx
