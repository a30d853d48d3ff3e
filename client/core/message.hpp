// A line in a client's list of messages.
#pragma once

#include <string>

#include "shared/sky/event.hpp"

namespace almanac::client {

struct Message {
  enum class Kind { kOutcome, kRefusal, kNews, kAlert, kSpeech };

  GameTime time;
  Kind kind = Kind::kNews;
  std::string text;
  std::int64_t number = 0;  // counts from 1
  int repeats = 1;

  std::string full_text() const {
    return repeats > 1 ? fmt::format("{} (x{})", text, repeats) : text;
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
          .text = (is_announcement ? "Announcement: " : "") + event.text};
}

}  // namespace almanac::client
