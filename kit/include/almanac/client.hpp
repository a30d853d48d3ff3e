// Connects your own program to a running Almanac server: link Almanac::client. It needs C++17.
// Every member may be called from any thread.
#pragma once

#include <functional>
#include <optional>

#include "almanac/sky.hpp"

#pragma GCC visibility push(default)

namespace almanac::kit {

struct Server {
  // Finds the server that is running on `data_folder`. Empty means the default data folder.
  static Server local(const std::string& data_folder = "");

  std::string address;        // HOST:PORT or an invitation, of the server or a relay
  std::string admin_address;  // this and the token are only for a Follower or an Operator
  std::string admin_token;
};

// Something to tell the player, such as a change of weather or an announcement.
struct News {
  GameTime time;
  std::string kind;  // as docs/time.md names them: "storm_warning"
  std::string name;
  std::string text;
};

// What goes with the values that a server has sampled.
struct Sampled {
  GameTime time;
  std::vector<std::string> kind_ids;  // a value of the field "kind" is a place in this
};

// Streams one place's sky on background threads, and reconnects whenever the connection is lost.
class Watcher {
 public:
  explicit Watcher(const Server& server, const Place& place = "default");
  Watcher(Watcher&& other) noexcept;
  Watcher& operator=(Watcher&& other) noexcept;
  ~Watcher();

  // Never blocks, so call it each frame. The clock, the sun, the light and `eased` advance smoothly
  // between the server's messages, and freeze while the server is unreachable. Empty until the
  // first message arrives.
  std::optional<Sky> sky() const;

  // Why the sky is not live, as text to show the player. Empty while it is live.
  std::string problem() const;

  // The place's weather for the next three days, or up to the forecast horizon if that is nearer.
  std::vector<Spell> forecast() const;

  // The news that has arrived since the last call. Only the latest 50 items are kept.
  std::vector<News> take_news();

  // Follows another place on the same stream. It never blocks, so call it each time that the player
  // moves. `eased` glides from the old place's figures to the new one's.
  void look_at(const Place& place);

  // Asks the server, and waits for its answer. The moment may be up to the forecast horizon.
  Radar radar(const Area& area, int columns, int rows, std::optional<GameTime> time = {}) const;

  // Asks the server for the cyclones from now up to the horizon.
  std::vector<Storm> storms() const;

  // As World::sample(), but asks the server in the same way, for 1 to 65,536 points.
  Sampled sample(Span<const double> x, Span<const double> y, const std::vector<Column>& into,
                 std::optional<GameTime> time = {}) const;
  Sampled sample(const Points& points, const std::vector<Column>& into,
                 std::optional<GameTime> time = {}) const;
  Sampled sample(const Area& area, int columns, int rows, const std::vector<Column>& into,
                 std::optional<GameTime> time = {}) const;

  // Asks the server in the same way, for up to 262,144 boxes.
  MapSample sample_map(const Area& area, int columns, int rows) const;

  // Waits for a live sky for which `suits` returns true. Throws an Error with the reason "timeout"
  // if none comes within `patience` of real time.
  Sky wait_for(const std::function<bool(const Sky&)>& suits,
               std::chrono::milliseconds patience = std::chrono::seconds(10)) const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

// Keeps a replica of the server's timeline up to date on a background thread, and reconnects
// whenever the connection is lost. It uses the admin port, with a token that has the scope
// `timeline`.
class Follower {
 public:
  explicit Follower(const Server& server);
  Follower(Follower&& other) noexcept;
  Follower& operator=(Follower&& other) noexcept;
  ~Follower();

  // Never blocks, so call it each frame. Empty until the first timeline has arrived.
  std::optional<World> world() const;

  // The server's clock. It advances smoothly, and freezes while the server is unreachable.
  GameTime now() const;

  // Why the world is not live, as text to show a person. Empty while it is live.
  std::string problem() const;

  // Waits for a live world for which `suits` returns true. Throws an Error with the reason
  // "timeout" if none comes within `patience` of real time, or "refused" once the follower has
  // given up.
  World wait_for(const std::function<bool(const World&)>& suits,
                 std::chrono::milliseconds patience = std::chrono::seconds(10)) const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

enum class OverrideId : std::int64_t {};

struct Force {
  std::string zone_id;  // or "all"
  State state = State::kClear;
  std::optional<GameDuration> length{};  // if unset, until cleared or the server restarts
  std::optional<GameTime> start{};       // if unset, now
  std::optional<double> intensity{};
  int priority = 0;
  std::string reason{};
  std::string kind_id{};                  // one of the world's own kinds, in place of `state`
  std::optional<double> temperature_c{};  // each of these three replaces the weather's own
  std::optional<double> wind_mps{};
  std::optional<double> wind_from_deg{};
};

// A round patch of weather that travels.
struct Send {
  std::string kind_id;  // such as "storm"
  Position start;
  double radius = 0;
  GameDuration length{};
  std::optional<double> toward_deg{};  // if unset, these two follow the prevailing wind
  std::optional<double> speed_tiles_per_hour{};
  std::optional<double> intensity{};
  std::optional<double> wind_mps{};  // for a cyclone, at its peak
  bool cyclone = false;
  std::optional<double> eye_tiles{};  // these two are only for a cyclone
  std::string name{};
};

// The admin calls that an engine or a test needs. Each returns once its change is on disk.
class Operator {
 public:
  // `author` goes into the audit log.
  explicit Operator(const Server& server, const std::string& author = "kit");

  // The current sky. It includes every change whose call has returned.
  Sky sky(const Place& place = "default") const;

  OverrideId force(const Force& weather) const;
  OverrideId send(const Send& weather) const;
  void clear(OverrideId id) const;

  void pause() const;
  void resume() const;
  void set_scale(double scale) const;

  // Moves the clock forward, simulating the time in between and firing all of its events.
  Date advance(GameDuration length) const;

  // Jumps forward to a moment, written as for almanacctl: "45d15h", "dawn" or "Reaping 10".
  Date skip_to(std::string_view moment) const;

 private:
  struct Parts;
  std::shared_ptr<const Parts> parts_;
};

}  // namespace almanac::kit

#pragma GCC visibility pop
