#include "client/core/message_log.hpp"

#include "client/core/clock_line.hpp"

namespace almanac::client {
namespace {

constexpr std::size_t kMaxMessages = 200;

}  // namespace

void MessageLog::add(Message message) {
  ++version_;
  if (!messages_.empty() && messages_.back().text == message.text &&
      message.kind <= Message::Kind::kRefusal) {
    messages_.back().time = message.time;
    ++messages_.back().repeats;
    return;
  }
  message.number = ++last_number_;
  auto place = messages_.end();
  const auto is_later = [&](const Message& other) {
    return other.number > settled_through_ && other.time - message.time >= kMinute;
  };
  while (message.is_dated && place != messages_.begin() && is_later(*std::prev(place))) --place;
  messages_.insert(place, std::move(message));
  if (messages_.size() > kMaxMessages) messages_.pop_front();
}

std::string stamp_of(const Message& message, const sky::Date& today, Units units) {
  const auto hour = format_hour(message.time, units);
  const sky::Date date = today.calendar.date(std::max(message.time, kFirstMoment));
  return date.day == today.day ? hour : fmt::format("{} {}", short_day(date), hour);
}

}  // namespace almanac::client
