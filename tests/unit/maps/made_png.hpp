// PNG files in every form that an editor may save, made without the product's own writer.
#pragma once

#include <png.h>

#include <functional>
#include <string>
#include <vector>

namespace almanac::test {

struct PngForm {
  int colour_type = PNG_COLOR_TYPE_RGBA;
  int bits = 8;
  bool is_interlaced = false;
  std::function<void(png_structp, png_infop)> add_chunks;
};

// samples_at(column, row) gives a number for each of the form's channels.
inline std::string made_png(int width, int height, const PngForm& form,
                            const std::function<std::vector<int>(int, int)>& samples_at) {
  std::vector<std::vector<png_byte>> rows(static_cast<std::size_t>(height));
  std::vector<png_bytep> starts;
  for (auto& bytes : rows) {
    for (int column = 0; column < width; ++column) {
      for (const int sample : samples_at(column, static_cast<int>(starts.size()))) {
        if (form.bits == 16) bytes.push_back(static_cast<png_byte>(sample / 256));
        bytes.push_back(static_cast<png_byte>(sample));
      }
    }
    starts.push_back(bytes.data());
  }
  std::string file;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  png_set_write_fn(
      png, &file,
      [](png_structp to, png_bytep bytes, std::size_t count) {
        static_cast<std::string*>(png_get_io_ptr(to))->append(bytes, bytes + count);
      },
      [](png_structp) {});
  png_set_IHDR(png, info, static_cast<png_uint_32>(width), static_cast<png_uint_32>(height),
               form.bits, form.colour_type,
               form.is_interlaced ? PNG_INTERLACE_ADAM7 : PNG_INTERLACE_NONE,
               PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  if (form.add_chunks) form.add_chunks(png, info);
  png_set_rows(png, info, starts.data());
  png_write_png(png, info, PNG_TRANSFORM_PACKING, nullptr);
  png_destroy_write_struct(&png, &info);
  return file;
}

inline std::string grey_png(int width, int height, const std::function<int(int, int)>& grey_at) {
  return made_png(width, height, {PNG_COLOR_TYPE_GRAY},
                  [&](int column, int row) { return std::vector{grey_at(column, row)}; });
}

}  // namespace almanac::test
