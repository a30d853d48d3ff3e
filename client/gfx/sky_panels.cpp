#include "client/gfx/sky_panels.hpp"

#include <numbers>

#include "client/core/hud.hpp"

namespace almanac::gfx {
namespace {

constexpr double kPi = std::numbers::pi;
constexpr double kDialRadius = 27;

constexpr double kHeadingCharacterWidth = 8.7;  // on average

Colour tint_of(const sky::Moon& moon) {
  return moon.colour ? scene::to_colour(*moon.colour) : art::kWhite;
}

void draw_moon_row(const Ui& ui) {
  for (const sky::Moon& moon : ui.sky.calendar().moons()) {
    const auto phase = moon.phase_at(ui.sky.date.time);
    if (&moon != ui.sky.calendar().moons().data()) ImGui::SameLine();
    ui.icon(Art::kMoon, static_cast<std::size_t>(phase), 16, tint_of(moon));
    const auto words = fmt::format("{}: {}", moon.name, sky::spoken(phase));
    ui.tooltip(words);
    if (ui.sky.calendar().moons().size() > 3) continue;
    ImGui::SameLine();
    ui.text(words, kFaint);
  }
}

void draw_hour_mark(const Ui& ui, Vec centre, GameTime time, bool names_days) {
  const bool is_day = names_days && into(time, kDay) == GameDuration(0);
  ui.label(*ImGui::GetWindowDrawList(), centre,
           is_day ? client::short_day(ui.sky.calendar().date(time))
                  : format_whole_hour(time, ui.choices.units),
           is_day ? kGold : kFaint);
}

// The sun goes round once a day with noon at the top, and each moon lags it by its phase.
void draw_dial(const Ui& ui) {
  const sky::Sky& sky = ui.sky;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const double radius = kDialRadius * ui.unit;
  const Vec centre = from_im(ImGui::GetCursorScreenPos()) + Vec{radius, radius};
  const double elevation = sky.sun.elevation_deg;
  const Colour heaven = mix(mix(rgb(0x141e46), rgb(0xe88a58), art::ease(-10, 0, elevation)),
                            rgb(0x5aa6e8), art::ease(0, 14, elevation));
  list.AddCircleFilled(
      im(centre), ui.points(kDialRadius),
      packed(mix(heaven, rgb(0x6c7480).shade(sky.light), 1.6 * (1 - sky.weather_light))), 48);

  const double hour_angle =
      2 * kPi * std::chrono::duration<double>(into(sky.date.time, kDay)) / kDay + kPi / 2;
  for (const sky::Moon& moon : sky.calendar().moons()) {
    const auto phase = static_cast<std::size_t>(moon.phase_at(sky.date.time));
    ui.icon(
        list, Art::kMoon, phase,
        centre + art::heading(hour_angle - static_cast<double>(phase) * kPi / 4) * (0.62 * radius),
        &moon == sky.calendar().moons().data() ? 15 : 11, tint_of(moon));
  }
  ui.icon(list, Art::kSun, 0, centre + art::heading(hour_angle) * (0.62 * radius), 21,
          mix(Colour{sky.sun_colour.red, sky.sun_colour.green, sky.sun_colour.blue} * rgb(0xffe070),
              rgb(0xffb040), art::ease(0, -4, elevation)));
  list.PathArcTo(im(centre), ui.points(kDialRadius), 0, static_cast<float>(kPi), 24);
  list.PathFillConvex(packed(rgb(0x16261c, 0.72)));
  list.AddCircle(im(centre), ui.points(kDialRadius), packed(kGold.fade(0.8)), 48, ui.points(1.5));
  ImGui::Dummy(im(Vec{2 * radius, 2 * radius}));
  ui.tooltip(fmt::format("{}. The sun is {:.0f}° {} the horizon.\n{}",
                         text::capitalize(sky::spoken(sky.day_phase)), std::abs(elevation),
                         elevation < 0 ? "below" : "above", client::describe_moons(sky.date)));
}

// `curve_height` is the room for the temperature, between the icons and the hours.
void draw_chart(const Ui& ui, double width, std::size_t hours, double curve_height) {
  const double foot = 27 + curve_height;
  const bool is_large = hours > 24;
  const sky::Forecast& forecast = *ui.game.watched().forecast;
  auto columns = client::strip(forecast);
  columns.resize(std::min(columns.size(), hours));
  if (columns.empty()) return ui.text("No forecast", kFaint);

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Vec corner = from_im(ImGui::GetCursorScreenPos());
  const double step = width / static_cast<double>(columns.size());
  const auto at = [&](double column, double down) {
    return corner + Vec{column * step, down} * ui.unit;
  };
  const auto [low, high] = std::ranges::minmax(columns, {}, &client::StripColumn::temperature_c);
  std::vector<ImVec2> curve;
  double run_start = 0;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const auto& column = columns[i];
    const auto x = static_cast<double>(i);
    list.AddRectFilled(im(at(x, 0)), im(at(x + 1, foot)), packed(colour_of(column.kind).fade(0.2)));
    list.AddRectFilled(im(at(x, foot)), im(at(x + 1, foot + 4)), packed(colour_of(column.kind)));
    curve.push_back(im(at(x + 0.5, foot - 3 -
                                       curve_height * (column.temperature_c - low.temperature_c) /
                                           std::max(1.0, high.temperature_c - low.temperature_c))));
    if (into(column.time, (6 * step < 44 ? 12 : 6) * kHour) == GameDuration(0) && i > 1 &&
        i + 2 < columns.size())
      draw_hour_mark(ui, at(x, foot + 13), column.time, is_large);
    if (i + 1 < columns.size() && columns[i + 1].kind == column.kind) continue;
    if (x - run_start >= 1)
      ui.icon(list, column.kind, at((run_start + x + 1) / 2, 12),
              std::min(19.0, step * (x + 1 - run_start)));
    run_start = x + 1;
  }
  list.AddPolyline(curve.data(), static_cast<int>(curve.size()), packed(kText), 0, ui.points(1.5));
  for (const auto* extreme : {&low, &high}) {
    const auto place =
        std::ranges::find(columns, extreme->time, &client::StripColumn::time) - columns.begin();
    const Vec on_curve = from_im(curve[static_cast<std::size_t>(place)]);
    if (is_large)
      ui.label(list,
               {std::clamp(on_curve.x, at(2, 0).x, corner.x + (width - 20) * ui.unit),
                on_curve.y + (extreme == &low ? -14 : 14) * ui.unit},
               format_temperature(extreme->temperature_c, ui.choices.units), kText);
  }
  ImGui::Dummy(ui.points(width, foot + 20));
  if (ImGui::IsItemHovered()) {
    const double column = (ImGui::GetMousePos().x - corner.x) / ui.unit / step;
    const auto& hovered =
        columns[std::min(static_cast<std::size_t>(std::max(column, 0.0)), columns.size() - 1)];
    ui.tooltip(fmt::format("{} · {} · {}", format_hour(hovered.time, ui.choices.units),
                           hovered.kind.label(),
                           format_temperature(hovered.temperature_c, ui.choices.units)));
  }
  ui.wrapped(client::next_change(forecast, ui.game.sky(), ui.choices.units), kText, width);
}

}  // namespace

