// Kinds of crop, warnings and the outlook for sowing, to and from their messages.
#pragma once

#include "shared/wire/game/play.hpp"

namespace almanac::wire {

template <>
inline constexpr v1::Harm kOnWire<terrain::Harm>{};

v1::CropKind encode(const terrain::CropKind& crop);
terrain::CropKind decode(const v1::CropKind& crop);

void encode_prospects(const play::Update& update, v1::PlayResponse& out);
void decode_prospects(const v1::PlayResponse& update, play::Update& out);

}  // namespace almanac::wire
