#include "server/net/fanout/fanout.hpp"

#include <algorithm>
#include <utility>

namespace almanac::net {
namespace {

// Rounds down to a multiple of kMinFrameGap, because each distinct heartbeat needs its own channel.
std::chrono::milliseconds settle_heartbeat(std::chrono::milliseconds asked) {
  if (asked == std::chrono::milliseconds(0)) return kDefaultHeartbeat;
  return std::clamp(asked - asked % kMinFrameGap, kMinFrameGap, kDefaultHeartbeat);
}

std::string* zone_named_by(std::optional<sky::Place>& place) {
  return place ? std::get_if<std::string>(&*place) : nullptr;
}

}  // namespace

void Fanout::join(StreamSink& sink, std::optional<sky::Place> place,
                  std::chrono::milliseconds heartbeat, Steady::time_point now) {
  if (heartbeat.count() < 0) {
    return sink.close({Reason::kBadArgument, "a heartbeat cannot be negative"});
  }
  refresh_frame_set(now);
  const auto zone = place ? frame_set_->locate(*place) : sky::ZoneId::all();
  if (!zone) return sink.close(zone.error());
  if (auto* typed = zone_named_by(place)) {
    *typed = zone->key();  // it may have been asked for by a name that will change
    watched_.add(*typed);
  }
  Watcher& watcher = watchers_[&sink] = {.sink = &sink, .place = std::move(place)};
  subscribe(watcher, *zone, settle_heartbeat(heartbeat), now);
}

void Fanout::leave(StreamSink& sink) {
  const auto found = watchers_.find(&sink);
  if (found == watchers_.end()) return;
  if (const auto* zone = zone_named_by(found->second.place)) watched_.remove(*zone);
  unsubscribe(found->second);
  watchers_.erase(found);
  unsent_.erase(&sink);
}

void Fanout::on_writable(StreamSink& sink) {
  if (const auto waiting = unsent_.extract(&sink)) sink.write(waiting.mapped()->payload);
}

Steady::time_point Fanout::pump(Steady::time_point now) {
  refresh_frame_set(now);
  if (!frame_set_) return now + kDefaultHeartbeat;
  const auto version = frame_set_->version();
  auto next_due = now + kDefaultHeartbeat;
  for (auto& [key, channel] : channels_) {
    const auto& [zone, heartbeat] = key;
    const bool beats = now - channel.last_sent >= heartbeat;
    const bool may_differ = channel.checked_version != version;
    if (beats || (may_differ && now - channel.last_sent >= kMinFrameGap)) {
      const auto frame = frame_of(zone);
      if (!frame) continue;  // the source wakes us when it has it
      channel.checked_version = version;
      if (beats || frame->mark != channel.mark) {
        for (Watcher* watcher : channel.watchers) offer(*watcher, frame);
        channel.mark = frame->mark;
        channel.last_sent = now;
      }
    }
    const bool is_settled = channel.checked_version == version;
    next_due = std::min(next_due, channel.last_sent + (is_settled ? heartbeat : kMinFrameGap));
  }
  return next_due;
}

void Fanout::refresh_frame_set(Steady::time_point now) {
  const auto old = std::exchange(frame_set_, source_.frame_set());
  if (!old || old->stamp() == frame_set_->stamp()) return;
  frames_.clear();
  // Check the epoch too: on a relay, a restored backup can bring different zones under the same
  // revision number.
  if (old->revision() != frame_set_->revision() || old->stamp().epoch != frame_set_->stamp().epoch)
    relocate(now);
}

void Fanout::relocate(Steady::time_point now) {
  for (auto each = watchers_.begin(); each != watchers_.end();) {
    Watcher& watcher = each++->second;
    if (!watcher.place) continue;
    const auto [old_zone, heartbeat] = watcher.channel->first;
    const auto zone = frame_set_->try_locate(*watcher.place);
    if (!zone) {
      watcher.sink->close(api::zone_is_gone(old_zone.key()));
      leave(*watcher.sink);
    } else if (*zone != old_zone) {
      unsubscribe(watcher);
      subscribe(watcher, *zone, heartbeat, now);
    }
  }
}

void Fanout::subscribe(Watcher& watcher, const sky::ZoneId& zone,
                       std::chrono::milliseconds heartbeat, Steady::time_point now) {
  const auto frame = frame_of(zone);
  const Channel first = frame ? Channel{{}, frame->mark, frame_set_->version(), now} : Channel();
  watcher.channel = channels_.try_emplace({zone, heartbeat}, first).first;
  Channel& channel = watcher.channel->second;
  if (!frame || channel.mark != frame->mark) {
    // The channel's watchers now hold different frames, so force a resend even if the sky changes
    // back.
    channel.mark.clear();
    channel.checked_version.clear();
  }
  watcher.index = channel.watchers.size();
  channel.watchers.push_back(&watcher);
  if (frame) offer(watcher, frame);
}

void Fanout::unsubscribe(Watcher& watcher) {
  auto& members = watcher.channel->second.watchers;
  members.back()->index = watcher.index;
  members[watcher.index] = members.back();
  members.pop_back();
  if (members.empty()) channels_.erase(watcher.channel);
}

std::shared_ptr<Fanout::Encoded> Fanout::frame_of(const sky::ZoneId& zone) {
  auto& cached = frames_[zone];
  if (auto frame = cached ? std::nullopt : frame_set_->frame(zone))
    cached = std::make_shared<Encoded>(
        Encoded{frame_set_->stamp(), std::move(frame->mark), {std::move(frame->bytes)}});
  return cached;
}

void Fanout::offer(Watcher& watcher, const std::shared_ptr<Encoded>& frame) {
  if (frame->stamp <= watcher.latest) return;
  watcher.latest = frame->stamp;
  if (watcher.sink->is_busy()) {
    if (!unsent_.insert_or_assign(watcher.sink, frame).second) ++skipped_;
  } else {
    watcher.sink->write(frame->payload);
  }
}

}  // namespace almanac::net
