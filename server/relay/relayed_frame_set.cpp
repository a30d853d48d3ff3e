#include "server/relay/relayed_frame_set.hpp"

namespace almanac::relay {
namespace {

// Protobuf parses concatenated messages as their merge, so appending these bytes sets `stale`
// without re-encoding the frame.
template <class Message>
std::string stale_suffix() {
  Message message;
  message.set_stale(true);
  return message.SerializeAsString();
}

}  // namespace

std::shared_ptr<const RelayedFrameSet> RelayedFrameSet::make(
    v1::RelayScene message, std::shared_ptr<const ZoneIndex> zone_index) {
  auto frames = std::make_shared<std::map<sky::ZoneId, api::Frame>>();
  for (auto& frame : *message.mutable_frames())
    frames->try_emplace(sky::ZoneId(frame.zone_id()), api::Frame{std::move(*frame.mutable_data()),
                                                                 std::move(*frame.mutable_mark())});
  const bool is_whole =
      frames->contains(sky::ZoneId::all()) && frames->contains(sky::ZoneId::unzoned()) &&
      std::ranges::all_of(zone_index->zones(),
                          [&](const auto& zone) { return frames->contains(zone.id); });
  if (!is_whole) return nullptr;
  auto frame_set = std::make_shared<RelayedFrameSet>();
  frame_set->stamp_ = {Epoch{message.epoch()}, Sequence{message.sequence()}};
  frame_set->version_ = message.version();
  frame_set->zone_index_ = std::move(zone_index);
  frame_set->frames_ = std::move(frames);
  return frame_set;
}

std::shared_ptr<const RelayedFrameSet> RelayedFrameSet::repeated() const {
  auto frame_set = std::make_shared<RelayedFrameSet>(*this);
  ++frame_set->stamp_.repeat;
  return frame_set;
}

Result<sky::ZoneId> RelayedFrameSet::locate(const sky::Place& place) const {
  return zone_index_->locate(place).map([](const api::EventZone& zone) { return zone.id; });
}

api::Frame RelayedFrameSet::frame(const sky::ZoneId& zone) const {
  const api::Frame& frame = frames_->at(zone);
  if (stamp_.repeat == 0) return frame;
  return {frame.bytes + (zone == sky::ZoneId::all() ? stale_suffix<v1::WatchZonesResponse>()
                                                    : stale_suffix<v1::WatchSkyResponse>()),
          "stale"};
}

}  // namespace almanac::relay
