#include "client/desktop/operator_panel.hpp"

#include "client/core/hud.hpp"
#include "client/desktop/admin_connection.hpp"
#include "client/desktop/reasons.hpp"
#include "shared/sky/time/time_text.hpp"

namespace almanac::desktop {
namespace {

constexpr double kOperatorPanelWidth = 372;
constexpr double kTop = 272;  // under the forecast

// A slider takes its text as a printf format, and a world file can put anything in a month's name.
std::string as_slider_text(std::string_view words) {
  std::string format;
  for (const char byte : words) format.append(byte == '%' ? 2 : 1, byte);
  return format;
}

void tab(const char* title, const std::function<void()>& body) {
  if (!ImGui::BeginTabItem(title)) return;
  body();
  ImGui::EndTabItem();
}

}  // namespace

class OperatorPanel::Impl {
 public:
  Impl(const std::string& address, const std::string& token) : admin_(address, token) {}

  void draw(const gfx::Ui& ui) {
    const sky::Position here = position_of(ui.around().self.position);
    if (!ui.choices.shows_operator) previewed_.reset();
    admin_.look_at({zone_ ? sky::Place(*zone_) : here, here, previewed_});
    if (!ui.choices.shows_operator) return;
    const auto snapshot = admin_.snapshot();
    const bool is_resized = (std::exchange(screen_, ui.screen()) - ui.screen()).length() > 0;
    ImGui::SetNextWindowPos(ui.points(screen_.x - gfx::kMargin - kOperatorPanelWidth, kTop),
                            is_resized ? ImGuiCond_Always : ImGuiCond_Appearing);
    ImGui::SetNextWindowSizeConstraints(
        ui.points(kOperatorPanelWidth, 0),
        ui.points(kOperatorPanelWidth, std::max(200.0, screen_.y - kTop - 80)));
    ImGui::SetNextWindowBgAlpha(0.93F);
    if (ImGui::Begin("Operator", &ui.choices.shows_operator,
                     ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_AlwaysAutoResize)) {
      for (const auto* problem : {&snapshot->refresh_error, &snapshot->refusal}) {
        if (!problem->empty()) ui.wrapped(text::capitalize(*problem), gfx::kBad);
      }
      if (snapshot->status.has_time() && ImGui::BeginTabBar("parts")) {
        tab("Time", [&] { draw_time(ui, snapshot->status); });
        tab("Weather", [&] { draw_weather(ui, snapshot->status); });
        tab("Why", [&] {
          choose_zone(ui, false);
          draw_explanation(ui, snapshot->explanation);
        });
        tab("Biomes", [&] { draw_biomes(ui, snapshot->biomes); });
        ImGui::EndTabBar();
      }
    }
    ImGui::End();
  }

  std::optional<sky::Sky> preview() const {
    return previewed_ ? admin_.snapshot()->preview : std::nullopt;
  }

 private:
  void draw_time(const gfx::Ui& ui, const v1::GetStatusResponse& status) {
    if (ImGui::Button(status.paused() ? "Resume" : "Pause", ui.points(76, 0))) {
      status.paused() ? admin_.change<v1::ResumeClockResponse>(v1::ResumeClockRequest())
                      : admin_.change<v1::PauseClockResponse>(v1::PauseClockRequest());
    }
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    if (!is_setting_scale_) scale_ = static_cast<float>(status.scale());
    ImGui::SliderFloat("##scale", &scale_, 0.1F, 1'000, "speed x%.1f",
                       ImGuiSliderFlags_Logarithmic);
    is_setting_scale_ = ImGui::IsItemActive();
    if (ImGui::IsItemDeactivatedAfterEdit()) set_scale(std::round(scale_ * 10.0) / 10);
    for (const int scale : {1, 10, 60, 600}) {
      if (scale > 1) ImGui::SameLine();
      if (ImGui::Button(fmt::format("x{}", scale).c_str())) set_scale(scale);
    }
    ImGui::Separator();
    draw_scrubber(ui, game_time(status.time().game_ms()));
    if (status.has_moving_to())
      ui.bar(status.move_progress(), gfx::kGold.shade(0.7), {kOperatorPanelWidth - 24, 18},
             "The clock is moving");
  }

  void set_scale(double scale) {
    v1::SetScaleRequest request;
    request.set_scale(scale);
    admin_.change<v1::SetScaleResponse>(request);
  }

