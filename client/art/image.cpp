#include "client/art/image.hpp"

#include <cairo.h>
#include <fmt/core.h>

#include <cerrno>
#include <cstring>
#include <memory>

#include "shared/base/text/unicode.hpp"

namespace almanac::art {
namespace {

using Surface = std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)>;

void check(cairo_status_t status, std::string_view deed, const std::filesystem::path& path) {
  if (status == CAIRO_STATUS_SUCCESS) return;
  throw std::runtime_error(
      fmt::format("cannot {} {}: {}", deed, text::printable(path.string()),
                  errno != 0 ? std::strerror(errno) : cairo_status_to_string(status)));
}

}  // namespace

void write_png(Image image, const std::filesystem::path& path) {
  const Surface surface(cairo_image_surface_create_for_data(
                            reinterpret_cast<unsigned char*>(image.pixels.data()),
                            CAIRO_FORMAT_RGB24, image.width, image.height, 4 * image.width),
                        cairo_surface_destroy);
  errno = 0;
  check(cairo_surface_write_to_png(surface.get(), path.c_str()), "write", path);
}

Image read_png(const std::filesystem::path& path) {
  errno = 0;
  const Surface surface(cairo_image_surface_create_from_png(path.c_str()), cairo_surface_destroy);
  check(cairo_surface_status(surface.get()), "read", path);
  Image image(cairo_image_surface_get_width(surface.get()),
              cairo_image_surface_get_height(surface.get()));
  std::copy_n(reinterpret_cast<const Pixel*>(cairo_image_surface_get_data(surface.get())),
              image.pixels.size(), image.pixels.begin());
  return image;
}

}  // namespace almanac::art
