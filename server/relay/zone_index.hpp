// The zones of one revision, for finding a place's zone in the same way as the server. Immutable.
#pragma once

#include "server/api/source/event_batch.hpp"
#include "shared/sky/zones/zone_list.hpp"

namespace almanac::relay {

class ZoneIndex {
 public:
  explicit ZoneIndex(const v1::ListZonesResponse& listed);

  RevisionId revision() const { return revision_; }
  Result<sky::ZoneId> locate(const sky::Place& place) const;

  // Null where locate() refuses, without the work of suggesting another zone.
  const api::EventZone* try_locate(const sky::Place& place) const;

 private:
  RevisionId revision_;
  sky::ZoneList list_;
  std::vector<api::EventZone> zones_;  // by number
};

}  // namespace almanac::relay
