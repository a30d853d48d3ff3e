// A place's weather over a span of time. The past is read in the same way as the future.
#pragma once

#include <optional>
#include <vector>

#include "shared/sky/timeline/timeline.hpp"

namespace almanac::sky {

inline constexpr std::size_t kMaxSpellsPerPage = 10'000;
inline constexpr int kMaxSamples = 10'000;

// The most time that one page covers. It bounds the work even if the weather never changes.
inline constexpr GameDuration kMaxPageLength = 40'000 * kDay;

// Under fronts a day costs about ten times as much to work out.
inline constexpr GameDuration kMaxPageLengthWithCells = kMaxPageLength / 10;

// A run of spells of one kind: all forced, all brought by one event, or all rolled.
struct Span {
  std::vector<Spell> spells;  // never empty

  std::optional<double> from_deg;  // where it arrives from, if it moves

  Interval interval() const { return {spells.front().span.start, spells.back().span.end}; }
  const Kind& kind() const { return spells.front().weather.kind; }
  State state() const { return kind().state(); }
  bool forced() const { return spells.front().weather.forced_by.has_value(); }
  bool operator==(const Span&) const = default;
};

struct Sample {
  GameTime time;
  double temperature_c = 0;
  double precip_mm_per_hour = 0;

  bool operator==(const Sample&) const = default;
};

struct Forecast {
  std::string zone_id;
  Interval covered;  // ends early when the page is full
  std::vector<Span> spans;
  std::vector<Sample> samples;  // evenly spaced from the start of `covered`

  bool operator==(const Forecast&) const = default;
};

// Looks the place up at the span's start. A zone name that is unknown then is also tried in the
// revisions that begin during the span.
Result<Zone> locate_during(const Timeline& timeline, const Place& place, Interval span);

// A zone that was asked for by name keeps that zone, and a position takes whichever covers it.
inline ResolvedPlace asked_place(const Zone& zone) {
  return zone.position ? ResolvedPlace(*zone.position, zone.details) : zone.place({});
}

Forecast forecast(const Timeline& timeline, const Zone& zone, Interval span, int sample_count);

}  // namespace almanac::sky
