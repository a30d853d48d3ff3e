// The wind: that of the weather, and then what cyclones make of it at an exact position.
#pragma once

#include <span>

#include "shared/sky/timeline/recent_weather.hpp"

namespace almanac::sky {

struct Wind {
  double from_deg = 0;
  double speed_mps = 0;

  bool operator==(const Wind&) const = default;
};

// Without cyclones. `recent` must look back at least blend_minutes.
Wind wind_of(const Zone& zone, const RecentWeather& recent);

// The cyclones of one moment. It must not outlive the timeline.
class Vortices {
 public:
  Vortices(const Timeline& timeline, GameTime time);

  bool empty() const { return all_.empty(); }
  std::size_t size() const { return all_.size(); }
  bool reach(Position point) const {
    return std::ranges::any_of(all_, [&](const Live& each) { return each.reaches(point); });
  }

  // Weather that hides a cyclone's rain hides its wind too. This appends, for each cyclone, how
  // much of it is felt after that weather.
  void add_exposures(const RecentWeather& recent, std::vector<double>& exposures) const;

  void blow(Position point, std::span<const double> exposures, Wind& wind,
            double& pressure_hpa) const;

 private:
  struct Live {
    std::shared_ptr<const Storm> storm;
    Vortex vortex;
    double radius;
    double left;  // under 1 while one that was cleared dies away

    bool reaches(Position point) const {
      const double east = point.x - vortex.centre.x;
      const double south = point.y - vortex.centre.y;
      return east * east + south * south < radius * radius;
    }
  };

  const Overrides& overrides_;
  const WeatherRules& rules_;
  std::vector<Live> all_;
};

}  // namespace almanac::sky
