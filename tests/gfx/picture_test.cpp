#include <gmock/gmock.h>

#include "tests/gfx/support/display.hpp"
#include "tests/gfx/support/rain.hpp"

namespace almanac::test {
namespace {

using art::Image;
using art::Vec;

double brightness(const Image& image, Vec least = {0, 0}, Vec most = {1, 1}) {
  return brightness_of(mean_of(image, least, most));
}

// The range of brightness among small squares around the player.
double contrast(const Image& image) {
  std::vector<double> squares;
  for (int row = 0; row < 20; ++row) {
    for (int column = 0; column < 20; ++column) {
      const Vec corner{0.35 + 0.015 * column, 0.25 + 0.025 * row};
      squares.push_back(brightness(image, corner, corner + Vec{0.015, 0.025}));
    }
  }
  std::ranges::sort(squares);
  return squares[380] - squares[20];
}

class Picture : public testing::Test {
 protected:
  Image under(const std::string& weather) {
    server.ctl_text("weather force all " + weather);
    return display.screenshot(server);
  }

  // Made on first use.
  desktop::App& app(Vec size = {640, 360}) {
    if (!app_) app_.emplace(Display::options(server, size)).choices().zoom = 0.5;
    return *app_;
  }

  Image settled(const std::string& weather) {
    server.ctl_text("weather force all " + weather);
    catch_up(app(), server);
    return app().settled();
  }

  int count_flashes() {
    int flashes = 0;
    double before = 255;
    for (int frame = 0; frame < 160; ++frame) {
      const double now = brightness(app().capture(0.25));
      flashes += now > std::exchange(before, now) + 20 ? 1 : 0;
    }
    return flashes;
  }

  Display display;
  TestServer server;

