// Thin wrappers for what the scene uses of OpenGL 3.3, all of which WebGL 2 has too. Each object
// needs a current context for its whole life, and belongs to that context's thread.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "client/art/image.hpp"

namespace almanac::scene {

using art::Colour;
using art::Image;
using art::Vec;

#ifdef __EMSCRIPTEN__
inline constexpr bool kIsWebGl = true;
#else
inline constexpr bool kIsWebGl = false;
#endif
inline constexpr const char* kGlslVersion = kIsWebGl ? "#version 300 es" : "#version 330 core";

class Texture {
 public:
  enum class Use { kField, kTiled, kSprites };

  explicit Texture(Use use = Use::kField);
  Texture(const Texture&) = delete;
  Texture& operator=(const Texture&) = delete;
  ~Texture();

  void load(const Image& image) const;
  void load_part(const Image& image, int x, int y) const;
  unsigned id() const { return id_; }

 private:
  unsigned id_ = 0;
  Use use_;
};

class Program {
 public:
  // Throws if the shaders do not compile or link. Each program has its own vertex array, which
  // use() binds.
  Program(const std::string& vertex_shader, const std::string& fragment_shader);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program();

  void use() const;

  // A name must be a literal.
  void set(const char* name, double value) const;
  void set(const char* name, Vec value) const;
  void set(const char* name, Colour value) const;
  void set(const char* name, const Texture& texture, int unit) const;

 private:
  int location_of(const char* name) const;

  unsigned id_ = 0;
  unsigned vertex_array_ = 0;
  mutable std::map<const char*, int> locations_;
};

// A vertex shader that covers the view. It gives the fragment shader `at`, the position in tiles,
// computed from `corner` and `span`.
inline constexpr const char* kWholeView = R"(
uniform vec2 corner, span;
out vec2 at;
void main() {
  vec2 share = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
  at = corner + share * span;
  gl_Position = vec4(share.x * 2.0 - 1.0, 1.0 - share.y * 2.0, 0.0, 1.0);
})";

enum class Blend { kReplace, kOver };

void set_blend(Blend blend);
void draw_whole_view();
void begin_frame(Vec size);

// Waits until all that has been drawn is done.
void finish_drawing();

// Runs draw() into an offscreen framebuffer and returns the image. No visible window is needed.
Image capture(Vec size, const std::function<void()>& draw);

}  // namespace almanac::scene
