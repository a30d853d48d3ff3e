// A player's messages, in the order in which they happened.
#pragma once

#include <deque>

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
         kind == kAnnouncement || kind == kSkip || kind == kRewind || kind == kReload ||
         kind == kAlert || kind == kAlertCancelled;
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

class MessageLog {
 public:
  // News comes on a stream of its own, so that of a night which was skipped may come after the
  // waking. It is put before the messages that are later than it.
  void add(Message message);

  // The clock has gone back, so what comes next belongs after all that is here.
  void begin_anew() { settled_through_ = last_number_; }

  const std::deque<Message>& all() const { return messages_; }

  // Changes with each message, a repeat too.
  std::int64_t version() const { return version_; }

 private:
  std::deque<Message> messages_;
  std::int64_t last_number_ = 0;
  std::int64_t settled_through_ = 0;
  std::int64_t version_ = 0;
};

// "06:00", or on another day than `today`, "Day 16 22:10".
std::string stamp_of(const Message& message, const sky::Date& today, Units units);

}  // namespace almanac::client
