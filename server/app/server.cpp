#include "server/app/server.hpp"

#include <sodium.h>
#include <spdlog/spdlog.h>

#include <csignal>

#include "server/app/metrics.hpp"
#include "server/bus/publisher.hpp"
#include "server/host/data_folder.hpp"
#include "server/host/doors.hpp"
#include "server/host/metrics_server.hpp"
#include "server/host/process.hpp"
#include "server/rpc/ports.hpp"
#include "server/rpc/world_source.hpp"
#include "server/store/backups.hpp"
#include "server/watch/secrets.hpp"
#include "server/world/reload.hpp"
#include "server/world/startup.hpp"
#include "shared/config/world_file.hpp"

namespace almanac::app {
namespace {

using host::DataFolder;
using host::notify_supervisor;
using host::Signals;

constexpr std::chrono::milliseconds kPulse{200};

Result<config::Settings> load_settings(const Options& options) {
  auto settings = config::load_world_or_built_in(options.config);
  if (settings && options.seed) settings->world.seed = options.seed;
  return settings;
}

// An empty file is a valid world, but in place of other rules it is far more likely one that is
// being written, or what a failed command has left.
Result<void> check_not_empty(const Options& options) {
  std::error_code error;
  if (!options.config || std::filesystem::file_size(*options.config, error) != 0) return {};
  return refuse(Reason::kBadWorldFile, "{} is empty, so the world keeps its rules",
                text::printable(*options.config));
}

Result<config::Settings> reload_settings(const Options& options) {
  return check_not_empty(options).and_then([&] { return load_settings(options); });
}

// 63 bits, so that a world file can hold it.
Seed random_seed() {
  std::uint64_t bits = 0;
  randombytes_buf(&bits, sizeof bits);
  return Seed{bits >> 1U};
}

std::unique_ptr<store::Database> open_database(const DataFolder& folder, const Options& options,
                                               const config::Settings& settings) {
  const auto new_world = [&] {
    return world::new_world(watch::random_hex(16), settings.world.seed.value_or(random_seed()),
                            settings, engine::utc_now());
  };
  if (options.ephemeral) return std::make_unique<store::Database>(new_world());
  if (!std::filesystem::exists(folder.database())) {
    store::Database::create(folder.database(), new_world());
    spdlog::info("Made a new world in {}", text::printable(folder.path().string()));
  }
  return std::make_unique<store::Database>(folder.database());
}

std::unique_ptr<world::World> start_world(store::Database& database, const Options& options,
                                          config::Settings settings) {
  const auto saved = database.load_world();
  if (saved.clock.move) spdlog::info("Finishing the move of the clock that was under way");
  auto world =
      or_throw(world::start_world(saved, {std::move(settings), engine::utc_now(), options.paused}));
  const world::View& view = world->view();
  if (view.revision() != saved.revisions.back().id) {
    or_throw(check_not_empty(options));
    spdlog::warn("The rules of {} differ from the stored ones, and apply from now as revision {}",
                 text::printable(options.config.value_or("the built-in world")),
                 raw(view.revision()));
  }
  spdlog::info("{}: {}{}", view.settings().world.name,
               sky::format_date(view.calendar().date(view.now())),
               view.clock.paused ? ", paused" : "");
  return world;
}

// Does not wait for the outcome, since a move may be ahead of it and a SIGTERM behind.
void reload_on_hangup(engine::Engine& engine, const Options& options) {
  const auto ruleset = reload_settings(options).and_then([&](config::Settings settings) {
    return world::plan_reload(engine.snapshot()->view, std::move(settings));
  });
  if (!ruleset || engine.store_error()) {
    spdlog::error("SIGHUP: the running rules stay in place: {}",
                  ruleset ? "the world cannot be saved" : ruleset.error().message);
    return;
  }
  engine.submit(
      {.apply = [rules = *ruleset](world::World& world, play::Game&) -> Result<std::string> {
        if (!reload(world, {"SIGHUP"}, rules).changed)
          spdlog::info("SIGHUP: the rules are unchanged");
        return {};
      }});
}

// Until SIGTERM or SIGINT. The watchdog is fed only while the world's thread turns; a store that is
// failing is no reason for a restart, so that shows in health instead.
void watch_over(engine::Engine& engine, rpc::Ports& ports, Signals& signals,
                const Options& options) {
  Sequence seen{};
  bool was_serving = true;
  for (std::optional<int> signal; signal.value_or(SIGHUP) == SIGHUP;
       signal = signals.next(kPulse)) {
    if (signal) reload_on_hangup(engine, options);
    const Sequence latest = engine.snapshot()->sequence;
    if (std::exchange(seen, latest) != latest) notify_supervisor("WATCHDOG=1");
    const bool is_serving = !engine.store_error();
    if (std::exchange(was_serving, is_serving) != is_serving) ports.set_serving(is_serving);
  }
  notify_supervisor("STOPPING=1");
}

}  // namespace

int serve(const Options& options) {
  if (sodium_init() < 0) throw std::runtime_error("libsodium has no source of randomness");
  Signals signals;
  auto settings = or_throw(load_settings(options));
  DataFolder folder(options.data, options.ephemeral);
  const host::Network& network = options.network;
  host::Doors doors(network, options.admin_listen, folder);
  std::optional<bus::Bus> nats;
  if (!network.nats_url.empty()) nats.emplace(network.nats_url, network.nats_subject);
  rpc::Keyring keyring(folder.path(), folder.admin_token(),
                       network.is_by_invitation() ? &doors.player_gate : nullptr);
  const auto database = open_database(folder, options, settings);
  engine::Engine engine(start_world(*database, options, std::move(settings)), *database,
                        options.kept_events);

  const rpc::WorldSource source(engine);
  std::optional<bus::Publisher> publisher;
  if (nats) publisher.emplace(source, *nats);
  rpc::Ports ports(engine, source,
                   {doors.player_gate, *doors.players, *doors.admin, doors.certificate},
                   {keyring, doors.target_of(*doors.players), doors.target_of(*doors.admin),
                    folder.path(), [&] { return reload_settings(options); }},
                   [&] {
                     if (publisher) publisher->wake();
                   });
  std::optional<BackupSchedule> backups;
  if (!options.ephemeral && options.backup_every.count() > 0)
    backups.emplace(*database, folder.database(), options.backup_every, options.kept_backups);
  const host::MetricsServer metrics(doors.metrics, [&] {
    host::MetricsPage page(doors, ports.world_service());
    add_metrics(page, engine);
    if (backups) add_metrics(page, *backups);
    if (nats)
      page.add("almanac_nats_connected", nats->is_connected() ? 1 : 0, "1 while NATS is there.");
    return page.text();
  });
  folder.publish(doors.endpoints(folder));

  watch_over(engine, ports, signals, options);

  const bool ports_closed = host::close_in_time([&] { ports.close(); });
  const auto error = engine.stop();
  if (error) {
    spdlog::error("Stopped, but the last save failed: {}. Every acknowledged change is on disk",
                  *error);
  } else {
    spdlog::info(options.ephemeral ? "Stopped" : "Saved and stopped");
  }
  const int status = error ? EXIT_FAILURE : EXIT_SUCCESS;
  if (ports_closed) return status;
  folder.tidy();
  std::_Exit(status);
}

int restore(const Options& options, const std::string& backup) {
  const DataFolder folder(options.data, false);
  const auto kept = store::restore(backup, folder.database(), engine::utc_now());
  fmt::print("Restored {} into {}.\n", text::printable(backup),
             text::printable(folder.path().string()));
  if (kept)
    fmt::print("The world that was there is kept as {}.\n", text::printable(kept->string()));
  return EXIT_SUCCESS;
}

}  // namespace almanac::app
