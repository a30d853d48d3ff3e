#include "shared/wire/game/sights.hpp"

#include <algorithm>

namespace almanac::wire {
namespace {

// play_service.proto gives the layout.
constexpr int kPackedTileBytes = 6;
constexpr int kStateBytes = 3;
constexpr int kMoveNumbers = 3;
constexpr int kTerrainBits = 0x0f;
constexpr int kInGlade = 0x10;
constexpr int kIsAnothers = 0x20;
constexpr int kFrozen = 0x40;
constexpr int kSnowed = 0x80;

// Few tiles have any of these, so they are left out when they can be.
bool has_state(const terrain::Tile& tile) {
  return tile.condition != terrain::Condition::kSound || tile.crop != 0 ||
         tile.look != terrain::CropLook::kGrain;
}

void encode_tile(const play::SeenTile& seen, v1::Tile& out) {
  const auto& [position, tile] = seen;
  out.set_x(position.x);
  out.set_y(position.y);
  out.set_terrain(encode(tile.terrain));
  out.set_depth(tile.depth);
  out.set_feature(encode(tile.feature));
  out.set_level(tile.level);
  out.set_in_glade(tile.in_glade);
  out.set_is_anothers(tile.is_anothers);
  out.set_frozen(tile.frozen);
  out.set_snowed(tile.snowed);
  if (!has_state(tile)) return;
  out.set_condition(encode(tile.condition));
  out.set_look(encode(tile.look));
  out.set_crop(tile.crop);
}

std::string pack_tiles(const std::vector<play::SeenTile>& tiles, terrain::TilePos from) {
  std::string bytes(tiles.size() * kPackedTileBytes, '\0');
  auto next = bytes.begin();
  for (const auto& [position, tile] : tiles) {
    const int flags = (tile.in_glade ? kInGlade : 0) | (tile.is_anothers ? kIsAnothers : 0) |
                      (tile.frozen ? kFrozen : 0) | (tile.snowed ? kSnowed : 0);
    for (const int byte : {position.x - from.x, position.y - from.y, encode(tile.terrain) | flags,
                           int{encode(tile.feature)}, int{tile.depth}, int{tile.level}})
      *next++ = static_cast<char>(byte);
  }
  return bytes;
}

std::string pack_states(const std::vector<play::SeenTile>& tiles) {
  std::string bytes;
  if (std::ranges::none_of(tiles, has_state, &play::SeenTile::tile)) return bytes;
  for (const auto& [position, tile] : tiles) {
    for (const int byte : {int{encode(tile.condition)}, int{encode(tile.look)}, int{tile.crop}})
      bytes += static_cast<char>(byte);
  }
  return bytes;
}

void unpack_state(std::string_view bytes, terrain::Tile& tile) {
  const auto byte = [&](std::size_t index) { return static_cast<std::uint8_t>(bytes[index]); };
  tile.condition = decode_or_default<terrain::Condition>(static_cast<v1::Condition>(byte(0)));
  tile.look = decode_or_default<terrain::CropLook>(static_cast<v1::CropLook>(byte(1)));
  tile.crop = byte(2);
}

play::SeenTile unpack_tile(std::string_view bytes, terrain::TilePos from) {
  const auto byte = [&](std::size_t index) { return static_cast<std::uint8_t>(bytes[index]); };
  const auto has = [&](int flag) { return (byte(2) & flag) != 0; };
  return {decode_tile(from.x + static_cast<std::int8_t>(byte(0)),
                      from.y + static_cast<std::int8_t>(byte(1))),
          {decode_or_default<terrain::Terrain>(static_cast<v1::Terrain>(byte(2) & kTerrainBits)),
           decode_or_default<terrain::Feature>(static_cast<v1::Feature>(byte(3))), byte(4), byte(5),
           has(kInGlade), has(kIsAnothers), has(kFrozen), has(kSnowed)}};
}

template <class Message>
void encode_other(const play::OtherPlayer& other, Message& out) {
  out.set_name(other.name);
  *out.mutable_position() = encode(other.position);
  out.set_rest(encode(other.rest));
}

template <class Message>
play::OtherPlayer decode_other(const Message& other) {
  return {other.name(), decode(other.position()), decode_or_default<play::Rest>(other.rest())};
}

void encode_changes(const play::NeighbourChanges& changes, v1::NeighbourChanges& out) {
  for (const auto& [id, other] : changes.arrived) {
    auto& added = *out.add_arrived();
    added.set_id(raw(id));
    encode_other(other, added);
  }
  out.mutable_moves()->Reserve(kMoveNumbers * static_cast<int>(changes.moved.size()));
  for (const auto& [id, by] : changes.moved) {
    for (const int number : {int{raw(id)}, by.x, by.y}) out.add_moves(number);
  }
  for (const auto id : changes.left) out.add_left(raw(id));
}

play::NeighbourChanges decode_changes(const v1::NeighbourChanges& changes) {
  play::NeighbourChanges out;
  const auto id_of = [](int number) { return static_cast<play::NeighbourId>(number); };
  const auto offset = [&](int index) {
    return std::clamp(changes.moves(index), -kMaxCoordinate, kMaxCoordinate);
  };
  for (const auto& each : changes.arrived())
    out.arrived.emplace_back(id_of(each.id()), decode_other(each));
  for (int i = 0; i + kMoveNumbers <= changes.moves_size(); i += kMoveNumbers)
    out.moved.emplace_back(id_of(changes.moves(i)), terrain::TilePos{offset(i + 1), offset(i + 2)});
  for (const int id : changes.left()) out.left.push_back(id_of(id));
  return out;
}

}  // namespace

void encode_sights(const play::Update& update, TileForm form, v1::PlayResponse& out) {
  if (form == TileForm::kPacked) {
    out.set_packed_tiles(pack_tiles(update.tiles, update.self.position));
    out.set_packed_tile_states(pack_states(update.tiles));
  } else {
    for (const auto& seen : update.tiles) encode_tile(seen, *out.add_tiles());
  }
  if (!update.neighbours.empty()) encode_changes(update.neighbours, *out.mutable_neighbours());
  if (update.online) {
    out.mutable_online()->set_count(update.online->count);
    for (const auto& other : update.online->players)
      encode_other(other, *out.mutable_online()->add_players());
  }
  for (const auto& strike : update.strikes) {
    auto& added = *out.add_strikes();
    added.set_game_ms(ms(strike.time));
    *added.mutable_position() = encode(
        terrain::TilePos{static_cast<int>(strike.position.x), static_cast<int>(strike.position.y)});
  }
}

void decode_sights(const v1::PlayResponse& update, play::Update& out) {
  std::string_view states = update.packed_tile_states();
  for (std::string_view rest = update.packed_tiles(); rest.size() >= kPackedTileBytes;
       rest.remove_prefix(kPackedTileBytes)) {
    play::SeenTile& seen = out.tiles.emplace_back(unpack_tile(rest, out.self.position));
    if (states.size() < kStateBytes) continue;
    unpack_state(states, seen.tile);
    states.remove_prefix(kStateBytes);
  }
  out.neighbours = decode_changes(update.neighbours());
  if (update.has_online()) {
    auto& online = out.online.emplace(play::Online{.count = update.online().count()});
    for (const auto& other : update.online().players())
      online.players.push_back(decode_other(other));
  }
  for (const auto& strike : update.strikes())
    out.strikes.push_back({game_time(strike.game_ms()), position_of(decode(strike.position()))});
}

}  // namespace almanac::wire