  void draw_scrubber(const gfx::Ui& ui, GameTime now) {
    const sky::Calendar& calendar = ui.sky.calendar();
    const GameTime year = calendar.year_span(now).start;
    const GameTime last = calendar.season_span(calendar.year_span(now).end).end;
    const GameTime shown = previewed_.value_or(now);
    int day = static_cast<int>((shown - year) / kDay);
    int minute = static_cast<int>(into(shown, kDay) / kMinute);
    const sky::Date date = calendar.date(shown);
    ui.text("Scrub to preview. Only you see it.", gfx::kFaint);
    ImGui::PushItemWidth(-1);
    // Up to the end of next year's first season, so that the coming year can be reached.
    bool has_moved = ImGui::SliderInt("##day", &day, 0, Interval{year, last}.days() - 1,
                                      as_slider_text(ui.shown(format_day(date))).c_str(),
                                      ImGuiSliderFlags_NoInput);
    has_moved |=
        ImGui::SliderInt("##minute", &minute, 0, kDay / kMinute - 1,
                         format_hour(shown, ui.choices.units).c_str(), ImGuiSliderFlags_NoInput);
    ImGui::PopItemWidth();
    if (has_moved) previewed_ = std::max(kFirstMoment, year + day * kDay + minute * kMinute);
    if (!previewed_) return;

    const bool goes_back = *previewed_ < now;
    if (goes_back) {
      ui.wrapped(fmt::format("Going back discards the last {} of the world's history.",
                             sky::format_rough_duration(now - *previewed_)),
                 gfx::kBad);
      ImGui::Checkbox("Discard it", &may_rewind_);
    }
    ImGui::BeginDisabled(goes_back && !may_rewind_);
    const bool moves =
        ImGui::Button(goes_back ? "Rewind the clock to here" : "Skip the clock to here");
    ImGui::EndDisabled();
    if (moves) {
      v1::SetTimeRequest request;
      request.mutable_to()->set_game_ms(ms(*previewed_));
      request.set_rewind(goes_back);
      admin_.change<v1::SetTimeResponse>(request);
    }
    ImGui::SameLine();
    if (!ImGui::Button("Back to now") && !moves) return;
    previewed_.reset();
    may_rewind_ = false;
  }

  void choose_zone(const gfx::Ui& ui, bool offers_all) {
    const auto name = offers_all && is_for_all_ ? "All zones"
                      : zone_                   ? *zone_
                                                : "Here: " + ui.around().frame.sky.zone_id;
    ImGui::SetNextItemWidth(-1);
    if (!ImGui::BeginCombo("##zone", ui.shown(name).c_str())) return;
    const auto choose = [&](const std::string& label, std::optional<std::string> zone,
                            bool is_for_all) {
      if (!ImGui::Selectable(ui.shown(label).c_str())) return;
      zone_ = std::move(zone);
      is_for_all_ = is_for_all;
    };
    choose("Here, wherever I am", std::nullopt, false);
    if (offers_all) choose("All zones", std::nullopt, true);
    for (const auto& zone : *ui.game.watched().zones) choose(zone.zone_id, zone.zone_id, false);
    ImGui::EndCombo();
  }

  void draw_weather(const gfx::Ui& ui, const v1::GetStatusResponse& status) {
    choose_zone(ui, true);
    ImGui::SetNextItemWidth(-1);
    ImGui::SliderInt(
        "##hours", &hours_, 0, 72,
        hours_ == 0 ? "until it is cleared or the server restarts" : "for %d game hours",
        ImGuiSliderFlags_AlwaysClamp);
    std::vector<sky::Kind> kinds(sky::kAll<sky::Look>.begin(), sky::kAll<sky::Look>.end());
    std::ranges::copy(*ui.game.watched().own_kinds, std::back_inserter(kinds));
    for (std::size_t i = 0; i < kinds.size(); ++i) {
      const sky::Kind& kind = kinds[i];
      if (i % 3 > 0) ImGui::SameLine();
      const auto title = ui.shown(kind.label()) + (kind.is_own() ? "###" + kind.id() : "");
      if (!ImGui::Button(title.c_str(), ui.points(106, 0))) continue;
      v1::ForceWeatherRequest request;
      request.set_zone_id(is_for_all_ ? "all" : zone_.value_or(ui.around().frame.sky.zone_id));
      request.set_kind_id(std::string(kind.name()));
      if (hours_ > 0) request.mutable_length()->set_game_ms((hours_ * kHour).count());
      admin_.change<v1::ForceWeatherResponse>(request);
    }
    ImGui::Separator();
    if (status.overrides().empty()) return ui.text("Nothing is forced.", gfx::kFaint);
    v1::ClearWeatherRequest request;
    if (ImGui::Button("End all in force")) {
      request.set_all(true);
      request.set_only_in_force(true);
    }
    for (const auto& record : status.overrides()) {
      if (ImGui::SmallButton(fmt::format("End##{}", record.id()).c_str()))
        request.set_id(record.id());
      ImGui::SameLine();
      ui.wrapped(describe(record));
    }
    if (request.target_case() != v1::ClearWeatherRequest::TARGET_NOT_SET)
      admin_.change<v1::ClearWeatherResponse>(request);
  }

  AdminConnection admin_;
  art::Vec screen_;
  std::optional<GameTime> previewed_;
  bool may_rewind_ = false;
  float scale_ = 1;
  bool is_setting_scale_ = false;
  std::optional<std::string> zone_;  // unset for the player's own
  bool is_for_all_ = false;
  int hours_ = 0;
};

OperatorPanel::OperatorPanel(const std::string& address, const std::string& token)
    : impl_(std::make_unique<Impl>(address, token)) {}
OperatorPanel::~OperatorPanel() = default;
void OperatorPanel::draw(const gfx::Ui& ui) { impl_->draw(ui); }
std::optional<sky::Sky> OperatorPanel::preview() const { return impl_->preview(); }

}  // namespace almanac::desktop
