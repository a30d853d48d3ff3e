#include "server/app/server.hpp"

#include <sodium.h>
#include <spdlog/spdlog.h>

#include <absl/cleanup/cleanup.h>
#include <csignal>

#include "server/api/admin/admin_api.hpp"
#include "server/api/world/world_source.hpp"
#include "server/app/backup_schedule.hpp"
#include "server/app/world_file_reader.hpp"
#include "server/host/game_host.hpp"
#include "server/net/admin/admin_ports.hpp"
#include "server/net/gateway/browser_game.hpp"
#include "server/net/gateway/http_port.hpp"
#include "server/net/nats/publisher.hpp"
#include "server/net/play/play_route.hpp"
#include "server/net/play/play_service.hpp"
#include "server/process/data_folder.hpp"
#include "server/process/listeners.hpp"
#include "server/process/metrics_page.hpp"
#include "server/process/process.hpp"
#include "server/storage/database/backups.hpp"
#include "shared/base/secrets/secrets.hpp"
#include "shared/climate/survey/warnings.hpp"

namespace almanac::app {
namespace {

using process::DataFolder;
using process::notify_supervisor;
using process::Signals;

constexpr std::chrono::milliseconds kSuperviseInterval{200};

Result<config::Settings> load_settings(const Options& options, WorldFileReader& reader) {
  auto settings = reader.read();
  if (settings && options.seed) settings->world.seed = options.seed;
  return settings;
}

// An empty file is a valid world. But when it would replace other rules, it is far more likely to
// be still being written, or left by a failed command.
Result<void> check_not_empty(const Options& options) {
  std::error_code error;
  const auto& file = options.world.file;
  if (!file || std::filesystem::file_size(*file, error) != 0) return {};
  return refuse(Reason::kBadWorldFile, "{} is empty, so the world keeps its rules",
                options.world.label());
}

Result<config::Settings> reload_settings(const Options& options, WorldFileReader& reader) {
  return check_not_empty(options).and_then([&] { return load_settings(options, reader); });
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
    if (const auto clear = check_hemisphere(settings); !clear)
      throw std::runtime_error(options.world.label() + ": " + clear.error().message);
    return game::new_world(secrets::random_hex(16), settings.world.seed.value_or(random_seed()),
                           settings, engine::utc_now());
  };
  if (options.ephemeral) return std::make_unique<storage::Database>(new_world());
  storage::remove_drafts(folder.database());
  if (!std::filesystem::exists(folder.database())) {
    storage::Database::create(folder.database(), new_world());
    spdlog::info("Made a new world in {}", text::printable(folder.path().string()));
  }
  return std::make_unique<storage::Database>(folder.database());
}

// The world file's pictures are unpacked already, so they take the place of their stored copies.
void share_pictures(const sky::MapRules& map, game::Saved& saved) {
  const auto share_with = [&](sky::Pictures& stored) {
    for (const sky::Layer layer : sky::kAll<sky::Layer>) {
      const sky::MapLayer& given = map.layers[layer];
      if (stored[layer] && stored[layer]->hash() == given.hash()) stored[layer] = given.picture;
    }
  };
  for (auto& revision : saved.sky.revisions) share_with(revision.rules.pictures);
  share_with(saved.game.first_pictures);
}

std::unique_ptr<game::Simulation> start_world(storage::Database& database, const Options& options,
                                              config::Settings settings,
                                              const api::Keyring& keyring) {
  auto saved = database.load_world();
  share_pictures(settings.sky.map_rules, saved);
  if (saved.sky.clock.move) spdlog::info("Resuming the move of the clock that was under way");
  world::Start start{.now = engine::utc_now(),
                     .paused = options.paused,
                     .seed = options.seed,
                     .trusts_clock = options.trusts_clock,
                     .cache_bytes = options.cache_mib << 20U};
  if (options.world.is_given()) start.settings = std::move(settings);
  game::InvitationIds invitations;
  for (const auto& [name, hash] : keyring.invitations()) invitations[name] = secrets::id_of(hash);
  bool has_new_rules = false;
  start.check_new_rules = [&] {
    has_new_rules = true;
    return check_not_empty(options);
  };
  auto simulation = or_throw(game::start(saved, std::move(start), invitations));
  const world::View& view = simulation->world().view();
  if (has_new_rules) {
    spdlog::warn("The rules of {} differ from the stored ones, and apply from now as revision {}",
                 options.world.label(), raw(view.revision()));
  }
  spdlog::info("{}: {}{}", view.settings().world.name,
               sky::format_date(view.calendar().date(view.now())),
               view.clock.paused ? ", paused" : "");
  return simulation;
}

// On a thread of its own, so that the start does not wait for it.
std::jthread warn_about_rules(api::RuleChecker& checker,
                              std::shared_ptr<const world::WorldRevision> rules) {
  return std::jthread([&checker, rules = std::move(rules)] {
    for (const auto& warning : checker.check(rules)) spdlog::warn("{}", warning.line());
  });
}

void add_metrics(process::MetricsPage& page, const engine::Engine& engine,
                 const host::GameHost& host) {
  const auto snapshot = engine.snapshot();
  const engine::EngineStats stats = engine.stats();
  page.add("almanac_loop_lag_seconds", stats.loop_lag.count(),
           "The most that the world's tick has lately been late.");
  page.add("almanac_clock_speed_ratio", snapshot->pace.game_ms_per_second / 1'000,
           "Game seconds that pass in a real second.");
  page.add("almanac_system_clock_behind_seconds",
           std::chrono::duration<double>(snapshot->view.system_clock_behind).count(),
           "How far the machine's clock is behind a time that the world has stored.");
  page.add("almanac_players", snapshot->view.players, "Players in the game.");
  page.add("almanac_settlements", host.settlement_count(), "Settlements.");
  page.add("almanac_store_failing", engine.store_error() ? 1 : 0,
           "1 while the world cannot be saved.");
  page.head("almanac_commit_seconds", "summary", "Time spent on commits, failed ones too.");
  page.sample("almanac_commit_seconds_sum", stats.commit_time.count());
  page.sample("almanac_commit_seconds_count", stats.commits);
}

void add_metrics(process::MetricsPage& page, const BackupSchedule& backups) {
  page.add("almanac_last_backup_timestamp_seconds", backups.latest_ms() / 1'000,
           "When the latest scheduled backup was made.");
  page.add("almanac_backup_failures_total", backups.failures(), "Scheduled backups that failed.");
}

void add_metrics(process::MetricsPage& page, const webhooks::Dispatcher& webhooks) {
  const auto all = webhooks.list();
  const auto add = [&](std::string_view name, std::string_view type, std::string_view help,
                       auto value_of) {
    page.head(name, type, help);
    for (const webhooks::Status& each : all)
      page.sample(name, "webhook", each.name, value_of(each));
  };
  add("almanac_webhook_lag_events", "gauge", "Events of the log that a webhook has yet to pass.",
      std::mem_fn(&webhooks::Status::lag));
  add("almanac_webhook_failing", "gauge", "1 if a webhook's latest attempt failed.",
      [](const webhooks::Status& each) { return each.last_error.empty() ? 0 : 1; });
  add("almanac_webhook_failures_total", "counter", "A webhook's attempts that failed.",
      std::mem_fn(&webhooks::Status::failures));
}

// The admin ports close first, because their callers are waiting for the results of their changes.
void add_ports(net::Transports& transports, process::Listeners& listeners,
               const process::NetworkOptions& network, const api::WorldSource& source,
               host::GameHost& host, api::AdminApi& admin) {
  const net::CurrentCertificate* certificate = listeners.certificate.get();
  net::AdmissionControl& admission = listeners.player_admission;
  if (auto& port = listeners.admin) transports.add(make_admin_grpc_port(admin, *port, certificate));
  if (auto& port = listeners.admin_http)
    transports.add(make_admin_http_port(admin, source, *port, certificate));
  if (auto& port = listeners.players)
    transports.add(make_grpc_port(
        source, *port, certificate, listeners.limiters(), [&](grpc::ServerBuilder& builder) {
          return std::make_unique<net::PlayService>(host, admission, builder);
        }));
  const auto play_route = [&](net::http::Server& server) {
    return net::gateway::play_route(host, admission, server);
  };
  if (auto& port = listeners.http)
    transports.add(make_http_port(source, *port, certificate, listeners.limiters(),
                                  {play_route, network.play_origins, network.browser_game}));
}

// Runs until SIGTERM or SIGINT. The systemd watchdog is fed only while the world's thread makes
// progress. A restart would not fix failing storage, so that is reported by the health check
// instead.
void supervise(engine::Engine& engine, net::Transport& transports, Signals& signals,
               const std::function<void()>& on_hangup, api::Keyring& keyring) {
  Sequence seen{};
  bool was_serving = true;
  for (std::optional<int> signal; signal.value_or(SIGHUP) == SIGHUP;
       signal = signals.next(kSuperviseInterval)) {
    if (signal) on_hangup();
    const bool has_saved_keys = !keyring.save();
    const Sequence latest = engine.snapshot()->sequence;
    if (std::exchange(seen, latest) != latest) notify_supervisor("WATCHDOG=1");
    const bool is_serving = has_saved_keys && !engine.store_error();
    if (std::exchange(was_serving, is_serving) != is_serving) transports.set_serving(is_serving);
  }
  notify_supervisor("STOPPING=1");
}

// Returns the status to exit with.
int save_and_stop(engine::Engine& engine, api::Keyring& keyring, const Options& options) {
  const auto error = engine.stop();
  if (error) {
    spdlog::error("Stopped, but the last save failed: {}. Every acknowledged change is on disk",
                  *error);
  } else {
    spdlog::info(options.ephemeral ? "Stopped" : "Saved and stopped");
  }
  const auto keys_error = keyring.save();
  if (keys_error)
    spdlog::error("A revocation could not be saved ({}). Revoke it again after the next start",
                  *keys_error);
  return error || keys_error ? EXIT_FAILURE : EXIT_SUCCESS;
}

}  // namespace

