// Almanac's sky for your own program, with no server: link Almanac::sky. It needs C++17.
// For one world file and seed it gives exactly the weather that a server would with nothing forced.
// From a server's timeline it gives forced weather too.
// docs/engines.md shows its use, and proto/almanac/v1/sky.proto describes each figure.
#pragma once

#include <chrono>
#include <cstdint>
#include <iterator>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#pragma GCC visibility push(default)

namespace almanac::kit {

// What every function of the kit throws. what() is a sentence for a person.
class Error : public std::runtime_error {
 public:
  Error(std::string reason, const std::string& message)
      : std::runtime_error(message), reason_(std::move(reason)) {}

  // A stable code to test for, such as "unknown_zone".
  const std::string& reason() const { return reason_; }

 private:
  std::string reason_;
};

// Game time counts from midnight on day 0.
struct GameClock {};
using GameDuration = std::chrono::milliseconds;
using GameTime = std::chrono::time_point<GameClock, GameDuration>;

// A world's own kinds of weather and seasons show as the one of these that they are like. A field
// `kind_id` or `season_id` says which they are.
enum class State { kClear, kCloudy, kRain, kStorm, kSnow, kFog, kDrought };
enum class Season { kSpring, kSummer, kAutumn, kWinter };
enum class Band { kCold, kMild, kHot };
enum class MoonPhase {
  kNew,
  kWaxingCrescent,
  kFirstQuarter,
  kWaxingGibbous,
  kFull,
  kWaningGibbous,
  kLastQuarter,
  kWaningCrescent
};

// In lower case, such as "storm".
std::string_view name(State state);
std::string_view name(Season season);
std::string_view name(Band band);
std::string_view name(MoonPhase phase);

// In tiles, with x to the east and y to the south.
struct Position {
  double x = 0;
  double y = 0;
};

// A position, with what your engine knows of it better than the map does.
struct Location {
  double x = 0;
  double y = 0;
  std::optional<double> altitude_m{};  // above the sea; unset on the ground
  std::string biome_id{};              // takes the place of the zone's biome, unless it is empty
};

// A zone's id, or a position. "default" is the ground that no other zone covers.
using Place = std::variant<std::string, Position, Location>;

// Every number counts from 0, except the two that players read.
struct Date {
  GameTime time;
  std::int64_t day = 0;
  std::int64_t year = 0;
  Season season = Season::kSpring;
  int day_of_season = 0;
  int hour = 0;
  int minute = 0;

  std::string season_id{};
  std::int64_t shown_year = 0;
  std::string month{};    // its name, or the season's in a calendar with no months
  int day_of_month = 0;   // from 1
  std::string weekday{};  // empty for a day that is not in a week
  std::string text{};     // "Tide, Reaping 10, 1492", which World::moment() accepts
};

struct Moon {
  std::string id;
  MoonPhase phase = MoonPhase::kNew;
  double lit = 0;  // 0 to 1
};

// The numbers that the world file gives a kind of weather.
using Values = std::map<std::string, double>;

struct Kind {
  std::string id;
  State like = State::kClear;
  std::string label;
  std::string colour;  // such as "#55504c"; empty if the world file gives none
  Values values;
};

// Figures that never jump, for drawing: each is blended over the world's blend_minutes.
struct Eased {
  double visibility_m = 0;
  double light = 0;
  double weather_light = 0;
  double particles = 0;
  double cloud_cover = 0;
  double sun_elevation_deg = 0;
  double sun_azimuth_deg = 0;
};

// The first weather to come that is of another kind.
struct Next {
  Kind kind;
  GameTime start;
  std::optional<double> from_deg;  // where it arrives from; unset if it does not move
};

// In sRGB, each from 0 to 1.
struct Colour {
  double red = 0;
  double green = 0;
  double blue = 0;
};

struct Sky {
  Date date;
  std::string zone_id;
  std::string biome_id;
  Season local_season = Season::kSpring;  // opposite to date.season south of the equator

