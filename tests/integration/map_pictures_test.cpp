// A map with heights and painted zones, as almanacctl's pictures and the terminal client show it.
#include <gmock/gmock.h>

#include <fstream>

#include "shared/cartography/colour_scale.hpp"
#include "shared/maps/png/png_reader.hpp"
#include "tests/support/plain_player.hpp"
#include "tests/support/terminal.hpp"

namespace almanac::test {
namespace {

using testing::HasSubstr;

using PixelRows = std::vector<std::vector<sky::Rgb>>;

PixelRows radar_png(const TestServer& server, const std::string& flags) {
  const auto path = server.files.path("radar.png");
  server.ctl_text(fmt::format("weather radar --png {} {}", path, flags));
  std::ifstream file(path, std::ios::binary);
  PixelRows rows;
  must(maps::read_png(file, maps::Samples::kRgba8, [&](const auto&, const maps::PngRow& row) {
    auto& pixels = rows.emplace_back();
    for (std::size_t i = 0; i < row.bytes.size(); i += 4)
      pixels.push_back({row.bytes[i], row.bytes[i + 1], row.bytes[i + 2]});
    return Result<void>();
  }));
  return rows;
}

TEST(RadarPicture, ShowsEachLayerWithALegend) {
  const TestServer server("", {"--preset", "highlands"});
  // The picture has 0.8 pixels for each tile, and the sea has no shading.
  const auto celsius = server.sky("--pos 25,500").temperature_c();
  const sky::Rgb wanted = cartography::kTemperatureC.colour_at(celsius);
  const PixelRows heat = radar_png(server, "--layer temperature");
  ASSERT_EQ(heat.front().size(), 1'024U);
  EXPECT_NEAR(heat[400][20].red, wanted.red, 12);
  EXPECT_NEAR(heat[400][20].blue, wanted.blue, 12);

  for (const char* layer : {"weather", "snow", "wind"}) {
    const PixelRows rows =
        radar_png(server, fmt::format("--layer {} --area -40,0,1280,640", layer));
    ASSERT_GT(rows.size(), 550U) << layer;
    std::int64_t ink = 0;
    for (const auto& row : std::span(rows).subspan(512))
      ink += std::ranges::count_if(row, [](sky::Rgb pixel) { return pixel.blue < 80; });
    EXPECT_GT(ink, 100) << layer;
    EXPECT_NE(rows[300], heat[300]) << layer;
  }
  EXPECT_THAT(server.try_ctl(words("weather radar --layer snow")).err, HasSubstr("--png"));
  EXPECT_THAT(server.try_ctl(words("weather radar --layer hail --png a.png")).err,
              HasSubstr("temperature"));
}

TEST(PaintedZones, AreOnAPlayersMapWithTheAltitude) {
  const TestServer server("", {"--preset", "highlands"});
  const Terminal terminal(player_command(server, "Ann"), 120, 40);
  terminal.await("0 m");
  terminal.press({"m"});
  terminal.await("Radar now");
  const std::string screen = terminal.await(" steppe ");
  const auto column_of = [&](const std::string& label) {
    const auto at = screen.find(label);
    return at - screen.rfind('\n', at);
  };
  ASSERT_THAT(screen, HasSubstr(" sea "));
  EXPECT_LT(column_of(" sea "), 30U);
  EXPECT_GT(column_of(" steppe "), 80U);
}

}  // namespace
}  // namespace almanac::test
