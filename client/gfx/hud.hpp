// The panels around the scene, and the pages that open over it.
#pragma once

#include "client/core/hints.hpp"
#include "client/gfx/world_map.hpp"

namespace almanac::gfx {

class Hud {
 public:
  // `platform_help` adds to the help page.
  void draw(const Ui& ui, bool is_preview, const std::function<void()>& platform_help);

 private:
  void draw_foot(const Ui& ui);
  void draw_fresh_messages(const Ui& ui, double bottom);

  WorldMap map_;
  client::Hinter hinter_;
  std::int64_t last_message_ = 0;
  std::map<std::int64_t, double> heard_at_;  // when recent messages arrived, in ImGui::GetTime()
};

}  // namespace almanac::gfx
