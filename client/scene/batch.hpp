// Sprites gathered to be drawn in one call, in the order in which they were added.
#pragma once

#include "client/art/atlas.hpp"
#include "client/scene/camera.hpp"
#include "client/scene/gl.hpp"

namespace almanac::scene {

// Its alpha is how much colour it drains, as night and gloom do.
inline constexpr Colour kOwnLight{1, 1, 1, 0};

struct Paint {
  Colour tint = art::kWhite;
  Colour light = kOwnLight;
  bool adds = false;  // to what is behind it, like a glow
};

// Where a sprite's foot goes, and where one tile to its right and one tile down it go.
struct Pose {
  Vec foot;
  Vec across{1, 0};
  Vec down{0, 1};

  Pose scaled(double size) const { return {foot, across * size, down * size}; }
  Pose moved(Vec offset) const {
    return {foot + across * offset.x + down * offset.y, across, down};
  }
};

// No OpenGL is involved, and nothing is allocated within the room that is reserved.
class Batch {
 public:
  struct Vertex {
    std::array<float, 4> place;  // in tiles from the view's corner, and in the atlas
    std::array<float, 4> tint;
    std::array<float, 4> light;
  };

  explicit Batch(std::size_t room = 0) { vertices_.reserve(4 * room); }

  void begin(const Camera& camera);

  // What is out of view or cannot be seen is dropped.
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
  std::array<unsigned, 2> buffers_{};  // vertices, and their order
  std::size_t ordered_ = 0;            // sprites
};

}  // namespace almanac::scene
