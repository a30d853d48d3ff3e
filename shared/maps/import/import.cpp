#include "shared/maps/import/import.hpp"

#include <cerrno>
#include <cmath>
#include <fstream>
#include <nlohmann/json.hpp>

#include "shared/base/files/text_file.hpp"
#include "shared/base/text/unicode.hpp"
#include "shared/maps/import/azgaar_world.hpp"
#include "shared/maps/import/heightmap_world.hpp"
#include "shared/maps/import/tiled_world.hpp"
#include "shared/maps/import/tiled_xml.hpp"
#include "shared/maps/png/png_reader.hpp"
#include "shared/sky/config/world_reader.hpp"
#include "shared/sky/zones/cell.hpp"

namespace almanac::maps {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxTextMiB = 128;

constexpr std::string_view kWhatIsRead =
    "give a heightmap as PNG, Azgaar's \"Full\" JSON, or Tiled's .tmx or .tmj";
constexpr std::string_view kHowToExport =
    "in Azgaar's generator, choose Export, and then \"full\" under \"Export to JSON\"";

std::string first_bytes(std::istream& content, std::size_t count) {
  std::string bytes(count, '\0');
  content.seekg(0).read(bytes.data(), std::ssize(bytes));
  content.seekg(0);
  return bytes;
}

Result<WorldDraft> draft_from_text(std::string_view text, const fs::path& path,
                                   const ImportOptions& options) {
  const std::string_view start = text::trim(text).substr(0, 512);
  const bool is_from_azgaar = start.find("azgaar.github.io") != std::string_view::npos;
  if (!start.starts_with('{') && !start.starts_with('<'))
    return is_from_azgaar
               ? refuse(Reason::kBadArgument,
                        "is Azgaar's own .map file, which cannot be imported; load it and, {}",
                        kHowToExport)
               : refuse(Reason::kBadArgument, "is {}; {}",
                        start.empty() ? "empty" : "no kind of map that can be imported",
                        kWhatIsRead);
  const auto document = start.starts_with('<') ? parse_tiled_xml(text) : parse_json(text);
  if (!document) return pass_on(document);
  const Node root(*document);
  const bool is_tiled = root.has("layers") && root.has("tilewidth");
  if (!is_tiled && !root.has("info"))
    return refuse(Reason::kBadArgument, "is neither a map of Tiled nor an export of Azgaar's; {}",
                  kWhatIsRead);
  if (options.height_range_m)
    return refuse(Reason::kBadArgument, "is not a heightmap, so leave out --height-range-m");
  if (is_tiled && options.area)
    return refuse(Reason::kBadArgument,
                  "is a map of Tiled, whose tiles are ours, so leave out --area");
  if (is_tiled) return tiled_world(root, path.parent_path());
  if (!root.has("grid") || !root.has("pack"))
    return refuse(Reason::kBadArgument, "is Azgaar's {} export, which lacks {}; {}",
                  root.has("pack") ? "\"Minimal\"" : "\"pack cells\" or \"grid cells\"",
                  root.has("pack") ? "the heights and the climate" : "part of the map",
                  kHowToExport);
  return azgaar_world(read_azgaar_map(root), options.area);
}

Result<WorldDraft> draft_from(std::istream& content, const fs::path& path,
                              const ImportOptions& options) {
  const auto size = static_cast<std::size_t>(content.seekg(0, std::ios::end).tellg());
  const std::string start = first_bytes(content, std::min<std::size_t>(size, 32));
  if (!picture_format(start).empty() || text::equal_in_any_case(path.extension().string(), ".png"))
    return heightmap_world(content, options.height_range_m, options.area);
  if (start.starts_with("\x1f\x8b") || start.starts_with("PK\x03\x04"))
    return refuse(Reason::kBadArgument, "is compressed; unpack it, and {}", kWhatIsRead);
  if (size > kMaxTextMiB << 20U)
    return refuse(Reason::kOverLimit,
                  "is larger than the limit of {} MiB; export it with fewer cells or layers",
                  kMaxTextMiB);
  const auto text = text::to_plain_utf8(first_bytes(content, size));
  if (!text)
    return refuse(Reason::kBadText, "cannot be read as text ({}); {}", text.error().message,
                  kWhatIsRead);
  try {
    return draft_from_text(*text, path, options);
  } catch (const Malformed& why) {
    return refuse(Reason::kBadArgument, "{}; save or export the map again", why.what());
  }
}

Result<void> check_options(const ImportOptions& options) {
  if (const auto& range = options.height_range_m) {
    const auto [low, high] = *range;
    if (!(-sky::kHighestAltitudeM <= low && low < high && high <= sky::kHighestAltitudeM))
      return refuse(Reason::kBadArgument,
                    "--height-range-m needs the height of black and then the greater one of white, "
                    "from -{0} to {0} metres",
                    sky::kHighestAltitudeM);
  }
  if (const auto& area = options.area) {
    const auto is_near = [](double tiles) { return std::abs(tiles) <= sky::kMaxCoordinate; };
    if (!(area->width >= 1 && area->height >= 1) ||
        !std::ranges::all_of(std::array{area->x, area->y, area->width, area->height}, is_near))
      return refuse(Reason::kBadArgument,
                    "--area needs X,Y,WIDTH,HEIGHT, of at least 1 by 1 tiles and with no number "
                    "over {:.0f}",
                    sky::kMaxCoordinate);
  }
  return {};
}

}  // namespace

Result<Import> import_map(std::istream& content, const fs::path& path,
                          const ImportOptions& options) {
  if (const auto sound = check_options(options); !sound) return pass_on(sound);
  const std::string label = text::printable(path.string());
  auto draft = draft_from(content, path, options);
  if (!draft) return refuse(draft.error().reason, "{} {}", label, draft.error().message);
  if (draft->name.empty()) draft->name = as_name(path.stem().string());
  std::string toml = to_toml(*draft);
  if (toml.size() > config::kMaxFileBytes)
    return refuse(Reason::kOverLimit,
                  "{} would make a world file over the limit of {} MiB; give it fewer or simpler "
                  "shapes",
                  label, config::kMaxFileBytes >> 20U);
  auto settings = read_draft(toml, draft->map);
  if (!settings)
    return refuse(Reason::kBadArgument, "{} would make a world that is refused:\n{}", label,
                  settings.error().message);
  return Import{std::move(draft->kind), std::move(*settings), files_of(std::move(toml), draft->map),
                std::move(draft->notes)};
}

Result<Import> import_map(const fs::path& path, const ImportOptions& options) {
  const std::string label = text::printable(path.string());
  if (std::error_code ignored; fs::exists(path, ignored) && !fs::is_regular_file(path, ignored))
    return refuse(Reason::kBadArgument, "{} is not an ordinary file; {}", label, kWhatIsRead);
  std::ifstream content(path, std::ios::binary);
  if (!content)
    return refuse(Reason::kBadArgument, "cannot read {}: {}", label,
                  std::generic_category().message(errno));
  return import_map(content, path, options);
}

}  // namespace almanac::maps
