// The land around the player, under its sky. It needs an OpenGL context for its whole life, and is
// handed its time.
#pragma once

#include "client/scene/figures.hpp"
#include "client/scene/ground.hpp"
#include "client/scene/lightning.hpp"
#include "client/scene/particles.hpp"

namespace almanac::scene {

struct Shot {
  const client::Surroundings& around;
  const client::Picture& picture;
  const sky::Sky& sky;  // the present one, or one that an operator previews
  GameTime now;
  Vec size;  // in pixels
  double pixels_per_tile = 0;
  double seconds = 0;  // since the last shot
  double haste = 1;    // how much faster than usual changes fade
  bool flashes = true;
  std::optional<TilePos> pointed_at;
};

class Scene {
 public:
  void draw(const Shot& shot);

  // As of the last shot.
  const Camera& camera() const { return camera_; }
  const Figures& figures() const { return figures_; }
  const Particles& particles() const { return particles_; }
  std::chrono::duration<double, std::milli> particle_time() const { return particle_time_; }

  const art::Atlas& atlas() const { return atlas_; }
  const Texture& atlas_texture() const { return sprites_.texture(); }

  // Where the moon's disc shows, as shares of the view.
  static constexpr Vec kMoonPlace{0.72, 0.2};

 private:
  void fill_stage(const Frame& frame);
  void draw_marks(const Frame& frame, const Shot& shot);
  void draw_moon(const Frame& frame);

  const art::Atlas atlas_;
  SpriteRenderer sprites_{atlas_};
  GroundRenderer ground_;

  Camera camera_;
  double clock_ = 0;
  Tiles tiles_;
  AirField air_;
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
