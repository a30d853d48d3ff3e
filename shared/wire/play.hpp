// The game's types to and from their messages.
#pragma once

#include "almanac/v1/play_service.pb.h"
#include "shared/play/messages.hpp"
#include "shared/wire/settlement.hpp"
#include "shared/wire/sky.hpp"

namespace almanac::wire {

template <>
inline constexpr auto kUnspecified<terrain::Direction> = v1::DIRECTION_UNSPECIFIED;
template <>
inline constexpr auto kUnspecified<play::Verb> = v1::VERB_UNSPECIFIED;
template <>
inline constexpr auto kUnspecified<play::Rest> = v1::REST_UNSPECIFIED;
template <>
inline constexpr auto kUnspecified<play::Deed> = v1::DEED_UNSPECIFIED;

v1::Input encode(const play::Input& input);
Result<play::Input> decode(const v1::Input& input);

v1::PlayResponse encode(const play::Update& update);
play::Update decode(const v1::PlayResponse& update);

}  // namespace almanac::wire
