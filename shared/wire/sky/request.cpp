#include "shared/wire/sky/request.hpp"

#include "shared/base/text/integer.hpp"

namespace almanac::wire {
namespace {

std::optional<std::int64_t> parse_count(std::string_view digits) {
  const auto number = text::parse_integer<std::int64_t>(digits);
  return number >= 0 ? number : std::nullopt;
}

tl::unexpected<Refusal> bad_token(std::string_view token) {
  return refuse(Reason::kBadArgument, "{} is not a page token that this list gave out",
                text::quote(token));
}

}  // namespace

Result<GameTime> decode(const v1::Moment& moment, const sky::TimeContext& context) {
  if (moment.has_text()) return sky::parse_moment(moment.text(), context);
  if (!moment.has_game_ms()) return context.now;
  return sky::check_moment(game_time(moment.game_ms()), context.calendar);
}

Result<std::optional<GameDuration>> decode(const v1::Duration& duration,
                                           const sky::TimeContext& context) {
  if (!duration.has_text() && !duration.has_game_ms()) return std::nullopt;
  const auto typed =
      duration.has_text() ? duration.text() : fmt::format("{}ms", duration.game_ms());
  return sky::parse_duration(typed, context).map([](auto length) { return std::optional(length); });
}

Result<Interval> decode_span(const v1::Moment& from, const v1::Duration& length,
                             GameDuration default_length, const sky::TimeContext& context) {
  const auto start = decode(from, context);
  if (!start) return pass_on(start);
  // How long a year or a real hour lasts depends on when it begins.
  sky::TimeContext at_start = context;
  at_start.now = *start;
  const auto given = decode(length, at_start);
  if (!given) return pass_on(given);
  if (*given == GameDuration(0)) return refuse(Reason::kBadTime, "a span must be longer than 0");
  return Interval{
      *start, std::min(*start + given->value_or(default_length), context.calendar.last_moment())};
}

Result<Page> decode_page(const std::string& token, int size) {
  if (size < 0) return refuse(Reason::kBadArgument, "a page size cannot be negative");
  const auto start = token.empty() ? 0 : parse_count(token);
  if (!start) return bad_token(token);
  return Page{*start,
              static_cast<std::size_t>(size == 0 ? kMaxPageSize : std::min(size, kMaxPageSize))};
}

std::string encode_span_token(Interval rest) {
  return fmt::format("{}-{}", ms(rest.start), ms(rest.end));
}

Result<Interval> decode_span_token(const std::string& token, const sky::Calendar& calendar) {
  const auto dash = token.find('-');
  if (dash == std::string::npos) return bad_token(token);
  const auto start = parse_count(token.substr(0, dash));
  const auto end = parse_count(token.substr(dash + 1));
  if (!start || !end || *start >= *end || *end > ms(calendar.last_moment()))
    return bad_token(token);
  return Interval{game_time(*start), game_time(*end)};
}

std::string encode_lightning_token(const sky::LightningCursor& rest) {
  return fmt::format("{}-{}", encode_span_token(rest.span), rest.cell);
}

Result<sky::LightningCursor> decode_lightning_token(const std::string& token,
                                                    const sky::Calendar& calendar) {
  const auto dash = token.rfind('-');
  const auto span = decode_span_token(token.substr(0, dash), calendar);
  const auto cell = parse_count(token.substr(dash + 1));
  if (!span || !cell) return bad_token(token);
  return sky::LightningCursor{*span, *cell};
}

}  // namespace almanac::wire
