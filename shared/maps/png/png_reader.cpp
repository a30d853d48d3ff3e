#include "shared/maps/png/png_reader.hpp"

#include <png.h>

#include <algorithm>
#include <array>
#include <vector>

#include "shared/base/text/unicode.hpp"

namespace almanac::maps {
namespace {

using namespace std::string_view_literals;

struct Signature {
  std::string_view format;
  std::size_t offset;
  std::string_view bytes;
};

constexpr auto kSignatures = std::to_array<Signature>({
    {"PNG", 0, "\x89PNG"},
    {"JPEG", 0, "\xff\xd8\xff"},
    {"GIF", 0, "GIF8"},
    {"BMP", 0, "BM"},
    {"WebP", 8, "WEBP"},
    {"TIFF", 0, "II*\0"sv},
    {"TIFF", 0, "MM\0*"sv},
    {"AVIF", 4, "ftypavif"},
    {"HEIC", 4, "ftypheic"},
    {"OpenEXR", 0, "v/1\x01"},
    {"Photoshop", 0, "8BPS"},
    {"GIMP", 0, "gimp xcf"},
});

// Deflate cannot pack more bytes than this into one.
constexpr std::uint64_t kBestCompression = 1'032;

// libpng's errors leave through this, since its error handler must not return.
struct Undecodable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

class Decoder {
 public:
  explicit Decoder(std::istream& file)
      : png(png_create_read_struct(
            PNG_LIBPNG_VER_STRING, nullptr,
            [](png_structp, png_const_charp why) { throw Undecodable(why); },
            [](png_structp, png_const_charp) {})),
        info(png_create_info_struct(png)) {
    if (info == nullptr) throw std::bad_alloc();
    png_set_read_fn(png, &file, [](png_structp from, png_bytep bytes, std::size_t count) {
      if (!static_cast<std::istream*>(png_get_io_ptr(from))
               ->read(reinterpret_cast<char*>(bytes), static_cast<std::streamsize>(count)))
        png_error(from, "it ends too soon");
    });
    // Our own limit has a better message.
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    // This skips every optional chunk but tRNS, so none can change a value or take up memory.
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
  }
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  ~Decoder() { png_destroy_read_struct(&png, &info, nullptr); }

  png_structp png;
  png_infop info;
};

Result<void> check_signature(std::istream& file) {
  std::string start(32, '\0');
  file.read(start.data(), std::ssize(start));
  start.resize(static_cast<std::size_t>(file.gcount()));
  file.clear();
  const std::string_view format = picture_format(start);
  if (format == "PNG") return {};
  if (start.empty()) return refuse(Reason::kBadArgument, "is empty; save the picture again");
  if (start.starts_with("version https://git-lfs"))
    return refuse(Reason::kBadArgument,
                  "is a Git LFS pointer, not the picture itself; run `git lfs pull`");
  return refuse(Reason::kBadArgument,
                "is {}not a PNG; open it in an image editor and export it as PNG, since a new "
                "name does not convert it",
                format.empty() ? "" : fmt::format("in the format {}, and so ", format));
}

tl::unexpected<Refusal> cut_short() {
  return refuse(Reason::kBadArgument, "is cut short; copy or save the picture again");
}

struct Pass {
  int first_row = 0;
  int row_step = 1;
  int first_column = 0;
  int column_step = 1;
};

std::vector<Pass> passes_of(const Decoder& decoder) {
  if (png_get_interlace_type(decoder.png, decoder.info) == PNG_INTERLACE_NONE) return {Pass{}};
  std::vector<Pass> passes;
  passes.reserve(PNG_INTERLACE_ADAM7_PASSES);
  for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; ++pass) {
    passes.push_back({PNG_PASS_START_ROW(pass), PNG_PASS_ROW_OFFSET(pass), PNG_PASS_START_COL(pass),
                      PNG_PASS_COL_OFFSET(pass)});
  }
  return passes;
}

Result<PngShape> read_header(const Decoder& decoder, Samples samples, std::uint64_t file_bytes) {
  const auto& [png, info] = decoder;
  png_read_info(png, info);
  const std::uint32_t width = png_get_image_width(png, info);
  const std::uint32_t height = png_get_image_height(png, info);
  if (std::max(width, height) > sky::kMaxPictureSide)
    return refuse(Reason::kOverLimit,
                  "is {} by {} pixels, and the limit is {} a side; scale it down, since it is "
                  "stretched over the map at any size",
                  width, height, sky::kMaxPictureSide);
  if (png_get_rowbytes(png, info) * height > file_bytes * kBestCompression) return cut_short();
  png_set_expand(png);
  if (samples == Samples::kRgba8) {
    png_set_strip_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
  }
  png_read_update_info(png, info);
  return PngShape{static_cast<int>(width), static_cast<int>(height), png_get_channels(png, info),
                  png_get_bit_depth(png, info) / 8};
}

}  // namespace

std::string_view picture_format(std::string_view start) {
  for (const auto& [format, offset, bytes] : kSignatures) {
    if (start.size() > offset && start.substr(offset).starts_with(bytes)) return format;
  }
  return {};
}

Result<void> read_png(std::istream& file, Samples samples,
                      const std::function<Result<void>(const PngShape&, const PngRow&)>& take_row) {
  if (auto is_png = check_signature(file); !is_png) return is_png;
  const auto file_bytes = static_cast<std::uint64_t>(file.seekg(0, std::ios::end).tellg());
  const Decoder decoder(file.seekg(0));
  try {
    const auto shape = read_header(decoder, samples, file_bytes);
    if (!shape) return pass_on(shape);
    std::vector<std::uint8_t> bytes(png_get_rowbytes(decoder.png, decoder.info));
    for (const auto& [first_row, row_step, first_column, column_step] : passes_of(decoder)) {
      const int columns = (shape->width - first_column + column_step - 1) / column_step;
      const auto filled = std::span(bytes).first(
          static_cast<std::size_t>(columns) *
          static_cast<std::size_t>(shape->channels * shape->bytes_per_channel));
      for (int row = first_row; columns > 0 && row < shape->height; row += row_step) {
        png_read_row(decoder.png, bytes.data(), nullptr);
        if (auto taken = take_row(*shape, {row, first_column, column_step, filled}); !taken)
          return taken;
      }
    }
    png_read_end(decoder.png, nullptr);
  } catch (const Undecodable& why) {
    if (file.eof()) return cut_short();
    return refuse(Reason::kBadArgument, "is damaged ({}); copy or save the picture again",
                  text::printable(why.what()));
  }
  return {};
}

std::span<std::uint16_t> row_to_fill(sky::Raster& raster, const PngShape& shape, int row) {
  const auto width = static_cast<std::size_t>(shape.width);
  const std::size_t start = static_cast<std::size_t>(row) * width;
  raster.width = shape.width;
  raster.height = shape.height;
  raster.values.reserve(width * static_cast<std::size_t>(shape.height));
  raster.values.resize(std::max(raster.values.size(), start + width));
  return std::span(raster.values).subspan(start, width);
}

}  // namespace almanac::maps
