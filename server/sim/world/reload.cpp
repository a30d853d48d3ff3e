#include "server/sim/world/reload.hpp"

#include "server/sim/world/weather_commands.hpp"
#include "shared/config/world_file.hpp"

namespace almanac::world {
namespace {

template <class Value>
Result<void> unchanged(std::string_view key, Value stored, Value given) {
  if (stored == given) return {};
  return refuse(
      Reason::kFixedSetting,
      "{} is {} in the stored world and cannot become {}, which would rewrite its history; "
      "set it back, give the --config that it was made with, or start a new world in another "
      "--data folder",
      key, stored, given);
}

}  // namespace

std::shared_ptr<const WorldRevision> make_world_revision(Seed seed, config::Settings settings) {
  settings.world.seed.reset();
  auto text = config::write_world(settings);
  auto compiled_sky =
      std::make_shared<const sky::CompiledSky>(seed, settings.clock.calendar, settings.sky);
  return std::make_shared<const WorldRevision>(
      WorldRevision{std::move(settings), std::move(text), std::move(compiled_sky)});
}

Result<std::shared_ptr<const WorldRevision>> plan_reload(const View& view,
                                                         config::Settings settings) {
  const Seed seed = view.identity->seed;
  const auto stored = view.settings().world.map;
  const auto given = settings.world.map;
  for (const auto& check :
       {unchanged("world.seed (or --seed)", raw(seed), raw(settings.world.seed.value_or(seed))),
        unchanged("world_clock.days_per_season", view.calendar().days_per_season,
                  settings.clock.calendar.days_per_season),
        unchanged("world.width_plots", stored.width_plots, given.width_plots),
        unchanged("world.height_plots", stored.height_plots, given.height_plots)}) {
    if (!check) return pass_on(check);
  }
  return make_world_revision(seed, std::move(settings));
}

Reloaded reload(World& world, const Author& author,
                std::shared_ptr<const WorldRevision> world_revision) {
  if (world_revision->settings == world.view().settings()) return {};
  const RevisionId old = world.view().revision();
  world.revise(std::move(world_revision));
  world.audit(author, "config reload",
              fmt::format("revision {} replaces {}", raw(world.view().revision()), raw(old)));
  const auto has_no_zone = [&](const sky::Override& record) {
    return record.zone != sky::ZoneId::all() && world.view().rules().find(record.zone) == nullptr;
  };
  return {.changed = true, .ended = end_overrides(world, author, "zone removed", has_no_zone)};
}

}  // namespace almanac::world