 private:
  std::optional<desktop::App> app_;
};

TEST(OwnWorldPicture, DrawsAKindInItsColourAndEveryMoon) {
  const Display display;
  const TestServer server("", {"--preset", "archipelago"});
  const auto under = [&](const std::string& weather) {
    server.ctl_text("weather force all " + weather);
    return display.screenshot(server);
  };
  server.ctl_text("time set noon");
  const auto storm = mean_of(under("storm"));
  const auto sand = mean_of(under("sandstorm"));
  EXPECT_GT(storm.blue / storm.red, 1);
  EXPECT_LT(sand.blue / sand.red, 0.6);
  EXPECT_LT(brightness(under("ashfall")), 0.75 * brightness(under("snow")));

  // Both moons are nearly full on this night, and the second is orange.
  ASSERT_EQ(server.try_ctl({"time", "set", "Flood 24, 1490 11pm", "--rewind"}).status, 0);
  const Image night = under("clear");
  const auto moon = [&](Vec place) {
    return mean_of(night, place - Vec{0.004, 0.004}, place + Vec{0.004, 0.004});
  };
  const auto pale = moon(scene::Renderer::kMoonPlace);
  const auto cinder = moon(scene::Renderer::kMoonPlace + Vec{-0.075, 0.06});
  EXPECT_GT(pale.blue, 150);
  EXPECT_GT(cinder.red, 170);
  EXPECT_GT(cinder.red, 1.5 * cinder.blue);
}

TEST_F(Picture, NightIsDarkerThanDayAndBlueAndStillReadable) {
  server.ctl_text("time set noon");
  const Image day = under("clear");
  server.ctl_text("time set 23:00");
  for (const auto* weather : {"clear", "storm"}) {
    const Image night = under(weather);
    EXPECT_LT(brightness(night), 0.5 * brightness(day));
    EXPECT_GT(brightness(night, {0.4, 0.35}, {0.6, 0.65}), 40) << weather;
    EXPECT_GT(contrast(night), 20) << weather;
    const auto mean = mean_of(night);
    EXPECT_GT(mean.blue, 1.2 * std::max(mean.red, mean.green));
  }
}

TEST_F(Picture, RainStormAndCloudDarkenDayAndNightButDroughtDoesNot) {
  for (const auto* hour : {"noon", "23:00"}) {
    server.ctl_text(std::string("time set ") + hour);
    std::map<std::string, double> under;
    for (const auto* weather : {"clear", "drought", "cloudy", "rain", "storm"})
      under[weather] = brightness(settled(weather), {0.4, 0.3}, {0.6, 0.7});
    EXPECT_GE(under["drought"], under["clear"]) << hour;
    EXPECT_LT(under["cloudy"], 0.99 * under["clear"]) << hour;
    EXPECT_LT(under["rain"], 0.97 * under["clear"]) << hour;
    EXPECT_LT(under["storm"], under["cloudy"]) << hour;
  }
}

// Where grass has turned blue-grey or white.
std::set<std::pair<int, int>> covered_grass(const Image& dry, const Image& wet) {
  std::set<std::pair<int, int>> found;
  for (int y = 0; y < dry.height; ++y) {
    for (int x = 0; x < dry.width; ++x) {
      if (dry.at(x, y).green > 1.8 * dry.at(x, y).blue && wet.at(x, y).blue > wet.at(x, y).green)
        found.emplace(x, y);
    }
  }
  return found;
}

TEST_F(Picture, WetPatchesAndSnowStayPutAsThePlayerWalks) {
  constexpr int kShift = 3 * 24;
  for (const std::string weather : {"rain", "snow"}) {
    const auto patches = [&] {
      const Image dry = settled("clear");
      return covered_grass(dry, settled(weather));
    };
    const auto before = patches();
    app().game().walk(terrain::Direction::kEast, 3);
    ASSERT_TRUE(eventually([&] { return app().poll(), !app().game().is_busy(); }));
    const auto after = patches();
    const auto overlap = [&](int shift) {
      double both = 0;
      double all = 0;
      for (const auto& [x, y] : before) {
        all += x >= kShift ? 1 : 0;
        both += x >= kShift && after.contains({x - shift, y}) ? 1 : 0;
      }
      return both / all;
    };
    EXPECT_THAT(
        before.size(),
        testing::AllOf(testing::Gt(1'000), testing::Lt(640 * 360 / (weather == "rain" ? 10 : 2))));
    EXPECT_GT(overlap(kShift), 0.8) << weather;
    EXPECT_LT(overlap(0), overlap(kShift) - 0.3) << weather;
  }
}

TEST(MovingPicture, RainCrossesTheLandFromTheWestAndSnowLiesUnderAClearSkyUntilItMelts) {
  const Display display;
  const TestServer server(
      "biomes.b.weather_weights.clear = 1\n[weather.fronts]\n[world_clock]\nstart = '105d10h'");
  desktop::App app(Display::options(server, {640, 360}));
  app.choices().zoom = 0.4;
  const auto after = [&](const std::string& command) {
    server.ctl_text(command);
    ASSERT_TRUE(eventually([&] {
      app.poll();
      return ms(app.game().watched().sky.value().date.time) == server.status().time().game_ms();
    }));
  };
  const auto halves = [&] {
    const Image image = app.settled();
    const auto rainy = [&](Vec least, Vec most) {
      const art::Colour mean = mean_of(image, least, most);
      return mean.blue / mean.red;
    };
    return std::pair(rainy({0.1, 0.2}, {0.25, 0.8}), rainy({0.75, 0.2}, {0.9, 0.8}));
  };
  const auto dry = halves();
  const double bare = brightness(app.settled());
  const auto at = app.game().around().self.position;
  after(fmt::format("weather send storm --pos {},{} --radius 400 --for 3h", at.x - 445, at.y));
  after("time advance 62m");
  const auto arriving = halves();
  EXPECT_GT(arriving.first / dry.first, 1.1 * arriving.second / dry.second);

  after("time advance 3h");
  after("weather force all blizzard --for 20h");
  after("time advance 1d");
  EXPECT_EQ(app.game().watched().sky.value().weather.state(), sky::State::kClear);
  EXPECT_GT(brightness(app.settled()), bare + 40);
  after("time set 150d12h");
  EXPECT_LT(brightness(app.settled()), bare + 30);
}

TEST_F(Picture, TheMoonsDiscShowsWhenFullAndClearAndNotUnderCloud) {
  const auto disc = [](const Image& image) {
    return brightness(image, scene::Renderer::kMoonPlace - Vec{0.01, 0.02},
                      scene::Renderer::kMoonPlace + Vec{0.01, 0.02});
  };
  server.ctl_text("time set 23:00");
  const Image moonless = under("clear");
  server.ctl_text("time set 20d23h");
  ASSERT_EQ(server.sky().moon_phase(), v1::MOON_PHASE_FULL);
  const Image full = under("clear");
  EXPECT_GT(disc(full), 200);
  EXPECT_LT(disc(moonless), 70);
  EXPECT_GT(brightness(full, {0, 0.4}, {1, 1}), 1.05 * brightness(moonless, {0, 0.4}, {1, 1}));
  for (const auto* weather : {"cloudy", "rain"}) EXPECT_LT(disc(under(weather)), 70) << weather;
}

TEST_F(Picture, LightningPlaysOnlyInAStormWhateverTheScaleAndCanBeTurnedOff) {
  app({96, 64});
  for (const auto* weather : {"clear", "heavy-rain", "blizzard"}) {
    settled(weather);
    EXPECT_EQ(count_flashes(), 0) << weather;
  }
  settled("storm");
  const auto every_few_seconds = testing::AllOf(testing::Ge(2), testing::Le(10));
  EXPECT_THAT(count_flashes(), every_few_seconds);
  app().choices().flashes = false;
  EXPECT_EQ(count_flashes(), 0);
  app().choices().flashes = true;
  server.ctl_text("time scale 100");
  server.ctl_text("time resume");
  EXPECT_THAT(count_flashes(), every_few_seconds);
}

TEST_F(Picture, WeatherFadesInOverSomeSecondsWithCloudBeforeRain) {
  app({320, 180});
  const double clear = brightness(settled("clear"));
  server.ctl_text("weather force all rain");
  catch_up(app(), server);
  std::vector<double> light;
  std::vector<std::size_t> drops;
  for (int second = 1; second <= 18; ++second) {
    light.push_back(brightness(app().capture(1)));
    drops.push_back(app().renderer().particles().batch().size());
  }
  const double change = clear - light.back();
  EXPECT_GT(change, 10);
  EXPECT_LT(clear - light[0], 0.5 * change);
  EXPECT_GT(clear - light[3], 0.3 * change);
  EXPECT_LT(clear - light[3], 0.9 * change);
  EXPECT_EQ(drops[3], 0);
  EXPECT_NEAR(light[14], light.back(), 0.15 * change);
  EXPECT_GT(drops[11], 50);
  settled("fog");
  EXPECT_EQ(app().renderer().particles().batch().size(), 0);
}

TEST(Zones, AStormCanBeSeenFromOutsideItAcrossASoftBorder) {
  const Display display;
  const TestServer server(
      "world_clock.start = '16d12h'\nzones = [{ id = 'west', biome = 'temperate_plains', rect = "
      "[0, 0, 647, 960] }]");
  server.ctl_text("weather force all clear");
  const Image clear = display.screenshot(server);
  server.ctl_text("weather force west storm");
  const Image stormy = display.screenshot(server);
  const auto darkening = [&](double x) {
    return brightness(stormy, {x, 0}, {x + 0.04, 1}) / brightness(clear, {x, 0}, {x + 0.04, 1});
  };
  EXPECT_LT(darkening(0.02), 0.75);
  EXPECT_THAT(darkening(0.24),
              testing::AllOf(testing::Gt(darkening(0.02) + 0.04), testing::Lt(0.95)));
  EXPECT_NEAR(darkening(0.6), 1, 0.02);
}

TEST_F(Picture, TreesTurnAndGoBareWithTheSeasons) {
  const auto shares_on = [&](int day) {
    server.ctl_text(fmt::format("time set {}d12h", day));
    const Image image = settled("clear");
    std::pair<double, double> green_and_red;
    for (const art::Pixel pixel : image.pixels) {
      green_and_red.first += pixel.green > 1.35 * pixel.red ? 100.0 / (640 * 360) : 0;
      green_and_red.second +=
          pixel.red > 1.3 * pixel.green && pixel.red > 130 ? 100.0 / (640 * 360) : 0;
    }
    return green_and_red;
  };
  const auto summer = shares_on(45);
  const auto autumn = shares_on(75);
  const auto winter = shares_on(105);
  EXPECT_GT(summer.first, 50);
  EXPECT_LT(winter.first, 5);
  EXPECT_GT(autumn.second, 3);
  EXPECT_LT(std::max(summer.second, winter.second), 1);
}

TEST_F(Picture, ParticlesComeFromAFixedPoolKeepOffRoofsAndAreCutBackOverBudget) {
  app().settled();
  Rain rain(app(), 1);
  rain.step();
  const auto allocations = count_allocations();
  for (int frame = 0; frame < 100; ++frame) rain.step();
  EXPECT_EQ(count_allocations(), allocations);
  const std::size_t all = rain.particles.batch().size();
  EXPECT_THAT(all, testing::AllOf(testing::Gt(1'500), testing::Lt(5'000)));

  const auto count_near = [&](Vec place) {
    const auto& corners = rain.particles.batch().vertices();
    return std::ranges::count_if(corners, [&](const auto& corner) {
      return (Vec{corner.place[0], corner.place[1]} - place).length() < 0.9;
    });
  };
  const auto middle = scene::tile_under(rain.camera.centre);
  const Vec roof = scene::centre_of(middle) - rain.camera.corner();
  std::int64_t near = 0;
  std::int64_t far = 0;
  for (int frame = 0; frame < 100; ++frame, rain.step()) {
    near += count_near(roof);
    far += count_near({2, 2});
  }
  EXPECT_GT(near, 1.3 * far);
  rain.tiles[middle] = terrain::Tile{.feature = terrain::Feature::kDwelling, .level = 100};
  rain.step();
  EXPECT_EQ(count_near(roof), 0);

  for (int frame = 0; frame < 7; ++frame) rain.particles.account(std::chrono::microseconds(2'100));
  rain.step();
  EXPECT_LT(rain.particles.batch().size(), 0.55 * all);
  for (int frame = 0; frame < 60; ++frame) rain.particles.account(std::chrono::microseconds(1'900));
  EXPECT_EQ(rain.particles.share(), 1);
}

}  // namespace
}  // namespace almanac::test
