#include "server/app/server.hpp"

#include <sodium.h>
#include <spdlog/spdlog.h>

#include <csignal>

#include "server/api/world/world_source.hpp"
#include "server/app/metrics.hpp"
#include "server/net/grpc/grpc_servers.hpp"
#include "server/net/http/metrics_server.hpp"
#include "server/net/nats/publisher.hpp"
#include "server/process/data_folder.hpp"
#include "server/process/listeners.hpp"
#include "server/process/process.hpp"
#include "server/sim/world/reload.hpp"
#include "server/sim/world/startup.hpp"
#include "server/storage/database/backups.hpp"
#include "shared/config/world_file.hpp"
#include "shared/secrets/secrets.hpp"

namespace almanac::app {
namespace {

using process::DataFolder;
using process::notify_supervisor;
using process::Signals;

constexpr std::chrono::milliseconds kSuperviseInterval{200};

Result<config::Settings> load_settings(const Options& options) {
  auto settings = config::load_world_or_built_in(options.config);
  if (settings && options.seed) settings->world.seed = options.seed;
  return settings;
}

// An empty file is a valid world. But when it would replace other rules, it is far more likely to
// be still being written, or left by a failed command.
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

std::unique_ptr<storage::Database> open_database(const DataFolder& folder, const Options& options,
                                                 const config::Settings& settings) {
  const auto new_world = [&] {
    return world::new_world(secrets::random_hex(16), settings.world.seed.value_or(random_seed()),
                            settings, engine::utc_now());
  };
  if (options.ephemeral) return std::make_unique<storage::Database>(new_world());
  if (!std::filesystem::exists(folder.database())) {
    storage::Database::create(folder.database(), new_world());
    spdlog::info("Made a new world in {}", text::printable(folder.path().string()));
  }
  return std::make_unique<storage::Database>(folder.database());
}

std::unique_ptr<world::World> start_world(storage::Database& database, const Options& options,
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

// Does not wait for the result: the reload may be queued behind a long clock move, and waiting
// would delay handling SIGTERM.
void reload_on_hangup(engine::Engine& engine, const Options& options) {
  const auto world_revision = reload_settings(options).and_then([&](config::Settings settings) {
    return world::plan_reload(engine.snapshot()->view, std::move(settings));
  });
  if (!world_revision || engine.store_error()) {
    spdlog::error("SIGHUP: the running rules stay in place: {}",
                  world_revision ? "the world cannot be saved" : world_revision.error().message);
    return;
  }
  engine.submit({.apply = [rules = *world_revision](world::World& world,
                                                    play::SessionManager&) -> Result<std::string> {
    if (!reload(world, {"SIGHUP"}, rules).changed) spdlog::info("SIGHUP: the rules are unchanged");
    return {};
  }});
}

// Runs until SIGTERM or SIGINT. The systemd watchdog is fed only while the world's thread makes
// progress. A restart would not fix failing storage, so that is reported by the health check
// instead.
void supervise(engine::Engine& engine, net::GrpcServers& grpc_servers, Signals& signals,
               const Options& options) {
  Sequence seen{};
  bool was_serving = true;
  for (std::optional<int> signal; signal.value_or(SIGHUP) == SIGHUP;
       signal = signals.next(kSuperviseInterval)) {
    if (signal) reload_on_hangup(engine, options);
    const Sequence latest = engine.snapshot()->sequence;
    if (std::exchange(seen, latest) != latest) notify_supervisor("WATCHDOG=1");
    const bool is_serving = !engine.store_error();
    if (std::exchange(was_serving, is_serving) != is_serving) grpc_servers.set_serving(is_serving);
  }
  notify_supervisor("STOPPING=1");
}

}  // namespace

int serve(const Options& options) {
  if (sodium_init() < 0) throw std::runtime_error("libsodium has no source of randomness");
  Signals signals;
  auto settings = or_throw(load_settings(options));
  DataFolder folder(options.data, options.ephemeral);
  const process::NetworkOptions& network = options.network;
  process::Listeners listeners(network, options.admin_listen, folder);
  std::optional<net::NatsBus> nats;
  if (!network.nats_url.empty()) nats.emplace(network.nats_url, network.nats_subject);
  api::Keyring::OnJoinSecret on_join_secret;
  if (network.is_by_invitation())
    on_join_secret =
        std::bind_front(&net::AdmissionControl::set_secret, &listeners.player_admission);
  api::Keyring keyring(folder.path(), folder.admin_token(), on_join_secret);

  const auto database = open_database(folder, options, settings);
  engine::Engine engine(start_world(*database, options, std::move(settings)), *database,
                        options.kept_events);

  const api::WorldSource source(engine);
  std::optional<net::Publisher> publisher;
  if (nats) publisher.emplace(source, *nats);
  api::AdminApi admin(engine, {keyring, listeners.target_of(*listeners.players),
                               listeners.target_of(*listeners.admin), folder.path(),
                               [&] { return reload_settings(options); }});
  net::GrpcServers grpc_servers(
      engine, source,
      {listeners.player_admission, *listeners.players, *listeners.admin, listeners.certificate},
      admin, [&] {
        if (publisher) publisher->wake();
      });

  std::optional<BackupSchedule> backups;
  if (!options.ephemeral && options.backup_every.count() > 0)
    backups.emplace(*database, folder.database(), options.backup_every, options.kept_backups);
  const net::MetricsServer metrics(listeners.metrics, [&] {
    process::MetricsPage page(listeners, grpc_servers.world_service());
    add_metrics(page, engine);
    if (backups) add_metrics(page, *backups);
    if (nats)
      page.add("almanac_nats_connected", nats->is_connected() ? 1 : 0, "1 while NATS is there.");
    return page.text();
  });
  folder.publish(listeners.endpoints(folder));

  supervise(engine, grpc_servers, signals, options);

  const bool servers_closed = process::close_with_deadline([&] { grpc_servers.close(); });
  const auto error = engine.stop();
  if (error) {
    spdlog::error("Stopped, but the last save failed: {}. Every acknowledged change is on disk",
                  *error);
  } else {
    spdlog::info(options.ephemeral ? "Stopped" : "Saved and stopped");
  }
  const int status = error ? EXIT_FAILURE : EXIT_SUCCESS;
  if (servers_closed) return status;
  folder.clean_up();
  std::_Exit(status);
}

int restore(const Options& options, const std::string& backup) {
  const DataFolder folder(options.data, false);
  const auto kept = storage::restore(backup, folder.database(), engine::utc_now());
  fmt::print("Restored {} into {}.\n", text::printable(backup),
             text::printable(folder.path().string()));
  if (kept)
    fmt::print("The world that was there is kept as {}.\n", text::printable(kept->string()));
  return EXIT_SUCCESS;
}

}  // namespace almanac::app
