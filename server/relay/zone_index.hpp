// The zones of one revision, for finding a place's zone in the same way as the server. Immutable.
#pragma once

#include "server/api/source/event_batch.hpp"
#include "shared/weather/zone_directory.hpp"

namespace almanac::relay {

class ZoneIndex {
 public:
  explicit ZoneIndex(const v1::ListZonesResponse& listed);

  RevisionId revision() const { return revision_; }
  const std::vector<api::EventZone>& zones() const { return zones_; }
  Result<api::EventZone> locate(const sky::Place& place) const;

 private:
  struct Cover {
    int priority;
    sky::Rect bounds;
    sky::Shape shape;
    std::size_t zone;
  };

  RevisionId revision_;
  std::vector<api::EventZone> zones_;
  sky::ZoneDirectory directory_;
  std::vector<Cover> topmost_first_;
};

}  // namespace almanac::relay
