// A line in a client's list of messages.
#pragma once

#include <string>

#include "client/core/units.hpp"
#include "shared/sky/queries/event.hpp"

namespace almanac::client {

struct Message {
  enum class Kind { kOutcome, kRefusal, kNews, kAlert, kSpeech };

  GameTime time;
  Kind kind = Kind::kNews;
  std::string text;
  std::int64_t number = 0;  // counts from 1
  int repeats = 1;

  bool has_hours = false;  // the server has put times of day into its text
  bool is_dated = false;   // its time is when it happened, which may be before it came

  std::string shown_text(Units units) const {
    return has_hours ? with_hours_in(units, text) : text;
  }
  std::string full_text(Units units) const {
    return repeats > 1 ? fmt::format("{} (x{})", shown_text(units), repeats) : shown_text(units);
  }
};

// Whether the event is highlighted. Routine changes of time and weather are not.
constexpr bool is_alert(sky::EventKind kind) {
  using enum sky::EventKind;
  return kind == kStormWarning || kind == kScheduled || kind == kScheduledWarning ||
         kind == kAnnouncement || kind == kSkip || kind == kRewind || kind == kReload;
}

inline Message to_message(const sky::Event& event) {
  const bool is_announcement = event.kind == sky::EventKind::kAnnouncement;
  return {.time = event.time,
          .kind = is_alert(event.kind) ? Message::Kind::kAlert : Message::Kind::kNews,
          .text = (is_announcement ? "Announcement: " : "") + event.text,
          .has_hours =
              is_alert(event.kind) && !is_announcement && event.kind != sky::EventKind::kScheduled,
          .is_dated = true};
}

}  // namespace almanac::client
