#include "client/gfx/radar_layer.hpp"

#include "client/core/radar_look.hpp"

namespace almanac::gfx {
namespace {

using client::RadarUse;

constexpr float kHoursASecond = 4;
constexpr double kHoldSeconds = 1;

Colour premultiplied(const client::RadarMark& mark) {
  return scene::to_colour(mark.colour) * mark.opacity;
}

// The way that a cyclone has still to go is bright, and a ring marks where it is.
void draw_storm(const Ui& ui, const sky::StormTrack& storm, GameTime time, Vec corner,
                double points_per_tile) {
  const auto now = storm.at(time);
  if (!now) return;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const auto on_screen = [&](sky::Position at) {
    return corner + Vec{at.x, at.y} * points_per_tile;
  };
  for (std::size_t i = 1; i < storm.fixes.size(); ++i) {
    list.AddLine(im(on_screen(storm.fixes[i - 1].position)), im(on_screen(storm.fixes[i].position)),
                 packed(storm.fixes[i].time > time ? kGold : kFaint), ui.points(1.5));
  }
  const Vec centre = on_screen(now->position);
  const auto eye = std::max(ui.points(4), static_cast<float>(storm.eye * points_per_tile));
  list.AddCircle(im(centre), eye, packed(kGold), 0, ui.points(2));
  ui.label(list, centre - Vec{0, eye + 10 * ui.unit}, *storm.name, kGold);
}

}  // namespace

const std::shared_ptr<const sky::Radar>& RadarLayer::shown(const Ui& ui) const {
  const client::Radars& radars = ui.game.watched().radars;
  return radars[hours_ahead_ > 0 && radars[RadarUse::kAhead] ? RadarUse::kAhead : RadarUse::kNow];
}

GameTime RadarLayer::time_shown(const Ui& ui) const {
  return ui.game.sky().date.time + std::chrono::duration_cast<GameDuration>(hours_ahead_ * kHour);
}

void RadarLayer::draw(const Ui& ui, Vec corner, double points_per_tile) {
  const auto& radar = shown(ui);
  if (!radar) return;
  const std::pair wanted{radar, radar->frames.size() > 1 ? time_shown(ui) : kFirstMoment};
  if (std::exchange(painted_, wanted) != wanted) {
    const auto [earlier, later, share] = client::frames_around(*radar, wanted.second);
    image_.resize(radar->grid.columns, radar->grid.rows);
    for (std::size_t i = 0; i < image_.pixels.size(); ++i) {
      const Colour colour = mix(premultiplied(client::radar_mark(*radar, earlier, i)),
                                premultiplied(client::radar_mark(*radar, later, i)), share);
      image_.pixels[i] =
          art::to_pixel(colour.alpha > 0 ? colour.shade(1 / colour.alpha) : rgb(0xc8cdd4, 0));
    }
    texture_.load(image_);
  }
  const auto [x, y, width, height] = radar->grid.area;
  ImGui::GetWindowDrawList()->AddImageRounded(
      handle_of(texture_), im(corner + Vec{x, y} * points_per_tile),
      im(corner + Vec{x + width, y + height} * points_per_tile), {0, 0}, {1, 1}, IM_COL32_WHITE,
      ui.points(5));
  ImGui::PushClipRect(im(corner + Vec{x, y} * points_per_tile),
                      im(corner + Vec{x + width, y + height} * points_per_tile), true);
  for (const sky::StormTrack& storm : ui.game.watched().radars.storms)
    draw_storm(ui, storm, time_shown(ui), corner, points_per_tile);
  ImGui::PopClipRect();
}

void RadarLayer::draw_controls(const Ui& ui) {
  const auto& ahead = ui.game.watched().radars[RadarUse::kAhead];
  if (!ahead) return;
  const sky::Sky& sky = ui.game.sky();
  const float most = std::max(
      0.0F, std::chrono::duration<float>(ahead->frames.back().time - sky.date.time) / kHour);
  const float seconds = std::min(ImGui::GetIO().DeltaTime, 0.25F);
  held_seconds_ = hours_ahead_ > 0 ? 0 : held_seconds_ + seconds;
  if (is_playing_ && (hours_ahead_ > 0 || held_seconds_ > kHoldSeconds))
    hours_ahead_ += kHoursASecond * seconds;
  if (hours_ahead_ > most) hours_ahead_ = is_playing_ ? 0 : most;

  if (ImGui::Button(is_playing_ ? "Pause" : "Play", ui.points(66, 0))) is_playing_ = !is_playing_;
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-1);
  if (ImGui::SliderFloat("##ahead", &hours_ahead_, 0, most, "", ImGuiSliderFlags_NoInput))
    is_playing_ = false;
  const GameTime time = time_shown(ui);
  ui.label(*ImGui::GetWindowDrawList(),
           (from_im(ImGui::GetItemRectMin()) + from_im(ImGui::GetItemRectMax())) * 0.5,
           hours_ahead_ == 0 ? "Now"
                             : fmt::format("In {:.0f} h: {}, {}", hours_ahead_,
                                           client::short_day(sky.calendar().date(time)),
                                           format_hour(time - into(time, kHour), ui.choices.units)),
           kText);
  bool is_first = true;
  for (const sky::Kind& kind : client::radar_key(*ahead)) {
    if (!std::exchange(is_first, false)) ui.flow(std::string(kind.in_sentence()));
    const Vec at = from_im(ImGui::GetCursorScreenPos()) + Vec{0, 3} * ui.unit;
    ImGui::GetWindowDrawList()->AddRectFilled(
        im(at), im(at + Vec{11, 11} * ui.unit),
        packed(scene::to_colour(client::radar_mark(kind, {}).colour)), ui.points(2));
    ImGui::Dummy(ui.points(8, 11));
    ImGui::SameLine();
    ui.text(kind.in_sentence(), kFaint);
  }
}

std::optional<sky::Kind> RadarLayer::kind_at(const Ui& ui, sky::Position position) const {
  const auto& radar = shown(ui);
  if (!radar || !radar->grid.area.contains(position)) return std::nullopt;
  return radar->kind(client::frames_around(*radar, time_shown(ui)).earlier,
                     radar->grid.index_at(position));
}

}  // namespace almanac::gfx