  State state = State::kClear;
  double intensity = 0;  // 0 to 1
  bool heavy = false;    // heavy rain, or a blizzard
  bool forced = false;
  double wind_mps = 0;
  double wind_from_deg = 0;
  double wetness = 0;  // 0 to 1

  double temperature_c = 0;
  double feels_like_c = 0;
  Band band = Band::kMild;

  double sun_elevation_deg = 0;
  double sun_azimuth_deg = 0;
  MoonPhase moon_phase = MoonPhase::kNew;
  double light = 0;  // 0.15 to 1, including dimming by the weather
  double weather_light = 0;

  double visibility_m = 0;
  double movement_mult = 0;
  double audio_masking = 0;
  double particles = 0;
  double growth_mult = 0;
  double thirst_mult = 0;
  double hunger_mult = 0;
  double stamina_regen_mult = 0;

  std::string kind_id{};
  std::string label{};   // for the screen: "Heavy rain", "Ashfall"
  std::string colour{};  // as in Kind
  Values values{};
  std::string event_id{};  // of the event on the calendar that brings this weather, if any
  std::string local_season_id{};
  std::vector<Moon> moons{};  // moon_phase is the first one's
  std::string zone_name{};    // empty if the world file gives the zone no name

  double precip_mm_per_hour = 0;  // as water
  double snow_depth_cm = 0;
  double cloud_cover = 0;  // 0 to 1
  Eased eased{};
  Eased eased_per_hour{};      // how much each changes in a game hour
  std::optional<Next> next{};  // unset if nothing changes within the horizon, or seven days

  double altitude_m = 0;  // the place's or the ground's, rounded to 10

  double pressure_hpa = 0;  // at sea level
  double humidity = 0;      // 0 to 1
  double dew_point_c = 0;
  double cloud_base_m = 0;  // above the place
  double gust_mps = 0;
  Colour zenith_colour{};
  Colour horizon_colour{};
  Colour fog_colour{};
  std::string storm{};  // the name of the cyclone that brings this weather, if any
};

// A stretch of unchanging weather, up to but not including its end.
struct Spell {
  GameTime start;
  GameTime end;
  State state = State::kClear;
  double intensity = 0;
  bool forced = false;
  std::string kind_id{};
  std::string event_id{};
  std::string storm{};
};

// A cyclone.
struct Storm {
  // Its centre at one moment, and the wind at the wall of its eye.
  struct Fix {
    GameTime time;
    Position position;
    double wind_mps = 0;
  };

  std::string id;
  std::string name;  // "Hurricane Ada"
  Kind kind;
  double radius_tiles = 0;
  double eye_tiles = 0;
  bool clockwise = false;  // as south of the equator
  bool forced = false;     // whether it was sent
  std::optional<Fix> now;  // at the start of the span that was asked for, if it is born by then
  std::vector<Fix> track;  // from its birth; between two fixes it runs straight
  std::optional<Fix> landfall;
};

// In tiles, from its north-west corner.
struct Area {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;
};

// The weather over an area, at the middles of equal boxes, row by row from the north-west.
struct Radar {
  struct Box {
    std::size_t kind = 0;  // a place in `kinds`
    double intensity = 0;  // rounded down to hundredths
  };

  GameTime time;
  Area area;
  int columns = 0;
  int rows = 0;
  std::vector<Kind> kinds;
  std::vector<Box> boxes;
};

// An array of yours, which is not copied: a container such as std::vector, or a pointer and a size.
template <class Value>
struct Span {
  Span() = default;
  Span(Value* first, std::size_t count) : data(first), size(count) {}

  template <class Container,
            class = decltype(static_cast<Value*>(std::data(std::declval<Container&>())))>
  Span(Container& container) : Span(std::data(container), std::size(container)) {}

