// Turns sites and their trails into the columns of a sample.
#pragma once

#include "shared/sky/queries/sample.hpp"
#include "shared/sky/queries/snow.hpp"
#include "shared/sky/queries/weather_classes.hpp"
#include "shared/sky/timeline/temperature.hpp"

namespace almanac::sky {

// What a sample has to work out, for the fields that it is asked for.
struct SamplePlan {
  SamplePlan(const Timeline& timeline, GameTime time, std::span<const Column> columns);

  // Where source_of() would take too long a trail, or one that spans a reload, it is the whole sky.
  Table<Field, Source> sources;
  Table<Source, bool> needs;
  bool can_look_back = false;
  bool needs_heat = false;
  bool needs_wind = false;
  bool needs_air_mass = false;
  bool needs_vortices = false;
  GameDuration look_back{0};
  std::vector<TrailSpan> spans;  // in the order of their series
};

// Where the points of some sites are: a list of them, or each x on each y.
struct Positions {
  std::span<const double> x;
  std::span<const double> y;
  bool is_grid = false;

  std::size_t size() const { return is_grid ? x.size() * y.size() : x.size(); }
  Position operator[](std::size_t i) const {
    return is_grid ? Position{x[i % x.size()], y[i / x.size()]} : Position{x[i], y[i]};
  }
};

// It belongs to one thread, and must not outlive what it is given.
class Sampler {
 public:
  Sampler(const Timeline& timeline, GameTime time, const SamplePlan& plan,
          std::span<const Column> columns);

  // Writes the points of `sites`, from the index `first` of each column on. There are trails for
  // each of the plan's spans. All calls' mixes are from one table, as are their trails of one span.
  void fill(const Sites& sites, Positions positions, std::span<const Trails* const> trails,
            std::size_t first);

 private:
  struct Output {
    Field field;
    Source source;
    std::span<float> column;
    std::vector<float> by_class;  // for the sources that depend on nothing else
    std::vector<float> buffer;
    std::span<float> by_site;  // in the column if each point is a site, and otherwise the buffer
  };

  // What the other sources take from a class.
  struct ClassFacts {
    Wind wind;
    double weather_light = 0;
    Micro precip_mm_per_hour;            // on flat land
    std::array<float, 2> cloud_cover{};  // and the same before rain
    AirMass air_mass;
  };

  void add_class(const Zone& zone, const RecentWeather& recent);

  void fill_heat(const Sites& sites, const Trails& trails, std::span<const std::uint32_t> classes);
  void write_heat(std::span<Micro> heats, std::span<const std::uint32_t> classes,
                  std::size_t first);
  void fill_pressure(const Sites& sites, std::span<const std::uint32_t> classes);
  void fill_vortices(const Sites& sites, Positions positions,
                     std::span<const std::uint32_t> classes, std::size_t first);
  void fill_local(const Sites& sites, std::span<const std::uint32_t> classes);
  void fill_cloud(const Sites& sites, const Trails& ahead, std::span<const std::uint32_t> classes);
  void fill_sun(const Sites& sites, std::span<const std::uint32_t> classes);
  void fill_from_whole_skies(const Sites& sites);

  // Copies a source's fields from a sky.
  void write(Source source, std::size_t site, const Sky& sky);

  const Timeline& timeline_;
  const CompiledSky& rules_;
  const GameTime time_;
  const SamplePlan& plan_;
  const SeasonSpan season_;
  std::vector<Output> outputs_;
  Sky sky_;  // of which only what has just been set is read

  WeatherClasses classes_;
  std::vector<ClassFacts> class_facts_;
  std::vector<Micro> class_heats_;  // under fronts the weather's share, and otherwise all of it
  std::vector<std::pair<std::uint32_t, GivenWarmth>> given_warmths_;  // in order of class
  MixHeats mix_heats_;
  std::vector<Micro> degrees_;        // room for `write_heat`
  std::optional<Vortices> vortices_;  // set if there are any, and a field follows them
  std::vector<double> exposures_;     // by class, and then by vortex
  std::vector<double> site_celsius_;  // these two are kept for the points in a vortex
  std::vector<double> site_pressures_;
  const Overrides nothing_forced_;
  std::optional<WeatherClasses> classes_ahead_;
  std::vector<std::uint8_t> rain_comes_;  // by one of those classes
  Interner<std::uint64_t> latitudes_;     // as their bits
  std::vector<Sun> suns_;                 // by latitude
  std::optional<SnowGauge> snow_;
};

}  // namespace almanac::sky
