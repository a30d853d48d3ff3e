#include "shared/sky/lightning.hpp"

#include <algorithm>
#include <cmath>

namespace almanac::sky {
namespace {

constexpr std::int64_t kCellWidth = 40;
constexpr std::int64_t kCellHeight = 30;
constexpr GameDuration kSlot = 10 * kMinute;
constexpr double kMaxDraws = 200'000;
constexpr double kMaxCoordinate = 1e9;

struct Cell {
  std::int64_t column;
  std::int64_t row;
};

std::int64_t cell_of(double coordinate, std::int64_t size) {
  return static_cast<std::int64_t>(std::floor(coordinate / static_cast<double>(size)));
}

// The last cell that a half-open range reaches into.
std::int64_t last_cell_of(double end, std::int64_t size) { return -cell_of(-end, size) - 1; }

void add_strikes(const Timeline& timeline, Cell cell, const Rect& area, Interval span,
                 std::vector<Strike>& strikes) {
  const Dice dice(timeline.rules_at(span.start).seed(),
                  fmt::format("{},{}", cell.column, cell.row));
  for (auto slot = whole(span.start, kSlot); slot <= whole(span.end - kInstant, kSlot); ++slot) {
    const auto spot = static_cast<std::int64_t>(dice.draw(Purpose::kLightningSpot, slot) %
                                                (kCellWidth * kCellHeight * kSlot.count()));
    const auto tile = spot / kSlot.count();
    const std::int64_t x = cell.column * kCellWidth + tile % kCellWidth;
    const std::int64_t y = cell.row * kCellHeight + tile / kCellWidth;
    const Position position{static_cast<double>(x), static_cast<double>(y)};
    const GameTime time = kFirstMoment + slot * kSlot + GameDuration(spot % kSlot.count());
    if (!span.contains(time) || !area.contains(position)) continue;

    const CompiledSky& rules = timeline.rules_at(time);
    const Micro best_chance =
        rules.weather().lightning_per_hour.scaled(kSlot.count(), kHour.count());
    const Micro draw = dice.fraction(Purpose::kLightning, slot);
    if (draw >= best_chance) continue;
    const Zone& zone = rules.zone_at(position);
    const Weather weather = weather_at(timeline, zone, time);
    if (weather.traits().lightning && draw < best_chance * weather.intensity) {
      strikes.push_back({time, position, zone.written_id()});
    }
  }
}

}  // namespace

Result<std::vector<Strike>> lightning(const Timeline& timeline, const Rect& area, Interval span) {
  const auto is_sane = [](double number) { return std::abs(number) <= kMaxCoordinate; };
  if (!std::ranges::all_of(std::array{area.x, area.y, area.width, area.height}, is_sane) ||
      area.width < 0 || area.height < 0) {
    return refuse(Reason::kBadArgument, "an area needs a size that is not negative, within {:.0f}",
                  kMaxCoordinate);
  }
  std::vector<Strike> strikes;
  if (area.empty() || span.empty()) return strikes;

  const Cell first{cell_of(area.x, kCellWidth), cell_of(area.y, kCellHeight)};
  const Cell last{last_cell_of(area.x + area.width, kCellWidth),
                  last_cell_of(area.y + area.height, kCellHeight)};
  const auto slots = whole(span.end - kInstant, kSlot) - whole(span.start, kSlot) + 1;
  const double draws = static_cast<double>(last.column - first.column + 1) *
                       static_cast<double>(last.row - first.row + 1) * static_cast<double>(slots);
  if (draws > kMaxDraws) {
    return refuse(Reason::kOverLimit,
                  "that is {:.0f} plots times ten-minute slots, and the limit is {:.0f}; ask for a "
                  "smaller area or a shorter span",
                  draws, kMaxDraws);
  }
  for (auto row = first.row; row <= last.row; ++row) {
    for (auto column = first.column; column <= last.column; ++column) {
      add_strikes(timeline, {column, row}, area, span, strikes);
    }
  }
  std::ranges::stable_sort(strikes, {}, &Strike::time);
  return strikes;
}

}  // namespace almanac::sky
