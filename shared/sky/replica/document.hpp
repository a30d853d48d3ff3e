// A timeline's bytes as plain values: the message Timeline of proto/almanac/v1/timeline.proto.
// Its texts are views of what it was made from.
// Reading checks each value by itself. Replica checks that they fit together.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/sky/overrides/travel.hpp"
#include "shared/sky/storms/cyclone.hpp"
#include "shared/sky/time/pace.hpp"
#include "shared/sky/timeline/stored_rules.hpp"

namespace almanac::sky {

// The server's clock at the instant that a timeline was written.
struct ServerClock {
  Epoch epoch{};
  Sequence sequence{};
  GameTime now;
  UtcTime utc;
  Pace pace;
};

// Names the revisions and overrides that a world had at some instant.
enum class Edition : std::uint64_t {};

struct TimelineDocument {
  struct Zones {
    RevisionId id{};
    std::string_view text;
  };

  struct Rules {
    RevisionId id{};
    GameTime start;
    Method method{};
    std::size_t kept_head = 0;
    std::string_view text;
    std::size_t kept_tail = 0;
    RevisionId zone_list{};
    ZonePatch patch;
    Table<Layer, std::optional<PictureHash>> pictures;
  };

  struct Forced {
    OverrideId id{};
    std::string_view zone;
    std::string_view state;
    std::string_view own_kind;
    Micro intensity;
    int priority = 0;
    GameTime start;
    std::optional<GameTime> end;
    std::optional<Path> path;
    GivenFigures given;
    std::string cyclone;  // as write_cyclone() gives it; empty unless it is one

    bool operator==(const Forced&) const = default;
  };

  std::string_view world_id;
  Seed seed{};
  int roll_version = 0;
  ServerClock clock;
  Edition edition{};
  std::optional<Edition> follows;
  std::size_t kept_revisions = 0;
  std::vector<Zones> zone_lists;
  std::vector<Rules> revisions;
  std::vector<Forced> overrides;
  std::vector<OverrideId> erased_overrides;
  std::vector<std::string_view> pictures;  // packed

  // False for a change that has only the clock.
  bool changes_weather() const {
    return !revisions.empty() || !overrides.empty() || !erased_overrides.empty();
  }
};

std::string write_timeline(TimelineDocument document);

Result<TimelineDocument> read_timeline(std::string_view bytes);

// A TimelineCyclone. The database stores the same bytes.
std::string write_cyclone(const Cyclone& cyclone);
Result<Cyclone> read_cyclone(std::string_view bytes);

}  // namespace almanac::sky
