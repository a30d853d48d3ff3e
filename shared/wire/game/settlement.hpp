// A settlement's report to and from its message.
#pragma once

#include "almanac/v1/settlement.pb.h"
#include "shared/game/play/settlement.hpp"
#include "shared/wire/game/land.hpp"

namespace almanac::wire {

template <>
inline constexpr auto kOnWire<play::Role> = sky::table_of<play::Role, v1::Role>({
    {play::Role::kGatherer, v1::ROLE_GATHERER},
    {play::Role::kBuilder, v1::ROLE_BUILDER},
    {play::Role::kComposer, v1::ROLE_COMPOSER},
});

template <>
inline constexpr auto kOnWire<play::Activity> = sky::table_of<play::Activity, v1::Activity>({
    {play::Activity::kIdle, v1::ACTIVITY_IDLE},
    {play::Activity::kStrolling, v1::ACTIVITY_STROLLING},
    {play::Activity::kEating, v1::ACTIVITY_EATING},
    {play::Activity::kForaging, v1::ACTIVITY_FORAGING},
    {play::Activity::kResting, v1::ACTIVITY_RESTING},
    {play::Activity::kSheltering, v1::ACTIVITY_SHELTERING},
    {play::Activity::kGathering, v1::ACTIVITY_GATHERING},
    {play::Activity::kHauling, v1::ACTIVITY_HAULING},
    {play::Activity::kBuilding, v1::ACTIVITY_BUILDING},
    {play::Activity::kClearing, v1::ACTIVITY_CLEARING},
    {play::Activity::kComposing, v1::ACTIVITY_COMPOSING},
    {play::Activity::kRevelling, v1::ACTIVITY_REVELLING},
    {play::Activity::kFarming, v1::ACTIVITY_FARMING},
});

template <>
inline constexpr auto kOnWire<play::Trait> = sky::table_of<play::Trait, v1::Trait>({
    {play::Trait::kLovesRain, v1::TRAIT_LOVES_RAIN},
    {play::Trait::kFearsStorms, v1::TRAIT_FEARS_STORMS},
    {play::Trait::kFeelsTheCold, v1::TRAIT_FEELS_THE_COLD},
    {play::Trait::kHardy, v1::TRAIT_HARDY},
    {play::Trait::kLovesSun, v1::TRAIT_LOVES_SUN},
    {play::Trait::kLovesFog, v1::TRAIT_LOVES_FOG},
});

template <>
inline constexpr auto kOnWire<play::Topic> = sky::table_of<play::Topic, v1::Topic>({
    {play::Topic::kOther, v1::TOPIC_OTHER},
    {play::Topic::kFounding, v1::TOPIC_FOUNDING},
    {play::Topic::kSong, v1::TOPIC_SONG},
    {play::Topic::kBuilding, v1::TOPIC_BUILDING},
    {play::Topic::kRepair, v1::TOPIC_REPAIR},
    {play::Topic::kRevel, v1::TOPIC_REVEL},
    {play::Topic::kNewcomer, v1::TOPIC_NEWCOMER},
    {play::Topic::kHelp, v1::TOPIC_HELP},
    {play::Topic::kHarvest, v1::TOPIC_HARVEST},
    {play::Topic::kGoal, v1::TOPIC_GOAL},
    {play::Topic::kTrialWeathered, v1::TOPIC_TRIAL_WEATHERED},
    {play::Topic::kHunger, v1::TOPIC_HUNGER},
    {play::Topic::kCropLoss, v1::TOPIC_CROP_LOSS},
    {play::Topic::kCold, v1::TOPIC_COLD},
    {play::Topic::kIllness, v1::TOPIC_ILLNESS},
    {play::Topic::kDamage, v1::TOPIC_DAMAGE},
    {play::Topic::kDeparture, v1::TOPIC_DEPARTURE},
});

template <>
inline constexpr auto kOnWire<play::MoraleTier> = sky::table_of<play::MoraleTier, v1::MoraleTier>({
    {play::MoraleTier::kInspired, v1::MORALE_TIER_INSPIRED},
    {play::MoraleTier::kNormal, v1::MORALE_TIER_NORMAL},
    {play::MoraleTier::kStressed, v1::MORALE_TIER_STRESSED},
    {play::MoraleTier::kBreaking, v1::MORALE_TIER_BREAKING},
});

template <>
inline constexpr auto kOnWire<play::SpiritTier> = sky::table_of<play::SpiritTier, v1::SpiritTier>({
    {play::SpiritTier::kHarmony, v1::SPIRIT_TIER_HARMONY},
    {play::SpiritTier::kTension, v1::SPIRIT_TIER_TENSION},
    {play::SpiritTier::kDispleasure, v1::SPIRIT_TIER_DISPLEASURE},
    {play::SpiritTier::kAnger, v1::SPIRIT_TIER_ANGER},
});

template <>
inline constexpr auto kOnWire<play::StreamState> =
    sky::table_of<play::StreamState, v1::StreamState>({
        {play::StreamState::kFlowing, v1::STREAM_STATE_FLOWING},
        {play::StreamState::kLow, v1::STREAM_STATE_LOW},
        {play::StreamState::kHigh, v1::STREAM_STATE_HIGH},
        {play::StreamState::kFrozen, v1::STREAM_STATE_FROZEN},
    });

template <>
inline constexpr auto kOnWire<play::RevelPhase> = sky::table_of<play::RevelPhase, v1::RevelPhase>({
    {play::RevelPhase::kGathering, v1::REVEL_PHASE_GATHERING},
    {play::RevelPhase::kPerformance, v1::REVEL_PHASE_PERFORMANCE},
    {play::RevelPhase::kAftermath, v1::REVEL_PHASE_AFTERMATH},
});

v1::Settlement encode(const play::SettlementReport& report);
play::SettlementReport decode(const v1::Settlement& settlement);

v1::ChronicleEntry encode(const play::ChronicleEntry& entry);
play::ChronicleEntry decode(const v1::ChronicleEntry& entry);

}  // namespace almanac::wire
