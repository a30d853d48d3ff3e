// Sorts many sites into classes that have had the same recent weather. A sample works out most of
// its fields once for each class, with the code of the single sky, and there are only a few
// hundred.
#pragma once

#include <functional>

#include "shared/sky/timeline/recent_weather.hpp"
#include "shared/sky/timeline/trails.hpp"

namespace almanac::sky {

// It belongs to one thread, and must not outlive what it is given.
class WeatherClasses {
 public:
  // It is called once for each class, in the order of their numbers. The zone stands in
  // for the sites' own. Under fronts it has none of their local heat.
  using Visit = std::function<void(const Zone&, const RecentWeather&)>;

  // The rules are taken to hold throughout the look-back.
  WeatherClasses(const CompiledSky& rules, const Overrides& overrides, TimelineCache& cache,
                 GameTime time, GameDuration look_back, Visit visit);

  // The class of each site, until the next call. All calls' trails are from one table.
  std::span<const std::uint32_t> classify(const Sites& sites, const Trails& trails);

 private:
  // Tells quickly of most points that no override travels near them.
  class Wakes {
   public:
    Wakes(const Overrides& overrides, Interval span);

    bool empty() const { return empty_; }
    bool may_cover(Position point) const { return (across_.at(point.x) & down_.at(point.y)) != 0; }

   private:
    // An axis cut into bands. Each has a bit for the overrides that come into it.
    struct Bands {
      Bands() = default;
      explicit Bands(const std::vector<std::pair<double, double>>& ranges);

      double place_of(double coordinate) const { return (coordinate - start) * per_tile; }
      std::uint64_t at(double coordinate) const {
        const double place = place_of(coordinate);
        return place >= 0 && place < kCount
                   ? bits[static_cast<std::size_t>(static_cast<int>(place))]
                   : 0;
      }

      static constexpr int kCount = 256;
      double start = 0;
      double per_tile = 0;
      std::array<std::uint64_t, kCount> bits;
    };

    bool empty_ = true;
    Bands across_;
    Bands down_;
  };

  // What tells classes apart where the trail does not: without fronts, and in a zone that has
  // overrides or events of its own.
  struct ZoneTrail {
    std::uint32_t zone;
    std::uint32_t trail;
    Microclimate microclimate;
  };

  // Only as much of it as can make a difference.
  Microclimate essence_of(Microclimate local) const;

  std::uint32_t add(const Zone& zone, const Trail& trail, const TrailSpan& span,
                    const ZoneId& forced_as, std::optional<Position> point = {});

  const CompiledSky& rules_;
  const Overrides& overrides_;
  TimelineCache& cache_;
  const GameTime time_;
  const GameDuration look_back_;
  const Interval span_;
  const Visit visit_;
  const Wakes wakes_;
  std::vector<std::uint8_t> is_apart_;  // by zone: whether it needs a ZoneTrail; empty if none does
  std::uint32_t count_ = 0;
  std::vector<std::uint32_t> plain_classes_;  // by trail
  Interner<ZoneTrail> zone_trails_;
  std::vector<std::uint32_t> zone_classes_;
  std::vector<std::uint32_t> classes_;
};

}  // namespace almanac::sky
