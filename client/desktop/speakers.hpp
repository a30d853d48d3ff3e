// Finds the desktop's audio device in the background, because even finding none can take 100 ms.
#pragma once

#include <thread>

#include "client/gfx/sound.hpp"

namespace almanac::desktop {

// SDL does not lock its hints or its count of subsystems, so join the thread before the window
// closes.
std::jthread open_speakers(gfx::Sound& sound);

}  // namespace almanac::desktop
