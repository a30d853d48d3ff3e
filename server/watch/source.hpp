// Where WorldService gets what it serves. This folder knows no more of the world than this.
#pragma once

#include <compare>
#include <memory>
#include <string>

#include "almanac/v1/world_service.pb.h"
#include "shared/refusal/refusal.hpp"
#include "shared/sky/timeline.hpp"

namespace almanac::watch {

struct Stamp {
  Epoch epoch{};
  Sequence sequence{};
  std::int64_t repeat = 0;  // rises while a relay that is cut off repeats its last scene

  auto operator<=>(const Stamp&) const = default;
};

struct Frame {
  std::string bytes;  // a WatchSkyResponse, or for all zones a WatchZonesResponse
  std::string mark;   // differs between two frames when the second is news; never empty
};

// The world at one instant. Immutable.
class Scene {
 public:
  virtual ~Scene() = default;

  virtual Stamp stamp() const = 0;

  // No mark differs between two scenes with the same version.
  virtual std::string version() const = 0;

  // No place moves to another zone within a revision.
  virtual RevisionId revision() const = 0;

  virtual Result<sky::ZoneId> locate(const sky::Place& place) const = 0;

  // For a zone that locate() gave, or ZoneId::all().
  virtual Frame frame(const sky::ZoneId& zone) const = 0;
};

// Safe on any thread.
class Source {
 public:
  virtual ~Source() = default;

  // It may be null until the source has been ready.
  virtual std::shared_ptr<const Scene> scene() const = 0;

  // The cursors before the oldest event that is kept, and after the latest.
  virtual EventSequence first_cursor() const = 0;
  virtual EventSequence latest_event() const = 0;

  // Refuses new streams when it has nothing fit to send them.
  virtual Result<void> readiness() const { return {}; }

  // The next batch. It must not wait for anything, as the other answers may.
  virtual Result<v1::WatchEventsResponse> answer(const v1::WatchEventsRequest& request) const = 0;

  virtual Result<v1::GetWorldResponse> answer(const v1::GetWorldRequest& request) const = 0;
  virtual Result<v1::GetSkyResponse> answer(const v1::GetSkyRequest& request) const = 0;
  virtual Result<v1::ListZonesResponse> answer(const v1::ListZonesRequest& request) const = 0;
  virtual Result<v1::GetForecastResponse> answer(const v1::GetForecastRequest& request) const = 0;
  virtual Result<v1::ListLightningResponse> answer(
      const v1::ListLightningRequest& request) const = 0;
};

}  // namespace almanac::watch
