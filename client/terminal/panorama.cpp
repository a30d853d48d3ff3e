#include "client/terminal/panorama.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace almanac::terminal {
namespace {

using sky::State;

constexpr Rgb kNightSky{0, 0, 48};

constexpr sky::Table<sky::MoonPhase, std::string_view> kMoons{
    sky::words("", "  )", " |)", "(|)", "(O)", "(|)", "(| ", "(  ")};
constexpr sky::Table<sky::Season, Rgb> kGround{
    {{95, 175, 95}, {95, 135, 0}, {175, 135, 0}, {135, 135, 95}}};

bool is_open(const sky::Sky& sky) {
  return sky.weather.state() == State::kClear || sky.weather.state() == State::kDrought;
}

// `height` runs from 0 at the horizon to 1 overhead.
Rgb sky_colour(const sky::Sky& sky, double height) {
  const Rgb by_day =
      is_open(sky) ? mix({135, 175, 255}, {60, 120, 215}, height) : Rgb{138, 138, 148};
  const double glow = std::max(0.0, 1 - std::abs(sky.sun.elevation_deg) / 8) * (1 - height);
  const Rgb lit =
      mix(is_open(sky) ? kNightSky : Rgb{18, 18, 24}, by_day, (sky.light - 0.15) / 0.85);
  const Rgb tinted = mix(lit, mix({}, sky.weather.kind.facts().colour.value_or(lit), sky.light),
                         sky.weather.kind.facts().colour ? 0.6 : 0);
  return mix(tinted, {255, 135, 60}, glow * (is_open(sky) ? 0.9 : 0.2));
}

class SkyPainter {
 public:
  SkyPainter(Canvas& canvas, Box box) : canvas_(canvas), box_(box) {}

  // Draws text over the sky's background colour. Spaces are transparent.
  void draw(int x, int y, std::string_view glyphs, Rgb ink, bool bold = false) {
    for (const char glyph : glyphs) {
      if (glyph != ' ' && x >= 0 && x < box_.width && y >= 0 && y < box_.height) {
        const auto paper = canvas_.at(box_.x + x, box_.y + y).style.paper;
        canvas_.put(box_.x + x, box_.y + y, static_cast<char32_t>(glyph),
                    {.ink = ink, .paper = paper, .bold = bold});
      }
      ++x;
    }
  }

  int width() const { return box_.width; }
  int horizon() const { return box_.height - 1; }

 private:
  Canvas& canvas_;
  Box box_;
};

void draw_heavens(SkyPainter& painter, const sky::Sky& sky) {
  const auto column = [&](double share) { return static_cast<int>(share * painter.width()); };
  const auto row = [&](double height) {
    return painter.horizon() - 1 - static_cast<int>(std::lround(height * (painter.horizon() - 2)));
  };
  const double of_day = std::chrono::duration<double>(into(sky.date.time, kDay)) / kDay;
  if (sky.sun.elevation_deg >= 0) {
    const Rgb ink = mix({255, 175, 0}, {255, 255, 135}, sky.sun.elevation_deg / 30);
    const int y = row(std::min(1.0, sky.sun.elevation_deg / 60));
    painter.draw(column(of_day) - 2, y - 1, " \\|/ ", ink);
    painter.draw(column(of_day) - 2, y, "-(O)-", ink, true);
    painter.draw(column(of_day) - 2, y + 1, " /|\\ ", ink);
    return;
  }
  for (int star = 0; sky.sun.elevation_deg < -6 && star < painter.width() / 3; ++star) {
    painter.draw(static_cast<int>(scatter(star, 1) % 997) % painter.width(),
                 static_cast<int>(scatter(star, 2) % 997) % painter.horizon(), ".",
                 {200, 200, 255});
  }
  const double of_night = std::fmod(of_day + 0.5, 1);
  // The moons cross the sky in a row.
  constexpr int kMoonSpacing = 7;
  const auto& moons = sky.calendar().moons();
  int x = column(of_night) - 1 - kMoonSpacing * (static_cast<int>(moons.size()) - 1) / 2;
  for (const sky::Moon& moon : moons) {
    painter.draw(x, row(std::max(0.0, -std::cos(2 * std::numbers::pi * of_night))),
                 kMoons[moon.phase_at(sky.date.time)], moon.colour.value_or(Rgb{255, 255, 215}),
                 true);
    x += kMoonSpacing;
  }
}

void draw_clouds(SkyPainter& painter, const sky::Sky& sky, std::int64_t beat) {
  constexpr int kCloudWidth = 12;
  const int spacing = sky.weather.state() == State::kCloudy ? 20 : 13;
  const int lap = (painter.width() / spacing + 2) * spacing;
  const auto drift = beat / 10 * (sky.wind.from_deg > 180 ? 1 : -1);
  const Rgb ink = mix({128, 128, 148}, kWhite, sky.light);
  for (int cloud = 0; cloud < lap / spacing; ++cloud) {
    const int x =
        static_cast<int>(((std::int64_t{cloud} * spacing + drift) % lap + lap) % lap) - kCloudWidth;
    const int y = painter.horizon() > 4 ? static_cast<int>(scatter(cloud, 3) % 2) : 0;
    painter.draw(x, y, "   .--._", ink);
    painter.draw(x, y + 1, "_(______)_", ink);
  }
}

void draw_air(SkyPainter& painter, const sky::Sky& sky, std::int64_t beat) {
  const bool is_fog = sky.weather.state() == State::kFog;
  const Rgb ink = precipitation_colour(sky.weather.kind, is_fog ? kWhite : Rgb{175, 215, 255});
  for (int y = is_fog ? 0 : 2; y < painter.horizon(); ++y) {
    for (int x = 0; x < painter.width(); ++x) {
      if (is_fog && scatter((x + beat / 5 * (y % 2 + 1)) / 7, y) % 2 == 0)
        painter.draw(x, y, "=", ink);
      if (const auto drop = precipitation(sky, x, y, beat))
        painter.draw(x, y, std::string(1, static_cast<char>(*drop)), ink);
    }
  }
}

void draw_bolt(SkyPainter& painter, std::int64_t beat) {
  constexpr std::int64_t kBeatsPerChance = 15;
  const auto tile_random = scatter(beat / kBeatsPerChance, 4);
  if (beat % kBeatsPerChance > 1 || tile_random % 2 == 0) return;
  const int x = static_cast<int>(tile_random / 2 % 997) % painter.width();
  for (int y = 2; y < painter.horizon(); ++y) {
    painter.draw(x - y / 2, y, y % 2 == 0 ? "/_" : " /", {255, 255, 95}, true);
  }
}

}  // namespace

