// The zones of one revision, which finds a place as the server does. Immutable.
#pragma once

#include "server/watch/event_batch.hpp"

namespace almanac::relay {

class Layout {
 public:
  explicit Layout(const v1::ListZonesResponse& listed);

  RevisionId revision() const { return revision_; }
  const std::vector<watch::EventZone>& zones() const { return zones_; }
  Result<watch::EventZone> locate(const sky::Place& place) const;

 private:
  struct Cover {
    int priority;
    sky::Rect bounds;
    sky::Shape shape;
    std::size_t zone;
  };

  RevisionId revision_;
  std::vector<watch::EventZone> zones_;
  std::vector<std::string> names_;
  std::map<sky::ZoneId, std::size_t> by_id_;
  std::map<std::string, std::size_t> by_folded_name_;
  std::vector<Cover> topmost_first_;
};

}  // namespace almanac::relay
