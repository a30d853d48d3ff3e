#include "shared/wire/sky/storms.hpp"

#include "shared/wire/sky/sky.hpp"

namespace almanac::wire {
namespace {

v1::StormFix encode_fix(const sky::StormFix& fix) {
  v1::StormFix out;
  out.set_game_ms(ms(fix.time));
  *out.mutable_position() = encode(fix.position);
  out.set_wind_mps(fix.wind_mps);
  return out;
}

double within_map(double tiles) { return std::abs(tiles) <= 2 * sky::kMaxCoordinate ? tiles : 0; }

sky::StormFix decode_fix(const v1::StormFix& fix) {
  return {game_time(std::max<std::int64_t>(fix.game_ms(), 0)),
          {within_map(fix.position().x()), within_map(fix.position().y())},
          within_map(fix.wind_mps())};
}

}  // namespace

v1::Storm encode(const sky::StormTrack& track, GameTime now) {
  v1::Storm out;
  out.set_id(track.id);
  out.set_name(*track.name);
  set_kind(track.kind, out);
  out.set_override_id(raw(track.sent_as.value_or(OverrideId{0})));
  out.set_radius_tiles(track.radius);
  out.set_eye_tiles(track.eye);
  out.set_clockwise(track.is_southern);
  if (const auto fix = track.at(now)) *out.mutable_now() = encode_fix(*fix);
  for (const sky::StormFix& fix : track.fixes) *out.add_track() = encode_fix(fix);
  out.set_track_is_whole(track.ends_in_sight);
  if (track.landfall) *out.mutable_landfall() = encode_fix(*track.landfall);
  out.set_landfall_zone_id(track.landfall_zone_id);
  return out;
}

std::optional<sky::StormTrack> decode(const v1::Storm& storm) {
  sky::StormTrack track{.id = text::printable(storm.id()),
                        .name = sky::SharedValue(text::printable(storm.name())),
                        .kind = kind_of(storm, false),
                        .radius = within_map(storm.radius_tiles()),
                        .eye = within_map(storm.eye_tiles()),
                        .is_southern = storm.clockwise(),
                        .ends_in_sight = storm.track_is_whole(),
                        .landfall_zone_id = text::printable(storm.landfall_zone_id())};
  if (storm.override_id() != 0) track.sent_as = OverrideId{storm.override_id()};
  for (const v1::StormFix& fix : storm.track()) track.fixes.push_back(decode_fix(fix));
  if (storm.has_landfall()) track.landfall = decode_fix(storm.landfall());
  if (track.fixes.empty() || !std::ranges::is_sorted(track.fixes, {}, &sky::StormFix::time))
    return std::nullopt;
  return track;
}

}  // namespace almanac::wire
