#include "server/app/restore.hpp"
#include "server/app/server.hpp"
#include "server/process/flags.hpp"
#include "server/process/logging.hpp"
#include "shared/cli/world_source.hpp"

namespace almanac::app {
namespace {

void add_world_flags(CLI::App& flags, Options& options) {
  cli::add_world_source(flags, options.world, "--config",
                        "The world file (default: the stored rules, or the built-in world)");
  flags
      .add_option("--new-world", options.new_world,
                  "The preset of a new world. A stored world keeps its own rules")
      ->type_name("NAME")
      ->excludes("--config", "--preset");
  flags
      .add_option("--data", options.data,
                  "Where the world is kept (default: ~/.local/share/almanac)")
      ->type_name("DIR");
  cli::add_seed(flags, options.seed, "The seed of a new world (default: world.seed, or random)");
  flags.add_flag("--paused", options.paused, "Start with the clock paused");
  flags.add_flag("--trust-clock", options.trusts_clock,
                 "Believe the machine's clock even if a later time is stored");
  flags.add_flag("--ephemeral", options.ephemeral, "Keep nothing, for tests");
  flags
      .add_option("--keep-events", options.kept_events, "How many events a reader can resume from")
      ->check(CLI::Range(1, 10'000'000))
      ->capture_default_str();
  process::add_cache_flag(flags, options.cache_mib);
}

void add_backup_flags(CLI::App& flags, Options& options, std::string& backup) {
  flags.option_defaults()->group("Backups");
  const auto every = [&](const std::string& typed) {
    const auto length =
        typed == "off" || typed == "0" ? GameDuration(0) : sky::parse_duration(typed, {});
    if (!length || typed.find("real") != std::string::npos || *length > 366 * kDay)
      throw CLI::ValidationError(
          "--backup-every",
          text::quote(typed) + " is not off, or a real time of up to a year such as 6h or 1d");
    options.backup_every = *length;
  };
  flags
      .add_option_function<std::string>("--backup-every", every,
                                        "Real time between backups, or off")
      ->type_name("DURATION")
      ->default_str("1d");
  flags.add_option("--keep-backups", options.kept_backups, "How many of them")
      ->check(CLI::Range(1, 100'000))
      ->capture_default_str();
  flags.add_option("--restore", backup, "Put this backup in the data folder, and exit")
      ->type_name("FILE")
      ->excludes("--ephemeral");
}

int run(int argc, char** argv) {
  Options options;
  std::string backup;
  CLI::App flags("Runs an Almanac world: its clock, its weather and its settlements.",
                 "almanac-server");
  add_world_flags(flags, options);
  process::add_log_flag(flags);
  process::add_hosting_flags(flags, options.network);
  process::add_network_flags(flags, options.network, rpc::kDefaultAddress);
  add_backup_flags(flags, options, backup);
  flags.option_defaults()->group("Options");
  if (const auto status = cli::parse(flags, ALMANAC_VERSION, argc, argv)) return *status;
  return flags.count("--restore") > 0 ? restore(options.data, backup) : serve(options);
}

}  // namespace
}  // namespace almanac::app

int main(int argc, char** argv) {
  return almanac::process::guard("almanac-server", [&] { return almanac::app::run(argc, argv); });
}
