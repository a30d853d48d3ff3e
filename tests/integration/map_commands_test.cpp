// `map import`, `map export` and `timeline export --config`, through the real programs.
#include <gmock/gmock.h>

#include <filesystem>

#include "shared/maps/png/png_writer.hpp"
#include "shared/sky/replica/replica.hpp"
#include "tests/support/test_server.hpp"

namespace almanac::test {
namespace {

using testing::HasSubstr;

class MapCommands : public testing::Test {
 protected:
  static Outcome ctl(const Arguments& arguments) {
    return run(Arguments{program("almanacctl")} + arguments);
  }

  Outcome import_hill(const std::string& more = "--height-range-m -500,2000") const {
    return ctl(Arguments{"map", "import", hill_, "--out", files_.path("new/world")} + words(more));
  }

  Scratch files_;
  std::string hill_ = files_.write("hill.png", maps::encode_png({4, 1, 255, {}, {0, 90, 255, 60}}));
  std::string world_ = files_.path("new/world/world.toml");
};

TEST_F(MapCommands, AnImportWritesAllOrNothingAndReplacesOnlyWhenTold) {
  EXPECT_THAT(import_hill("--force").err, HasSubstr("--height-range-m"));
  EXPECT_FALSE(std::filesystem::exists(files_.path("new")));

  std::filesystem::create_directories(files_.path("new/world"));
  files_.write("new/world/zones.png", "mine");
  const Outcome refused = import_hill();
  EXPECT_EQ(refused.status, 1);
  EXPECT_THAT(refused.err, HasSubstr("already has zones.png; give --out a new folder, or --force"));
  EXPECT_EQ(files_.read("new/world/zones.png"), "mine");
  EXPECT_FALSE(std::filesystem::exists(files_.path("new/world/heights.png")));

  EXPECT_THAT(import_hill("--height-range-m -500,2000 --area -200,-50,400,100 --force").out,
              HasSubstr("almanac-server --config " + world_));
  EXPECT_THAT(ctl({"config", "check", world_}).out,
              testing::AllOf(HasSubstr("OK: hill, with 3 biomes, 3 zones"),
                             testing::Not(HasSubstr("Warning"))));
}

TEST_F(MapCommands, AServerGivesBackThePicturesThatWereDeleted) {
  ASSERT_EQ(import_hill().status, 0);
  const std::string heights = files_.read("new/world/heights.png");
  const std::string zones = files_.read("new/world/zones.png");
  const TestServer server("", {"--config", world_});
  std::filesystem::remove_all(files_.path("new"));
  server.ctl_text("map export --out " + files_.path("new/world"));
  EXPECT_EQ(files_.read("new/world/heights.png"), heights);
  EXPECT_EQ(files_.read("new/world/zones.png"), zones);
  EXPECT_FALSE(server.ctl<v1::ReloadConfigResponse>("config reload --dry-run").changed());
}

TEST_F(MapCommands, ATimelineCarriesAWorldFileAndItsPicturesWithNoServer) {
  ASSERT_EQ(import_hill().status, 0);
  const Arguments command{"timeline", "export", files_.path("hill.timeline"), "--config", world_};
  EXPECT_THAT(ctl(command).err, HasSubstr("give --seed N"));
  ASSERT_EQ(ctl(command + words("--seed 7")).status, 0);
  const auto from_file = must(config::load_world(world_));
  std::filesystem::remove_all(files_.path("new"));

  const auto replica = must(sky::Replica::load(files_.read("hill.timeline")));
  EXPECT_EQ(std::tuple(replica.seed(), replica.clock().now),
            std::tuple(Seed{7}, from_file.clock.start));
  const auto natural = timeline_of(from_file, 7);
  for (int days = 0; days < 120; days += 5) {
    const sky::Sky copied = sky_of(replica.timeline(), "mountain", day(days));
    const sky::Sky own = sky_of(natural, "mountain", day(days));
    EXPECT_EQ(std::tuple(copied.altitude_m, copied.heat), std::tuple(own.altitude_m, own.heat));
    EXPECT_GT(copied.altitude_m, 1'000);
  }
}

}  // namespace
}  // namespace almanac::test
