#include "client/scene/renderer.hpp"

#include "client/scene/props.hpp"

namespace almanac::scene {

using art::rgb;

void Renderer::draw(const RenderInput& input) {
  clock_ += input.seconds;
  figures_.update(input.around, input.now, input.seconds);
  // The player stands above the middle, because the bar of actions hides the land below.
  camera_ = {figures_.self().foot + Vec{0, 0.07 * input.size.y / input.pixels_per_tile}, input.size,
             input.pixels_per_tile};
  tiles_.cover(camera_.area());
  tiles_.area().for_each([&](TilePos at) { tiles_[at] = input.around.land.at(at); });
  air_.update(input.watched, input.sky, tiles_.area(), input.seconds * input.fade_speed);
  const auto& radar = input.watched.radars[client::RadarUse::kNear];
  if (radar && !input.is_preview)
    moving_air_.update(input.watched, *radar, input.sky, input.seconds * input.fade_speed,
                       air_.tiles());
  const Frame frame{input.around, input.sky,
                    camera_,      tiles_,
                    air_.tiles(), daylight_.update(input.sky, input.seconds * input.fade_speed),
                    clock_,       input.seconds};
  lightning_.update(frame, input.flashes);
  lighting_.update(frame, lightning_.flash(), input.watched.drift);
  fill_stage(frame);

  const auto start = std::chrono::steady_clock::now();
  particles_.update(frame, atlas_, lighting_.light());
  particles_.account(particle_time_ = std::chrono::steady_clock::now() - start);

  overhead_.begin(camera_);
  draw_marks(frame, input);
  draw_moons(frame);
  lightning_.draw_bolt(atlas_, overhead_);

  ground_.draw_ground(frame, lighting_);
  sprites_.draw(floor_);
  sprites_.draw(standing_);
  ground_.draw_veil(frame, lighting_);
  sprites_.draw(particles_.batch());
  sprites_.draw(overhead_);
}

void Renderer::fill_stage(const Frame& frame) {
  floor_.begin(camera_);
  standing_.begin(camera_);
  const Stage stage{frame, atlas_, lighting_.light(), floor_, standing_};
  std::vector<Vec> kept_in_view;
  for (const Figure* figure : figures_.all()) {
    if (!figure->is_indoors) kept_in_view.push_back(figure->foot);
  }
  tiles_.area().for_each([&](TilePos at) {
    if (tiles_[at] && tiles_[at]->feature != terrain::Feature::kNone)
      kept_in_view.push_back(centre_of(at) + Vec{0, 0.2});
  });
  auto next = figures_.all().begin();
  tiles_.area().for_each([&](TilePos at) {
    for (; next != figures_.all().end() && (*next)->foot.y < at.y + 0.7; ++next)
      draw_figure(stage, **next);
    if (tiles_[at]) draw_props(stage, at, *tiles_[at], kept_in_view);
  });
}

// These markers matter to play, so they are drawn in any light, and even with flashes off.
void Renderer::draw_marks(const Frame& frame, const RenderInput& input) {
  const auto ring = [&](TilePos at, double size, Colour colour) {
    overhead_.add(atlas_.sprite(Art::kRing),
                  {centre_of(at) + Vec{0, 0.15}, {size, 0}, {0, 0.7 * size}}, {colour});
  };
  for (const auto& strike : frame.around.strikes) {
    const TilePos at = tile_under({strike.position.x, strike.position.y});
    ring(at, 1.05 + 0.08 * std::sin(5 * clock_), rgb(0xffe04a));
    overhead_.add(atlas_.sprite(Art::kWeather, static_cast<std::size_t>(sky::Look::kStorm)),
                  Pose{centre_of(at)}.scaled(0.9), {});
  }
  if (frame.around.settlement) {
    for (const TilePos at : frame.around.settlement->clearings) {
      ring(at, 0.8, rgb(0xff8c50, 0.8));
      overhead_.add(atlas_.sprite(Art::kTool), Pose{centre_of(at) + Vec{-0.05, 0.25}}.scaled(1.5),
                    {});
    }
  }
  if (input.pointed_at) ring(*input.pointed_at, 1, art::kWhite.fade(0.55));
}

// A lone moon shows only while it lights the land. Of several, each shows unless it is new.
void Renderer::draw_moons(const Frame& frame) {
  const auto& moons = frame.sky.calendar().moons();
  const double shines = (moons.size() > 1 ? frame.day.night : std::min(1.0, frame.day.moon / 0.7)) *
                        (1 - frame.air_here().overcast());
  const Vec span = camera_.span();
  Vec place = kMoonPlace;
  for (const sky::Moon& moon : moons) {
    const bool is_first = &moon == moons.data();
    const Pose pose = Pose{camera_.corner() + Vec{place.x * span.x, place.y * span.y}}.scaled(
        (is_first ? 0.095 : 0.07) * span.y);
    place = {place.x - 0.075, kMoonPlace.y + (place.y > kMoonPlace.y ? 0 : 0.06)};
    const auto phase = moon.phase_at(frame.sky.date.time);
    if (phase == sky::MoonPhase::kNew) continue;
    const Colour colour = moon.colour ? to_colour(*moon.colour) : art::kWhite;
    const double glow = std::min(1.0, 1.5 * moon.lit_at(frame.sky.date.time));
    overhead_.add(
        atlas_.sprite(Art::kGlow), pose.scaled(3.6),
        {.tint = (moon.colour ? colour : rgb(0x9cb4e0)).fade(0.36 * shines * glow), .adds = true});
    overhead_.add(atlas_.sprite(Art::kMoon, static_cast<std::size_t>(phase)), pose,
                  {colour.fade(0.92 * shines)});
  }
}

}  // namespace almanac::scene
