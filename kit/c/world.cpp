// Making and freeing worlds, and what each says of itself.
#include "kit/c/world.hpp"

#include "kit/c/translate.hpp"
#include "kit/c/world_file.hpp"
#include "kit/world_text.hpp"

namespace almanac::c {
namespace {

almanac_world* handle_of(sky::Replica replica) { return new almanac_world{std::move(replica)}; }

std::string_view given_bytes(const void* bytes, std::size_t size, std::string_view name) {
  return {given_array(static_cast<const char*>(bytes), size, name).data(), size};
}

}  // namespace
}  // namespace almanac::c

using namespace almanac;
using namespace almanac::c;

almanac_world* almanac_world_from_preset(const char* name, uint64_t seed, almanac_error* error) {
  return guarded(error, [&] {
    return handle_of(sky::Replica::natural(
        accepted(config::WorldReader().read_preset(given_text(name, "name"))), Seed{seed}));
  });
}

almanac_world* almanac_world_from_toml(const char* text, size_t size, uint64_t seed,
                                       almanac_error* error) {
  return guarded(error, [&] {
    return handle_of(sky::Replica::natural(
        accepted(kit::read_world_text(given_bytes(text, size, "text"), decode_world_file)),
        Seed{seed}));
  });
}

almanac_world* almanac_world_from_timeline(const void* bytes, size_t size, almanac_error* error) {
  return guarded(error, [&] {
    return handle_of(accepted(sky::Replica::load(given_bytes(bytes, size, "bytes"))));
  });
}

almanac_world* almanac_world_updated(const almanac_world* world, const void* bytes, size_t size,
                                     almanac_error* error) {
  return guarded(error, [&] {
    const sky::Replica& before = replica_of(world);
    return handle_of(accepted(before.updated(given_bytes(bytes, size, "bytes"))));
  });
}

almanac_world* almanac_world_with_cache_bytes(const almanac_world* world, size_t max_bytes,
                                              almanac_error* error) {
  return guarded(error, [&] { return handle_of(replica_of(world).with_cache_bytes(max_bytes)); });
}

void almanac_world_free(almanac_world* world) { delete world; }

const char* almanac_world_id(const almanac_world* world) {
  return world == nullptr ? nullptr : world->replica.world_id().c_str();
}

uint64_t almanac_world_seed(const almanac_world* world) {
  return world == nullptr ? 0 : raw(world->replica.seed());
}

int64_t almanac_world_start_ms(const almanac_world* world) {
  return world == nullptr ? 0 : ms(world->replica.settings().clock.start);
}

int64_t almanac_world_last_ms(const almanac_world* world) {
  return world == nullptr ? 0 : ms(world->replica.timeline().calendar().last_moment());
}

bool almanac_world_map(const almanac_world* world, almanac_area* map, almanac_error* error) {
  return guarded(error, [&] {
    const auto [x, y, width, height] = replica_of(world).settings().sky.map;
    given(map, "map") = {x, y, width, height};
  });
}

bool almanac_zones(const almanac_world* world, int64_t game_ms, size_t capacity,
                   almanac_zone* zones, size_t* total, almanac_error* error) {
  return guarded(error, [&] {
    const sky::CompiledSky& rules = Moment(world, game_ms).rules();
    write_list(given_array(zones, capacity, "zones"), total, rules.zone_count(),
               [&](std::size_t i) { return to_c(rules.zone(static_cast<sky::ZoneNumber>(i))); });
  });
}

bool almanac_biomes(const almanac_world* world, int64_t game_ms, size_t capacity, const char** ids,
                    size_t* total, almanac_error* error) {
  return guarded(error, [&] {
    const auto& all = Moment(world, game_ms).rules().biome_ids();
    write_list(given_array(ids, capacity, "ids"), total, all.size(),
               [&](std::size_t i) { return to_c(all[i]); });
  });
}

bool almanac_kinds(const almanac_world* world, int64_t game_ms, size_t capacity,
                   almanac_kind* kinds, size_t* total, almanac_error* error) {
  return guarded(error, [&] {
    const sky::Kinds& all = Moment(world, game_ms).rules().kinds();
    write_list(given_array(kinds, capacity, "kinds"), total, all.numbers().size(),
               [&](std::size_t i) { return to_c(all.of(all.numbers()[i])); });
  });
}

const char* almanac_value_name(const almanac_values* values, int32_t index) {
  if (values == nullptr || index < 0 || index >= std::ssize(from_c(values))) return nullptr;
  return std::next(from_c(values).begin(), index)->first.c_str();
}

double almanac_value(const almanac_values* values, const char* name, double if_absent) {
  if (values == nullptr || name == nullptr) return if_absent;
  // find() would make a std::string, which can throw.
  for (const auto& [key, value] : from_c(values)) {
    if (key == name) return value;
  }
  return if_absent;
}