int serve(const Options& options) {
  if (sodium_init() < 0) throw std::runtime_error("libsodium has no source of randomness");
  Signals signals;
  WorldFileReader world_file(
      options.world.is_given() ? options.world : config::Source{.preset = options.new_world});
  auto settings = or_throw(load_settings(options, world_file));
  DataFolder folder(options.data, options.ephemeral);
  const process::NetworkOptions& network = options.network;
  process::Listeners listeners(network, folder);
  std::optional<net::NatsBus> nats;
  if (!network.nats.urls.empty()) nats.emplace(network.nats);
  api::Keyring::OnInvitations on_invitations;
  if (network.is_by_invitation())
    on_invitations =
        std::bind_front(&net::AdmissionControl::set_invitations, &listeners.player_admission);
  api::Keyring keyring(folder.path(), folder.admin_token(), on_invitations);

  const auto database = open_database(folder, options, settings);
  host::GameHost host(start_world(*database, options, std::move(settings), keyring));
  engine::Engine engine(host, *database, options.kept_events);

  const api::WorldSource source(engine);
  net::Transports transports;
  api::RuleChecker rule_checker;
  webhooks::Dispatcher webhooks(folder.path(), engine.events(),
                                engine.snapshot()->view.identity->world_id);
  api::AdminOptions admin_options{.keyring = keyring,
                                  .rule_checker = rule_checker,
                                  .webhooks = webhooks,
                                  .players = listeners.players->address(),
                                  .admin = listeners.admin->address(),
                                  .fingerprint = [&] { return listeners.fingerprint(); },
                                  .world = folder.database(),
                                  .public_url = network.public_url,
                                  .admin_public_url = network.admin_public_url};
  if (options.world.is_given())
    admin_options.load_settings = [&] { return reload_settings(options, world_file); };
  admin_options.game_page = [&] {
    return net::gateway::has_browser_game(network.browser_game) ? net::gateway::kBrowserGamePath
                                                                : "";
  };
  if (listeners.http) admin_options.http = listeners.http->address();
  if (listeners.admin_http) admin_options.admin_http = listeners.admin_http->address();
  admin_options.audience = [&] {
    net::WatchCounts counts = transports.counts();
    return api::Audience{counts.watchers, std::move(counts.zones),
                         listeners.player_admission.streams_by_invitation()};
  };
  api::AdminApi admin(engine, host, std::move(admin_options));

  // They refer to `admin`, so they must go before it does.
  const absl::Cleanup free_transports = [&] { transports = {}; };
  add_ports(transports, listeners, network, source, host, admin);
  if (nats) transports.add(make_publisher(engine, *nats));
  // Calls that are waiting for the world are answered before their transports end them.
  const auto close_transports = [&] {
    transports.stop_accepting();
    engine.set_listener({});
    engine.close_to_commands();
    transports.close();
  };
  absl::Cleanup on_failure = close_transports;
  transports.start();
  engine.set_listener([&] {
    transports.wake();
    webhooks.wake();
  });

  std::optional<BackupSchedule> backups;
  if (!options.ephemeral && options.backup_every.count() > 0)
    backups.emplace(engine, folder.database(), options.backup_every, options.kept_backups);
  const auto metrics = serve_metrics(listeners, transports, [&](process::MetricsPage& page) {
    add_metrics(page, engine, host);
    add_metrics(page, webhooks);
    if (backups) add_metrics(page, *backups);
    if (nats)
      page.add("almanac_nats_connected", nats->is_connected() ? 1 : 0, "1 while NATS is there.");
  });
  folder.publish(listeners.endpoints(folder));
  const auto checker = warn_about_rules(rule_checker, engine.snapshot()->view.world_revision);

  const auto on_hangup = [&] {
    listeners.reload_certificate(network, folder);
    admin.reload_on_hangup();
  };
  supervise(engine, transports, signals, on_hangup, keyring);

  std::move(on_failure).Cancel();
  const bool servers_closed = process::close_with_deadline(close_transports);
  const int status = save_and_stop(engine, keyring, options);
  if (servers_closed) return status;
  folder.clean_up();
  std::_Exit(status);
}

}  // namespace almanac::app
