#include "client/terminal/game_view.hpp"

#include <algorithm>
#include <cmath>

#include "client/core/settlement_text.hpp"

#include "client/terminal/panorama.hpp"
#include "shared/base/text/integer.hpp"

namespace almanac::terminal {
namespace {

using terrain::Good;

constexpr int kPanelWidth = 26;
constexpr std::size_t kLongestBesideAltitude = 14;

class Panel {
 public:
  Panel(Canvas& canvas, Box box) : canvas_(canvas), box_(box), y_(box.y) {}

  void line(std::string_view text, const Style& style = kPlain) {
    if (has_room()) canvas_.write(box_.x, y_++, text, style);
  }

  void need(const client::NeedLine& need) {
    constexpr int kBarWidth = 12;
    if (!has_room()) return;
    const auto filled = static_cast<int>(std::ceil(need.level * kBarWidth / 100));
    const bool is_low = need.level < kLowNeed;
    const Style style{.ink = is_low ? Rgb{255, 0, 0} : Rgb{0, 175, 95}};
    canvas_.write(box_.x, y_, need.name, is_low ? kBold : kPlain);
    for (int i = 0; i < kBarWidth; ++i)
      canvas_.put(box_.x + 8 + i, y_, i < filled ? U'█' : U'░', i < filled ? style : kDim);
    canvas_.write_right(box_.x + 8 + kBarWidth + 4, y_++, fmt::format("{:.0f}", need.level),
                        is_low ? kBold : kPlain);
  }

  void forecast(const ViewModel& model) {
    if (!has_room()) return;
    draw_forecast(canvas_, {box_.x, y_++, 24, 1}, *model.watched.forecast, model.preferences);
  }

  // Leaves a blank row, if at least `needed_after` rows would remain.
  void gap(int needed_after) {
    if (box_.y + box_.height - y_ > needed_after) ++y_;
  }

 private:
  bool has_room() const { return y_ < box_.y + box_.height; }

  Canvas& canvas_;
  Box box_;
  int y_;
};

void draw_prospects(Panel& panel, const client::Surroundings& around) {
  if (around.settlement && around.settlement->provisions) {
    const play::Provisions& held = *around.settlement->provisions;
    for (const auto& line : wrap(client::describe(held), kPanelWidth - 2))
      panel.line(line, held.is_short() ? kBad : kGood);
  }
  if (around.settlement && around.settlement->trader && around.settlement->trader->is_here)
    panel.line("[$] The trader is here", kGood);
  if (const auto count = std::ssize(around.prospects.warnings); count > 0) {
    panel.line("[G] " + text::count_of(count, "warning"), {.ink = kBad.ink, .bold = true});
  } else if (around.settlement && !around.settlement->goals.empty()) {
    panel.line("[G] The season's goals", kDim);
  }
}

void draw_panel(Canvas& canvas, Box box, const ViewModel& model) {
  const client::Surroundings& around = model.around;
  const play::Self& self = around.self;
  Panel panel(canvas, box);
  const auto place = self.settlement ? self.settlement->name : client::zone_label(around.frame.sky);
  const auto altitude = client::altitude_note(around.frame.sky, model.watched.has_heights, " · ");
  const auto name = text::capitalize(place);
  panel.line(altitude.empty() ? name : text::shorten(name, kLongestBesideAltitude) + altitude,
             kBold);
  for (const auto& need : describe_needs(around)) panel.need(need);
  auto two_rows = pressures(around);
  two_rows.resize(2);
  for (const auto& pressure : two_rows) panel.line(pressure.text, pressure.helps ? kGood : kBad);
  panel.line(fmt::format("Food {:<2} Wood {:<2} Seeds {}", self.pack[Good::kFood],
                         self.pack[Good::kWood], self.pack[Good::kSeeds]));
  panel.line(
      fmt::format("Stone {:<2} Fine wood {}", self.pack[Good::kStone], self.pack[Good::kFineWood]));
  draw_prospects(panel, around);
  panel.gap(6);
  panel.line("Next 24 hours", kDim);
  panel.forecast(model);
  const auto headline = next_change(*model.watched.forecast, model.sky(), model.preferences.units);
  for (const auto& line : wrap(headline, kPanelWidth - 2)) panel.line(line);
  if (const double depth = around.frame.sky.snow_depth_cm; depth >= 1)
    panel.line(fmt::format("{:.0f} cm of snow lies here", depth));
  panel.gap(3);
  const auto here = around.here();
  panel.line(text::capitalize(
      self.crop_growth && !is_dead(here)
          ? fmt::format("{}, {:.0f}% grown", self.crop_kind.empty() ? "crop" : self.crop_kind,
                        std::floor(100 * *self.crop_growth))
      : here.feature == terrain::Feature::kNone ? client::describe(here, around.terms)
                                                : client::describe_feature(here, around.terms)));
  if (const auto verb = obvious_verb(around))
    panel.line(fmt::format("[e] {}", sky::name(*verb)), kBold);
  for (const auto& other : around.others)
    panel.line(fmt::format("@ {}", other.name), {.ink = Rgb{0, 175, 175}});
  for (const auto& settler : around.settlers) {
    if (is_within(settler.path.back(), self.position, 4))
      panel.line(fmt::format("& {} {}", settler.name, client::describe_doing(settler)),
                 {.ink = Rgb{215, 135, 0}});
  }
}

}  // namespace

void draw_game_view(Canvas& canvas, const ViewModel& model, const client::Hint& hint) {
  const int message_rows = std::clamp(canvas.height() / 6, 2, 8);
  const int map_rows = canvas.height() - 3 - message_rows;
  const int map_columns = (canvas.width() - kPanelWidth) / 2 * 2;
  draw_clock_line(canvas, model.sky(), model.watched.pace, model.preferences);
  draw_map(canvas, {0, 1, map_columns, map_rows}, model.around, model.air, model.sky().date.time,
           model.now.time_since_epoch() / kBeat, model.preferences);
  draw_panel(canvas, {map_columns + 1, 1, kPanelWidth - 1, map_rows}, model);

  const Style hint_style{.ink = hint.is_urgent ? Rgb{255, 0, 0} : Rgb{0, 135, 215},
                         .bold = true,
                         .reverse = hint.is_urgent};
  const auto lines = wrap(hint.text, canvas.width() - 2);
  const int hint_rows = std::clamp(static_cast<int>(lines.size()), 1, 2);
  for (int i = 0; i < std::min(hint_rows, static_cast<int>(lines.size())); ++i) {
    canvas.write(1, 1 + map_rows + i, lines[static_cast<std::size_t>(i)], hint_style);
  }
  draw_messages(canvas,
                {1, 1 + map_rows + hint_rows, canvas.width() - 2, message_rows + 1 - hint_rows},
                model.messages, model.sky().date, model.preferences);
}

}  // namespace almanac::terminal
