// Draws the land around the player, under its sky. The renderer needs an OpenGL context for its
// whole life. It reads no clock for animation: the caller supplies the time in each Shot.
#pragma once

#include "client/scene/figures.hpp"
#include "client/scene/ground.hpp"
#include "client/scene/lightning.hpp"
#include "client/scene/moving_air.hpp"
#include "client/scene/particles.hpp"

namespace almanac::scene {

struct RenderInput {
  const client::Surroundings& around;
  const client::WatchedWorld& watched;
  const sky::Sky& sky;  // the present one, or one that an operator previews
  GameTime now;
  Vec size;  // in pixels
  double pixels_per_tile = 0;
  double seconds = 0;     // since the last shot
  double fade_speed = 1;  // multiplies the speed of fades
  bool flashes = true;
  std::optional<TilePos> pointed_at;
  bool is_preview = false;  // the radar is then of another moment than the sky
};

class Renderer {
 public:
  explicit Renderer(const art::Atlas& atlas) : atlas_(atlas) {}

  void draw(const RenderInput& input);

  // As of the last shot.
  const Camera& camera() const { return camera_; }
  const Figures& figures() const { return figures_; }
  const Particles& particles() const { return particles_; }
  std::chrono::duration<double, std::milli> particle_time() const { return particle_time_; }

  const art::Atlas& atlas() const { return atlas_; }
  const Texture& atlas_texture() const { return sprites_.texture(); }

  // Where the first moon is drawn, in fractions of the view's size.
  static constexpr Vec kMoonPlace{0.72, 0.2};

 private:
  void fill_stage(const Frame& frame);
  void draw_marks(const Frame& frame, const RenderInput& input);
  void draw_moons(const Frame& frame);

  const art::Atlas& atlas_;
  SpriteRenderer sprites_{atlas_};
  GroundRenderer ground_;

  Camera camera_;
  double clock_ = 0;
  Tiles tiles_;
  AirField air_;
  MovingAir moving_air_;
  DaylightFader daylight_;
  Lighting lighting_;
  Figures figures_;
  Lightning lightning_;
  Particles particles_;
  std::chrono::duration<double, std::milli> particle_time_{};

  Batch floor_;
  Batch standing_;
  Batch overhead_;
};

}  // namespace almanac::scene
