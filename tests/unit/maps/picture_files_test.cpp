// Pictures as people save them, and files that are no picture.
#include "shared/maps/png/picture_files.hpp"

#include <gmock/gmock.h>
#include <zlib.h>

#include <sstream>

#include "shared/maps/png/grey_picture.hpp"
#include "shared/maps/png/png_writer.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/worlds.hpp"
#include "tests/unit/maps/made_png.hpp"

namespace almanac::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

Result<sky::Raster> greys_of(const std::string& png) {
  std::istringstream file(png);
  return maps::read_grey_picture(file);
}

// Of 16 shades, so that 4 bits hold it.
int shade_at(int column, int row) { return (column * 7 + row * row) % 16; }

void add_shades(png_structp png, png_infop info) {
  std::vector<png_color> palette;
  for (int shade = 15; shade >= 0; --shade) {
    const auto grey = static_cast<png_byte>(17 * shade);
    palette.push_back({grey, grey, grey});
  }
  png_set_PLTE(png, info, palette.data(), 16);
}

TEST(GreyPicture, ReadsTheSameInEveryForm) {
  const auto add_gamma = [](png_structp png, png_infop info) { png_set_gAMA(png, info, 1.0); };
  const std::vector<std::pair<PngForm, std::function<std::vector<int>(int)>>> forms{
      {{PNG_COLOR_TYPE_GRAY, 4}, [](int s) { return std::vector{s}; }},
      {{PNG_COLOR_TYPE_GRAY, 8, false, add_gamma}, [](int s) { return std::vector{17 * s}; }},
      {{PNG_COLOR_TYPE_GRAY, 16}, [](int s) { return std::vector{4'369 * s}; }},
      {{PNG_COLOR_TYPE_GA, 8},
       [](int s) {
         return std::vector{17 * s, 200};
       }},
      {{PNG_COLOR_TYPE_RGB, 8}, [](int s) { return std::vector(3, 17 * s); }},
      {{PNG_COLOR_TYPE_RGBA, 16},
       [](int s) {
         return std::vector{4'369 * s, 4'369 * s, 4'369 * s, 65'535};
       }},
      {{PNG_COLOR_TYPE_PALETTE, 4, false, add_shades}, [](int s) { return std::vector{15 - s}; }},
  };
  for (const auto& size : {std::pair{1, 1}, {2, 9}, {13, 3}, {21, 17}}) {
    sky::Raster clean{size.first, size.second, 255};
    for (int i = 0; i < clean.width * clean.height; ++i)
      clean.values.push_back(
          static_cast<std::uint16_t>(17 * shade_at(i % clean.width, i / clean.width)));
    for (auto each : forms) {
      for (const bool is_interlaced : {false, true}) {
        each.first.is_interlaced = is_interlaced;
        const auto file = made_png(clean.width, clean.height, each.first, [&](int column, int row) {
          return each.second(shade_at(column, row));
        });
        EXPECT_EQ(must(greys_of(file)), clean)
            << each.first.colour_type << " in " << each.first.bits << " bits, " << is_interlaced;
      }
    }
  }
}

TEST(GreyPicture, KeepsSixteenBitsThroughTheWriter) {
  const sky::Raster deep{3, 1, 65'535, {}, {1, 40'000, 65'534}};
  EXPECT_EQ(must(greys_of(
                made_png(3, 1, {PNG_COLOR_TYPE_GRAY, 16},
                         [&](int column, int) { return std::vector<int>{deep.at(column, 0)}; }))),
            deep);
  EXPECT_EQ(must(greys_of(maps::encode_png(deep))), deep);
}

TEST(GreyPicture, ReadsOneBitAsBlackAndWhiteAndWhatIsTransparentAsBlack) {
  const auto column_itself = [](int column, int) { return std::vector{column}; };
  EXPECT_THAT(must(greys_of(made_png(2, 1, {PNG_COLOR_TYPE_GRAY, 1}, column_itself))).values,
              testing::ElementsAre(0, 255));
  const auto hide_two = [](png_structp png, png_infop info) {
    png_color_16 hidden{.gray = 2};
    png_set_tRNS(png, info, nullptr, 0, &hidden);
  };
  EXPECT_THAT(
      must(greys_of(made_png(4, 1, {PNG_COLOR_TYPE_GRAY, 8, false, hide_two}, column_itself)))
          .values,
      testing::ElementsAre(0, 1, 0, 3));
}

// The file with another size in its header, and that header's checksum made right.
std::string claiming(std::string png, std::uint32_t side) {
  auto* const bytes = reinterpret_cast<png_bytep>(png.data());
  png_save_uint_32(bytes + 16, side);
  png_save_uint_32(bytes + 20, side);
  png_save_uint_32(bytes + 29, static_cast<png_uint_32>(crc32(0, bytes + 12, 17)));
  return png;
}

TEST(PictureFiles, NameTheCauseAndTheCureOfEachBadFile) {
  const Scratch folder;
  const auto refusal = [&](const std::string& file) {
    return message_of(config::load_world(folder.write(
        "world.toml", fmt::format("[map]\nheights = '{}'\nheight_range_m = [0, 100]\n", file))));
  };
  const std::string good = grey_png(40, 40, shade_at);
  std::string flipped = good;
  flipped[60] ^= 1;
  const std::vector<std::array<std::string, 3>> cases{
      {"", "is empty", "save the picture again"},
      {"\xff\xd8\xff\xe0 JFIF", "JPEG", "export it as PNG"},
      {"GIF89a", "GIF", "export it as PNG"},
      {"hello", "not a PNG", "export it as PNG"},
      {"version https://git-lfs.example/spec/v1", "Git LFS pointer", "git lfs pull"},
      {flipped, "is damaged", "save the picture again"},
      {claiming(good, 32'000), "32000 by 32000 pixels, and the limit is 8193", "scale it down"},
      {claiming(good, 8'000), "cut short", "save the picture again"},
      {maps::encode_png(2, 1, std::vector<sky::Rgb>{{9, 9, 9}, {30, 140, 60}}),
       "in colour (#1e8c3c at pixel 1,0)", "greyscale"},
  };
  for (const auto& [bytes, cause, cure] : cases) {
    folder.write("bad.png", bytes);
    EXPECT_THAT(refusal("bad.png"), AllOf(HasSubstr("world.toml:2: map.heights: "),
                                          HasSubstr("bad.png"), HasSubstr(cause), HasSubstr(cure)));
  }
  for (std::size_t size = 8; size < good.size(); ++size)
    EXPECT_THAT(message_of(greys_of(good.substr(0, size))), HasSubstr("cut short")) << size;

  std::filesystem::create_directory(folder.path("art"));
  folder.write("art/good.png", good);
  EXPECT_EQ(refusal("art/good.png"), "accepted");
  EXPECT_THAT(refusal("art"), HasSubstr("is a folder"));
  EXPECT_THAT(refusal("good.png"),
              AllOf(HasSubstr("does not exist"), HasSubstr("relative to the world file")));
  EXPECT_THAT(refusal("art\\good.png"), HasSubstr("has / between folders"));
}

}  // namespace
}  // namespace almanac::test
