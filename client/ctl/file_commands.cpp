#include <google/protobuf/struct.pb.h>

#include "client/ctl/commands.hpp"
#include "client/ctl/table.hpp"
#include "shared/config/world_file.hpp"

namespace almanac::ctl {
namespace {

Action reload(CLI::App& /*flags*/) {
  return changes<v1::ReloadConfigResponse>(std::make_shared<v1::ReloadConfigRequest>());
}

Action check(CLI::App& flags) {
  const auto path = std::make_shared<std::string>();
  flags.add_option("file", *path, "A world file")->type_name("FILE")->required();
  return [path](Session& session) {
    const auto settings = or_fail(config::load_world(*path));
    const auto biomes = std::ssize(settings.sky.biomes);
    const auto zones = std::ssize(settings.sky.zones);
    const auto events = std::ssize(settings.events);
    google::protobuf::Struct summary;
    auto& fields = *summary.mutable_fields();
    fields["ok"].set_bool_value(true);
    fields["name"].set_string_value(settings.world.name);
    fields["biome_count"].set_number_value(static_cast<double>(biomes));
    fields["zone_count"].set_number_value(static_cast<double>(zones));
    fields["event_count"].set_number_value(static_cast<double>(events));
    session.show(summary, [&](const auto&) {
      return fmt::format("OK: {}, with {}, {} besides 'default', {}, and seasons of {}.\n",
                         settings.world.name, count_of(biomes, "biome"), count_of(zones, "zone"),
                         count_of(events, "event"),
                         count_of(settings.clock.calendar.days_per_season, "day"));
    });
  };
}

Action resolve(CLI::App& flags) {
  const auto path = std::make_shared<std::optional<std::string>>();
  flags.add_option("file", *path, "A world file (default: the built-in world)")->type_name("FILE");
  return [path](Session&) {
    std::cout << config::write_world(or_fail(config::load_world_or_built_in(*path)));
  };
}

}  // namespace

void add_file_commands(CLI::App& root, Commands& commands) {
  auto& config = Commands::group(root, "config", "Check, resolve and reload world files");
  commands.add(config, "check", "Check a world file (needs no server)", check);
  commands.add(config, "resolve",
               "Print a world file with every default spelt out (needs no server)", resolve);
  commands.add(config, "reload", "Have the server read its world file again", reload);
}

}  // namespace almanac::ctl
