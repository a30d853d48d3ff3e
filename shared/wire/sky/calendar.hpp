// Dates and calendars to and from their messages.
#pragma once

#include "almanac/v1/calendar.pb.h"
#include "shared/sky/time/calendar.hpp"

namespace almanac::wire {

v1::Time encode(const sky::Date& date);

// "Tide, Reaping 10, 1492, 18:00". It needs no calendar, and is safe to print.
std::string format_time(const v1::Time& time);

v1::Calendar encode(const sky::Calendar& calendar);

// Unset if it makes no sense.
std::optional<sky::Calendar> decode(const v1::Calendar& calendar);

// The calendar of a reply that leaves it out.
sky::Calendar built_in_calendar(int days_per_season, int moon_cycle_days = 0);

// The admin replies that hold bare game times carry the calendar, unless it is the built-in one.
template <class Reply>
void set_calendar(const sky::Calendar& calendar, Reply& reply) {
  if (!calendar.is_built_in()) *reply.mutable_calendar() = encode(calendar);
}

template <class Reply>
sky::Calendar calendar_of(const Reply& reply) {
  return decode(reply.calendar()).value_or(built_in_calendar(reply.days_per_season()));
}

}  // namespace almanac::wire
