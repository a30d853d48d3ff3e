// The version, and the names that are the same in every world.
#include "almanac/almanac.h"
#include "shared/sky/config/world_reader.hpp"
#include "shared/sky/queries/fields.hpp"

namespace almanac::c {
namespace {

// Each of these names is a whole string, with a zero byte after it.
const char* name_at(std::span<const std::string_view> names, std::int32_t index) {
  return index < 0 || index >= std::ssize(names) ? nullptr
                                                 : names[static_cast<std::size_t>(index)].data();
}

}  // namespace
}  // namespace almanac::c

using namespace almanac;
using namespace almanac::c;

const char* almanac_version() { return ALMANAC_VERSION; }
const char* almanac_state_name(int32_t state) { return name_at(sky::kNames<sky::State>, state); }
const char* almanac_season_name(int32_t season) {
  return name_at(sky::kNames<sky::Season>, season);
}
const char* almanac_band_name(int32_t band) { return name_at(sky::kNames<sky::Band>, band); }
const char* almanac_field_name(int32_t index) { return name_at(sky::kNames<sky::Field>, index); }
const char* almanac_preset_name(int32_t index) {
  return name_at(config::preset_name_literals(), index);
}

const char* almanac_moon_phase_name(int32_t phase) {
  return name_at(sky::kNames<sky::MoonPhase>, phase);
}
