#include "server/watch/fanout.hpp"

#include <algorithm>
#include <utility>

namespace almanac::watch {
namespace {

// In whole steps, so that there are few channels.
std::chrono::milliseconds settle_heartbeat(std::chrono::milliseconds asked) {
  if (asked == std::chrono::milliseconds(0)) return kUsualHeartbeat;
  return std::clamp(asked - asked % kMinFrameGap, kMinFrameGap, kUsualHeartbeat);
}

}  // namespace

void Fanout::join(Outlet& outlet, std::optional<sky::Place> place,
                  std::chrono::milliseconds heartbeat, Steady::time_point now) {
  if (heartbeat.count() < 0) {
    return outlet.close({Reason::kBadArgument, "a heartbeat cannot be negative"});
  }
  refresh_scene(now);
  const auto zone = place ? scene_->locate(*place) : sky::ZoneId::all();
  if (!zone) return outlet.close(zone.error());
  Watcher& watcher = watchers_[&outlet] = {.outlet = &outlet, .place = std::move(place)};
  seat(watcher, *zone, settle_heartbeat(heartbeat), now);
}

void Fanout::leave(Outlet& outlet) {
  const auto found = watchers_.find(&outlet);
  if (found == watchers_.end()) return;
  unseat(found->second);
  watchers_.erase(found);
  unsent_.erase(&outlet);
}

void Fanout::on_writable(Outlet& outlet) {
  if (const auto waiting = unsent_.extract(&outlet)) outlet.write(waiting.mapped()->payload);
}

Steady::time_point Fanout::pump(Steady::time_point now) {
  refresh_scene(now);
  if (!scene_) return now + kUsualHeartbeat;
  const auto version = scene_->version();
  auto next_due = now + kUsualHeartbeat;
  for (auto& [key, channel] : channels_) {
    const auto& [zone, heartbeat] = key;
    const bool beats = now - channel.last_sent >= heartbeat;
    const bool may_differ = channel.checked_version != version;
    if (beats || (may_differ && now - channel.last_sent >= kMinFrameGap)) {
      const auto frame = frame_of(zone);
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

void Fanout::refresh_scene(Steady::time_point now) {
  const auto old = std::exchange(scene_, source_.scene());
  if (!old || old->stamp() == scene_->stamp()) return;
  frames_.clear();
  // Behind a relay, a restore may bring other zones under the same revision.
  if (old->revision() != scene_->revision() || old->stamp().epoch != scene_->stamp().epoch)
    relocate(now);
}

void Fanout::relocate(Steady::time_point now) {
  for (auto each = watchers_.begin(); each != watchers_.end();) {
    Watcher& watcher = each++->second;
    if (!watcher.place) continue;
    const auto [old_zone, heartbeat] = watcher.channel->first;
    const auto zone = scene_->locate(*watcher.place);
    if (!zone) {
      watcher.outlet->close(zone.error());
      leave(*watcher.outlet);
    } else if (*zone != old_zone) {
      unseat(watcher);
      seat(watcher, *zone, heartbeat, now);
    }
  }
}

void Fanout::seat(Watcher& watcher, const sky::ZoneId& zone, std::chrono::milliseconds heartbeat,
                  Steady::time_point now) {
  const auto frame = frame_of(zone);
  watcher.channel =
      channels_.try_emplace({zone, heartbeat}, Channel{{}, frame->mark, scene_->version(), now})
          .first;
  Channel& channel = watcher.channel->second;
  if (channel.mark != frame->mark) {
    // Even if the sky changes back, one of them now needs another frame.
    channel.mark.clear();
    channel.checked_version.clear();
  }
  watcher.index = channel.watchers.size();
  channel.watchers.push_back(&watcher);
  offer(watcher, frame);
}

void Fanout::unseat(Watcher& watcher) {
  auto& seats = watcher.channel->second.watchers;
  seats.back()->index = watcher.index;
  seats[watcher.index] = seats.back();
  seats.pop_back();
  if (seats.empty()) channels_.erase(watcher.channel);
}

std::shared_ptr<Fanout::Encoded> Fanout::frame_of(const sky::ZoneId& zone) {
  auto& cached = frames_[zone];
  if (!cached) {
    Frame frame = scene_->frame(zone);
    cached = std::make_shared<Encoded>(
        Encoded{scene_->stamp(), std::move(frame.mark), {std::move(frame.bytes)}});
  }
  return cached;
}

void Fanout::offer(Watcher& watcher, const std::shared_ptr<Encoded>& frame) {
  if (frame->stamp <= watcher.latest) return;
  watcher.latest = frame->stamp;
  if (watcher.outlet->is_busy()) {
    if (!unsent_.insert_or_assign(watcher.outlet, frame).second) ++skipped_;
  } else {
    watcher.outlet->write(frame->payload);
  }
}

}  // namespace almanac::watch
