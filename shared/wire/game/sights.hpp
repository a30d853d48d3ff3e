// What a player sees, to and from the fields of an update: tiles, other players and lightning.
#pragma once

#include "shared/wire/game/play.hpp"

namespace almanac::wire {

void encode_sights(const play::Update& update, TileForm form, v1::PlayResponse& out);

// `out.self` must be decoded first.
void decode_sights(const v1::PlayResponse& update, play::Update& out);

}  // namespace almanac::wire
