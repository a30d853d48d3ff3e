#include "tests/gfx/support/driver.hpp"

#include <imgui_internal.h>

namespace almanac::test {
namespace {

desktop::Options shown(desktop::Options options) {
  options.window.is_shown = true;
  options.choices.shows_interface = true;
  return options;
}

}  // namespace

// With no window manager, the window is where it is put and has to be given the keyboard.
Driver::Driver(const Display& display, desktop::Options options)
    : app(shown(std::move(options))), display_(display) {
  display_.xdotool("search --sync --onlyvisible --name Almanac windowmove 0 0 windowfocus --sync");
  await("the keyboard", [] { return SDL_GetKeyboardFocus() != nullptr; });
}

void Driver::await(const std::string& what, const std::function<bool()>& holds) {
  // Long frames end every fade and glide at once.
  constexpr double kFrameSeconds = 1;
  if (!eventually([&] { return app.frame(kFrameSeconds) && holds(); }))
    throw std::runtime_error("the window never showed " + what);
}

void Driver::press(const std::string& key) { display_.xdotool("key " + key); }

void Driver::type(const std::string& text) {
  await("a text field", [] { return ImGui::GetIO().WantTextInput; });
  display_.xdotool("type " + text);
  await("the text", [&] { return app.choices().typed == text; });
}

void Driver::click(terrain::TilePos tile) {
  const scene::Camera& camera = app.renderer().camera();
  await("the tile under the mouse", [&] {
    const auto under_mouse = camera.to_land(gfx::from_im(ImGui::GetIO().MousePos));
    if (ImGui::IsMousePosValid() && scene::tile_under(under_mouse) == tile) return true;
    point_at(camera.to_screen(scene::centre_of(tile)));
    return false;
  });
  click_here();
}

void Driver::click(const std::vector<std::string>& path, double across) {
  ImGuiID id = 0;
  for (const auto& label : path) id = ImHashStr(label.c_str(), 0, id);
  ImGuiContext& context = *ImGui::GetCurrentContext();
  await(path.back(), [&] {
    if (context.HoveredId == id) return true;
    ImGuiWindow* window = ImGui::FindWindowByName(path.front().c_str());
    if (window == nullptr) return false;
    // Dear ImGui records the place of the one widget that has the keyboard's focus.
    if (context.NavId == id && context.NavIdIsAlive) {
      const ImRect box = ImGui::WindowRectRelToAbs(window, window->NavRectRel[ImGuiNavLayer_Main]);
      point_at({box.Min.x + across * box.GetWidth(), box.GetCenter().y});
    }
    context.NavWindow = window;
    context.NavId = id;
    return false;
  });
  click_here();
}

void Driver::resize(int width, int height) {
  display_.xdotool(fmt::format("search --name Almanac windowsize {} {}", width, height));
  await("its new size", [&] {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    return static_cast<int>(size.x) == width && static_cast<int>(size.y) == height;
  });
}

void Driver::point_at(art::Vec pixel) {
  display_.xdotool(fmt::format("mousemove {:.0f} {:.0f}", pixel.x, pixel.y));
}

void Driver::click_here() {
  display_.xdotool("mousedown 1");
  await("the button down", [] { return ImGui::IsMouseDown(ImGuiMouseButton_Left); });
  display_.xdotool("mouseup 1");
  await("the button up", [] { return !ImGui::IsMouseDown(ImGuiMouseButton_Left); });
}

}  // namespace almanac::test
