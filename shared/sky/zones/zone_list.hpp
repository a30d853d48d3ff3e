// The zones of one revision, in order. Most reloads change few zones or none, so a list is a base
// table, shared with other revisions, and a small patch. Immutable.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "shared/base/refusal/refusal.hpp"
#include "shared/sky/zones/painting.hpp"
#include "shared/sky/zones/zone_table.hpp"

namespace almanac::sky {

// Where a list differs from its base. Both count from 0, in rising order.
struct ZonePatch {
  std::vector<std::size_t> dropped;      // the rows of the base that are left out
  std::vector<std::size_t> inserted_at;  // the place in the list of each of its own zones
};

class ZoneList {
 public:
  // The zones become a new base.
  ZoneList(Seed seed, std::vector<ZoneRules> zones);

  // Unset if the patch does not fit the base.
  static std::optional<ZoneList> patched(Seed seed, std::shared_ptr<const ZoneTable> base,
                                         std::vector<ZoneRules> own, ZonePatch patch);

  // These zones on this list's base. Unset if they have too little in common with it.
  std::optional<ZoneList> revised(Seed seed, const std::vector<ZoneRules>& zones) const;

  // The same zones, of which those that have a colour lie where the picture has it. With no picture
  // they lie nowhere.
  ZoneList painted(std::shared_ptr<const Picture> picture, const Rect& area) &&;
  const Painting* painting() const { return painting_.get(); }

  const std::shared_ptr<const ZoneTable>& base() const { return base_; }
  const ZoneTable& own() const { return *own_; }
  const ZonePatch& patch() const { return patch_; }

  // With "default".
  std::size_t size() const {
    return 1 + base_->rows().size() - patch_.dropped.size() + own_->rows().size();
  }

  struct Entry {
    const ZoneTable::Row& row;
    bool is_own;
  };
  // Not for "default", which has no row.
  Entry operator[](ZoneNumber number) const;

  // By its present id or any earlier one.
  std::optional<ZoneNumber> find(const ZoneId& id) const;

  // Also by its name, and in any letter case.
  std::optional<ZoneNumber> find_typed(std::string_view typed) const;

  // The refusal for what find_typed() does not find. It suggests the closest id.
  tl::unexpected<Refusal> unknown(std::string_view typed,
                                  const std::vector<std::string>& other_ids = {}) const;

  // The highest priority wins, then the later zone.
  ZoneNumber find_at(Position position) const;

  // The zones with shapes that find_at() can give within an area, the top one first. The last
  // covers all of it, or is "default".
  std::vector<ZoneNumber> find_in(const Rect& area) const;

  // What find_at() gives, from such a list for an area around the position.
  template <class Numbers>
  ZoneNumber find_among(const Numbers& candidates, Position position) const {
    auto each = candidates.begin();
    while (each + 1 != candidates.end() && !contains((*this)[*each].row.rules.shape, position))
      ++each;
    return painting_ ? top_of(*each, painting_->zone_at(position)) : *each;
  }

  // The corners of a rectangle outside which all is "default". Unset if that is the only zone.
  std::optional<std::array<Position, 2>> extent() const;

  // Whether find_at() gives that zone. It is much quicker where many zones overlap.
  bool is_at(ZoneNumber number, Position position) const;

 private:
  ZoneList(std::shared_ptr<const ZoneTable> base, std::shared_ptr<const ZoneTable> own,
           ZonePatch patch)
      : base_(std::move(base)), own_(std::move(own)), patch_(std::move(patch)) {}

  ZoneNumber top_of(ZoneNumber one, ZoneNumber other) const;
  std::optional<ZoneNumber> number_of(const ZoneTable& table, std::size_t row) const;
  std::optional<ZoneNumber> find(ZoneTable::Key kind, const std::string& key) const;

  std::shared_ptr<const ZoneTable> base_;
  std::shared_ptr<const ZoneTable> own_;
  ZonePatch patch_;
  std::shared_ptr<const Painting> painting_;
};

}  // namespace almanac::sky
