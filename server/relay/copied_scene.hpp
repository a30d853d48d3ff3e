// A scene as the server published it. Immutable.
#pragma once

#include "almanac/v1/relay.pb.h"
#include "server/relay/layout.hpp"

namespace almanac::relay {

class CopiedScene final : public watch::Scene {
 public:
  // Null unless it has a frame for every zone of the layout.
  static std::shared_ptr<const CopiedScene> make(v1::RelayScene message,
                                                 std::shared_ptr<const Layout> layout);

  // The same frames once more, saying that they are stale.
  std::shared_ptr<const CopiedScene> repeated() const;

  const Layout& layout() const { return *layout_; }

  watch::Stamp stamp() const override { return stamp_; }
  std::string version() const override { return stamp_.repeat > 0 ? "stale" : version_; }
  RevisionId revision() const override { return layout_->revision(); }
  Result<sky::ZoneId> locate(const sky::Place& place) const override;
  watch::Frame frame(const sky::ZoneId& zone) const override;

 private:
  watch::Stamp stamp_;
  std::string version_;
  std::shared_ptr<const Layout> layout_;
  std::shared_ptr<const std::map<sky::ZoneId, watch::Frame>> frames_;
};

}  // namespace almanac::relay
