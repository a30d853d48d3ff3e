// A copy of a world's timeline, from which the server's own answers follow with no server.
// Immutable and cheap to copy, so any thread may read it. An update gives a new one.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "shared/sky/config/world_reader.hpp"
#include "shared/sky/replica/document.hpp"
#include "shared/sky/timeline/timeline.hpp"

namespace almanac::sky {

// Gives the packed form of a picture that a timeline uses but leaves out.
using FetchPicture = std::function<Result<std::string>(PictureHash)>;

class Replica {
 public:
  // A world with nothing forced, whose clock is paused at its start.
  static Replica natural(config::Settings settings, Seed seed);

  // From a whole timeline, as docs/timeline.md specifies it. Later updates use the same reader.
  static Result<Replica> load(std::string_view bytes,
                              const config::WorldReader& reader = config::WorldReader(),
                              const FetchPicture& fetch = {});

  // From a whole timeline, or from the change that follows this one.
  Result<Replica> updated(std::string_view bytes, const FetchPicture& fetch = {}) const;

  // The same world with a cache of its own, whose size its updates keep.
  Replica with_cache_bytes(std::size_t max_bytes) const;

  const Timeline& timeline() const;
  const config::Settings& settings() const;  // of the latest revision
  const std::string& world_id() const;       // empty for a natural world
  Seed seed() const;
  const ServerClock& clock() const { return clock_; }

  // For reading a typed time, such as "+6h" or "dawn".
  TimeContext time_context(GameTime now) const;

 private:
  struct Contents;
  Replica(std::shared_ptr<const Contents> contents, const ServerClock& clock)
      : contents_(std::move(contents)), clock_(clock) {}

  std::shared_ptr<const Contents> contents_;
  ServerClock clock_;
};

}  // namespace almanac::sky
