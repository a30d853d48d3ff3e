// `map import` and `map export`, which each fill a folder with a world file and its pictures.
#include <deque>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "client/ctl/commands.hpp"
#include "client/ctl/draft.hpp"
#include "shared/base/text/integer.hpp"
#include "shared/base/text/unicode.hpp"
#include "shared/cli/world_source.hpp"
#include "shared/maps/import/import.hpp"
#include "shared/sky/replica/replica.hpp"

namespace almanac::ctl {
namespace {

namespace fs = std::filesystem;

class OutFolder {
 public:
  void add_flags(CLI::App& flags) {
    flags.add_option("--out", folder_, "Where to write world.toml and its pictures")
        ->type_name("FOLDER")
        ->required();
    flags.add_flag("--force", replaces_, "Replace files of the same names in that folder");
  }

  // No file takes its name until all are written.
  void fill(const std::vector<maps::NamedFile>& files) const {
    or_fail(check_room(files));
    std::error_code error;
    const bool is_new = fs::create_directories(folder_, error);
    if (error)
      or_fail<void>(refuse(Reason::kBadArgument, "cannot make the folder {}: {}",
                           text::quote(folder_), error.message()));
    try {
      std::deque<Draft> drafts;
      for (const auto& [name, bytes] : files) {
        drafts.emplace_back(path_of(name)).share();
        drafts.back().append(bytes);
      }
      for (const Draft& draft : drafts) draft.keep();
    } catch (const Failed&) {
      if (is_new) fs::remove(folder_, error);
      throw;
    }
  }

  void report(const Session& session, const std::string& heading,
              const std::vector<maps::NamedFile>& files,
              const std::vector<std::string>& notes) const {
    std::vector<std::string> names;
    names.reserve(files.size());
    for (const maps::NamedFile& file : files) names.push_back(file.name);
    if (session.options.json) {
      std::cout << wire::json_line({{"folder", folder_}, {"files", names}, {"notes", notes}})
                << '\n';
      return;
    }
    std::cout << heading
              << text::printable(fmt::format("Wrote {} to {}.", text::list(names), folder_))
              << '\n';
    for (const std::string& note : notes) std::cout << "Note: " << note << '\n';
    std::cout << fmt::format(
        "\nRun it as a new world, and open http://localhost:7702 to watch it:\n"
        "  almanac-server --config {0} --data {1} --http-listen 127.0.0.1:7702\n"
        "Or see what its years will be like:\n"
        "  almanacctl climate report {0}\n",
        as_argument(path_of(maps::kWorldFileName)), as_argument(path_of("data")));
  }

 private:
  std::string path_of(std::string_view name) const { return fs::path(folder_) / name; }

  static std::string as_argument(const std::string& path) {
    const std::string shown = text::printable(path);
    return shown.find(' ') == std::string::npos ? shown : fmt::format("\"{}\"", shown);
  }

  Result<void> check_room(const std::vector<maps::NamedFile>& files) const {
    std::vector<std::string> taken;
    for (const maps::NamedFile& file : files) {
      std::error_code ignored;
      const fs::file_status status = fs::symlink_status(path_of(file.name), ignored);
      if (fs::is_directory(status))
        return refuse(Reason::kNameTaken, "{} is a folder; give --out another folder",
                      text::printable(path_of(file.name)));
      if (fs::exists(status) && !replaces_) taken.push_back(text::printable(file.name));
    }
    if (taken.empty()) return {};
    return refuse(Reason::kNameTaken,
                  "{} already has {}; give --out a new folder, or --force to replace what is there",
                  text::printable(folder_), text::list(taken));
  }

  std::string folder_;
  bool replaces_ = false;
};

Action import_map(CLI::App& flags) {
  struct ImportFlags {
    std::string file;
    std::vector<double> range;
    std::vector<double> area;
    OutFolder out;
  };
  const auto arguments = std::make_shared<ImportFlags>();
  add_text(flags, "file", "FILE", &arguments->file,
           "A heightmap PNG, the \"Full\" JSON of Azgaar's Fantasy Map Generator, or Tiled's .tmx "
           "or .tmj");
  arguments->out.add_flags(flags);
  flags
      .add_option("--height-range-m", arguments->range,
                  "For a heightmap: the heights of black and of white. The sea is at 0")
      ->type_name("LOW,HIGH")
      ->delimiter(',')
      ->expected(2);
  flags
      .add_option(
          "--area", arguments->area,
          "The tiles that a heightmap or Azgaar's map covers (default: one for each of its pixels)")
      ->type_name("X,Y,WIDTH,HEIGHT")
      ->delimiter(',')
      ->expected(4);
  return [arguments](Session& session) {
    const auto& [file, range, area, out] = *arguments;
    maps::ImportOptions options;
    if (!range.empty()) options.height_range_m = {range[0], range[1]};
    if (!area.empty()) options.area = {area[0], area[1], area[2], area[3]};
    const auto world = or_fail(maps::import_map(file, options));
    out.fill(world.files);
    const sky::SkyConfig& rules = world.settings.sky;
    out.report(session,
               fmt::format("Read {}, of {} by {} tiles, with {}.\n", world.kind, rules.map.width,
                           rules.map.height, text::count_of(rules.zones.size(), "zone")),
               world.files, world.notes);
  };
}

// With its seed, so that the file gives the same natural weather.
config::Settings world_of_server(Session& session) {
  const auto replica =
      or_fail(sky::Replica::load(fetch_timeline(session), config::whole_world_reader()));
  config::Settings settings = replica.settings();
  settings.world.seed = replica.seed();
  return settings;
}

Action export_map(CLI::App& flags) {
  const auto source = std::make_shared<config::Source>();
  const auto out = std::make_shared<OutFolder>();
  out->add_flags(flags);
  cli::add_world_source(flags, *source, "--config", "A world file, in place of the server's world");
  return [=](Session& session) {
    const auto files =
        maps::export_world(source->is_given() ? or_fail(source->load()) : world_of_server(session));
    out->fill(files);
    out->report(session, "", files, {});
  };
}

}  // namespace

void add_map_commands(CLI::App& root, Commands& commands) {
  auto& map = Commands::group(root, "map", "Bring a map in from another program, or write one out");
  commands.add(map, "import", "Make a world file and its pictures from a map (needs no server)",
               import_map);
  commands.add(map, "export", "Write a world's rules and its pictures to a folder", export_map);
}

}  // namespace almanac::ctl
