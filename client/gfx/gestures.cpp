#include "client/gfx/gestures.hpp"

#include <imgui_internal.h>

#include "client/gfx/ui.hpp"

namespace almanac::gfx {
namespace {

constexpr double kSlop = 10;  // points that a finger may slip in a tap
constexpr double kLongPressSeconds = 0.45;

// The innermost window under the mouse that has more to show.
ImGuiWindow* scrollable_window() {
  ImGuiWindow* window = ImGui::GetCurrentContext()->HoveredWindow;
  while (window != nullptr && window->ScrollMax.x == 0 && window->ScrollMax.y == 0)
    window = (window->Flags & ImGuiWindowFlags_ChildWindow) != 0 ? window->ParentWindow : nullptr;
  return window;
}

}  // namespace

void Gestures::handle(const SDL_Event& event, Vec size) {
  const SDL_FingerID finger = event.tfinger.fingerId;
  const Vec at{event.tfinger.x * size.x, event.tfinger.y * size.y};
  if (event.type == SDL_FINGERDOWN) {
    fingers_[finger] = start_ = latest_ = at;
    state_ = fingers_.size() == 1 ? State::kUndecided : State::kPinching;
    held_seconds_ = 0;
    held_frames_ = 0;
  } else if (event.type == SDL_FINGERMOTION && fingers_.contains(finger)) {
    const double before = spread();
    fingers_[finger] = latest_ = at;
    zoom_ *= spread() / before;
    if (state_ == State::kUndecided && (at - start_).length() > kSlop) state_ = State::kMoved;
  } else if (event.type == SDL_FINGERUP && fingers_.erase(finger) > 0) {
    if (state_ == State::kUndecided)
      queued_.insert(queued_.end(), {{start_}, {start_, ImGuiMouseButton_Left}, {start_}});
    if (fingers_.empty()) state_ = State::kNone;
  }
}

double Gestures::spread() const {
  if (fingers_.size() != 2) return 1;
  return std::max(kSlop, (fingers_.begin()->second - fingers_.rbegin()->second).length());
}

void Gestures::apply(double seconds) {
  ImGuiIO& io = ImGui::GetIO();
  const auto put = [&](Mouse mouse) {
    io.MousePos = im(mouse.at);
    for (const int button : {ImGuiMouseButton_Left, ImGuiMouseButton_Right})
      io.MouseDown[button] = button == mouse.button;
  };
  if (!queued_.empty()) {
    put(queued_.front());
    return queued_.pop_front();
  }
  if (state_ == State::kNone || state_ == State::kPinching) return put({{-FLT_MAX, -FLT_MAX}});
  if (state_ == State::kDragging) return put({latest_, ImGuiMouseButton_Left});
  put({state_ == State::kHeld ? latest_ : start_});
  // Until this frame, Dear ImGui does not know what is under the finger, and `seconds` began before
  // the finger came down.
  if (held_frames_++ == 0) return;
  held_seconds_ += seconds;
  if (state_ == State::kUndecided && held_seconds_ > kLongPressSeconds) {
    state_ = State::kHeld;
    put({start_, ImGuiMouseButton_Right});
  }
  if (state_ == State::kMoved) begin_drag();
  if (ImGuiWindow* window = scrollable_window(); window != nullptr && state_ == State::kScrolling) {
    const Vec step = latest_ - start_ - std::exchange(scrolled_, latest_ - start_);
    ImGui::SetScrollX(window, window->Scroll.x - static_cast<float>(step.x));
    ImGui::SetScrollY(window, window->Scroll.y - static_cast<float>(step.y));
  }
}

// A drag across a panel is a slider's. One over the land does nothing.
void Gestures::begin_drag() {
  const Vec way = latest_ - start_;
  const bool is_across = std::abs(way.x) > std::abs(way.y);
  state_ = is_across && ImGui::GetIO().WantCaptureMouse ? State::kDragging : State::kScrolling;
  scrolled_ = {};
  if (state_ == State::kDragging) queued_.push_back({start_, ImGuiMouseButton_Left});
}

}  // namespace almanac::gfx
