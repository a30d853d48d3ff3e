// The game's types to and from their messages.
#pragma once

#include "almanac/v1/play_service.pb.h"
#include "shared/game/play/messages.hpp"
#include "shared/wire/game/settlement.hpp"
#include "shared/wire/sky/sky.hpp"

namespace almanac::wire {

template <>
inline constexpr auto kOnWire<terrain::Direction> =
    sky::table_of<terrain::Direction, v1::Direction>({
        {terrain::Direction::kNorth, v1::DIRECTION_NORTH},
        {terrain::Direction::kEast, v1::DIRECTION_EAST},
        {terrain::Direction::kSouth, v1::DIRECTION_SOUTH},
        {terrain::Direction::kWest, v1::DIRECTION_WEST},
    });

template <>
inline constexpr auto kOnWire<play::Verb> = sky::table_of<play::Verb, v1::Verb>({
    {play::Verb::kLook, v1::VERB_LOOK},
    {play::Verb::kStep, v1::VERB_STEP},
    {play::Verb::kDrink, v1::VERB_DRINK},
    {play::Verb::kEat, v1::VERB_EAT},
    {play::Verb::kForage, v1::VERB_FORAGE},
    {play::Verb::kGather, v1::VERB_GATHER},
    {play::Verb::kPlant, v1::VERB_PLANT},
    {play::Verb::kHarvest, v1::VERB_HARVEST},
    {play::Verb::kLightFire, v1::VERB_LIGHT_FIRE},
    {play::Verb::kSay, v1::VERB_SAY},
    {play::Verb::kSleep, v1::VERB_SLEEP},
    {play::Verb::kWait, v1::VERB_WAIT},
    {play::Verb::kWaitForWeather, v1::VERB_WAIT_FOR_WEATHER},
    {play::Verb::kWake, v1::VERB_WAKE},
    {play::Verb::kFound, v1::VERB_FOUND},
    {play::Verb::kBuild, v1::VERB_BUILD},
    {play::Verb::kClear, v1::VERB_CLEAR},
    {play::Verb::kStore, v1::VERB_STORE},
    {play::Verb::kQueue, v1::VERB_QUEUE},
    {play::Verb::kUnqueue, v1::VERB_UNQUEUE},
    {play::Verb::kAssign, v1::VERB_ASSIGN},
    {play::Verb::kMark, v1::VERB_MARK},
    {play::Verb::kUnmark, v1::VERB_UNMARK},
    {play::Verb::kRevel, v1::VERB_REVEL},
    {play::Verb::kWho, v1::VERB_WHO},
    {play::Verb::kShout, v1::VERB_SHOUT},
    {play::Verb::kInvite, v1::VERB_INVITE},
    {play::Verb::kJoin, v1::VERB_JOIN},
    {play::Verb::kLeave, v1::VERB_LEAVE},
    {play::Verb::kExpel, v1::VERB_EXPEL},
    {play::Verb::kGive, v1::VERB_GIVE},
    {play::Verb::kCover, v1::VERB_COVER},
    {play::Verb::kWater, v1::VERB_WATER},
    {play::Verb::kBrace, v1::VERB_BRACE},
    {play::Verb::kFarm, v1::VERB_FARM},
    {play::Verb::kFallow, v1::VERB_FALLOW},
});

template <>
inline constexpr auto kOnWire<play::Rest> = sky::table_of<play::Rest, v1::Rest>({
    {play::Rest::kAwake, v1::REST_AWAKE},
    {play::Rest::kAsleep, v1::REST_ASLEEP},
    {play::Rest::kWaiting, v1::REST_WAITING},
});

template <>
inline constexpr auto kOnWire<play::Deed> = sky::table_of<play::Deed, v1::Deed>({
    {play::Deed::kDrank, v1::DEED_DRANK},
    {play::Deed::kAte, v1::DEED_ATE},
    {play::Deed::kGathered, v1::DEED_GATHERED},
    {play::Deed::kPlanted, v1::DEED_PLANTED},
    {play::Deed::kHarvested, v1::DEED_HARVESTED},
    {play::Deed::kLitFire, v1::DEED_LIT_FIRE},
    {play::Deed::kFounded, v1::DEED_FOUNDED},
    {play::Deed::kBuiltDwelling, v1::DEED_BUILT_DWELLING},
    {play::Deed::kRested, v1::DEED_RESTED},
    {play::Deed::kBuiltMore, v1::DEED_BUILT_MORE},
    {play::Deed::kSteered, v1::DEED_STEERED},
});

v1::Input encode(const play::Input& input);
Result<play::Input> decode(const v1::Input& input);

enum class TileForm { kMessages, kPacked };

v1::PlayResponse encode(const play::Update& update, TileForm form = TileForm::kPacked);

// It reads only packed tiles.
play::Update decode(const v1::PlayResponse& update);

}  // namespace almanac::wire
