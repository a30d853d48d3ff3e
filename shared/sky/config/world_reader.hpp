// Reading and writing the text of world files. Whatever a reader accepts is safe to build a
// CompiledSky from. Any thread may use a reader.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shared/base/refusal/refusal.hpp"
#include "shared/sky/config/picture_source.hpp"
#include "shared/sky/config/settings.hpp"

namespace almanac::config {

inline constexpr std::size_t kMaxFileBytes = std::size_t{4} << 20U;

// A preset is one of the world files in config/, which are compiled in.
inline constexpr std::string_view kBuiltIn = "built-in";
std::vector<std::string> preset_names();
std::span<const std::string_view> preset_name_literals();

class WorldReader {
 public:
  // Reads the sky's half of a file, and passes over the keys of the game that comes with Almanac.
  WorldReader();

  // `defaults` is the extension as a file gets it that has none of its keys.
  explicit WorldReader(const Extension& defaults);

  // A refusal has one line for each problem: "source:line: key: what was expected".
  Result<Settings> read(std::string_view toml, std::string_view source,
                        const PictureSource& pictures = {}) const;
  Result<Settings> read_preset(std::string_view name) const;

  // Reads rules that a world has stored, which may be over a limit that came after them. amend()
  // may change them before they are checked. They lack their pictures until attach_pictures().
  Result<Settings> read_stored(std::string_view toml,
                               const std::function<void(Settings&)>& amend = {}) const;

  const Settings& defaults() const { return defaults_; }

 private:
  Settings defaults_;
};

// Refuses a southern world with seasons or a longest day of its own that does not say whose they
// are. A reader leaves this to its caller, because a stored world already has its answer.
Result<void> check_hemisphere(const Settings& settings);

// A list of zones alone, which is not checked against any other rules.
Result<std::vector<sky::ZoneRules>> read_zones(std::string_view toml);
std::string write_zones(std::vector<sky::ZoneRules> zones);

// Writes every key, defaults included, so that reading the text back gives equal settings even in a
// release with other defaults.
std::string write_world(const Settings& settings);

}  // namespace almanac::config
