// Forced weather, as a dated record. Clearing an override only sets its end, so the past is kept.
#pragma once

#include <optional>
#include <string>

#include "shared/base/types/ids.hpp"
#include "shared/base/types/micro.hpp"
#include "shared/sky/kinds/states.hpp"
#include "shared/sky/overrides/travel.hpp"
#include "shared/sky/storms/cyclone.hpp"
#include "shared/sky/time/time.hpp"
#include "shared/sky/zones/zone_id.hpp"

namespace almanac::sky {

struct Override {
  OverrideId id{};
  ZoneId zone = ZoneId::all();
  State state = State::kClear;
  Micro intensity;
  int priority = 0;
  Interval span;  // ends at kNever until cleared; empty if cleared before it began
  bool survives_restart = false;
  std::string author;
  std::string reason;

  // Set if it was scheduled for a real instant. Until it begins, `span` is only an estimate, which
  // is corrected whenever the game's clock changes. So is its length, if that was given in real
  // time.
  std::optional<UtcTime> real_start;
  std::optional<RealDuration> real_length;

  std::string own_kind;  // the id of one of the world's own kinds, which `state` was like; or empty

  std::optional<Path> path;  // set if it travels, when its zone is ZoneId::none()

  std::string
      event_id;  // of the event on a real clock that has scheduled it for real_start, if any

  GivenFigures given;
  SharedValue<Cyclone> cyclone;  // if it is one, when its path says only how it sets out

  std::string_view kind_id() const { return own_kind.empty() ? name(state) : own_kind; }

  bool covers(const ZoneId& id_of_zone) const {
    return zone == id_of_zone || zone == ZoneId::all();
  }

  // In force or scheduled.
  bool is_live(GameTime now) const { return !span.empty() && span.end > now; }

  bool operator==(const Override&) const = default;
};

// Null unless it is a cyclone.
inline std::shared_ptr<const Storm> storm_of(const Override& record) {
  if (!record.cyclone) return nullptr;
  const GameTime death = record.span.start + record.cyclone->life;
  return std::make_shared<const Storm>(
      record.cyclone, Interval{record.span.start, std::min(record.span.end, death)},
      Storm::Origin{"override-" + std::to_string(raw(record.id)), record.state, record.own_kind,
                    record.intensity, record.id, record.priority});
}

}  // namespace almanac::sky
