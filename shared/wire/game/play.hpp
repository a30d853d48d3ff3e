// The game's types to and from their messages.
#pragma once

#include "almanac/v1/play_service.pb.h"
#include "shared/game/play/messages.hpp"
#include "shared/wire/game/settlement.hpp"
#include "shared/wire/sky/sky.hpp"

namespace almanac::wire {

template <>
inline constexpr v1::Direction kOnWire<terrain::Direction>{};
template <>
inline constexpr v1::Verb kOnWire<play::Verb>{};
template <>
inline constexpr v1::Rest kOnWire<play::Rest>{};
template <>
inline constexpr v1::Deed kOnWire<play::Deed>{};

v1::Input encode(const play::Input& input);
Result<play::Input> decode(const v1::Input& input);

enum class TileForm { kMessages, kPacked };

v1::PlayResponse encode(const play::Update& update, TileForm form = TileForm::kPacked);

// It reads only packed tiles.
play::Update decode(const v1::PlayResponse& update);

}  // namespace almanac::wire