void draw_panorama(Canvas& canvas, Box box, const sky::Sky& sky, std::int64_t beat,
                   const Preferences& preferences) {
  if (box.height < 3) return;
  SkyPainter painter(canvas, box);
  for (int y = 0; y < painter.horizon(); ++y) {
    const double height = 1 - static_cast<double>(y) / (painter.horizon() - 1);
    canvas.fill({box.x, box.y + y, box.width, 1}, {.paper = sky_colour(sky, height)});
  }
  const sky::Kind& kind = sky.weather.kind;
  const Rgb bare = sky.freezing ? kWhite : kGround[sky.local_season().like];
  const Rgb ground =
      mix(kNightSky, kind.traits().lies ? kind.facts().colour.value_or(kWhite) : bare,
          0.2 + 0.8 * sky.light);
  for (int x = 0; x < box.width; ++x) {
    constexpr std::string_view kTufts = "___,__.__\"";
    canvas.put(box.x + x, box.y + painter.horizon(),
               static_cast<char32_t>(kTufts[scatter(x, 0) % kTufts.size()]),
               {.ink = mix(ground, kWhite, 0.3), .paper = ground});
  }
  if (is_open(sky)) {
    draw_heavens(painter, sky);
    if (sky.particles > 0) draw_air(painter, sky, beat);
    return;
  }
  draw_air(painter, sky, beat);
  if (sky.weather.state() != State::kFog) draw_clouds(painter, sky, beat);
  if (sky.weather.traits().lightning && preferences.flashes) draw_bolt(painter, beat);
}

Rgb precipitation_colour(const sky::Kind& kind, Rgb rain) {
  if (const auto colour = kind.facts().colour) return mix(*colour, kWhite, 0.5);
  return kind.traits().wets_ground ? rain : kWhite;
}

std::optional<char32_t> precipitation(const sky::Sky& sky, std::int64_t x, std::int64_t y,
                                      std::int64_t beat) {
  const bool is_snow = sky.weather.state() == State::kSnow;
  const bool is_dust = !is_snow && !sky.weather.traits().wets_ground;
  const int slant = sky.wind.speed_mps < 6 ? 0 : sky.wind.from_deg > 180 ? 1 : -1;
  const auto fallen = is_snow && slant == 0 ? beat / 3 : beat;
  if (scatter(x - slant * fallen, y - fallen) % 1000 >= 45 * sky.particles) return std::nullopt;
  if (is_snow || is_dust) return is_snow ? '*' : ':';
  return slant == 0 ? '\'' : slant > 0 ? '\\' : '/';
}

}  // namespace almanac::terminal
