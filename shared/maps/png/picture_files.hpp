// The pictures that a world file names, from PNG files. Any thread may use the source.
#pragma once

#include <filesystem>

#include "shared/sky/config/picture_source.hpp"

namespace almanac::maps {

// Paths are relative to the folder of the world file. Each request reads its file again.
config::PictureSource pictures_beside(const std::filesystem::path& world_file);

}  // namespace almanac::maps
