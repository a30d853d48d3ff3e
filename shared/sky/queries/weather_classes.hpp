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
  // Tells quickly of most cells that they are in none of some areas.
  class Wakes {
   public:
    Wakes(const std::vector<Rect>& areas, int cell_tiles);

    bool empty() const { return empty_; }

    // The areas that it may be in, each as the bit of its index modulo 64.
    std::uint64_t near(Cell cell) const { return across_.at(cell.column) & down_.at(cell.row); }

   private:
    // An axis cut into bands. Each has a bit for the areas that come into it.
    struct Bands {
      Bands() = default;
      explicit Bands(const std::vector<std::pair<std::int32_t, std::int32_t>>& ranges);

      std::uint32_t band_of(std::int32_t index) const {
        return (static_cast<std::uint32_t>(index) - start) >> shift;
      }
      std::uint64_t at(std::int32_t index) const { return bits[std::min(band_of(index), kCount)]; }

      static constexpr std::uint32_t kCount = 512;
      std::uint32_t start = 0;
      unsigned shift = 0;
      std::array<std::uint64_t, kCount + 1> bits{};  // and an empty one for all that lies outside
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

  // Cells that were in one class, and that cyclones have covered alike.
  struct StormTrail {
    std::uint64_t beneath;
    std::uint64_t covers;  // a hash
  };

  std::uint32_t add_own(const Sites& sites, const Trails& trails, std::size_t site,
                        std::optional<Position> point);

  // Gives the sites under a cyclone their classes.
  void add_storms(const Sites& sites, const Trails& trails);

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
  const Wakes wakes_;  // of the other overrides that travel
  const StormList storms_;
  const Wakes storm_wakes_;
  std::vector<std::vector<Storm::Cloud>> clouds_;  // by storm, for each of its steps in the span
  Interner<StormTrail> storm_trails_;
  std::vector<std::uint32_t> storm_classes_;
  std::vector<std::uint32_t> near_storms_;  // sites
  std::vector<std::uint8_t> is_apart_;  // by zone: whether it needs a ZoneTrail; empty if none does
  std::uint32_t count_ = 0;
  std::vector<std::uint32_t> plain_classes_;  // by trail
  Interner<ZoneTrail> zone_trails_;
  std::vector<std::uint32_t> zone_classes_;
  std::vector<std::uint32_t> classes_;
};

}  // namespace almanac::sky
