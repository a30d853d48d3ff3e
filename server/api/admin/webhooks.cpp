#include "server/api/admin/webhooks.hpp"

namespace almanac::api {
namespace {

v1::Webhook encode_webhook(const webhooks::Status& status) {
  v1::Webhook out;
  out.set_name(status.name);
  out.set_format(std::string(sky::name(status.format)));
  for (const sky::EventKind kind : status.kinds) out.add_kinds(std::string(sky::name(kind)));
  out.set_lag(status.lag);
  out.set_last_error(status.last_error);
  out.set_retry_in_ms(status.retry_in.count());
  return out;
}

}  // namespace

Result<v1::AddWebhookResponse> answer_directly(const TokenCall& call,
                                               const v1::AddWebhookRequest& request) {
  const auto made = webhooks::make_webhook(request.name(), request.url(), request.format(),
                                           {request.kinds().begin(), request.kinds().end()});
  if (!made) return pass_on(made);
  return call.options.webhooks.add(*made).map([&](const std::string& secret) {
    v1::AddWebhookResponse reply;
    *reply.mutable_webhook() = encode_webhook({made->name, made->format, made->kinds});
    reply.set_secret(secret);
    call.audit("webhook add", fmt::format("{}; {}", made->name, sky::name(made->format)));
    return reply;
  });
}

Result<v1::ListWebhooksResponse> answer_directly(const TokenCall& call,
                                                 const v1::ListWebhooksRequest& /*request*/) {
  v1::ListWebhooksResponse reply;
  for (const auto& status : call.options.webhooks.list())
    *reply.add_webhooks() = encode_webhook(status);
  return reply;
}

Result<v1::TestWebhookResponse> answer_directly(const TokenCall& call,
                                                const v1::TestWebhookRequest& request) {
  return call.options.webhooks.test(request.name()).map([&](const auto& tested) {
    v1::TestWebhookResponse reply;
    reply.set_name(tested.name);
    reply.set_error(tested.error);
    call.audit("webhook test", tested.name);
    return reply;
  });
}

Result<v1::RemoveWebhookResponse> answer_directly(const TokenCall& call,
                                                  const v1::RemoveWebhookRequest& request) {
  return call.options.webhooks.remove(request.name()).map([&](const std::string& name) {
    v1::RemoveWebhookResponse reply;
    reply.set_name(name);
    call.audit("webhook remove", name);
    return reply;
  });
}

}  // namespace almanac::api
