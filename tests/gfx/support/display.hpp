// An X server of the test's own, and the graphical client on it: the real program, or in this
// process.
#pragma once

#include "client/desktop/app.hpp"
#include "tests/support/test_server.hpp"

namespace almanac::test {

// While it lives, it is this process's display.
class Display {
 public:
  explicit Display(int dpi = 96);
  ~Display();

  // The command, with the environment for this display and that server's players.
  Arguments client(const TestServer& server, const Arguments& flags = {}) const;

  art::Image screenshot(const TestServer& server,
                        const Arguments& flags = {"--no-hud", "--size", "640x360", "--zoom",
                                                  "0.5"}) const;
  void xdotool(const std::string& line) const;

  // For an App of that many pixels, which shows the land alone.
  static desktop::Options options(const TestServer& server, art::Vec size);

 private:
  Process server_;
  std::string name_;
};

// Waits until the client has the sky that the server has.
void catch_up(desktop::App& app, const TestServer& server);

// Of the part between two corners, which are shares of the image. Each channel runs to 255.
art::Colour mean_of(const art::Image& image, art::Vec least = {0, 0}, art::Vec most = {1, 1});
double brightness_of(art::Colour colour);

// Of this thread, so far.
std::int64_t count_allocations();

}  // namespace almanac::test
