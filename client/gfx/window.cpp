#include "client/gfx/window.hpp"

#include <SDL.h>
#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl.h>
#include <fmt/core.h>
#include <imgui.h>

#include <stdexcept>
#include "client/gfx/desktop_scale.hpp"

namespace almanac::gfx {
namespace {

constexpr art::Vec kDefaultSize{1280, 720};

[[noreturn]] void give_up(const std::string& why) {
  SDL_Quit();
  throw std::runtime_error(why + ". The terminal client, almanac, needs no graphics");
}

void open_display() {
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  const auto is_set = [](const char* name) {
    return SDL_getenv(name) != nullptr && *SDL_getenv(name) != '\0';
  };
  // With no display, SDL would silently fall back to an offscreen driver.
  if (!is_set("SDL_VIDEODRIVER")) {
    if (!is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY"))
      give_up("there is no display: neither DISPLAY nor WAYLAND_DISPLAY is set");
    SDL_SetHint(SDL_HINT_VIDEODRIVER, !is_set("WAYLAND_DISPLAY") ? "x11"
                                      : is_set("DISPLAY")        ? "x11,wayland"
                                                                 : "wayland");
  }
  if (SDL_Init(SDL_INIT_VIDEO) != 0)
    give_up(fmt::format("the display cannot be opened ({})", SDL_GetError()));
}

}  // namespace

Window::Window(const WindowOptions& options) : fixed_scale_(options.scale) {
  open_display();
  if (std::string_view(SDL_GetCurrentVideoDriver()) == "x11") desktop_scale_ = x11_desktop_scale();
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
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
  if (context_ == nullptr)
    give_up(fmt::format("this display has no OpenGL 3.3 ({})", SDL_GetError()));
  SDL_GL_SetSwapInterval(1);
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui_ImplSDL2_InitForOpenGL(window_, context_);
  ImGui_ImplOpenGL3_Init("#version 330 core");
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
    // Dear ImGui samples input once a frame, and would miss a press and release within one frame.
    // So stop after a click or an editing key, and leave later events for the next frame.
    const SDL_Keycode key = event.key.keysym.sym;
    const bool edits = (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) &&
                       (key < SDLK_SPACE || key >= SDLK_DELETE);
    if (event.type == SDL_MOUSEBUTTONDOWN || (edits && ImGui::GetIO().WantTextInput)) break;
  }
  return events;
}

void Window::begin_interface() {
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplSDL2_NewFrame(window_);
  // Dear ImGui's SDL back end derives the mouse position from the window's position, which not
  // every desktop reports.
  if (int x = 0, y = 0; SDL_GetMouseFocus() == window_) {
    SDL_GetMouseState(&x, &y);
    ImGui::GetIO().MousePos = {static_cast<float>(x), static_cast<float>(y)};
  }
  ImGui::NewFrame();
}

void Window::draw_interface() {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void Window::show() { SDL_GL_SwapWindow(window_); }

}  // namespace almanac::gfx
