#include "client/paint/png.hpp"

#include <fmt/core.h>
#include <png.h>

#include "shared/base/text/unicode.hpp"

namespace almanac::art {
namespace {

std::runtime_error failure_to(std::string_view deed, const std::filesystem::path& path,
                              const png_image& png) {
  return std::runtime_error(fmt::format("cannot {} {}: {}", deed, text::printable(path.string()),
                                        static_cast<const char*>(png.message)));
}

}  // namespace

void write_png(const Image& image, const std::filesystem::path& path) {
  png_image png{.version = PNG_IMAGE_VERSION,
                .width = static_cast<png_uint_32>(image.width),
                .height = static_cast<png_uint_32>(image.height),
                .format = PNG_FORMAT_RGBA};
  if (png_image_write_to_file(&png, path.c_str(), 0, image.pixels.data(), 0, nullptr) == 0)
    throw failure_to("write", path, png);
}

Image read_png(const std::filesystem::path& path) {
  png_image png{.version = PNG_IMAGE_VERSION};
  if (png_image_begin_read_from_file(&png, path.c_str()) == 0) throw failure_to("read", path, png);
  png.format = PNG_FORMAT_RGBA;
  Image image(static_cast<int>(png.width), static_cast<int>(png.height));
  if (png_image_finish_read(&png, nullptr, image.pixels.data(), 0, nullptr) == 0)
    throw failure_to("read", path, png);
  return image;
}

}  // namespace almanac::art
