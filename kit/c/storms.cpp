// Cyclones and their tracks.
#include "kit/c/translate.hpp"
#include "kit/c/world.hpp"
#include "shared/sky/queries/storm_tracks.hpp"
#include "shared/sky/storms/cyclone.hpp"

namespace almanac::c {
namespace {

static_assert(ALMANAC_MAX_FIXES == sky::kMostTrackLegs + 1);

std::vector<sky::StormTrack> tracks_between(const almanac_world* world, std::int64_t from_ms,
                                            std::int64_t until_ms) {
  const auto [timeline, from] = Moment(world, from_ms);
  const GameTime until = Moment(world, until_ms).time;
  if (until < from) throw Refusal{Reason::kBadTime, "a span cannot end before it starts"};
  return accepted(storm_tracks(timeline, {from, until}));
}

almanac_fix fix_to_c(const std::optional<sky::StormFix>& fix) {
  if (!fix) return {.game_ms = -1};
  return {ms(fix->time), fix->position.x, fix->position.y, fix->wind_mps};
}

}  // namespace
}  // namespace almanac::c

using namespace almanac;
using namespace almanac::c;

bool almanac_storms(const almanac_world* world, int64_t from_ms, int64_t until_ms, size_t capacity,
                    almanac_storm* storms, size_t* total, almanac_error* error) {
  return guarded(error, [&] {
    const auto tracks = tracks_between(world, from_ms, until_ms);
    write_list(given_array(storms, capacity, "storms"), total, tracks.size(), [&](std::size_t i) {
      const sky::StormTrack& track = tracks[i];
      return almanac_storm{.now = fix_to_c(track.at(game_time(from_ms))),
                           .landfall = fix_to_c(track.landfall),
                           .start_ms = ms(track.fixes.front().time),
                           .end_ms = ms(track.fixes.back().time),
                           .radius_tiles = track.radius,
                           .eye_tiles = track.eye,
                           .clockwise = track.is_southern,
                           .forced = track.sent_as.has_value(),
                           .kind = to_c(track.kind),
                           .name = to_c(track.name)};
    });
  });
}

bool almanac_storm_track(const almanac_world* world, int64_t from_ms, int64_t until_ms,
                         size_t index, size_t capacity, almanac_fix* fixes, size_t* total,
                         almanac_error* error) {
  return guarded(error, [&] {
    const auto tracks = tracks_between(world, from_ms, until_ms);
    if (index >= tracks.size())
      throw Refusal{Reason::kBadArgument,
                    fmt::format("that span has no storm at the index {}", index)};
    const auto& own = tracks[index].fixes;
    write_list(given_array(fixes, capacity, "fixes"), total, own.size(),
               [&](std::size_t i) { return fix_to_c(own[i]); });
  });
}
