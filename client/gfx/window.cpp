#include "client/gfx/window.hpp"

#include <SDL.h>
#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl.h>
#include <fmt/core.h>
#include <imgui.h>

#include <stdexcept>

#include "client/scene/gl.hpp"

namespace almanac::gfx {
namespace {

constexpr art::Vec kDefaultSize{1280, 720};

}  // namespace

Window::Window(const WindowOptions& options)
    : fixed_scale_(options.scale),
      desktop_scale_(options.desktop_scale),
      is_touched_(options.is_touched) {
  SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                      scene::kIsWebGl ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, scene::kIsWebGl ? 0 : 3);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  art::Vec size = kDefaultSize * fixed_scale_.value_or(desktop_scale_);
  if (SDL_Rect room; options.is_shown && SDL_GetDisplayUsableBounds(0, &room) == 0)
    size = {std::min<double>(size.x, room.w), std::min<double>(size.y, room.h)};
  size = options.size.value_or(size);
  window_ = SDL_CreateWindow("Almanac", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                             static_cast<int>(size.x), static_cast<int>(size.y),
                             SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
                                 (options.is_shown ? SDL_WINDOW_SHOWN : SDL_WINDOW_HIDDEN));
  if (window_ != nullptr) context_ = SDL_GL_CreateContext(window_);
  if (context_ == nullptr) {
    const auto why = fmt::format("this display has no {} ({})",
                                 scene::kIsWebGl ? "WebGL 2" : "OpenGL 3.3", SDL_GetError());
    SDL_Quit();
    throw std::runtime_error(why);
  }
  if (!scene::kIsWebGl) SDL_GL_SetSwapInterval(1);  // a browser paces the frames itself
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui_ImplSDL2_InitForOpenGL(window_, context_);
  ImGui_ImplOpenGL3_Init(scene::kGlslVersion);
}

Window::~Window() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplSDL2_Shutdown();
  ImGui::DestroyContext();
  SDL_GL_DeleteContext(context_);
  SDL_DestroyWindow(window_);
  SDL_Quit();
}

art::Vec Window::size() const {
  int width = 0;
  int height = 0;
  SDL_GL_GetDrawableSize(window_, &width, &height);
  return {std::max(1.0, 1.0 * width), std::max(1.0, 1.0 * height)};
}

double Window::scale() const { return fixed_scale_.value_or(density() * desktop_scale_); }

double Window::density() const {
  int width = 0;
  SDL_GetWindowSize(window_, &width, nullptr);
  return size().x / std::max(width, 1);
}

bool Window::is_minimised() const {
  return (SDL_GetWindowFlags(window_) & SDL_WINDOW_MINIMIZED) != 0;
}

void Window::toggle_full_screen() {
  const bool is_full = (SDL_GetWindowFlags(window_) & SDL_WINDOW_FULLSCREEN) != 0;
  SDL_SetWindowFullscreen(window_, is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

std::vector<SDL_Event> Window::poll() {
  std::vector<SDL_Event> events;
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    ImGui_ImplSDL2_ProcessEvent(&event);
    events.push_back(event);
    if (event.type == SDL_FINGERDOWN) is_touched_ = true;
    if (event.type == SDL_MOUSEMOTION || event.type == SDL_MOUSEBUTTONDOWN) is_touched_ = false;
    gestures_.handle(event, size() * (1 / density()));
    // Dear ImGui samples input once a frame, and would miss a press and release within one frame.
    // So stop after a click or an editing key, and leave later events for the next frame.
    const SDL_Keycode key = event.key.keysym.sym;
    const bool edits = (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) &&
                       (key < SDLK_SPACE || key >= SDLK_DELETE);
    if (event.type == SDL_MOUSEBUTTONDOWN || (edits && ImGui::GetIO().WantTextInput)) break;
  }
  return events;
}

void Window::begin_interface(double seconds) {
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplSDL2_NewFrame(window_);
  // Dear ImGui's SDL back end derives the mouse position from the window's position, which not
  // every desktop reports.
  if (int x = 0, y = 0; SDL_GetMouseFocus() == window_) {
    SDL_GetMouseState(&x, &y);
    ImGui::GetIO().MousePos = {static_cast<float>(x), static_cast<float>(y)};
  }
  if (is_touched_) gestures_.apply(seconds);
  ImGui::NewFrame();
}

void Window::draw_interface() {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void Window::show() { SDL_GL_SwapWindow(window_); }

}  // namespace almanac::gfx
