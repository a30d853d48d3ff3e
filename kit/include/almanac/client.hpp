// A running Almanac server for your own program: link Almanac::client. It needs C++17.
// Every member may be called from any thread.
#pragma once

#include <functional>
#include <optional>

#include "almanac/sky.hpp"

#pragma GCC visibility push(default)

namespace almanac::kit {

struct Server {
  // The one that is running on this data folder; by default, on the usual one.
  static Server local(const std::string& data_folder = "");

  std::string address;        // HOST:PORT or an invitation, of the server or a relay
  std::string admin_address;  // this and the token are only for an Operator
  std::string admin_token;
};

// Something to tell the player, such as a change of weather or an announcement.
struct News {
  GameTime time;
  std::string kind;  // as docs/time.md names them: "storm_warning"
  std::string name;
  std::string text;
};

// Follows one place's sky on threads of its own, through any number of reconnections.
class Watcher {
 public:
  explicit Watcher(const Server& server, const Place& place = "default");
  Watcher(Watcher&& other) noexcept;
  Watcher& operator=(Watcher&& other) noexcept;
  ~Watcher();

  // Never waits, so call it each frame. The clock, the sun and the light run smoothly between the
  // server's messages, and hold while it is away. Nothing before the first message.
  std::optional<Sky> sky() const;

  // Why it is not live, for the screen; empty while it is.
  std::string problem() const;

  // The place's next three days, as far as the world lets players see.
  std::vector<Spell> forecast() const;

  // What has come since the last call, up to the latest 50.
  std::vector<News> take_news();

  // It opens a new stream, so call it when the player changes zone and not at each step.
  void look_at(const Place& place);

  // The first live sky that suits. Throws "timeout" if none has in that much real time.
  Sky wait_for(const std::function<bool(const Sky&)>& suits,
               std::chrono::milliseconds patience = std::chrono::seconds(10)) const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

enum class OverrideId : std::int64_t {};

struct Force {
  std::string zone_id;  // or "all"
  State state = State::kClear;
  std::optional<GameDuration> length{};  // unset, until it is cleared or the server restarts
  std::optional<GameTime> start{};       // unset, now
  std::optional<double> intensity{};
  int priority = 0;
  std::string reason{};
};

// The admin calls that an engine or a test needs. Each returns once its change is on disk.
class Operator {
 public:
  // `author` goes into the audit log.
  explicit Operator(const Server& server, const std::string& author = "kit");

  // As of now, so it shows every change that has returned.
  Sky sky(const Place& place = "default") const;

  OverrideId force(const Force& weather) const;
  void clear(OverrideId id) const;

  void pause() const;
  void resume() const;
  void set_scale(double scale) const;

  // Lives through the time, with all its events.
  Date advance(GameDuration length) const;

  // Jumps forward to a moment as almanacctl takes it: "45d15h", "dawn" or "winter:12".
  Date skip_to(std::string_view moment) const;

 private:
  struct Parts;
  std::shared_ptr<const Parts> parts_;
};

}  // namespace almanac::kit

#pragma GCC visibility pop
