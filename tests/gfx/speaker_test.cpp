#include <gmock/gmock.h>

#include <cstring>

#include "client/core/world_watcher.hpp"
#include "client/net/connection.hpp"
#include "tests/gfx/support/display.hpp"
#include "tests/gfx/support/driver.hpp"
#include "tests/gfx/support/recording.hpp"

namespace almanac::test {
namespace {

// The real program in rain. SDL's driver "disk" writes to a file what a device would play.
class Speaker : public testing::Test {
 protected:
  Speaker() { server.ctl_text("weather force all rain"); }

  Arguments command(const std::string& driver, const Arguments& flags = {}) const {
    return Arguments{"env", "SDL_AUDIODRIVER=" + driver,
                     "SDL_DISKAUDIOFILE=" + server.files.path("sound.raw")} +
           display.client(server, Arguments{"--size", "320x200"} + flags);
  }

  void press(const std::string& key) const {
    display.xdotool("search --sync --onlyvisible --name Almanac windowfocus --sync");
    display.xdotool("key " + key);
  }

  // The last half second, or nothing until there is that much.
  Recording latest() const {
    constexpr std::size_t kBytes = audio::kSampleRate * sizeof(float);
    const std::string bytes = server.files.read("sound.raw");
    if (bytes.size() < kBytes) return {};
    Recording recording{std::vector<float>(audio::kSampleRate)};
    std::memcpy(recording.samples.data(), &bytes[bytes.size() / 8 * 8 - kBytes], kBytes);
    return recording;
  }

  Display display;
  TestServer server;
};

TEST_F(Speaker, PlaysTheRainOnceF4EndsTheMute) {
  Process game(command("disk", {"--mute", "--volume", "100"}));
  ASSERT_TRUE(eventually([&] { return !latest().samples.empty(); })) << game.err();
  EXPECT_EQ(latest().peak(), 0);
  press("F4");
  EXPECT_TRUE(eventually([&] { return latest().peak() > 0.02; }));
  press("F4");
  EXPECT_TRUE(eventually([&] { return latest().peak() == 0; }));
  press("ctrl+q");
  EXPECT_EQ(game.wait(), 0) << game.err();
}

TEST_F(Speaker, RunsSilentlyAndSaysNothingWithNoDevice) {
  for (const auto* driver : {"no-such-driver", "alsa"}) {
    // With an empty configuration, ALSA finds no device even on a machine that has one.
    Process game(Arguments{"env", "ALSA_CONFIG_PATH=/dev/null"} + command(driver));
    press("ctrl+q");
    EXPECT_EQ(game.wait(), 0) << driver;
    EXPECT_THAT(game.err(), testing::Not(testing::ContainsRegex("ALSA|[Aa]udio")));
  }
}

TEST_F(Speaker, OpensNoDeviceForAScreenshotOrAVolumeOutOfRange) {
  EXPECT_EQ(run(command("disk", {"--screenshot", server.files.path("shot.png")})).status, 0);
  EXPECT_EQ(run(command("disk", {"--volume", "101"})).status, 2);
  EXPECT_FALSE(std::filesystem::exists(server.files.path("sound.raw")));
}

TEST_F(Speaker, HasAVolumeAndAMuteOnTheHelpPage) {
  Driver user(display, Display::options(server, {800, 450}));
  const gfx::Choices& choices = user.app.choices();
  user.press("F1");
  user.click({"Help", "Mute (F4)  "});
  user.await("the mute", [&] { return choices.is_muted; });
  user.click({"Help", "Volume"}, 0.2);
  user.await("a lower volume", [&] { return choices.volume < 30; });
}

TEST(Thunder, TravelsByTheWorldsOwnTileWidth) {
  const TestServer server("world.metres_per_tile = 30");
  client::Connection connection(server.endpoints.listen, [] {});
  client::WorldWatcher watcher(connection.calls(), sky::Place("default"));
  EXPECT_TRUE(eventually([&] {
    connection.poll(watcher, client::Steady::now());
    return watcher.watched(client::Steady::now()).metres_per_tile == 30;
  }));
}

}  // namespace
}  // namespace almanac::test
