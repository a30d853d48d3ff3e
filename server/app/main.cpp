#include <spdlog/cfg/env.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include "server/app/server.hpp"
#include "shared/cli/flags.hpp"

namespace almanac::app {
namespace {

int run(int argc, char** argv) {
  Options options;
  std::string listen(wire::kDefaultAddress);
  std::string admin_listen(wire::kDefaultAdminAddress);
  CLI::App flags("Runs an Almanac world: its clock, its weather and its settlements.",
                 "almanac-server");
  flags.add_option("--config", options.config, "The world file (default: the built-in world)")
      ->type_name("FILE");
  flags
      .add_option("--data", options.data,
                  "Where the world is kept (default: ~/.local/share/almanac)")
      ->type_name("DIR");
  cli::add_address(flags, "--listen", listen, "For players and watchers; port 0 picks a free one")
      ->capture_default_str();
  cli::add_address(flags, "--admin-listen", admin_listen, "For operators")->capture_default_str();
  cli::add_seed(flags, options.seed, "The seed of a new world (default: world.seed, or random)");
  flags.add_flag("--paused", options.paused, "Start with the clock paused");
  flags.add_flag("--ephemeral", options.ephemeral, "Keep nothing, for tests");
  flags
      .add_option("--keep-events", options.kept_events, "How many events a reader can resume from")
      ->check(CLI::Range(1, 10'000'000))
      ->capture_default_str();
  if (const auto status = cli::parse(flags, ALMANAC_VERSION, argc, argv)) return *status;
  options.listen = *wire::parse_address(listen);
  options.admin_listen = *wire::parse_address(admin_listen);

  spdlog::set_default_logger(spdlog::stderr_color_mt("almanac"));
  spdlog::set_pattern("%Y-%m-%d %H:%M:%S.%e %^%l%$ %v");
  spdlog::cfg::load_env_levels();
  return serve(options);
}

}  // namespace
}  // namespace almanac::app

int main(int argc, char** argv) {
  return almanac::cli::guard("almanac-server", [&] { return almanac::app::run(argc, argv); });
}
