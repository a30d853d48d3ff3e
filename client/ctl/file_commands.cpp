#include <nlohmann/json.hpp>

#include "client/ctl/commands.hpp"
#include "client/ctl/table.hpp"
#include "shared/base/text/integer.hpp"
#include "shared/cli/world_source.hpp"
#include "shared/climate/survey/warnings.hpp"
#include "shared/game/config/key_reference.hpp"

namespace almanac::ctl {
namespace {

Action reload(CLI::App& flags) {
  const auto request = std::make_shared<v1::ReloadConfigRequest>();
  add_preview_flags(flags, request, "Only say what would change");
  return changes<v1::ReloadConfigResponse>(request);
}

Action export_rules(CLI::App& /*flags*/) {
  return [](Session& session) {
    session.show(fetch_rules(session), [](const auto& rules) { return rules.toml(); });
  };
}

Action check(CLI::App& flags) {
  const auto source = std::make_shared<config::Source>();
  cli::add_world_source(flags, *source, "file", "A world file");
  flags.callback([source] {
    if (!source->is_given()) throw CLI::RequiredError("a world file or --preset");
  });
  return [source](Session& session) {
    const auto settings = or_fail(source->load());
    const auto biomes = std::ssize(settings.sky.biomes);
    const auto zones = std::ssize(settings.sky.zones);
    const auto events = std::ssize(settings.events);
    auto lines =
        fmt::format("OK: {}, with {}, {} besides 'default', {}, and {}.\n", settings.world.name,
                    text::count_of(biomes, "biome"), text::count_of(zones, "zone"),
                    text::count_of(events, "event"), describe_seasons(settings.clock.calendar));
    auto warnings = wire::Json::array();
    climate::Warnings found = climate::check_world(settings);
    if (const auto inherited = climate::inherited_zones(settings); inherited && source->file)
      found.insert(found.begin(), *inherited);
    for (const auto& warning : found) {
      warnings.push_back({{"kind", warning.kind}, {"key", warning.key}, {"text", warning.text}});
      lines += fmt::format("Warning: {}\n", text::printable(warning.line()));
    }
    const wire::Json summary{
        {"ok", true},          {"name", settings.world.name}, {"biome_count", biomes},
        {"zone_count", zones}, {"event_count", events},       {"warnings", warnings}};
    std::cout << (session.options.json ? wire::json_line(summary) + "\n" : lines);
  };
}

Action resolve(CLI::App& flags) {
  const auto source = std::make_shared<config::Source>();
  cli::add_world_source(flags, *source, "file", "A world file (default: the built-in world)");
  return [source](Session&) { std::cout << config::write_world(or_fail(source->load())); };
}

Action list_keys(CLI::App& /*flags*/) {
  return [](Session&) { std::cout << config::key_reference(); };
}

}  // namespace

v1::ExportConfigResponse fetch_rules(Session& session) {
  v1::ExportConfigResponse all;
  v1::ExportConfigRequest request;
  for (bool has_more = true; has_more; has_more = !request.page_token().empty()) {
    const auto page = session.ask<v1::ExportConfigResponse>(request);
    all.mutable_toml()->append(page.toml());
    all.set_revision(page.revision());
    request.set_page_token(page.next_page_token());
  }
  return all;
}

void add_file_commands(CLI::App& root, Commands& commands) {
  auto& config = Commands::group(root, "config", "Check, resolve, reload and export world files");
  commands.add(config, "check", "Check a world file, and warn of likely mistakes (needs no server)",
               check);
  commands.add(config, "resolve",
               "Print a world file with every default spelt out (needs no server)", resolve);
  commands.add(config, "keys", "Print every key of a world file, as Markdown (needs no server)",
               list_keys);
  commands.add(config, "reload", "Have the server read its world file again", reload);
  commands.add(config, "export", "Print the rules in force, as a world file", export_rules);
}

}  // namespace almanac::ctl