double draw_clock(const Ui& ui, bool is_preview, double width) {
  const sky::Sky& sky = ui.sky;
  const double room = width - 2 * kDialRadius - 34;
  double bottom = 0;
  ui.panel("clock", {ui.screen().x / 2, kMargin}, {0.5, 0}, [&] {
    draw_dial(ui);
    ImGui::SameLine(0, ui.points(12));
    ImGui::BeginGroup();
    ImGui::Dummy(ui.points(0, 2));
    const bool has_moon_row = sky.calendar().moons().size() > 1 || sky.calendar().has_months();
    ui.heading(client::clock_line(sky, ui.choices.units,
                                  static_cast<int>(room / kHeadingCharacterWidth), !has_moon_row));
    if (const bool is_sunny = sky.weather.state() == sky::State::kClear ||
                              sky.weather.state() == sky::State::kDrought;
        is_sunny && sky.day_phase != sky::DayPhase::kDay) {
      ui.icon(Art::kMoon, static_cast<std::size_t>(sky.moon_phase), 20);
    } else {
      ui.icon(sky.weather.kind, 20);
    }
    ImGui::SameLine();
    ui.wrapped(
        fmt::format(
            "{}{} · feels like {} · {}{}", text::capitalize(client::zone_label(sky)),
            client::altitude_note(sky, ui.game.watched().has_heights),
            format_temperature(sky.feels_like_c, ui.choices.units), client::format_wind(sky.wind),
            sky.snow_depth_cm < 1 ? "" : fmt::format(" · snow {:.0f} cm", sky.snow_depth_cm)),
        kFaint, room - 30);
    if (const auto pace = is_preview ? "preview" : client::format_pace(ui.game.watched().pace);
        !pace.empty()) {
      ui.flow(pace, width - 22);
      ui.text(pace, kGold);
    }
    if (has_moon_row && !ui.is_compact) draw_moon_row(ui);
    if (const auto refresh_error = describe(ui.game.watched().connection, client::Steady::now());
        !refresh_error.empty())
      ui.wrapped(refresh_error, kBad, std::min(480.0, room));
    ImGui::EndGroup();
    bottom = (ImGui::GetWindowPos().y + ImGui::GetWindowHeight()) / ui.unit;
  });
  return bottom;
}

void draw_forecast(const Ui& ui, double width) { draw_chart(ui, width, 24, 15); }

void draw_forecast_page(const Ui& ui) {
  constexpr double kWidth = 860;
  ui.page("Forecast for where you stand", {kWidth, 520}, [&] {
    draw_chart(ui, ImGui::GetContentRegionAvail().x / ui.unit, 72, 110);
    ImGui::Separator();
    for (const auto& [kind, line] : client::forecast_lines(*ui.game.watched().forecast,
                                                           ui.game.sky().date, ui.choices.units)) {
      ui.icon(kind, 18);
      ImGui::SameLine();
      ui.wrapped(line);
    }
  });
}

}  // namespace almanac::gfx
