// A player's messages, in the order in which they happened.
#pragma once

#include <deque>

#include "client/core/message.hpp"

namespace almanac::client {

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
