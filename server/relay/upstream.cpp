#include "server/relay/upstream.hpp"

#include "shared/base/secrets/secrets.hpp"
#include "shared/base/text/unicode.hpp"
#include "shared/sky/replica/envelope.hpp"

namespace almanac::relay {

Upstream::Upstream(net::NatsBus& bus)
    : bus_(bus),
      inbox_("_INBOX." + secrets::random_hex(12)),
      replies_(bus.subscribe(
          inbox_, [this](const std::string& bytes, const std::string&) { on_reply(bytes); })) {}

template <class Response>
Result<Response> Upstream::ask(const std::string& world_id, v1::RelayCall call,
                               std::chrono::seconds timeout) {
  std::unique_lock lock(mutex_);
  call.set_id(++last_id_);
  reply_.reset();
  if (bus_.publish(bus_.sync_subject(world_id), call.SerializeAsString(), inbox_))
    replied_.wait_for(lock, timeout, [this] { return reply_.has_value(); });
  const auto reply = std::exchange(reply_, {});
  if (!reply) return refuse(Reason::kStale, "the world's server does not answer this relay");
  if (!reply->refusal_reason().empty())
    return refuse(reason_named(reply->refusal_reason()), "{}",
                  text::printable_lines(reply->refusal_message()));
  if (Response response; response.ParseFromString(reply->response())) return response;
  return refuse(Reason::kStale, "the world's server sent a reply that this relay cannot read");
}

Result<v1::RelayUpdate> Upstream::whole_update(const std::string& world_id) {
  return ask<v1::RelayUpdate>(world_id, {}, std::chrono::seconds(3));
}

Result<v1::WatchEventsResponse> Upstream::events_after(const std::string& world_id,
                                                       EventSequence cursor) {
  v1::RelayCall call;
  call.mutable_events()->set_after_sequence(raw(cursor));
  return ask<v1::WatchEventsResponse>(world_id, std::move(call), std::chrono::seconds(1));
}

Result<std::string> Upstream::picture(const std::string& world_id, sky::PictureHash hash) {
  std::string packed;
  v1::RelayCall call;
  call.mutable_picture()->set_hash(raw(hash));
  for (bool more = true; more && packed.size() < sky::kMaxTimelineBytes;) {
    call.mutable_picture()->set_offset(packed.size());
    const auto part = ask<v1::RelayPicture>(world_id, call, std::chrono::seconds(3));
    if (!part) return pass_on(part);
    packed += part->data();
    more = part->more() && !part->data().empty();
  }
  return packed;
}

void Upstream::on_reply(const std::string& bytes) {
  v1::RelayReply reply;
  if (!reply.ParseFromString(bytes)) return;
  const std::scoped_lock lock(mutex_);
  if (reply.id() != last_id_) return;
  reply_ = std::move(reply);
  replied_.notify_one();
}

}  // namespace almanac::relay
