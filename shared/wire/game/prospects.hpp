// Kinds of crop, warnings and the outlook for sowing, to and from their messages.
#pragma once

#include "shared/wire/game/play.hpp"

namespace almanac::wire {

template <>
inline constexpr auto kOnWire<terrain::Harm> = sky::table_of<terrain::Harm, v1::Harm>({
    {terrain::Harm::kFrost, v1::HARM_FROST},
    {terrain::Harm::kStorm, v1::HARM_STORM},
    {terrain::Harm::kDrought, v1::HARM_DROUGHT},
    {terrain::Harm::kRot, v1::HARM_ROT},
    {terrain::Harm::kColdHearths, v1::HARM_COLD_HEARTHS},
    {terrain::Harm::kIllness, v1::HARM_ILLNESS},
    {terrain::Harm::kDeparture, v1::HARM_DEPARTURE},
    {terrain::Harm::kTrial, v1::HARM_TRIAL},
});

v1::CropKind encode(const terrain::CropKind& crop);
terrain::CropKind decode(const v1::CropKind& crop);

void encode_prospects(const play::Update& update, v1::PlayResponse& out);
void decode_prospects(const v1::PlayResponse& update, play::Update& out);

}  // namespace almanac::wire
