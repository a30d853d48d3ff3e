// Reads a world file that a game has handed to the C or the C++ interface.
#pragma once

#include "shared/sky/config/world_reader.hpp"

namespace almanac::kit {

// decode() gives the plain UTF-8 of the bytes.
inline Result<config::Settings> read_world_text(std::string_view bytes,
                                                Result<std::string> (*decode)(std::string_view),
                                                std::string_view source = "the world's text",
                                                const config::PictureSource& pictures = {}) {
  if (bytes.size() > config::kMaxFileBytes) {
    return refuse(Reason::kBadWorldFile, "{} is larger than the limit of {} MiB", source,
                  config::kMaxFileBytes >> 20U);
  }
  const auto plain = decode(bytes);
  if (!plain) return refuse(Reason::kBadWorldFile, "{}", plain.error().message);
  auto settings = config::WorldReader().read(*plain, source, pictures);
  if (const auto clear = settings ? check_hemisphere(*settings) : Result<void>(); !clear)
    return pass_on(clear);
  return settings;
}

}  // namespace almanac::kit
