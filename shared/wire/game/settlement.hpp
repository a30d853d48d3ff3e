// A settlement's report to and from its message.
#pragma once

#include "almanac/v1/settlement.pb.h"
#include "shared/game/play/settlement.hpp"
#include "shared/wire/game/land.hpp"

namespace almanac::wire {

template <>
inline constexpr v1::Role kOnWire<play::Role>{};
template <>
inline constexpr v1::Activity kOnWire<play::Activity>{};
template <>
inline constexpr v1::Trait kOnWire<play::Trait>{};
template <>
inline constexpr v1::Topic kOnWire<play::Topic>{};
template <>
inline constexpr v1::MoraleTier kOnWire<play::MoraleTier>{};
template <>
inline constexpr v1::SpiritTier kOnWire<play::SpiritTier>{};
template <>
inline constexpr v1::StreamState kOnWire<play::StreamState>{};
template <>
inline constexpr v1::RevelPhase kOnWire<play::RevelPhase>{};

template <>
inline constexpr v1::TrialKind kOnWire<terrain::TrialKind>{};

v1::Settlement encode(const play::SettlementReport& report);
play::SettlementReport decode(const v1::Settlement& settlement);

v1::ChronicleEntry encode(const play::ChronicleEntry& entry);
play::ChronicleEntry decode(const v1::ChronicleEntry& entry);

}  // namespace almanac::wire
