#include "shared/sky/queries/radar.hpp"

#include <cmath>
#include <map>

#include "shared/base/text/integer.hpp"
#include "shared/sky/timeline/natural_weather.hpp"

namespace almanac::sky {
namespace {

constexpr double kMostUnaskedColumns = 128;

// Reads many places at one moment, and shares the work that they have in common.
class Scanner {
 public:
  Scanner(const Timeline& timeline, GameTime time)
      : timeline_(timeline),
        rules_(timeline.rules_at(time)),
        time_(time),
        travellers_(timeline.overrides.travellers_at(time)) {}

  Weather at(Position position) {
    const ZoneNumber number = rules_.zone_list().find_at(position);
    if (last_ == nullptr || last_->zone.number != number) last_ = &state_of(number);
    const Cell cell = Cell::at(position, rules_.cell_tiles());
    const OverrideSegment* winner = last_->forced;
    for (const auto& [segment, path] : travellers_) {
      if ((winner == nullptr || rank(*winner) < rank(segment)) &&
          covers_at(path, segment.span.start, time_, cell.centre()))
        winner = &segment;
    }
    if (winner != nullptr) return forced_weather(rules_.kinds(), *winner);
    return last_->everywhere ? *last_->everywhere : under_fronts(*last_, cell);
  }

 private:
  struct ZoneState {
    Zone zone;
    const SeasonClimate* climate;
    const OverrideSegment* forced;
    std::optional<Weather> everywhere;  // set if its natural weather is the same in all cells
  };

  const ZoneState& state_of(ZoneNumber number) {
    if (const auto known = zones_.find(number); known != zones_.end()) return known->second;
    const Zone zone = rules_.zone(number);
    ZoneState state{zone, zone.season_at(time_).climate,
                    Overrides::Cursor(timeline_.overrides, zone.id, {}, time_).at(time_).winner};
    if (zone.fronts == nullptr || zone.event_weather->at(number, time_).winner != nullptr)
      state.everywhere = NaturalWeather(zone, nullptr).from(time_).weather;
    return zones_.emplace(number, std::move(state)).first->second;
  }

  Weather under_fronts(const ZoneState& state, Cell cell) {
    Fronts::Reader& fields = fields_ ? *fields_ : fields_.emplace(*state.zone.fronts);
    const std::int64_t quarter = whole(time_, kQuarter);
    const FrontPick pick = fields.pick(state.climate->tiers, cell, quarter);
    const auto [kind, intensity] =
        match_temperature(state.zone, *state.climate, {pick.kind, pick.intensity}, [&] {
          return matching_celsius(state.zone, cell,
                                  CellHeat(rules_, fields, cell, {time_, time_ + kInstant}),
                                  pick.kind, quarter);
        });
    return {rules_.kinds().at_intensity(kind, intensity), intensity};
  }

  const Timeline& timeline_;
  const CompiledSky& rules_;
  const GameTime time_;
  const std::span<const Traveller> travellers_;
  std::optional<Fronts::Reader> fields_;
  std::map<ZoneNumber, ZoneState> zones_;
  const ZoneState* last_ = nullptr;
};

}  // namespace

std::size_t RadarGrid::index_at(Position position) const {
  const auto box = [](double share, int count) {
    return static_cast<std::size_t>(std::clamp(share * count, 0.0, count - 1.0));
  };
  return box((position.y - area.y) / area.height, rows) * static_cast<std::size_t>(columns) +
         box((position.x - area.x) / area.width, columns);
}

Weather scan_at(const Timeline& timeline, Position position, GameTime time) {
  return Scanner(timeline, time).at(position);
}

Result<RadarGrid> plan_radar(RadarGrid asked, int cell_tiles, int frame_count) {
  const auto [x, y, width, height] = asked.area;
  const auto is_sane = [](double number) { return std::abs(number) <= kMaxCoordinate; };
  if (!std::ranges::all_of(std::array{x, y, width, height}, is_sane) || width < 1 || height < 1) {
    return refuse(Reason::kBadArgument, "a radar's area needs a size of at least 1, within {:.0f}",
                  kMaxCoordinate);
  }
  if (asked.columns < 0 || asked.rows < 0 || frame_count < 1)
    return refuse(Reason::kBadArgument, "a radar's columns, rows and frames cannot be negative");
  if (frame_count > kMaxRadarFrames) {
    return refuse(Reason::kOverLimit, "a radar has at most {} frames, not {}", kMaxRadarFrames,
                  frame_count);
  }
  const double box =
      asked.columns > 0 ? width / asked.columns
      : asked.rows > 0
          ? height / asked.rows
          : std::max<double>(cell_tiles, std::max(width, height) / kMostUnaskedColumns);
  const double columns = asked.columns > 0 ? asked.columns : std::max(1.0, std::round(width / box));
  const double rows = asked.rows > 0 ? asked.rows : std::max(1.0, std::round(height / box));
  if (columns * rows * frame_count > kMaxRadarPoints) {
    return refuse(Reason::kOverLimit,
                  "a radar has at most {} points, and {:.0f} columns by {:.0f} rows in {} "
                  "make {:.0f}; ask for fewer of one of them",
                  kMaxRadarPoints, columns, rows, text::count_of(frame_count, "frame"),
                  columns * rows * frame_count);
  }
  return RadarGrid{asked.area, static_cast<int>(columns), static_cast<int>(rows)};
}

Result<Radar> radar(const Timeline& timeline, const RadarGrid& grid,
                    const std::vector<GameTime>& times) {
  Radar found{grid};
  auto& legend = found.legend;
  std::size_t place = 0;
  for (const GameTime time : times) {
    RadarFrame& frame = found.frames.emplace_back(RadarFrame{time});
    frame.kinds.reserve(grid.size());
    frame.intensities.reserve(grid.size());
    Scanner scanner(timeline, time);
    for (int row = 0; row < grid.rows; ++row) {
      for (int column = 0; column < grid.columns; ++column) {
        const Weather weather = scanner.at(grid.point(column, row));
        if (place == legend.size() || legend[place] != weather.kind)
          place =
              static_cast<std::size_t>(std::ranges::find(legend, weather.kind) - legend.begin());
        if (place > UINT8_MAX)
          return refuse(Reason::kOverLimit, "those frames have too many kinds; ask for fewer");
        if (place == legend.size()) legend.push_back(weather.kind);
        frame.kinds.push_back(static_cast<std::uint8_t>(place));
        frame.intensities.push_back(
            static_cast<std::uint8_t>(weather.intensity.millionths() / 10'000));
      }
    }
  }
  return found;
}

}  // namespace almanac::sky