  Value* data = nullptr;
  std::size_t size = 0;
};

// Many locations. The last two lists are empty, or as long as the first two.
struct Points {
  Span<const double> x;
  Span<const double> y;
  Span<const double> altitude_m{};
  Span<const std::string_view> biome_ids{};
};

// The land at the middles of an area's equal boxes, row by row from the north-west.
struct MapSample {
  std::vector<std::int32_t> heights_m;  // negative under the sea; 0 in a world with no heights
  std::vector<std::int32_t> zones;      // places in the list of zones, where "default" is 0
};

// Where one field's values go, with room for exactly one for each point. docs/api.md lists the
// fields, such as "temperature_c".
struct Column {
  std::string field;
  Span<float> values;
};

// A server's clock, at the instant that it wrote a timeline.
struct ServerClock {
  GameTime time;
  double game_ms_per_second = 0;  // 0 while it stands still
  bool paused = false;
  std::int64_t epoch = 0;  // these two are as in the server's frames and replies
  std::int64_t sequence = 0;
};

// Immutable, cheap to copy, and safe on any thread.
class World {
 public:
  static World built_in(std::uint64_t seed);

  // Only the first of these can read the pictures of a map, since they lie beside its file.
  static World from_file(const std::string& path, std::uint64_t seed);
  static World from_text(std::string_view toml, std::uint64_t seed);

  // From the bytes of `almanacctl timeline export`. docs/timeline.md has more.
  static World from_timeline(std::string_view bytes);

  // A new world, from a whole timeline or from the change that follows this one.
  World updated(std::string_view bytes) const;

  // The same world with a cache of its own, of at most that size. The default is 256 MiB, which is
  // taken only as it fills. A smaller cache changes no answer, but makes some slower.
  World with_cache_bytes(std::size_t max_bytes) const;

  // These are of its latest rules. The zones' ids have "default" first.
  std::vector<std::string> zones() const;
  std::vector<std::string> biomes() const;
  Area map() const;
  MapSample sample_map(const Area& area, int columns, int rows) const;

  // The seven built-in kinds of weather, and then the world's own: those of its latest rules, or of
  // the rules at that time.
  std::vector<Kind> kinds(std::optional<GameTime> time = {}) const;

  Date date(GameTime time) const;

  // Where a new server's clock would start.
  GameTime start() const;

  // A world that is not from a timeline is paused at its start.
  ServerClock clock() const;

  // Parses a time written as for almanacctl: "45d15h" or "Reaping 10, 1492 18:00", or relative to
  // `now`, "+6h", "dawn" or "winter:12".
  GameTime moment(std::string_view typed, GameTime now) const;

  Sky sky(const Place& place, GameTime time) const;

  // The spells in order, clipped to the requested interval. Throws if there are over a million.
  std::vector<Spell> forecast(const Place& place, GameTime from, GameDuration length) const;

  // The cyclones that live during that span, in order of birth. It is at most 400 days.
  std::vector<Storm> storms(GameTime from, GameDuration length = {}) const;

  // Throws if there would be over 262,144 boxes.
  Radar radar(const Area& area, int columns, int rows, GameTime time) const;

  // Fills each column with its field at any number of points, far faster than sky() at each. A
  // value is that of the whole sky, rounded to a float, and one of "kind" is a place in
  // kinds(time).
  void sample(Span<const double> x, Span<const double> y, GameTime time,
              const std::vector<Column>& into) const;
  void sample(const Points& points, GameTime time, const std::vector<Column>& into) const;

  // The same at the middles of an area's equal boxes, row by row from the north-west.
  void sample(const Area& area, int columns, int rows, GameTime time,
              const std::vector<Column>& into) const;

 private:
  struct Parts;
  explicit World(std::shared_ptr<const Parts> parts) : parts_(std::move(parts)) {}

  std::shared_ptr<const Parts> parts_;
};

}  // namespace almanac::kit

#pragma GCC visibility pop
