// The interface through which WorldService reads the world. The server and the relay each implement
// it, and this folder knows nothing else about the world.
#pragma once

#include <compare>
#include <memory>
#include <string>

#include <optional>
#include "almanac/v1/world_service.pb.h"
#include "server/api/source/calls.hpp"
#include "shared/base/refusal/refusal.hpp"
#include "shared/base/text/unicode.hpp"
#include "shared/sky/timeline/timeline.hpp"

namespace almanac::api {

struct Stamp {
  Epoch epoch{};
  Sequence sequence{};
  std::int64_t repeat = 0;  // rises while a disconnected relay repeats its last frame set

  auto operator<=>(const Stamp&) const = default;
};

struct Frame {
  std::string bytes;  // a WatchSkyResponse, or for all zones a WatchZonesResponse
  std::string mark;   // never empty; when it changes, watchers need the new frame
};

// What a frame is of: a zone by its present id, the part of one that lies in a cell, or all zones.
struct FrameKey {
  FrameKey(sky::ZoneId id, std::optional<sky::Cell> part = {}) : zone(std::move(id)), cell(part) {}

  sky::ZoneId zone;
  std::optional<sky::Cell> cell;

  std::strong_ordering operator<=>(const FrameKey&) const = default;

  struct Hash {
    std::size_t operator()(const FrameKey& key) const {
      const sky::Cell cell = key.cell.value_or(sky::Cell());
      return sky::hash_of(std::hash<sky::ZoneId>()(key.zone), cell.column, cell.row);
    }
  };
};

// The frames of one instant. Any thread may read it.
class FrameSet {
 public:
  virtual ~FrameSet() = default;

  virtual Stamp stamp() const = 0;

  // While the version stays the same no frame's mark changes, so marks need not be compared.
  virtual std::string version() const = 0;

  // A place stays in the same zone until the revision changes.
  virtual RevisionId revision() const = 0;

  // Gives the zone's present id, which a rename changes.
  virtual Result<sky::ZoneId> locate(const sky::Place& place) const = 0;

  // The same, without the work of suggesting another zone.
  virtual std::optional<sky::ZoneId> try_locate(const sky::Place& place) const = 0;

  // 0 while each zone has one sky.
  virtual int cell_tiles() const = 0;

  // For a place in the zone that locate() gave.
  FrameKey frame_key_of(const sky::Place& place, sky::ZoneId zone) const {
    const auto* position = std::get_if<sky::Position>(&place);
    if (position == nullptr || cell_tiles() <= 0) return zone;
    return {std::move(zone), sky::Cell::at(*position, cell_tiles())};
  }

  // For such a frame key, or ZoneId::all(). It is null if a relay lacks the frame. The relay then
  // asks its server, and a later frame set has it.
  virtual std::shared_ptr<const Frame> frame(const FrameKey& frame_key) const = 0;
};

// What a stream ends with when new rules lack the zone that it follows.
inline Refusal zone_is_gone(std::string_view zone) {
  return {Reason::kUnknownZone, fmt::format("the zone {} no longer exists", text::quote(zone))};
}

// Safe on any thread.
class Source {
 public:
  virtual ~Source() = default;

  // May be null until the source first becomes ready.
  virtual std::shared_ptr<const FrameSet> frame_set() const = 0;

  // The cursors before the oldest event that is kept, and after the latest.
  virtual EventSequence first_cursor() const = 0;
  virtual EventSequence latest_event() const = 0;

  // Returns a refusal, which new streams are closed with, while there is no live sky to send.
  virtual Result<void> readiness() const { return {}; }

  // The next batch of events. Unlike the other answers this must not block, because it runs on the
  // streams' thread.
  virtual Result<v1::WatchEventsResponse> answer(const v1::WatchEventsRequest& request) const = 0;

#define ALMANAC_DECLARE(Name) \
  virtual Result<v1::Name##Response> answer(const v1::Name##Request& request) const = 0;
  ALMANAC_WORLD_CALLS(ALMANAC_DECLARE)
#undef ALMANAC_DECLARE
};

}  // namespace almanac::api
