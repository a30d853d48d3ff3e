// A frame set as the server published it. Immutable.
#pragma once

#include "almanac/v1/relay.pb.h"
#include "server/relay/wanted_zones.hpp"
#include "server/relay/zone_index.hpp"

namespace almanac::relay {

class RelayedFrameSet final : public api::FrameSet {
 public:
  // Each frame that is used is noted in `wanted`, which must outlive the frame set.
  RelayedFrameSet(v1::RelayScene message, std::shared_ptr<const ZoneIndex> zone_index,
                  WantedZones& wanted);

  // A copy of this frame set with its frames marked stale.
  std::shared_ptr<const RelayedFrameSet> repeated() const;

  const ZoneIndex& zone_index() const { return *zone_index_; }

  api::Stamp stamp() const override { return stamp_; }
  std::string version() const override { return stamp_.repeat > 0 ? "stale" : version_; }
  RevisionId revision() const override { return zone_index_->revision(); }
  Result<sky::ZoneId> locate(const sky::Place& place) const override {
    return zone_index_->locate(place);
  }
  std::optional<sky::ZoneId> try_locate(const sky::Place& place) const override;
  int cell_tiles() const override { return cell_tiles_; }
  std::shared_ptr<const api::Frame> frame(const api::FrameKey& frame_key) const override;

 private:
  api::Stamp stamp_;
  std::string version_;
  int cell_tiles_ = 0;
  bool is_partial_ = false;  // if not, the server sends every zone's frame unasked
  WantedZones& wanted_;
  std::shared_ptr<const ZoneIndex> zone_index_;
  std::shared_ptr<const std::map<api::FrameKey, api::Frame>> frames_;
};

}  // namespace almanac::relay
