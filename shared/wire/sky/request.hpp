// The parts that many requests share: places, moments, durations and pages.
#pragma once

#include <cstdint>
#include <string>

#include "shared/sky/queries/lightning.hpp"
#include "shared/sky/time/time_text.hpp"
#include "shared/wire/sky/sky.hpp"

namespace almanac::wire {

inline constexpr int kMaxPageSize = 1'000;

// A page ends once it has this much, because gRPC clients refuse a reply of over 4 MiB by default.
inline constexpr std::size_t kMaxPageBytes = 3 << 20;

// See GetStatusResponse.api_level.
inline constexpr int kApiLevel = 5;

template <class Request>
sky::Place decode_place(const Request& request) {
  if (const v1::Position& given = request.position(); request.has_position()) {
    return sky::Location(decode(given),
                         given.has_altitude_m() ? std::optional(given.altitude_m()) : std::nullopt,
                         given.biome_id());
  }
  return request.zone_id().empty() ? sky::ZoneId::unzoned().key() : request.zone_id();
}

template <class Request>
void encode_place(const sky::Place& place, Request& request) {
  if (const auto* location = std::get_if<sky::Location>(&place)) {
    v1::Position& out = *request.mutable_position() = encode(location->position());
    if (location->altitude_m) out.set_altitude_m(*location->altitude_m);
    if (!location->biome_id.empty()) out.set_biome_id(location->biome_id);
  } else {
    request.set_zone_id(std::get<std::string>(place));
  }
}

// Unset means now.
Result<GameTime> decode(const v1::Moment& moment, const sky::TimeContext& context);

// Unset gives nothing.
Result<std::optional<GameDuration>> decode(const v1::Duration& duration,
                                           const sky::TimeContext& context);

// The span is truncated at the calendar's end.
Result<Interval> decode_span(const v1::Moment& from, const v1::Duration& length,
                             GameDuration default_length, const sky::TimeContext& context);

// A list's token is a number that says where its page begins; the first page's is 0.
struct Page {
  std::int64_t token = 0;
  std::size_t size = 0;
};

Result<Page> decode_page(const std::string& token, int size);

// Adds one page of `count` items, and sets the reply's token for the next. add(index) returns the
// address of the message that it has added.
template <class Reply, class Add>
void fill_page(const Page& page, std::size_t count, Reply& reply, Add add) {
  const auto first = std::min(static_cast<std::size_t>(page.token), count);
  auto end = first;
  for (std::size_t bytes = 0; end < std::min(first + page.size, count) && bytes < kMaxPageBytes;)
    bytes += add(end++)->ByteSizeLong();
  if (end < count) reply.set_next_page_token(std::to_string(end));
}

// A forecast's page token holds the rest of its span as absolute times, so a span such as "from
// now" does not drift between pages.
std::string encode_span_token(Interval rest);
Result<Interval> decode_span_token(const std::string& token, const sky::Calendar& calendar);

std::string encode_lightning_token(const sky::LightningCursor& rest);
Result<sky::LightningCursor> decode_lightning_token(const std::string& token,
                                                    const sky::Calendar& calendar);

// Answers either service's forecast request, for a span that the caller has already resolved.
template <class Request, class Reply>
Result<void> answer_forecast(const sky::Timeline& timeline, const Request& request, Interval span,
                             Reply& reply) {
  if (request.sample_count() < 0 || request.sample_count() > sky::kMaxSamples) {
    return refuse(Reason::kOverLimit, "a forecast has from 0 to {} samples, not {}",
                  sky::kMaxSamples, request.sample_count());
  }
  const auto zone = sky::locate_during(timeline, decode_place(request), span);
  if (!zone) return pass_on(zone);
  const auto forecast = sky::forecast(timeline, *zone, span, request.sample_count());
  encode_forecast(forecast, reply);
  if (forecast.covered.end < span.end) {
    reply.set_next_page_token(encode_span_token({forecast.covered.end, span.end}));
  }
  return {};
}

template <class Request>
Result<Interval> decode_forecast_span(const Request& request, GameDuration default_length,
                                      const sky::TimeContext& context) {
  if (!request.page_token().empty())
    return decode_span_token(request.page_token(), context.calendar);
  return decode_span(request.from(), request.length(), default_length, context);
}

}  // namespace almanac::wire
