// A settlement's report to and from its message.
#pragma once

#include "almanac/v1/settlement.pb.h"
#include "shared/play/colony.hpp"
#include "shared/wire/land.hpp"

namespace almanac::wire {

template <>
inline constexpr auto kUnspecified<play::Role> = v1::ROLE_UNSPECIFIED;
template <>
inline constexpr auto kUnspecified<play::Activity> = v1::ACTIVITY_UNSPECIFIED;
template <>
inline constexpr auto kUnspecified<play::MoraleTier> = v1::MORALE_TIER_UNSPECIFIED;
template <>
inline constexpr auto kUnspecified<play::SpiritTier> = v1::SPIRIT_TIER_UNSPECIFIED;
template <>
inline constexpr auto kUnspecified<play::StreamState> = v1::STREAM_STATE_UNSPECIFIED;
template <>
inline constexpr auto kUnspecified<play::RevelPhase> = v1::REVEL_PHASE_UNSPECIFIED;

v1::Settlement encode(const play::SettlementReport& report);
play::SettlementReport decode(const v1::Settlement& settlement);

v1::ChronicleEntry encode(const play::ChronicleEntry& entry);
play::ChronicleEntry decode(const v1::ChronicleEntry& entry);

}  // namespace almanac::wire
