// Images in PNG files. The pixels are stored as they are, whether premultiplied or not.
#pragma once

#include <filesystem>

#include "client/art/image.hpp"

namespace almanac::art {

// Both throw if the file cannot be written or read.
void write_png(const Image& image, const std::filesystem::path& path);
Image read_png(const std::filesystem::path& path);

}  // namespace almanac::art
