#include "tests/gfx/support/display.hpp"

#include "client/paint/png.hpp"
#include "shared/wire/sky/enums.hpp"

namespace almanac::test {
namespace {

thread_local std::int64_t allocations = 0;

}  // namespace

Display::Display(int dpi)
    : server_({"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0",
               "1400x900x24", "-dpi", std::to_string(dpi)}) {
  server_.await_start([&] { return server_.out().ends_with('\n'); });
  name_ = ":" + std::string(text::trim(server_.out()));
  setenv("DISPLAY", name_.c_str(), 1);
  for (const auto* other : {"WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "GDK_SCALE"}) unsetenv(other);
}

Display::~Display() {
  server_.signal(SIGTERM);
  eventually([&] { return server_.poll().has_value(); });
}

Arguments Display::client(const TestServer& server, const Arguments& flags) const {
  return Arguments{"env",
                   "DISPLAY=" + name_,
                   "XDG_CONFIG_HOME=" + server.files.path("config"),
                   program("almanac-gfx"),
                   "--server",
                   server.endpoints.listen,
                   "--name",
                   "Wren"} +
         flags;
}

art::Image Display::screenshot(const TestServer& server, const Arguments& flags) const {
  const auto file = server.files.path("shot.png");
  const Outcome outcome = run(client(server, flags + Arguments{"--screenshot", file}));
  if (outcome.status != 0) throw std::runtime_error(outcome.err);
  return art::read_png(file);
}

void Display::xdotool(const std::string& line) const {
  const Outcome outcome = run(Arguments{"env", "DISPLAY=" + name_, "xdotool"} + words(line));
  if (outcome.status != 0) throw std::runtime_error(line + ": " + outcome.err);
}

desktop::Options Display::options(const TestServer& server, art::Vec size) {
  setenv("XDG_CONFIG_HOME", server.files.path("config").c_str(), 1);
  return {.server = server.endpoints.listen,
          .identity = {"Wren"},
          .window = {.size = size, .is_shown = false},
          .choices = {.shows_interface = false}};
}

void catch_up(desktop::App& app, const TestServer& server) {
  const auto zones = server.ctl<v1::SurveyZonesResponse>("zones").zones();
  const auto now = server.status().time().game_ms();
  const auto agrees = [&] {
    app.poll();
    const client::WatchedWorld& watched = app.game().watched();
    if (!watched.sky || ms(watched.sky->date.time) < now || watched.grounds->empty() ||
        std::ssize(*watched.zones) != zones.size())
      return false;
    return std::ranges::all_of(zones, [&](const v1::ZoneWeather& zone) {
      const auto is_it = [&](const sky::Kind& kind) { return kind.id() == zone.kind_id(); };
      return is_it(std::ranges::find(*watched.zones, zone.zone_id(), &client::ZoneWeather::zone_id)
                       ->kind) &&
             (zone.zone_id() != watched.sky->zone_id || is_it(watched.sky->weather.kind));
    });
  };
  if (!eventually(agrees)) throw std::runtime_error("the client never caught up");
}

art::Colour mean_of(const art::Image& image, art::Vec least, art::Vec most) {
  art::Colour sum{0, 0, 0, 0};
  for (int y = static_cast<int>(least.y * image.height); y < most.y * image.height; ++y) {
    for (int x = static_cast<int>(least.x * image.width); x < most.x * image.width; ++x) {
      const art::Pixel pixel = image.at(x, y);
      sum = sum + art::Colour{1.0 * pixel.red, 1.0 * pixel.green, 1.0 * pixel.blue, 1};
    }
  }
  return sum * (1 / sum.alpha);
}

double brightness_of(art::Colour colour) {
  return 0.3 * colour.red + 0.59 * colour.green + 0.11 * colour.blue;
}

std::int64_t count_allocations() { return allocations; }

}  // namespace almanac::test

// The sanitizers bring their own.
#ifndef __SANITIZE_ADDRESS__
void* operator new(std::size_t size) {
  ++almanac::test::allocations;
  if (void* memory = std::malloc(std::max<std::size_t>(size, 1))) return memory;
  throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
#endif
