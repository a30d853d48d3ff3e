// Encodes a snapshot as frames for watchers, and decides which changes need a new frame before the
// next heartbeat.
#pragma once

#include <compare>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>

#include "server/sim/sky/snapshot.hpp"
#include "shared/base/text/unicode.hpp"

namespace almanac::api {

struct Stamp {
  Epoch epoch{};
  Sequence sequence{};
  std::int64_t repeats = 0;

  auto operator<=>(const Stamp&) const = default;
};

inline Stamp stamp_of(const world::Snapshot& snapshot) {
  return {snapshot.view.clock.epoch, snapshot.sequence, snapshot.repeats};
}

template <class Message>
void set_stamp(const world::Snapshot& snapshot, Message& message) {
  message.set_world_id(snapshot.view.identity->world_id);
  message.set_epoch(raw(snapshot.view.clock.epoch));
  message.set_sequence(raw(snapshot.sequence));
}

struct Frame {
  std::string bytes;  // a WatchSkyResponse, or for all zones a WatchZonesResponse
  std::string mark;   // never empty; when it changes, watchers need the new frame
};

// What a frame is of: a zone by its present id, the part of one that lies in a cell, or all zones.
struct FrameKey {
  FrameKey(sky::ZoneId id, std::optional<sky::Cell> part = {}, sky::PlaceDetails given = {})
      : zone(std::move(id)), cell(part), details(std::move(given)) {}

  sky::ZoneId zone;
  std::optional<sky::Cell> cell;
  sky::PlaceDetails details;
  std::optional<std::pair<sky::Micro, sky::Micro>> point;  // near a cyclone, whose wind is exact

  std::strong_ordering operator<=>(const FrameKey&) const = default;

  struct Hash {
    std::size_t operator()(const FrameKey& key) const {
      const sky::Cell part = key.cell.value_or(sky::Cell());
      return sky::hash_of(std::hash<sky::ZoneId>()(key.zone), part.column, part.row,
                          key.details.fingerprint(),
                          key.point ? (key.point->first - key.point->second).millionths() : 0);
    }
  };
};

// The frames of one instant. Any thread may read it.
class FrameSet {
 public:
  explicit FrameSet(std::shared_ptr<const world::Snapshot> snapshot);

  Stamp stamp() const { return stamp_of(*snapshot_); }

  // While the version stays the same no frame's mark changes, so marks need not be compared.
  std::string version() const;

  // A place stays in the same zone until the revision changes.
  RevisionId revision() const { return view_.revision(); }

  // Gives the zone's present id, which a rename changes.
  Result<sky::ZoneId> locate(const sky::Place& place) const;

  // The same, without the work of suggesting another zone.
  std::optional<sky::ZoneId> try_locate(const sky::Place& place) const;

  // 0 while each zone has one sky.
  int cell_tiles() const;

  // Frame keys change when these do.
  const std::vector<sky::Rect>& storm_areas() const { return storm_areas_; }

  // By its id, or else null.
  const sky::NamedPlace* find_place(std::string_view typed) const {
    return view_.rules().find_place(typed);
  }

  // For a place in the zone that locate() gave.
  FrameKey frame_key_of(const sky::Place& place, sky::ZoneId zone) const;

  // For such a frame key, or ZoneId::all(). It lasts as long as the frame set.
  const Frame& frame(const FrameKey& key) const;

 private:
  struct Slot {
    std::mutex mutex;
    Frame frame;
  };

  Frame sky_frame(const FrameKey& key) const;
  Frame zones_frame() const;

  const std::shared_ptr<const world::Snapshot> snapshot_;
  const world::View& view_;
  const std::string clock_mark_;
  const std::vector<sky::Rect> storm_areas_;
  mutable std::mutex mutex_;
  mutable std::unordered_map<FrameKey, Slot, FrameKey::Hash> frames_;
};

// What a stream ends with when new rules lack the zone that it follows.
inline Refusal zone_is_gone(std::string_view zone) {
  return {Reason::kUnknownZone, fmt::format("the zone {} no longer exists", text::quote(zone))};
}

}  // namespace almanac::api
