// almanacctl webhook ...
#include "client/ctl/table.hpp"
#include "client/ctl/token_command.hpp"
#include "shared/sky/time/time_text.hpp"

namespace almanac::ctl {
namespace {

template <class Request>
std::shared_ptr<Request> about_a_webhook(CLI::App& flags) {
  auto request = std::make_shared<Request>();
  add_text(flags, "name", "NAME", request->mutable_name(), "Your own name for it");
  return request;
}

std::string kinds_of(const v1::Webhook& webhook) {
  return webhook.kinds().empty() ? "all" : fmt::to_string(fmt::join(webhook.kinds(), ","));
}

Action add_webhook(CLI::App& flags) {
  const auto request = about_a_webhook<v1::AddWebhookRequest>(flags);
  add_text(flags, "--url", "URL", request->mutable_url(), "Where to send events")->required();
  add_text(flags, "--format", "FORMAT", request->mutable_format(), "json (the default) or discord");
  add_words(flags, "--kinds", "kind", request->mutable_kinds(),
            "Kinds of event, such as season,alert,announcement");
  return token_command<v1::AddWebhookResponse>(request, [](const v1::AddWebhookResponse& reply) {
    auto added = text::printable(fmt::format("Added {}, for these events from now on: {}",
                                             reply.webhook().name(), kinds_of(reply.webhook()))) +
                 "\n";
    if (reply.secret().empty()) return added;
    std::cerr << added << "Save this secret for its receiver. It is not shown again.\n";
    return text::printable(reply.secret()) + "\n";
  });
}

Action list_webhooks(CLI::App& /*flags*/) {
  return token_command<v1::ListWebhooksResponse>(
      std::make_shared<v1::ListWebhooksRequest>(), [](const v1::ListWebhooksResponse& reply) {
        std::vector<Row> rows{{"NAME", "FORMAT", "EVENTS", "LAG", "LAST ERROR"}};
        for (const auto& each : reply.webhooks()) {
          const auto wait = std::chrono::ceil<std::chrono::seconds>(
              std::chrono::milliseconds(each.retry_in_ms()));
          rows.push_back({each.name(), each.format(), kinds_of(each), std::to_string(each.lag()),
                          each.last_error().empty()
                              ? "none"
                              : fmt::format("{}; trying again in {}", each.last_error(),
                                            sky::format_rough_duration(wait))});
        }
        return rows.size() > 1
                   ? table(rows)
                   : "There are no webhooks. Add one: almanacctl webhook add NAME --url URL\n";
      });
}

Action test_webhook(CLI::App& flags) {
  return [request = about_a_webhook<v1::TestWebhookRequest>(flags)](Session& session) {
    request->set_author(session.author());
    const auto reply = session.ask<v1::TestWebhookResponse>(*request);
    if (!reply.error().empty())
      or_fail<void>(refuse(Reason::kBlocked, "the test of {} failed: {}", text::quote(reply.name()),
                           reply.error()));
    session.show(reply, [](const v1::TestWebhookResponse& tested) {
      return fmt::format("The receiver of {} took the test message.\n",
                         text::printable(tested.name()));
    });
  };
}

Action remove_webhook(CLI::App& flags) {
  return token_command<v1::RemoveWebhookResponse>(
      about_a_webhook<v1::RemoveWebhookRequest>(flags), [](const v1::RemoveWebhookResponse& reply) {
        return fmt::format("Removed {}.\n", text::printable(reply.name()));
      });
}

}  // namespace

void add_webhook_commands(CLI::App& root, Commands& commands) {
  auto& webhook = Commands::group(root, "webhook", "Send events to Discord, or to your own server");
  commands.add(webhook, "add", "Start sending events to a URL", add_webhook);
  commands.add(webhook, "list", "Each one's lag and last error", list_webhooks);
  commands.add(webhook, "test", "Send one a message now", test_webhook);
  commands.add(webhook, "remove", "Stop sending to one", remove_webhook);
}

}  // namespace almanac::ctl
