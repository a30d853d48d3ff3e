#include "server/webhooks/messages.hpp"

#include <absl/strings/escaping.h>
#include <sodium.h>

#include <array>
#include <nlohmann/json.hpp>

#include "shared/base/secrets/secrets.hpp"
#include "shared/base/text/unicode.hpp"
#include "shared/wire/json/json.hpp"
#include "shared/wire/sky/sky.hpp"

namespace almanac::webhooks {
namespace {

using wire::Json;

// Discord counts 2,000 characters, which are never more than the bytes. One event's line is well
// within that in characters, however it is escaped.
constexpr std::size_t kMaxDiscordBytes = 2'000;
constexpr std::size_t kMaxDiscordLine = 450;
constexpr int kSuppressEmbeds = 1 << 2U;
constexpr std::size_t kEventsAtATime = 64;

// Discord shows any ASCII punctuation after a backslash as it is.
std::string without_markdown(std::string_view words) {
  constexpr std::string_view kMarks = R"(\*_~`|<>#-+[]@/)";
  const std::string line = text::shorten(words, kMaxDiscordLine);
  const std::size_t after_number = line.find_first_not_of("0123456789");
  std::string escaped;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const bool starts_list = i == after_number && i > 0 && line[i] == '.';
    const bool is_emoji = line[i] == ':' && i + 1 < line.size() && line[i + 1] > '9';
    if (starts_list || is_emoji || kMarks.find(line[i]) != std::string_view::npos) escaped += '\\';
    escaped += line[i];
  }
  return escaped;
}

std::string discord_body(const std::string& content) {
  return wire::json_line({{"content", content},
                          {"allowed_mentions", {{"parse", Json::array()}}},
                          {"flags", kSuppressEmbeds}});
}

std::string json_body(std::string_view type, const std::string& world_id, Json data) {
  return wire::json_line({{"type", type}, {"world_id", world_id}, {"data", std::move(data)}});
}

// A message that is not an event of the log.
std::string notice(const Webhook& webhook, std::string_view type, const std::string& world_id,
                   const Json& data) {
  return webhook.format == Format::kJson
             ? json_body(type, world_id, data)
             : discord_body(without_markdown(data.at("text").get<std::string>()));
}

Message lost_message(const Webhook& webhook, const std::string& world_id, EventSequence through) {
  const auto first = raw(webhook.cursor) + 1;
  const auto words = fmt::format(
      "Events {} to {} were no longer kept when they could be sent, so any among them for this "
      "webhook are lost.",
      first, raw(through));
  return {fmt::format("{}-lost-{}-{}", world_id, first, raw(through)),
          notice(webhook, "events_lost", world_id,
                 {{"first", first}, {"last", raw(through)}, {"text", words}}),
          through};
}

// The first wanted event after `cursor`, which moves up to it. Refused if the log has lost any.
Result<std::optional<sky::Event>> next_wanted(const Webhook& webhook, const sky::EventLog& log,
                                              EventSequence& cursor) {
  std::optional<sky::Event> found;
  while (!found && cursor < log.latest()) {
    const auto read = log.visit_after(cursor, kEventsAtATime, [&](const sky::Event& event) {
      if (!found && webhook.wants(event)) found = event;
      if (!found) cursor = event.sequence;
    });
    if (!read) return pass_on(read);
  }
  return found;
}

// Discord takes few messages in a minute, so one has as many events as fit.
Message discord_message(const Webhook& webhook, const sky::EventLog& log, const sky::Event& first) {
  std::string lines = without_markdown(first.text);
  EventSequence through = first.sequence;
  while (const auto next = next_wanted(webhook, log, through).value_or(std::nullopt)) {
    const std::string line = '\n' + without_markdown(next->text);
    if (lines.size() + line.size() > kMaxDiscordBytes) break;
    lines += line;
    through = next->sequence;
  }
  return {.body = discord_body(lines), .through = through};
}

}  // namespace

std::optional<Message> next_message(Webhook& webhook, const sky::EventLog& log,
                                    const std::string& world_id) {
  const auto next = next_wanted(webhook, log, webhook.cursor);
  if (!next) return lost_message(webhook, world_id, log.before_latest(SIZE_MAX));
  const auto& event = *next;
  if (!event) return std::nullopt;
  if (webhook.format == Format::kDiscord) return discord_message(webhook, log, *event);
  return Message{
      fmt::format("{}-{}", world_id, raw(event->sequence)),
      json_body(sky::name(event->kind), world_id, wire::json_value(wire::encode(*event))),
      event->sequence};
}

Message test_message(const Webhook& webhook, const std::string& world_id) {
  return {fmt::format("{}-test-{}", world_id, secrets::random_hex(8)),
          notice(webhook, "test", world_id,
                 {{"text", fmt::format("This is a test of Almanac's webhook {}.", webhook.name)}})};
}

std::vector<std::string> headers_for(const Webhook& webhook, const Message& message, UtcTime now) {
  if (webhook.format != Format::kJson) return {};
  const auto seconds = ms(now) / 1'000;
  const auto content = fmt::format("{}.{}.{}", message.id, seconds, message.body);
  const auto bytes = [](auto& text) { return reinterpret_cast<const unsigned char*>(text.data()); };
  std::array<unsigned char, crypto_auth_hmacsha256_BYTES> mac{};
  crypto_auth_hmacsha256_state state;
  crypto_auth_hmacsha256_init(&state, bytes(webhook.key), webhook.key.size());
  crypto_auth_hmacsha256_update(&state, bytes(content), content.size());
  crypto_auth_hmacsha256_final(&state, mac.data());
  return {"webhook-id: " + message.id, fmt::format("webhook-timestamp: {}", seconds),
          "webhook-signature: v1," + absl::Base64Escape(std::string(mac.begin(), mac.end()))};
}

std::string secret_of(const Webhook& webhook) {
  return webhook.key.empty() ? "" : "whsec_" + absl::Base64Escape(webhook.key);
}

}  // namespace almanac::webhooks
