// Reading and writing world files. Whatever read_world() accepts is safe to build a CompiledSky
// from.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <functional>
#include "shared/config/settings.hpp"
#include "shared/refusal/refusal.hpp"

namespace almanac::config {

inline constexpr std::size_t kMaxFileBytes = std::size_t{4} << 20U;

// A refusal has one line for each problem: "source:line: key: what was expected".
Result<Settings> read_world(std::string_view toml, std::string_view source);

Result<Settings> load_world(const std::string& path);

// Refuses a southern world with seasons or a longest day of its own that does not say whose they
// are. The readers leave this to their caller, because a stored world already has its answer.
Result<void> check_hemisphere(const Settings& settings);

// Reads rules that a world has stored, which may be over a limit that came after them. amend() may
// change them before they are checked.
Result<Settings> read_stored_world(std::string_view toml,
                                   const std::function<void(Settings&)>& amend = {});

// A list of zones alone, which is not checked against any other rules.
Result<std::vector<sky::ZoneRules>> read_zones(std::string_view toml);
std::string write_zones(std::vector<sky::ZoneRules> zones);

// A preset is one of the world files in config/, which are compiled in.
inline constexpr std::string_view kBuiltIn = "built-in";
std::vector<std::string> preset_names();
Result<Settings> load_preset(std::string_view name);

const Settings& built_in_world();

// Writes every key, defaults included, so that reading the text back gives equal settings even in a
// release with other defaults.
std::string write_world(const Settings& settings);

}  // namespace almanac::config
