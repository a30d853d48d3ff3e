#include "server/net/nats/relay_calls.hpp"
#include "shared/base/usage/cpu_time.hpp"

namespace almanac::net {
namespace {

Result<std::string> response_to(const api::Source& source, const v1::RelayCall& call) {
  const auto ask = [&](const auto& request) {
    return source.answer(request).map(
        [](const auto& response) { return response.SerializeAsString(); });
  };
  switch (call.request_case()) {
    case v1::RelayCall::kWorld:
      return ask(call.world());
    case v1::RelayCall::kZones:
      return ask(call.zones());
    case v1::RelayCall::kForecast:
      return ask(call.forecast());
    case v1::RelayCall::kLightning:
      return ask(call.lightning());
    case v1::RelayCall::kRadar:
      return ask(call.radar());
    case v1::RelayCall::kComingEvents:
      return ask(call.coming_events());
    case v1::RelayCall::kEvents:
      return ask(call.events());
    case v1::RelayCall::kSky:
      return ask(call.sky());
    case v1::RelayCall::kInterest:
    case v1::RelayCall::REQUEST_NOT_SET:
      break;
  }
  return refuse(Reason::kBadArgument, "the world's server does not know this call");
}

}  // namespace

v1::RelayReply refusal_of(std::int64_t call_id, const Refusal& why) {
  v1::RelayReply reply;
  reply.set_id(call_id);
  reply.set_refusal_reason(std::string(name(why.reason)));
  reply.set_refusal_message(why.message);
  return reply;
}

v1::RelayReply answer(const api::Source& source, const v1::RelayCall& call) {
  v1::RelayReply reply;
  reply.set_id(call.id());
  const auto start = usage::cpu_time();
  if (auto response = response_to(source, call)) {
    reply.set_response(std::move(*response));
  } else {
    reply = refusal_of(call.id(), response.error());
  }
  reply.set_cpu_us((usage::cpu_time() - start) / std::chrono::microseconds(1));
  return reply;
}

Result<v1::ListZonesResponse> all_zones(
    const std::function<Result<v1::ListZonesResponse>(const v1::ListZonesRequest&)>& ask) {
  v1::ListZonesRequest request;
  auto all = ask(request);
  while (all && !all->next_page_token().empty()) {
    request.set_page_token(all->next_page_token());
    auto page = ask(request);
    if (!page) return page;
    if (page->revision() != all->revision())
      return refuse(Reason::kStale, "the rules have just changed");
    all->clear_next_page_token();
    all->MergeFrom(*page);
  }
  return all;
}

}  // namespace almanac::net
