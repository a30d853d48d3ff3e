#include "client/scene/gl.hpp"

#include <GLES3/gl3.h>

#include <array>
#include <stdexcept>

namespace almanac::scene {
namespace {

void attach(GLuint program, GLenum kind, const std::string& source) {
  const GLuint shader = glCreateShader(kind);
  const std::array parts{kGlslVersion, "\nprecision highp float;\n", source.c_str()};
  glShaderSource(shader, parts.size(), parts.data(), nullptr);
  glCompileShader(shader);
  GLint is_compiled = 0;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
  std::array<char, 1'024> log{};
  if (is_compiled == 0) glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
  glAttachShader(program, shader);
  glDeleteShader(shader);
  if (is_compiled == 0)
    throw std::runtime_error(std::string("the graphics driver refused a shader: ") + log.data());
}

}  // namespace

Texture::Texture(Use use) : use_(use) {
  glGenTextures(1, &id_);
  glBindTexture(GL_TEXTURE_2D, id_);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                  use == Use::kSprites ? GL_LINEAR_MIPMAP_NEAREST : GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, use == Use::kSprites ? 2 : 0);
  for (const GLenum axis : std::array<GLenum, 2>{GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
    glTexParameteri(GL_TEXTURE_2D, axis, use == Use::kTiled ? GL_REPEAT : GL_CLAMP_TO_EDGE);
}

Texture::~Texture() { glDeleteTextures(1, &id_); }

void Texture::load(const Image& image) const {
  glBindTexture(GL_TEXTURE_2D, id_);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width, image.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               image.pixels.data());
  if (use_ == Use::kSprites) glGenerateMipmap(GL_TEXTURE_2D);
}

void Texture::load_part(const Image& image, int x, int y) const {
  glBindTexture(GL_TEXTURE_2D, id_);
  glTexSubImage2D(GL_TEXTURE_2D, 0, x, y, image.width, image.height, GL_RGBA, GL_UNSIGNED_BYTE,
                  image.pixels.data());
}

Program::Program(const std::string& vertex_shader, const std::string& fragment_shader)
    : id_(glCreateProgram()) {
  attach(id_, GL_VERTEX_SHADER, vertex_shader);
  attach(id_, GL_FRAGMENT_SHADER, fragment_shader);
  glLinkProgram(id_);
  GLint is_linked = 0;
  glGetProgramiv(id_, GL_LINK_STATUS, &is_linked);
  if (is_linked == 0) throw std::runtime_error("the graphics driver could not link a shader");
  glGenVertexArrays(1, &vertex_array_);
}

Program::~Program() {
  glDeleteVertexArrays(1, &vertex_array_);
  glDeleteProgram(id_);
}

void Program::use() const {
  glUseProgram(id_);
  glBindVertexArray(vertex_array_);
}

// WebGL would search by the name on each call.
int Program::location_of(const char* name) const {
  const auto [found, is_new] = locations_.try_emplace(name);
  if (is_new) found->second = glGetUniformLocation(id_, name);
  return found->second;
}

void Program::set(const char* name, double value) const {
  glUniform1f(location_of(name), static_cast<float>(value));
}

void Program::set(const char* name, Vec value) const {
  glUniform2f(location_of(name), static_cast<float>(value.x), static_cast<float>(value.y));
}

void Program::set(const char* name, Colour value) const {
  glUniform3f(location_of(name), static_cast<float>(value.red), static_cast<float>(value.green),
              static_cast<float>(value.blue));
}

void Program::set(const char* name, const Texture& texture, int unit) const {
  glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
  glBindTexture(GL_TEXTURE_2D, texture.id());
  glUniform1i(location_of(name), unit);
}

void set_blend(Blend blend) {
  blend == Blend::kOver ? glEnable(GL_BLEND) : glDisable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

void draw_whole_view() { glDrawArrays(GL_TRIANGLES, 0, 3); }

void begin_frame(Vec size) {
  glViewport(0, 0, static_cast<int>(size.x), static_cast<int>(size.y));
  glClearColor(0.04F, 0.06F, 0.1F, 1);
  glClear(GL_COLOR_BUFFER_BIT);
}

void finish_drawing() { glFinish(); }

Image capture(Vec size, const std::function<void()>& draw) {
  Image image(static_cast<int>(size.x), static_cast<int>(size.y));
  const Texture target;
  target.load(image);
  GLuint frame = 0;
  glGenFramebuffers(1, &frame);
  glBindFramebuffer(GL_FRAMEBUFFER, frame);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target.id(), 0);
  draw();
  glReadPixels(0, 0, image.width, image.height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  glDeleteFramebuffers(1, &frame);
  for (int y = 0; y < image.height / 2; ++y)
    std::swap_ranges(&image.at(0, y), &image.at(0, y) + image.width,
                     &image.at(0, image.height - 1 - y));
  for (art::Pixel& pixel : image.pixels) pixel.alpha = 255;
  return image;
}

}  // namespace almanac::scene
