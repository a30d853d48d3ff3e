#include "server/app/server.hpp"

#include <sodium.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <thread>

#include "server/app/data_folder.hpp"
#include "server/app/host.hpp"
#include "server/rpc/ports.hpp"
#include "server/world/reload.hpp"
#include "server/world/startup.hpp"
#include "shared/config/world_file.hpp"
#include "shared/wire/channel.hpp"

namespace almanac::app {
namespace {

constexpr std::chrono::milliseconds kPortsDeadline{1'500};

template <class Value>
Value or_throw(Result<Value> result) {
  if (!result) throw std::runtime_error(result.error().message);
  return std::move(*result);
}

Result<config::Settings> load_settings(const Options& options) {
  auto settings = config::load_world_or_built_in(options.config);
  if (settings && options.seed) settings->world.seed = options.seed;
  return settings;
}

// An empty file is a valid world, but at a reload it is far more likely one that is being written.
Result<config::Settings> reload_settings(const Options& options) {
  std::error_code error;
  if (options.config && std::filesystem::file_size(*options.config, error) == 0) {
    return refuse(Reason::kBadWorldFile, "{} is empty", text::printable(*options.config));
  }
  return load_settings(options);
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
    return world::new_world(random_hex(16), settings.world.seed.value_or(random_seed()), settings,
                            engine::utc_now());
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
    spdlog::warn("The rules of {} differ from the stored ones, and apply from now as revision {}",
                 text::printable(options.config.value_or("the built-in world")),
                 raw(view.revision()));
  }
  spdlog::info("{}: {}{}", view.settings().world.name,
               sky::format_date(view.calendar().date(view.now())),
               view.clock.paused ? ", paused" : "");
  return world;
}

void announce_ready(const DataFolder& folder, const rpc::Ports& ports) {
  if (!is_loopback(ports.admin())) {
    spdlog::warn("The admin port is open beyond this machine, and its token travels unencrypted");
  }
  const wire::Endpoints endpoints{.listen = ports.players().text(),
                                  .admin = ports.admin().text(),
                                  .pid = getpid(),
                                  .data = folder.path().string()};
  folder.publish(endpoints);
  static_cast<void>(std::puts(to_json(endpoints).c_str()));
  static_cast<void>(std::fflush(stdout));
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

bool close_in_time(rpc::Ports& ports) {
  std::packaged_task<void()> close([&ports] { ports.close(); });
  const auto closed = close.get_future();
  std::thread closer(std::move(close));
  const bool in_time = closed.wait_for(kPortsDeadline) == std::future_status::ready;
  in_time ? closer.join() : closer.detach();
  return in_time;
}

}  // namespace

int serve(const Options& options) {
  if (sodium_init() < 0) throw std::runtime_error("libsodium has no source of randomness");
  Signals signals;
  raise_descriptor_limit();
  wire::route_grpc_log([](const char* line) { spdlog::debug("gRPC: {}", text::printable(line)); });

  auto settings = or_throw(load_settings(options));
  DataFolder folder(options.data, options.ephemeral);
  check_can_listen({{options.listen, "--listen"}, {options.admin_listen, "--admin-listen"}});
  const auto token = folder.admin_token();
  const auto database = open_database(folder, options, settings);
  engine::Engine engine(start_world(*database, options, std::move(settings)), *database,
                        options.kept_events);
  rpc::Ports ports(engine, options.listen, options.admin_listen,
                   {.token = token, .load_settings = [&] { return reload_settings(options); }});
  announce_ready(folder, ports);

  while (signals.next() == SIGHUP) reload_on_hangup(engine, options);

  const bool ports_closed = close_in_time(ports);
  const auto error = engine.stop();
  if (error) {
    spdlog::error("Stopped, but the last save failed: {}. Every acknowledged change is on disk",
                  *error);
  } else {
    spdlog::info(options.ephemeral ? "Stopped" : "Saved and stopped");
  }
  const int status = error ? EXIT_FAILURE : EXIT_SUCCESS;
  if (ports_closed) return status;
  // gRPC is still waiting for a peer, and would hold up every destructor.
  folder.tidy();
  std::_Exit(status);
}

}  // namespace almanac::app
