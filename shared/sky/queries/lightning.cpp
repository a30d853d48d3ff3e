#include "shared/sky/queries/lightning.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "shared/sky/queries/radar.hpp"

namespace almanac::sky {
namespace {

constexpr std::int64_t kCellWidth = 40;
constexpr std::int64_t kCellHeight = 30;
constexpr GameDuration kSlot = 10 * kMinute;
constexpr std::int64_t kMaxDraws = 200'000;
constexpr std::size_t kMaxPageBytes = 4'000'000;
constexpr std::size_t kMaxBytesPerStrike = 35;  // on the wire, besides its zone's id

struct StrikeCell {
  std::int64_t column;
  std::int64_t row;
};

std::int64_t cell_of(double coordinate, std::int64_t size) {
  return static_cast<std::int64_t>(std::floor(coordinate / static_cast<double>(size)));
}

// The last cell that a half-open range reaches into.
std::int64_t last_cell_of(double end, std::int64_t size) { return -cell_of(-end, size) - 1; }

void add_strikes(const Timeline& timeline, StrikeCell cell, const Rect& area, Interval span,
                 std::vector<Strike>& strikes) {
  const KeyedHash hash(timeline.rules_at(span.start).seed(),
                       fmt::format("{},{}", cell.column, cell.row));
  for (auto slot = whole(span.start, kSlot); slot <= whole(span.end - kInstant, kSlot); ++slot) {
    const auto spot = static_cast<std::int64_t>(hash.draw(Purpose::kLightningSpot, slot) %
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
    const Micro draw = hash.fraction(Purpose::kLightning, slot);
    if (draw >= best_chance) continue;
    const Weather weather = scan_at(timeline, position, time);
    if (weather.traits().lightning && draw < best_chance * weather.intensity) {
      strikes.push_back({time, position, rules.zone_at(position).written_id()});
    }
  }
}

std::size_t bytes_of(const Strike& strike) { return kMaxBytesPerStrike + strike.zone_id.size(); }

// Ends the page before the first instant that does not fit.
void cut_to_size(LightningPage& page, GameTime end) {
  std::size_t bytes = 0;
  const auto over = std::ranges::find_if(page.strikes, [&](const Strike& strike) {
    return (bytes += bytes_of(strike)) > kMaxPageBytes;
  });
  if (over == page.strikes.end()) return;
  const GameTime cut = over->time;
  std::erase_if(page.strikes, [&](const Strike& strike) { return strike.time >= cut; });
  page.rest = LightningCursor{.span = {cut, end}};
}

}  // namespace

Result<LightningPage> lightning_page(const Timeline& timeline, const Rect& area,
                                     LightningCursor from) {
  const auto is_sane = [](double number) { return std::abs(number) <= kMaxCoordinate; };
  if (!std::ranges::all_of(std::array{area.x, area.y, area.width, area.height}, is_sane) ||
      area.width < 0 || area.height < 0) {
    return refuse(Reason::kBadArgument, "an area needs a size that is not negative, within {:.0f}",
                  kMaxCoordinate);
  }
  LightningPage page;
  const Interval span = from.span;
  if (area.empty() || span.empty()) return page;
  const StrikeCell first{cell_of(area.x, kCellWidth), cell_of(area.y, kCellHeight)};
  const auto columns = last_cell_of(area.x + area.width, kCellWidth) - first.column + 1;
  const auto cells = columns * (last_cell_of(area.y + area.height, kCellHeight) - first.row + 1);
  if (cells <= 0) return page;

  // A page is as many whole slots as fit, or in a vast area, some of the cells of one slot.
  const bool is_vast = cells > kMaxDraws;
  const auto slots = std::max<std::int64_t>(1, kMaxDraws / cells);
  const Interval part{span.start,
                      std::min(span.end, span.start - into(span.start, kSlot) + slots * kSlot)};
  const auto first_cell = is_vast ? std::min(from.cell, cells) : 0;
  auto cell = first_cell;
  for (std::size_t bytes = 0;
       cell < std::min(cells, first_cell + kMaxDraws) && bytes <= kMaxPageBytes; ++cell) {
    const auto before = page.strikes.size();
    add_strikes(timeline, {first.column + cell % columns, first.row + cell / columns}, area, part,
                page.strikes);
    if (is_vast && page.strikes.size() > before) bytes += bytes_of(page.strikes.back());
  }
  std::ranges::stable_sort(page.strikes, {}, &Strike::time);
  if (cell < cells) {
    page.rest = {span, cell};
  } else if (part.end < span.end) {
    page.rest = LightningCursor{.span = {part.end, span.end}};
  }
  if (!is_vast) cut_to_size(page, span.end);
  return page;
}

Result<std::vector<Strike>> lightning(const Timeline& timeline, const Rect& area, Interval span) {
  std::vector<Strike> strikes;
  for (std::optional<LightningCursor> rest{{span}}; rest;) {
    auto page = lightning_page(timeline, area, *rest);
    if (!page) return pass_on(page);
    std::ranges::move(page->strikes, std::back_inserter(strikes));
    rest = page->rest;
  }
  return strikes;
}

}  // namespace almanac::sky
