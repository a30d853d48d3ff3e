// Painted zones with hard edges, with soft ones, and with mistakes.
#include "shared/maps/png/painted_picture.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>
#include <sstream>

#include "shared/maps/png/png_writer.hpp"
#include "tests/support/worlds.hpp"
#include "tests/unit/maps/made_png.hpp"

namespace almanac::test {
namespace {

using sky::Rgb;
using testing::AllOf;
using testing::HasSubstr;

constexpr Rgb kRed{240, 20, 20};
constexpr Rgb kBlue{20, 20, 240};
constexpr Rgb kPurple{130, 20, 130};  // halfway between those
constexpr Rgb kBrown{0x96, 0x78, 0x4b};
constexpr std::array kPaints{kRed, kBlue, kPurple, kBrown};

using Paint = std::optional<Rgb>;  // unset where it is transparent
using Painting = std::function<Paint(int column, int row)>;

Result<sky::Raster> zones_of(const std::string& png) {
  std::istringstream file(png);
  return maps::read_painted_picture(file, kPaints);
}

std::string painted_png(int side, const Painting& painting, const PngForm& form = {}) {
  return made_png(side, side, form, [&](int column, int row) {
    const Paint paint = painting(column, row);
    const auto [red, green, blue] = paint.value_or(Rgb{1, 2, 3});
    const int unit = form.bits == 16 ? 257 : 1;
    return std::vector{red * unit, green * unit, blue * unit, paint ? 255 * unit : 0};
  });
}

Paint paint_in(const sky::Raster& raster, int column, int row) {
  const std::size_t value = raster.at(column, row);
  return value == 0 ? Paint() : raster.palette[value - 1];
}

// Red meets blue along a slant, far from the purple. Both meet brown, and blue meets nothing.
constexpr int kIsleSide = 48;
Paint isle_at(int column, int row) {
  if (row >= 36) return column < 16 ? kPurple : kBrown;
  if (row >= 24) return kBrown;
  if (column > 38) return {};
  return column * 3 + row < 60 ? kRed : kBlue;
}

struct Softening {
  std::string name;
  int side;
  double radius;  // in the pixels of the painting
  std::function<double(double)> weight;
  double gamma = 1;
  bool bleeds = false;  // the black of transparent pixels into the colours
};

double lanczos(double distance) {
  const double angle = std::numbers::pi * distance;
  return distance == 0 ? 1 : 3 * std::sin(angle) * std::sin(angle / 3) / (angle * angle);
}

double catmull_rom(double distance) {
  const double d = std::abs(distance);
  return d < 1 ? (1.5 * d - 2.5) * d * d + 1 : ((-0.5 * d + 2.5) * d - 4) * d + 2;
}

std::vector<int> softened_pixel(const Softening& how, int column, int row) {
  const double x = (column + 0.5) * kIsleSide / how.side - 0.5;
  const double y = (row + 0.5) * kIsleSide / how.side - 0.5;
  std::array<double, 3> light{};
  double covered = 0;
  double all = 0;
  for (auto j = static_cast<int>(std::ceil(y - how.radius)); j <= y + how.radius; ++j) {
    for (auto i = static_cast<int>(std::ceil(x - how.radius)); i <= x + how.radius; ++i) {
      const double weight = how.weight(i - x) * how.weight(j - y);
      const Paint paint = isle_at(i, j);
      all += weight;
      if (!paint) continue;
      covered += weight;
      const std::array parts{paint->red, paint->green, paint->blue};
      for (std::size_t c = 0; c < 3; ++c) light[c] += weight * std::pow(parts[c] / 255., how.gamma);
    }
  }
  const auto level = [](double share, double gamma) {
    return static_cast<int>(std::lround(255 * std::pow(std::clamp(share, 0., 1.), 1 / gamma)));
  };
  const double total = how.bleeds ? all : std::max(covered, 1e-9);
  return {level(light[0] / total, how.gamma), level(light[1] / total, how.gamma),
          level(light[2] / total, how.gamma), level(covered / all, 1)};
}

TEST(PaintedPicture, GivesASoftEdgeToAZoneBesideIt) {
  const auto box = [](double) { return 1.; };
  const auto bell = [](double distance) { return std::exp(-distance * distance / 3); };
  for (const Softening& how : std::vector<Softening>{
           {"antialiased", 24, 1, box},
           {"blurred", 48, 4, bell},
           {"blurred in linear light", 48, 4, bell, 2.2},
           {"bicubic", 110, 2, catmull_rom},
           {"bicubic with a dark fringe", 70, 2, catmull_rom, 1, true},
           {"Lanczos", 100, 3, lanczos},
           {"Lanczos in linear light", 60, 3, lanczos, 2.2},
       }) {
    SCOPED_TRACE(how.name);
    const auto raster =
        must(zones_of(made_png(how.side, how.side, {}, std::bind_front(softened_pixel, how))));
    int strays = 0;
    for (int i = 0; i < how.side * how.side; ++i) {
      const int column = i % how.side;
      const int row = i / how.side;
      bool is_nearby = false;
      for (int near = 0; near < 25; ++near) {
        is_nearby |=
            paint_in(raster, column, row) == isle_at(column * kIsleSide / how.side + near % 5 - 2,
                                                     row * kIsleSide / how.side + near / 5 - 2);
      }
      strays += is_nearby ? 0 : 1;
    }
    EXPECT_EQ(strays, 0);
  }
}

TEST(PaintedPicture, GivesAMixToTheZoneWithMoreInIt) {
  const auto row_with = [](Rgb mix) {
    return must(zones_of(maps::encode_png(3, 1, std::vector{kRed, mix, kBlue}))).values;
  };
  EXPECT_THAT(row_with({141, 20, 119}), testing::ElementsAre(1, 1, 2));
  EXPECT_THAT(row_with({119, 20, 141}), testing::ElementsAre(1, 2, 2));
  EXPECT_THAT(row_with(kPurple), testing::ElementsAre(1, 2, 3))
      << "no edge is soft, so it was painted";
}

TEST(PaintedPicture, KeepsAFineLineButNotASliverOfTheColourBetween) {
  const auto raster = must(zones_of(painted_png(20, [](int column, int row) -> Paint {
    if (column == 10) return row < 5 ? Rgb{185, 20, 75} : kPurple;
    if (column == 4) return kPurple;
    return column < 10 ? kRed : kBlue;
  })));
  for (int row = 0; row < 20; ++row) {
    EXPECT_EQ(paint_in(raster, 4, row), kPurple) << row;
    EXPECT_NE(paint_in(raster, 10, row), kPurple) << row;
  }
}

TEST(PaintedPicture, ReadsTheSameInEveryFormAndThroughTheWriter) {
  const auto clean = must(zones_of(painted_png(kIsleSide, isle_at)));
  EXPECT_THAT(clean.palette, testing::ElementsAre(kRed, kBlue, kBrown, kPurple));
  EXPECT_EQ(std::tuple(clean.white, clean.at(0, 0), clean.at(47, 0)), std::tuple(4, 1, 0));
  EXPECT_EQ(must(zones_of(painted_png(kIsleSide, isle_at, {PNG_COLOR_TYPE_RGBA, 16, true}))),
            clean);
  EXPECT_EQ(must(zones_of(maps::encode_png(clean))), clean);
  const auto add_palette = [&](png_structp png, png_infop info) {
    std::vector<png_color> palette{{255, 255, 255}};
    for (const auto [red, green, blue] : clean.palette) palette.push_back({red, green, blue});
    const png_byte transparent = 0;
    png_set_PLTE(png, info, palette.data(), 5);
    png_set_tRNS(png, info, &transparent, 1, nullptr);
    png_set_gAMA(png, info, 1.0);
  };
  EXPECT_EQ(must(zones_of(made_png(
                kIsleSide, kIsleSide, {PNG_COLOR_TYPE_PALETTE, 4, true, add_palette},
                [&](int column, int row) { return std::vector<int>{clean.at(column, row)}; }))),
            clean);
}

TEST(PaintedPicture, RefusesAColourThatIsNoMixOfItsSurroundings) {
  EXPECT_EQ(message_of(zones_of(
                maps::encode_png(2, 2, std::vector{kRed, kBlue, kBrown, Rgb{0, 200, 90}}))),
            "has the colour #00c85a at pixel 1,1, which no zone has (the nearest is #96784b); "
            "repaint it, erase it, or give a zone colour = \"#00c85a\"");
  const auto with_patch = [](int side, Rgb colour) {
    return message_of(zones_of(painted_png(kIsleSide, [&](int column, int row) {
      return column >= 20 && column < 20 + side && row >= 24 && row < 24 + side
                 ? colour
                 : isle_at(column, row);
    })));
  };
  for (const int side : {1, 2, 3, 10}) {
    EXPECT_THAT(with_patch(side, {0x96, 0x79, 0x4b}),
                AllOf(HasSubstr("#96794b"), HasSubstr("nearest is #96784b")))
        << side;
    EXPECT_THAT(with_patch(side, {0, 200, 90}), HasSubstr("#00c85a")) << side;
  }
  EXPECT_THAT(with_patch(10, {0x96, 0x78, 0x4c}), HasSubstr("#96784c"));
}

TEST(PaintedPicture, RefusesAMistypedColourAmongSoftEdges) {
  const Softening how{"bicubic", 110, 2, catmull_rom};
  std::istringstream file(made_png(how.side, how.side, {}, std::bind_front(softened_pixel, how)));
  EXPECT_THAT(message_of(maps::read_painted_picture(
                  file, std::array{kRed, kBlue, kPurple, Rgb{0x96, 0x78, 0x4c}})),
              AllOf(HasSubstr("the colour #96784b"), HasSubstr("nearest is #96784c")));
}

TEST(PaintedPicture, RefusesALayerThatWasSavedFaint) {
  EXPECT_THAT(message_of(zones_of(made_png(4, 4, {},
                                           [](int, int) {
                                             return std::vector{240, 20, 20, 100};
                                           }))),
              HasSubstr("opacity"));
}

}  // namespace
}  // namespace almanac::test
