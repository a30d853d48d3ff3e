// Every override that a world has had, indexed so that a query costs the same however long the
// history is. A value: copies are cheap, and a const one may be read from any thread.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "shared/sky/overrides/override_tracks.hpp"

namespace almanac::sky {

class Overrides {
 public:
  // Walks forward through what is forced at one place. It must not outlive its Overrides.
  class Cursor {
   public:
    struct Reading {
      const OverrideSegment* winner;  // null where the weather is natural
      // The reading is the same up to here. Lying snow is rounded at each such moment, so they are
      // part of a world's stored past, even those at which the winner stays.
      GameTime until;
      StormPart cover = StormPart::kOutside;  // if the winner is a cyclone
    };

    // With no `point`, which is a cell's centre, it leaves out the overrides that travel.
    Cursor(const Overrides& overrides, const ZoneId& zone, std::optional<Position> point,
           GameTime start);

    // `time` must not decrease from one call to the next.
    Reading at(GameTime time);

   private:
    template <class Segment>
    struct Lane {
      const SharedSeries<Segment>* track = nullptr;
      std::size_t next = 0;

      Lane(const SharedSeries<Segment>* walked, GameTime start);

      // The segment that holds at `time`, if any. Lowers `until` to where that changes.
      const Segment* at(GameTime time, GameTime& until);
    };

    // A traveller's time over the point.
    struct Passage {
      Interval span;
      const OverrideSegment* segment;
      Storm::Reading latest{.until = kFirstMoment};  // of a cyclone, whose passage is its life
    };

    // Works out the passage of each traveller that is new in this segment of the travel lane.
    void enter(const TravelSegment& travel, GameTime time);

    std::array<Lane<OverrideSegment>, 2> lanes_;  // the zone's own, and all zones'
    Lane<TravelSegment> travel_;
    Position point_;
    std::optional<std::size_t> entered_;  // the index of the segment that passages_ is for
    std::vector<Passage> passages_;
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

  // The overrides that cover a cell's centre in a zone at `time`, which may be past, the winner
  // first. Scans the whole history.
  std::vector<Override> stack(const ZoneId& zone, Position point, GameTime time) const;

  // Whether an override is travelling at any moment of `span`.
  bool travels_during(Interval span) const;

  // The cyclones among them, each once.
  StormList storms_during(Interval span) const;

  // All of them, each once.
  std::vector<const Traveller*> travellers_during(Interval span) const;

  // The zones that have an override of their own at any moment of `span`, and "all" if it has.
  std::vector<ZoneId> zones_forced_during(Interval span) const;

  // It differs whenever what was forced in the zone before `time` does.
  std::uint64_t fingerprint(const ZoneId& zone, GameTime time) const;

 private:
  using Record = std::shared_ptr<const Override>;

  const OverrideTrack* track_of(const ZoneId& target) const;

  SharedSeries<Record> records_;
  std::vector<Record> unfinished_;  // as of the last put(), in order of id
  std::map<ZoneId, std::shared_ptr<const OverrideTrack>> tracks_;
  TravelTrack travel_;
  bool has_storms_ = false;
};

}  // namespace almanac::sky
