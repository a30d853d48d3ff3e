#include "server/net/fanout/fanout.hpp"

#include <algorithm>
#include <utility>

namespace almanac::net {
namespace {

// The first sky at a place can take a millisecond, and after a skip every place is new. A pump
// stops early once it has built this many frames and has also run this long, so that writes go on.
constexpr std::size_t kFewFrames = 8;
constexpr std::chrono::milliseconds kLongestPump{4};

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
  const auto frame_key = settle(place);
  if (!frame_key) return sink.close(frame_key.error());
  Watcher& watcher = watchers_[&sink] = {.sink = &sink, .place = std::move(place)};
  subscribe(watcher, *frame_key, settle_heartbeat(heartbeat), now);
}

// Finds a place's frame key, and counts it among the watched zones if it names one.
Result<api::FrameKey> Fanout::settle(std::optional<sky::Place>& place) {
  if (!place) return sky::ZoneId::all();
  if (const auto* typed = zone_named_by(place)) {
    if (const auto* named = frame_set_->find_place(*typed)) place = named->location();
  }
  const auto zone = frame_set_->locate(*place);
  if (!zone) return pass_on(zone);
  if (auto* typed = zone_named_by(place)) {
    *typed = zone->key();  // it may have been asked for by a name that will change
    watched_.add(*typed);
  }
  return frame_set_->frame_key_of(*place, *zone);
}

Steady::time_point Fanout::move(StreamSink& sink, sky::Place place, Steady::time_point now) {
  const auto watcher = watchers_.find(&sink);
  if (watcher == watchers_.end()) return Steady::time_point::max();
  Move& move = moves_[&sink];
  if (now < move.next_allowed) {
    move.waiting = std::move(place);
    return move.next_allowed;
  }
  move = {now + kMinFrameGap};
  refresh_frame_set(now);
  if (const auto still = watchers_.find(&sink); still != watchers_.end())
    change_place(still->second, std::move(place), now);
  return now + kMinFrameGap;
}

void Fanout::change_place(Watcher& watcher, std::optional<sky::Place> place,
                          Steady::time_point now) {
  const auto frame_key = settle(place);
  if (!frame_key) {
    watcher.sink->close(frame_key.error());
    return leave(*watcher.sink);
  }
  if (const auto* zone = zone_named_by(watcher.place)) watched_.remove(*zone);
  watcher.place = std::move(place);
  const auto [old_frame_key, heartbeat] = watcher.channel->first;
  if (*frame_key == old_frame_key) return;
  unsubscribe(watcher);
  watcher.latest = {};
  subscribe(watcher, *frame_key, heartbeat, now);
}

Steady::time_point Fanout::pump_moves(Steady::time_point now) {
  auto next_due = Steady::time_point::max();
  std::vector<std::pair<StreamSink*, sky::Place>> due;
  std::erase_if(moves_, [&](const auto& each) {
    const auto& [next_allowed, waiting] = each.second;
    if (waiting && now >= next_allowed) due.emplace_back(each.first, *waiting);
    if (waiting && now < next_allowed) next_due = std::min(next_due, next_allowed);
    return now >= next_allowed;
  });
  for (auto& [sink, place] : due) move(*sink, std::move(place), now);
  return next_due;
}

void Fanout::leave(StreamSink& sink) {
  const auto found = watchers_.find(&sink);
  if (found == watchers_.end()) return;
  if (const auto* zone = zone_named_by(found->second.place)) watched_.remove(*zone);
  unsubscribe(found->second);
  watchers_.erase(found);
  unsent_.erase(&sink);
  moves_.erase(&sink);
}

void Fanout::on_writable(StreamSink& sink) {
  if (const auto waiting = unsent_.extract(&sink)) sink.write(waiting.mapped()->payload);
}

Steady::time_point Fanout::pump(Steady::time_point now) {
  refresh_frame_set(now);
  if (!frame_set_) return now + kDefaultHeartbeat;
  auto next_due = std::min(now + kDefaultHeartbeat, pump_moves(now));
  const auto version = frame_set_->version();
  std::vector<std::pair<Steady::time_point, Channels::value_type*>> due;
  for (auto& each : channels_) {
    if (each.second.is_new) continue;
    if (const auto time = due_at(each, version); time > now) {
      next_due = std::min(next_due, time);
    } else {
      due.emplace_back(each.second.last_sent + each.first.second, &each);
    }
  }
  // The earliest deadline comes first, so that no heartbeat waits behind frames that can wait.
  std::ranges::sort(due);
  const auto began = Steady::now();
  const std::size_t had = frames_.size();
  for (const auto& [deadline, channel] : due) {
    if (frames_.size() > had + kFewFrames && Steady::now() - began > kLongestPump) return now;
    send(*channel, version, now);
    next_due = std::min(next_due, due_at(*channel, version));
  }
  return next_due;
}

Steady::time_point Fanout::due_at(const Channels::value_type& channel, const std::string& version) {
  const bool is_settled = channel.second.checked_version == version;
  return channel.second.last_sent + (is_settled ? channel.first.second : kMinFrameGap);
}

void Fanout::send(Channels::value_type& keyed, const std::string& version, Steady::time_point now) {
  const auto& [frame_key, heartbeat] = keyed.first;
  Channel& channel = keyed.second;
  const auto frame = frame_of(frame_key);
  channel.checked_version = version;
  if (now - channel.last_sent < heartbeat && frame->mark == channel.mark) return;
  for (Watcher* watcher : channel.watchers) offer(*watcher, frame);
  // Nobody else is likely to need the transport's form, and the next frame can reuse its memory.
  if (channel.watchers.size() == 1) frame->payload.wrapped.reset();
  channel.mark = frame->mark;
  channel.last_sent = now;
}

void Fanout::refresh_frame_set(Steady::time_point now) {
  const auto old = std::exchange(frame_set_, source_.frame_set());
  if (!old || old->stamp() == frame_set_->stamp()) return;
  frames_.clear();
  // Check the epoch too: on a relay, a restored backup can bring different zones under the same
  // revision number.
  if (old->revision() != frame_set_->revision() ||
      old->stamp().epoch != frame_set_->stamp().epoch ||
      old->cell_tiles() != frame_set_->cell_tiles() ||
      old->storm_areas() != frame_set_->storm_areas())
    relocate(now);
}

void Fanout::relocate(Steady::time_point now) {
  for (auto each = watchers_.begin(); each != watchers_.end();) {
    Watcher& watcher = each++->second;
    if (!watcher.place) continue;
    const auto [old_frame_key, heartbeat] = watcher.channel->first;
    const auto zone = frame_set_->try_locate(*watcher.place);
    if (!zone) {
      watcher.sink->close(api::zone_is_gone(old_frame_key.zone.key()));
      leave(*watcher.sink);
    } else if (const auto frame_key = frame_set_->frame_key_of(*watcher.place, *zone);
               frame_key != old_frame_key) {
      unsubscribe(watcher);
      // The next pump sends its frame, since building every new one here could take long.
      enlist(watcher, {frame_key, heartbeat}, nullptr, now);
    }
  }
}

void Fanout::subscribe(Watcher& watcher, const api::FrameKey& frame_key,
                       std::chrono::milliseconds heartbeat, Steady::time_point now) {
  const ChannelKey key{frame_key, heartbeat};
  const auto known = channels_.find(key);
  if (known != channels_.end() ? !known->second.is_new : frames_.contains(frame_key))
    return enlist(watcher, key, frame_of(frame_key), now);
  enlist(watcher, key, nullptr, now);
  watcher.channel->second.is_new = true;
  if (first_frames_.empty() && duty_.has_time(now)) {
    const auto cost = duty_.run(now, [&] { send_first_frame(*watcher.channel, now); });
    first_frames_.record(watcher.sink->flow(), cost);
  } else if (!std::exchange(watcher.is_queued, true)) {
    first_frames_.push(watcher.sink->flow(), watcher.sink, now);
  }
}

void Fanout::send_first_frames(Steady::time_point now) {
  while (!first_frames_.empty() && duty_.has_time(now)) {
    const auto next = first_frames_.pop();
    const auto found = watchers_.find(next->job);
    if (found == watchers_.end()) continue;
    Watcher& watcher = found->second;
    watcher.is_queued = false;
    if (!watcher.channel->second.is_new) continue;
    const auto cost = duty_.run(now, [&] { send_first_frame(*watcher.channel, now); });
    first_frames_.record(next->flow, cost);
    if (const auto within = watcher.sink->charge(cost); !within) {
      watcher.sink->close(within.error());
      leave(*watcher.sink);
    }
  }
}

void Fanout::send_first_frame(Channels::value_type& keyed, Steady::time_point now) {
  keyed.second.is_new = false;
  send(keyed, frame_set_->version(), now);
}

void Fanout::enlist(Watcher& watcher, const ChannelKey& key, const std::shared_ptr<Encoded>& frame,
                    Steady::time_point now) {
  const Channel first = frame ? Channel{{}, frame->mark, frame_set_->version(), now} : Channel();
  watcher.channel = channels_.try_emplace(key, first).first;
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

std::shared_ptr<Fanout::Encoded> Fanout::frame_of(const api::FrameKey& frame_key) {
  auto& cached = frames_[frame_key];
  if (!cached) {
    const api::Frame& frame = frame_set_->frame(frame_key);
    cached = std::make_shared<Encoded>(Encoded{frame_set_->stamp(), frame.mark, {frame.bytes}});
  }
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
