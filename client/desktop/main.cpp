#include "client/desktop/app.hpp"
#include "client/net/identity.hpp"
#include "client/paint/png.hpp"
#include "shared/cli/flags.hpp"
#include "shared/rpc/target.hpp"

namespace almanac::desktop {
namespace {

// Reads the token. Unless --admin is given, the admin address comes from the endpoints file in the
// token's folder.
void find_admin(std::filesystem::path token_file, Options& options) {
  const auto token = rpc::read_token(token_file);
  if (!token) throw std::runtime_error(token.error().message);
  options.admin_token = *token;
  const auto beside = rpc::read_endpoints(token_file.remove_filename());
  if (options.admin.empty())
    options.admin =
        beside ? rpc::local_target(*beside, beside->admin) : std::string(rpc::kDefaultAdminAddress);
  if (options.server.empty() && beside) options.server = rpc::local_server(token_file);
}

int run(int argc, char** argv) {
  Options options{.identity = {client::player_name()}};
  std::string screenshot;
  std::string token_file;
  std::vector<int> size;
  bool is_operator = false;
  CLI::App flags("Plays in an Almanac world, in a window.", "almanac-gfx");
  cli::add_address(flags, "--server", options.server,
                   "The server, or an invitation (default: this machine's)")
      ->envname("ALMANAC_SERVER");
  flags.add_option("--name", options.identity.name, "Who to play as (default: your login)")
      ->type_name("NAME");
  flags
      .add_option("--beside", options.identity.beside, "If you are new, start next to this player")
      ->type_name("NAME");
  flags.add_option("--screenshot", screenshot, "Join, draw the settled scene, save it and exit")
      ->type_name("FILE.png");
  flags.add_option("--size", size, "The window's size in pixels")
      ->type_name("WxH")
      ->delimiter('x')
      ->expected(2)
      ->check(CLI::Range(64, 8'192));
  flags
      .add_option("--scale", options.window.scale,
                  "The interface's size (default: the display's scale)")
      ->check(CLI::Range(0.5, 4.0));
  flags.add_option("--zoom", options.choices.zoom, "The land's size at the start")
      ->check(CLI::Range(0.4, 2.5));
  flags.add_flag("--no-hud{false}", options.choices.shows_interface,
                 "Show the land alone, as F3 does");
  flags.add_flag("--no-flashes{false}", options.choices.flashes, "Show no lightning flashes");
  flags.add_option("--volume", options.choices.volume, "How loud the sound is (default: 70)")
      ->check(CLI::Range(0, 100));
  flags.add_flag("--mute", options.choices.is_muted, "Start with the sound off, as F4 does");
  client::Units& units = options.choices.units;
  flags.add_flag("--fahrenheit", units.fahrenheit, "Show temperatures in Fahrenheit");
  flags.add_flag("--12-hour,--twelve-hour", units.twelve_hour, "Show times such as 6:00 pm");
  flags.add_flag("--operator", is_operator,
                 "Show the operator's panel, with the token in the default data folder");
  flags.add_option("--token-file", token_file, "Show the operator's panel, with this admin token")
      ->type_name("FILE");
  cli::add_address(flags, "--admin", options.admin,
                   "The admin port (default: the one named beside the token)");
  if (const auto status = cli::parse(flags, ALMANAC_VERSION, argc, argv)) return *status;

  if (token_file.empty() && (is_operator || !options.admin.empty()))
    token_file = rpc::default_data_folder() / rpc::kTokenFile;
  if (!token_file.empty()) find_admin(token_file, options);
  if (options.server.empty()) options.server = rpc::local_server();
  if (!size.empty()) options.window.size = {1.0 * size[0], 1.0 * size[1]};
  options.window.is_shown = screenshot.empty();
  options.has_sound = screenshot.empty();

  App app(options);
  screenshot.empty() ? app.run() : write_png(app.settled(), screenshot);
  return 0;
}

}  // namespace
}  // namespace almanac::desktop

int main(int argc, char** argv) {
  return almanac::cli::guard("almanac-gfx", [&] { return almanac::desktop::run(argc, argv); });
}
