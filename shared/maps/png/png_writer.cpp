#include "shared/maps/png/png_writer.hpp"

#include <png.h>

#include <vector>

namespace almanac::maps {
namespace {

// libpng's simpler interface would mark 16-bit values as linear light, and an image editor would
// then convert them.
class Encoder {
 public:
  Encoder()
      : png_(png_create_write_struct(
            PNG_LIBPNG_VER_STRING, nullptr,
            [](png_structp, png_const_charp why) { throw std::runtime_error(why); }, nullptr)),
        info_(png_create_info_struct(png_)) {
    if (info_ == nullptr) throw std::bad_alloc();
  }
  Encoder(const Encoder&) = delete;
  Encoder& operator=(const Encoder&) = delete;
  ~Encoder() { png_destroy_write_struct(&png_, &info_); }

  // add_pixel(index, bytes) appends the samples of one pixel.
  template <class AddPixel>
  std::string encode(int width, int height, int bits, int colour_type, AddPixel add_pixel) {
    std::string file;
    png_set_write_fn(
        png_, &file,
        [](png_structp to, png_bytep bytes, std::size_t count) {
          static_cast<std::string*>(png_get_io_ptr(to))
              ->append(reinterpret_cast<const char*>(bytes), count);
        },
        [](png_structp) {});
    png_set_IHDR(png_, info_, static_cast<png_uint_32>(width), static_cast<png_uint_32>(height),
                 bits, colour_type, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png_, info_);
    std::vector<std::uint8_t> bytes;
    std::size_t index = 0;
    for (int row = 0; row < height; ++row) {
      bytes.clear();
      for (int column = 0; column < width; ++column) add_pixel(index++, bytes);
      png_write_row(png_, bytes.data());
    }
    png_write_end(png_, nullptr);
    return file;
  }

 private:
  png_structp png_;
  png_infop info_;
};

void add_colour(sky::Rgb colour, std::vector<std::uint8_t>& bytes) {
  for (const std::uint8_t part : {colour.red, colour.green, colour.blue}) bytes.push_back(part);
}

}  // namespace

std::string encode_png(int width, int height, std::span<const sky::Rgb> pixels) {
  return Encoder().encode(width, height, 8, PNG_COLOR_TYPE_RGB,
                          [&](std::size_t i, auto& bytes) { add_colour(pixels[i], bytes); });
}

std::string encode_png(const sky::Raster& raster) {
  if (raster.white == raster.palette.size()) {
    return Encoder().encode(
        raster.width, raster.height, 8, PNG_COLOR_TYPE_RGBA, [&](std::size_t i, auto& bytes) {
          const std::uint16_t value = raster.values[i];
          add_colour(value == 0 ? sky::Rgb{} : raster.palette[value - 1], bytes);
          bytes.push_back(value == 0 ? 0 : UINT8_MAX);
        });
  }
  const bool is_deep = raster.white > UINT8_MAX;
  return Encoder().encode(raster.width, raster.height, is_deep ? 16 : 8, PNG_COLOR_TYPE_GRAY,
                          [&](std::size_t i, auto& bytes) {
                            const std::uint16_t value = raster.values[i];
                            if (is_deep) bytes.push_back(static_cast<std::uint8_t>(value >> 8U));
                            bytes.push_back(static_cast<std::uint8_t>(value));
                          });
}

}  // namespace almanac::maps
