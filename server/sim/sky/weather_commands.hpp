// Forcing and clearing weather. A refused command has changed nothing.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "server/sim/sky/courses.hpp"
#include "server/sim/sky/world.hpp"

namespace almanac::world {

inline constexpr std::size_t kMaxLiveOverrides = 10'000;

struct Force {
  std::string zone;  // as typed; may be "all"
  sky::State state = sky::State::kClear;
  std::optional<double> intensity;
  bool heavy = false;
  int priority = 0;
  std::optional<GameTime> start;
  std::optional<GameDuration> length;
  bool persist = false;
  std::string reason;
  std::optional<UtcTime> real_start;        // in place of `start`
  std::optional<RealDuration> real_length;  // in place of `length`, and only with `real_start`
  std::string kind;                         // as typed; in place of `state`
  std::optional<Course> course;             // in place of `zone`
  std::optional<double> temperature_c;
  std::optional<double> wind_mps;  // for a cyclone, at its peak
  std::optional<double> wind_from_deg;
};

// The override that force() would make.
Result<sky::Override> plan_force(const View& view, const Author& author, const Force& command);
Result<sky::Override> force(World& world, const Author& author, const Force& command);

struct EveryOverride {};

// One override, those made for a zone (as typed), or all.
using ClearTarget = std::variant<OverrideId, std::string, EveryOverride>;

// What a clear does to the overrides that have not begun.
enum class Scheduled { kCancel, kKeep };

// The overrides that clear() would end.
Result<std::vector<sky::Override>> plan_clear(const View& view, const ClearTarget& target,
                                              Scheduled scheduled);

// Returns the overrides that were ended, with their new end times.
Result<std::vector<sky::Override>> clear(World& world, const Author& author,
                                         const ClearTarget& target,
                                         Scheduled scheduled = Scheduled::kCancel);

// Ends the live overrides for which `picks` is true, and records each in the audit log as `action`.
std::vector<sky::Override> end_overrides(World& world, const Author& author,
                                         const std::string& action,
                                         const std::function<bool(const sky::Override&)>& picks);

// A zone's id, or "all", from what was typed.
Result<sky::ZoneId> find_target(const View& view, std::string_view typed);

// For the audit log.
std::string describe(const View& view, const sky::Override& record);

// Describes when an override ends, as in "until it is cleared or the server restarts".
std::string describe_end(const sky::Override& record, const sky::Calendar& calendar);

}  // namespace almanac::world
