// A cyclone: its size and its track, and from those its cloud, rain, wind and pressure at any
// point. Immutable. This is part of a stored format (docs/roll.md).
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "shared/base/refusal/refusal.hpp"
#include "shared/base/types/ids.hpp"
#include "shared/sky/kinds/given_figures.hpp"
#include "shared/sky/kinds/states.hpp"
#include "shared/sky/zones/shape.hpp"

namespace almanac::sky {

inline constexpr std::int64_t kMostTrackLegs = 240;
inline constexpr double kLeastCycloneRadius = 0.2;
inline constexpr double kLeastEye = 0.01;

struct TrackPoint {
  Micro x;
  Micro y;
  Micro wind_mps;  // at the wall of the eye

  bool operator==(const TrackPoint&) const = default;
};

// It has no date, so that one that is sent for a real instant can follow the clock.
struct Cyclone {
  SharedValue<std::string> name;
  Micro radius;
  Micro eye;  // the radius of its wall: above 0, and at most half of `radius`
  Micro peak_mps;
  int cell_tiles = 1;  // of the world that it was born in
  bool is_southern = false;
  GameDuration life{0};
  std::optional<GameDuration> landfall;  // its age then
  std::vector<TrackPoint> track;         // at least two, evenly spread from birth to death

  // The age at which it is at a point of its track.
  GameDuration age_at(std::int64_t point) const { return life * point / (std::ssize(track) - 1); }

  bool operator==(const Cyclone&) const = default;
};

// A cyclone at one moment.
struct Vortex {
  Position centre;
  double wind_mps = 0;
  double strength = 0;  // as a share of its peak
};

// What a cyclone brings to a cell. From kLightest on it is its own kind, in quarters of intensity.
enum class StormPart : std::uint8_t { kOutside, kEye, kBetweenBands, kLightest };

// The wind as it blows toward the east and the north, and how far the pressure is lowered.
struct Swirl {
  double east_mps = 0;
  double north_mps = 0;
  double presence = 0;  // the share of the ordinary wind that it replaces
  double drop_hpa = 0;
};

// A cyclone on the timeline, whether it was born or sent.
class Storm {
 public:
  struct Origin {
    std::string id;
    State state = State::kStorm;
    std::string own_kind;  // as in an Override
    Micro intensity{1};    // in the wall, at its peak
    std::optional<OverrideId> sent_as;
    int priority = 0;
  };

  // The span may end before its life does.
  Storm(SharedValue<Cyclone> cyclone, Interval span, Origin origin);

  const Cyclone& cyclone() const { return *cyclone_; }
  Interval span() const { return span_; }
  const Origin& origin() const { return origin_; }
  const SharedValue<std::string>& name() const { return cyclone_->name; }

  // Before its birth or after its death, this is how it began or ended.
  Vortex at(GameTime time) const;

  // It has no effect outside this box during `span`.
  Rect reach_during(Interval span) const;

  // Its cover changes only on multiples of this, and at the two ends of its span.
  GameDuration step() const { return step_; }

  // Its cloud during the step that a moment of its span lies in.
  class Cloud {
   public:
    Cloud(const Storm& storm, GameTime time);

    StormPart over(Position point) const;

   private:
    Vortex vortex_;
    double mirror_;
    double radius_;
    double edge_;
    double wall_;
    double eye_;
    double turned_deg_;
  };

  struct Reading {
    StormPart cover = StormPart::kOutside;
    GameTime until = kNever;  // where the cover changes, or else a midnight
  };
  Reading cover_at(Position point, GameTime time) const;

  Swirl swirl_at(const Vortex& vortex, Position point) const;

 private:
  // The first step from `time` on in which the point may be covered.
  GameTime next_near(Position point, GameTime time) const;

  SharedValue<Cyclone> cyclone_;
  Interval span_;
  Origin origin_;
  double reach_;
  double tiles_per_ms_ = 0;  // no less than its top speed
  GameDuration step_;
};

using StormList = std::vector<std::shared_ptr<const Storm>>;

Result<void> check_eye(Micro eye, Micro radius);

// How far a cyclone with that wind lowers the pressure at its centre.
double central_drop_hpa(double wind_mps);

}  // namespace almanac::sky
