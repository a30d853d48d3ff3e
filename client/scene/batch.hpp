// Sprites gathered to be drawn in one call, in the order in which they were added.
#pragma once

#include "client/art/atlas.hpp"
#include "client/scene/camera.hpp"
#include "client/scene/gl.hpp"

namespace almanac::scene {

// The light for a sprite that is drawn at its own brightness. A light's alpha is how much it
// desaturates, as night and gloom do.
inline constexpr Colour kOwnLight{1, 1, 1, 0};

struct Paint {
  Colour tint = art::kWhite;
  Colour light = kOwnLight;
  bool adds = false;  // additive blending, as for a glow
};

// A sprite's transform: the position of its foot, and the vectors for one tile along its x and y.
struct Pose {
  Vec foot;
  Vec across{1, 0};
  Vec down{0, 1};

  Pose scaled(double size) const { return {foot, across * size, down * size}; }
  Pose moved(Vec offset) const {
    return {foot + across * offset.x + down * offset.y, across, down};
  }
};

// A batch makes no OpenGL calls, and allocates nothing for up to `room` sprites.
class Batch {
 public:
  struct Vertex {
    std::array<float, 4> place;  // x, y in tiles from the view's corner; u, v in the atlas
    std::array<float, 4> tint;
    std::array<float, 4> light;
  };

  explicit Batch(std::size_t room = 0) { vertices_.reserve(4 * room); }

  void begin(const Camera& camera);

  // Sprites that are off screen or transparent are dropped.
  void add(const art::Sprite& sprite, const Pose& pose, const Paint& paint);

  std::size_t size() const { return vertices_.size() / 4; }
  const std::vector<Vertex>& vertices() const { return vertices_; }
  Vec span() const { return span_; }

 private:
  std::vector<Vertex> vertices_;
  Vec corner_;
  Vec span_;
};

class SpriteRenderer {
 public:
  explicit SpriteRenderer(const art::Atlas& atlas);
  SpriteRenderer(const SpriteRenderer&) = delete;
  SpriteRenderer& operator=(const SpriteRenderer&) = delete;
  ~SpriteRenderer();

  void draw(const Batch& batch);
  const Texture& texture() const { return texture_; }

 private:
  Program program_;
  Texture texture_{Texture::Use::kSprites};
  std::array<unsigned, 2> buffers_{};  // vertex buffer and index buffer
  std::size_t ordered_ = 0;            // how many sprites the index buffer covers
};

}  // namespace almanac::scene
