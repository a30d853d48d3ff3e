#include "shared/game/config/source.hpp"

#include <algorithm>
#include <filesystem>

namespace almanac::config {

Result<Settings> Source::load() const {
  auto settings = read();
  if (const auto clear = settings ? check_hemisphere(*settings) : Result<void>(); !clear)
    return refuse(Reason::kBadWorldFile, "{}: {}", label(), clear.error().message);
  return settings;
}

Result<Settings> Source::read() const {
  if (!file) return load_preset(preset.value_or(std::string(kBuiltIn)));
  auto settings = load_world(*file);
  const std::string stem = std::filesystem::path(*file).stem();
  if (std::error_code error; !settings && !std::filesystem::exists(*file, error) &&
                             std::ranges::count(preset_names(), stem) > 0)
    settings.error().message += fmt::format("; did you mean --preset {}?", stem);
  return settings;
}

std::string Source::label() const {
  return text::printable(file.value_or("the preset " + preset.value_or(std::string(kBuiltIn))));
}

}  // namespace almanac::config
