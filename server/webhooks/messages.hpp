// What a webhook sends: Standard Webhooks' JSON, or a message for Discord.
#pragma once

#include <optional>

#include "server/webhooks/webhook.hpp"
#include "shared/sky/queries/event_log.hpp"

namespace almanac::webhooks {

struct Message {
  std::string id;  // the same at every attempt
  std::string body;
  EventSequence through{};  // the cursor once it has arrived
};

// The next that is due, or else nothing. The cursor moves past the events that are not wanted.
std::optional<Message> next_message(Webhook& webhook, const sky::EventLog& log,
                                    const std::string& world_id);

Message test_message(const Webhook& webhook, const std::string& world_id);

// Each attempt is signed afresh, with its own time.
std::vector<std::string> headers_for(const Webhook& webhook, const Message& message, UtcTime now);

// What a receiver verifies signatures with. Empty if there are none.
std::string secret_of(const Webhook& webhook);

}  // namespace almanac::webhooks
