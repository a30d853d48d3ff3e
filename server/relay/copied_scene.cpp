#include "server/relay/copied_scene.hpp"

namespace almanac::relay {
namespace {

// Two encoded messages, one after the other, read as the two merged.
template <class Message>
std::string stale_suffix() {
  Message message;
  message.set_stale(true);
  return message.SerializeAsString();
}

}  // namespace

std::shared_ptr<const CopiedScene> CopiedScene::make(v1::RelayScene message,
                                                     std::shared_ptr<const Layout> layout) {
  auto frames = std::make_shared<std::map<sky::ZoneId, watch::Frame>>();
  for (auto& frame : *message.mutable_frames())
    frames->try_emplace(
        sky::ZoneId(frame.zone_id()),
        watch::Frame{std::move(*frame.mutable_data()), std::move(*frame.mutable_mark())});
  const bool is_whole =
      frames->contains(sky::ZoneId::all()) && frames->contains(sky::ZoneId::unzoned()) &&
      std::ranges::all_of(layout->zones(),
                          [&](const auto& zone) { return frames->contains(zone.id); });
  if (!is_whole) return nullptr;
  auto scene = std::make_shared<CopiedScene>();
  scene->stamp_ = {Epoch{message.epoch()}, Sequence{message.sequence()}};
  scene->version_ = message.version();
  scene->layout_ = std::move(layout);
  scene->frames_ = std::move(frames);
  return scene;
}

std::shared_ptr<const CopiedScene> CopiedScene::repeated() const {
  auto scene = std::make_shared<CopiedScene>(*this);
  ++scene->stamp_.repeat;
  return scene;
}

Result<sky::ZoneId> CopiedScene::locate(const sky::Place& place) const {
  return layout_->locate(place).map([](const watch::EventZone& zone) { return zone.id; });
}

watch::Frame CopiedScene::frame(const sky::ZoneId& zone) const {
  const watch::Frame& frame = frames_->at(zone);
  if (stamp_.repeat == 0) return frame;
  return {frame.bytes + (zone == sky::ZoneId::all() ? stale_suffix<v1::WatchZonesResponse>()
                                                    : stale_suffix<v1::WatchSkyResponse>()),
          "stale"};
}

}  // namespace almanac::relay
