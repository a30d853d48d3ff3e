// The sky's stored data as plain values: SavedWorld is loaded at startup, and Changes is written
// by a commit.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <map>
#include "shared/sky/kinds/sky_config.hpp"
#include "shared/sky/overrides/override.hpp"
#include "shared/sky/queries/event.hpp"
#include "shared/sky/timeline/stored_rules.hpp"
#include "shared/sky/weather/compiled_sky.hpp"

namespace almanac::world {

struct Identity {
  std::string world_id;
  Seed seed{};
  int days_per_season = 0;  // a quarter of a year, which only the database keeps
  int roll_version = 0;
};

enum class MoveKind { kAdvance, kSkip, kRewind };
constexpr std::string_view noun_for(MoveKind) { return "move"; }

struct Move {
  MoveKind kind = MoveKind::kAdvance;
  GameTime target;

  bool operator==(const Move&) const = default;
};

enum class AnnouncementId : std::int64_t {};

struct ClockRecord {
  GameTime now;
  sky::Micro scale{1};
  bool paused = false;
  Epoch epoch{};
  UtcTime saved_at;  // the real time as the world believes it, which never goes back
  UtcTime utc_events_through;
  RealDuration missed{0};       // downtime that the clock has yet to catch up on
  std::optional<Move> move;     // accepted, and not yet finished
  std::string move_request_id;  // of the call that began that move, if it had one
  OverrideId last_override{};
  RevisionId last_revision{};
  EventSequence last_event{};
  AnnouncementId last_announcement{};
};

// Replaces any revision that starts at the same moment or later.
struct RevisionRecord {
  RevisionId id{};
  GameTime start;
  sky::StoredRules rules;
};

struct ErasedOverride {
  OverrideId id{};
};

// One that is scheduled and not yet sent.
struct Announcement {
  AnnouncementId id{};
  std::variant<GameTime, UtcTime> due;
  std::string text;
  std::string author;
};

struct ErasedAnnouncement {
  AnnouncementId id{};
};

// A spell that a place has been alerted to.
struct SentAlert {
  std::string kind;
  Interval span;
  bool names_end = false;  // if not, the spell may last longer than the span
};
using AlertsByPlace = std::map<std::string, std::vector<SentAlert>>;

// Replaces all those of one place.
struct PlaceAlerts {
  std::string place_id;
  std::vector<SentAlert> sent;
};

// Replaces all the gaps.
struct Gaps {
  std::vector<Interval> all;
};

struct AuditEntry {
  std::int64_t id = 0;  // assigned by the database
  UtcTime utc;
  GameTime time;
  std::string author;
  std::string action;
  std::string detail;

  bool operator==(const AuditEntry&) const = default;
};

inline constexpr std::chrono::hours kReplyLifetime{24};

struct Reply {
  std::string request_id;
  std::string fingerprint;  // of the request, to tell a retry from a reused id
  std::string bytes;
  UtcTime utc;
  std::string cancelled;  // if its move of the clock was stopped, the message that replaces it
};

// Sets Reply::cancelled.
struct CancelledRequest {
  std::string request_id;
  std::string message;
};

// For the SQL views, when the world opens and when its calendar changes.
struct CalendarRecord {
  sky::Calendar calendar;
};

using Record =
    std::variant<sky::Override, ErasedOverride, RevisionRecord, Gaps, AuditEntry, Reply,
                 Announcement, ErasedAnnouncement, CancelledRequest, CalendarRecord, PlaceAlerts>;

struct Changes {
  ClockRecord clock;
  std::vector<Record> records;  // in the order in which they apply
  std::vector<sky::Event> events;
  sky::Calendar calendar;
};

// Each list is in order of id.
struct SavedWorld {
  Identity identity;
  ClockRecord clock;
  std::vector<RevisionRecord> revisions;
  std::vector<sky::Override> overrides;
  std::vector<Interval> gaps;
  std::vector<Announcement> announcements;
  AlertsByPlace alerts;
};

}  // namespace almanac::world
