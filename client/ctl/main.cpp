#include <nlohmann/json.hpp>

#include "client/ctl/commands.hpp"

namespace almanac::ctl {
namespace {

void add_options(CLI::App& flags, Options& options) {
  flags
      .add_option("--data", options.data,
                  "The server's data folder (default: ~/.local/share/almanac)")
      ->type_name("DIR");
  cli::add_address(flags, "--admin", options.admin,
                   "The admin port (default: from the data folder)");
  flags
      .add_option("--token-file", options.token_file,
                  "The admin token (default: from the data folder)")
      ->type_name("FILE");
  flags.add_flag("--json", options.json, "Print the reply as JSON");
  flags
      .add_option("--author", options.author,
                  "Who makes a change, for the audit log (default: your login)")
      ->type_name("NAME");
  flags
      .add_option("--request-id", options.request_id,
                  "Repeat a change safely: with one id it takes effect once")
      ->type_name("ID");
}

int run(int argc, char** argv) {
  Session session;
  Commands commands;
  CLI::App flags("Operates an Almanac server.", "almanacctl");
  flags.fallthrough()->require_subcommand(1);
  flags.footer(
      "A DURATION is 90m, 6h, 1d12h or real:48h. A MOMENT is 45d15h (since day 0), +6h, -2d,\n"
      "the next 06:00, 7pm, dawn, noon, dusk, midnight, winter:12 or \"full moon\", a date such "
      "as\n"
      "\"Reaping 10\" or \"Reaping 10, 1492 18:00\", or a real instant such as "
      "2027-01-02T20:00+01:00.");
  add_options(flags, session.options);
  add_world_commands(flags, commands);
  add_weather_commands(flags, commands);
  add_time_commands(flags, commands);
  add_player_commands(flags, commands);
  add_hosting_commands(flags, commands);
  add_file_commands(flags, commands);
  add_climate_commands(flags, commands);
  add_map_commands(flags, commands);
  try {
    if (const auto status = cli::parse(flags, ALMANAC_VERSION, argc, argv)) return *status;
    commands.run(session);
  } catch (const Failed& failed) {
    if (session.options.json)
      std::cout << wire::json_line({{"error", json_value(failed.failure)}}) << '\n';
    throw;
  }
  if (!std::cout.flush()) throw std::runtime_error("cannot write to standard output");
  return 0;
}

}  // namespace
}  // namespace almanac::ctl

int main(int argc, char** argv) {
  return almanac::cli::guard("almanacctl", [&] { return almanac::ctl::run(argc, argv); });
}
