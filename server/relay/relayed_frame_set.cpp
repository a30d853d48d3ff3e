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

RelayedFrameSet::RelayedFrameSet(v1::RelayScene message,
                                 std::shared_ptr<const ZoneIndex> zone_index, WantedZones& wanted)
    : stamp_{Epoch{message.epoch()}, Sequence{message.sequence()}},
      version_(message.version()),
      cell_tiles_(message.cell_tiles()),
      is_partial_(message.is_partial()),
      wanted_(wanted),
      zone_index_(std::move(zone_index)) {
  auto frames = std::make_shared<std::map<api::FrameKey, api::Frame>>();
  for (auto* list : {message.mutable_frames(), message.mutable_cell_frames()}) {
    for (auto& frame : *list)
      frames->try_emplace(
          frame.has_cell() ? net::decode(frame.cell()) : sky::ZoneId(frame.zone_id()),
          api::Frame{std::move(*frame.mutable_data()), std::move(*frame.mutable_mark())});
  }
  frames_ = std::move(frames);
}

std::shared_ptr<const RelayedFrameSet> RelayedFrameSet::repeated() const {
  auto frame_set = std::make_shared<RelayedFrameSet>(*this);
  ++frame_set->stamp_.repeat;
  return frame_set;
}

std::optional<sky::ZoneId> RelayedFrameSet::try_locate(const sky::Place& place) const {
  const api::EventZone* zone = zone_index_->try_locate(place);
  return zone != nullptr ? std::optional(zone->id) : std::nullopt;
}

std::shared_ptr<const api::Frame> RelayedFrameSet::frame(const api::FrameKey& frame_key) const {
  const auto found = frames_->find(frame_key);
  if (is_partial_ || frame_key.cell)
    wanted_.note(frame_key, found != frames_->end(), net::Steady::now());
  if (found == frames_->end()) return nullptr;
  const api::Frame& frame = found->second;
  if (stamp_.repeat == 0) return {frames_, &frame};
  return std::make_shared<const api::Frame>(
      frame.bytes + (frame_key.zone == sky::ZoneId::all() ? stale_suffix<v1::WatchZonesResponse>()
                                                          : stale_suffix<v1::WatchSkyResponse>()),
      "stale");
}

}  // namespace almanac::relay
