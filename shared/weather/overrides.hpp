// Every override that a world has had, indexed so that a query costs the same however long the
// history is. A value: copies are cheap, and a const one may be read from any thread.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "shared/types/shared_series.hpp"
#include "shared/types/shared_value.hpp"
#include "shared/weather/override.hpp"

namespace almanac::sky {

// A stretch of time in which one override outranks all others for the same zone (or for "all").
struct OverrideSegment {
  Interval span;
  OverrideId id{};
  Micro intensity;
  int priority = 0;
  State state = State::kClear;
  SharedValue<std::string> own_kind;
};

class Overrides {
  using Track = SharedSeries<OverrideSegment>;  // in order, and never overlapping

 public:
  // Walks forward through what is forced in one zone. It must not outlive its Overrides.
  class Cursor {
   public:
    struct Reading {
      const OverrideSegment* winner;  // null where the weather is natural
      GameTime until;                 // the reading is the same up to here
    };

    Cursor(const Overrides& overrides, const ZoneId& zone, GameTime start);

    // `time` must not decrease from one call to the next.
    Reading at(GameTime time);

   private:
    struct Lane {
      const Track* track = nullptr;
      std::size_t next = 0;
    };
    std::array<Lane, 2> lanes_;  // the zone's own, and all zones'
  };

  Overrides() = default;

  // From records in order of id.
  explicit Overrides(const std::vector<Override>& records);

  // Adds new records and replaces changed ones. They must not alter the weather before `now`.
  void put(const std::vector<Override>& records, GameTime now);

  // In order of id.
  std::size_t size() const { return records_.size(); }
  const Override& operator[](std::size_t index) const { return *records_[index]; }
  std::size_t count_through(OverrideId id) const;
  const Override* find(OverrideId id) const;

  // The overrides in force or scheduled, in order of id. `now` must not precede the last put().
  std::vector<Override> live(GameTime now) const;
  std::size_t count_live(GameTime now) const;

  // Those of them that have a real_start and have not begun. They last until the next put().
  std::vector<const Override*> awaiting_real_start(GameTime now) const;

  // The first start or end of a live override after `now`, or kNever.
  GameTime next_edge(GameTime now) const;

  // The overrides that cover a zone at `time`, which may be past, the winner first. Scans the whole
  // history.
  std::vector<Override> stack(const ZoneId& zone, GameTime time) const;

 private:
  using Record = std::shared_ptr<const Override>;

  void rebuild_track(const ZoneId& target, const std::vector<Record>& records, GameTime from);

  SharedSeries<Record> records_;
  std::vector<Record> unfinished_;  // as of the last put(), in order of id
  std::map<ZoneId, std::shared_ptr<const Track>> tracks_;
};

}  // namespace almanac::sky
