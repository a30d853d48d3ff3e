// Something that happened in the world. proto/almanac/v1/event.proto describes each kind.
#pragma once

#include <cstdint>
#include <string>

#include "shared/base/types/enums.hpp"
#include "shared/base/types/ids.hpp"
#include "shared/sky/time/calendar.hpp"
#include "shared/sky/time/time.hpp"

namespace almanac::sky {

enum class EventKind {
  kYear,
  kSeason,
  kDay,
  kMoon,
  kDayPhase,
  kWeather,
  kBand,
  kStormWarning,
  kScheduled,
  kScheduledWarning,
  kAnnouncement,
  kSkip,
  kRewind,
  kReload,
  kAlert,
  kAlertCancelled,
};
constexpr std::string_view noun_for(EventKind) { return "kind of event"; }

struct Event {
  EventSequence sequence{};
  EventKind kind = EventKind::kDay;
  GameTime time;
  std::string zone_id;                  // empty for the whole world
  std::string name;                     // of what has begun, or of the operator's event
  std::string previous;                 // what it replaced
  std::string text;                     // a sentence for players
  std::int64_t count = 1;               // how many occurrences a skip crossed
  GameTime from;                        // the time before a skip or rewind
  std::chrono::milliseconds due_in{0};  // a warning's lead time; real time for a UTC event
  std::string moon_id;                  // of the moon whose phase has changed
  std::string place_id;                 // of an alert, as are the next two
  GameTime start;
  GameTime end;  // left at 0 if it is past the horizon

  bool operator==(const Event&) const = default;
};

// The event's text for a reader at that latitude, since the two hemispheres have opposite seasons.
std::string local_text(const Event& event, const Calendar& calendar, double latitude_deg);

}  // namespace almanac::sky
