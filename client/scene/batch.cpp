#include "client/scene/batch.hpp"

#include <GLES3/gl3.h>

namespace almanac::scene {
namespace {

constexpr const char* kVertexShader = R"(
layout(location = 0) in vec4 place;
layout(location = 1) in vec4 own_tint;
layout(location = 2) in vec4 own_light;
uniform vec2 span;
out vec2 uv;
flat out vec4 tint, light;
void main() {
  uv = place.zw;
  tint = own_tint;
  light = own_light;
  gl_Position = vec4(place.xy / span * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
})";

constexpr const char* kFragmentShader = R"(
uniform sampler2D atlas;
in vec2 uv;
flat in vec4 tint, light;
out vec4 colour;
void main() {
  vec4 paint = texture(atlas, uv) * tint;
  colour = vec4(mix(paint.rgb, vec3(dot(paint.rgb, vec3(0.3, 0.55, 0.15))), light.a) * light.rgb, paint.a);
})";

std::array<float, 4> floats(double one, double two, double three, double four) {
  return {static_cast<float>(one), static_cast<float>(two), static_cast<float>(three),
          static_cast<float>(four)};
}

}  // namespace

void Batch::begin(const Camera& camera) {
  vertices_.clear();
  corner_ = camera.corner();
  span_ = camera.span();
}

void Batch::add(const art::Sprite& sprite, const Pose& pose, const Paint& paint) {
  const double alpha = paint.tint.alpha;
  if (alpha < 0.01) return;
  const auto place = [&](double x, double y) { return pose.moved({x, y}).foot - corner_; };
  const std::array corners{
      place(sprite.least.x, sprite.least.y), place(sprite.most.x, sprite.least.y),
      place(sprite.least.x, sprite.most.y), place(sprite.most.x, sprite.most.y)};
  const auto [west, east] = std::ranges::minmax(corners, {}, &Vec::x);
  const auto [north, south] = std::ranges::minmax(corners, {}, &Vec::y);
  if (east.x < 0 || south.y < 0 || west.x > span_.x || north.y > span_.y) return;
  const auto tint = floats(paint.tint.red * alpha, paint.tint.green * alpha,
                           paint.tint.blue * alpha, paint.adds ? 0 : alpha);
  const auto light =
      floats(paint.light.red, paint.light.green, paint.light.blue, paint.light.alpha);
  for (std::size_t i = 0; i < corners.size(); ++i) {
    vertices_.push_back(
        {floats(corners[i].x, corners[i].y, (i % 2 == 0 ? sprite.uv_least : sprite.uv_most).x,
                (i < 2 ? sprite.uv_least : sprite.uv_most).y),
         tint, light});
  }
}

SpriteRenderer::SpriteRenderer(const art::Atlas& atlas) : program_(kVertexShader, kFragmentShader) {
  texture_.load(atlas.image());
  program_.use();
  glGenBuffers(2, buffers_.data());
  glBindBuffer(GL_ARRAY_BUFFER, buffers_[0]);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers_[1]);
  for (GLuint i = 0; i < 3; ++i) {
    glEnableVertexAttribArray(i);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer
    const auto* offset = reinterpret_cast<void*>(sizeof(float) * 4 * i);
    glVertexAttribPointer(i, 4, GL_FLOAT, GL_FALSE, sizeof(Batch::Vertex), offset);
  }
}

SpriteRenderer::~SpriteRenderer() { glDeleteBuffers(2, buffers_.data()); }

void SpriteRenderer::draw(const Batch& batch) {
  if (batch.size() == 0) return;
  program_.use();
  program_.set("span", batch.span());
  program_.set("atlas", texture_, 0);
  if (batch.size() > ordered_) {
    ordered_ = 2 * batch.size();
    std::vector<GLuint> order;
    for (GLuint first = 0; first < 4 * ordered_; first += 4)
      order.insert(order.end(), {first, first + 1, first + 2, first + 1, first + 3, first + 2});
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(order.size() * sizeof(GLuint)),
                 order.data(), GL_STATIC_DRAW);
  }
  glBindBuffer(GL_ARRAY_BUFFER, buffers_[0]);
  glBufferData(GL_ARRAY_BUFFER,
               static_cast<GLsizeiptr>(batch.vertices().size() * sizeof(Batch::Vertex)),
               batch.vertices().data(), GL_STREAM_DRAW);
  set_blend(Blend::kOver);
  glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(6 * batch.size()), GL_UNSIGNED_INT, nullptr);
}

}  // namespace almanac::scene
