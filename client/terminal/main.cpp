#include <iostream>

#include "almanac/v1/world_service.pb.h"
#include "client/net/identity.hpp"
#include "client/terminal/full_screen.hpp"
#include "client/terminal/plain.hpp"
#include "shared/cli/flags.hpp"
#include "shared/rpc/call.hpp"
#include "shared/rpc/target.hpp"
#include "shared/wire/sky/request.hpp"

namespace almanac::terminal {
namespace {

// It waits for the answer, and does not retry.
sky::Sky fetch_sky(const std::string& address, const sky::Place& place) {
  rpc::route_grpc_log(nullptr);
  v1::GetSkyRequest request;
  wire::encode_place(place, request);
  v1::GetSkyResponse reply;
  const rpc::Caller caller{.channel = rpc::connect(address),
                           .service = "WorldService",
                           .timeout = std::chrono::seconds(5)};
  v1::GetWorldResponse world;
  auto failure = caller.call(request, reply);
  if (!failure && reply.sky().has_own_calendar())
    failure = caller.call(v1::GetWorldRequest(), world);
  if (!failure) return wire::decode(reply.sky(), wire::decode(world.calendar()));
  if (failure->from_server) throw std::runtime_error(failure->message);
  throw std::runtime_error(client::unreachable(rpc::host_and_port_of(address), describe(*failure)));
}

int run(int argc, char** argv) {
  std::string server;
  sky::Place place = sky::ZoneId::unzoned().key();
  client::Identity identity{client::player_name()};
  bool once = false;
  bool watches = false;
  bool plain = false;
  bool json = false;
  ScreenOptions screen;
  Preferences preferences;
  CLI::App flags("Plays in an Almanac world, or watches its sky.", "almanac");
  cli::add_address(flags, "--server", server,
                   "The server, or an invitation (default: this machine's)")
      ->envname("ALMANAC_SERVER");
  flags.add_option("--name", identity.name, "Who to play as (default: your login)")
      ->type_name("NAME");
  flags.add_option("--beside", identity.beside, "If you are new, start next to this player")
      ->type_name("NAME");
  auto* once_flag = flags.add_flag("--once", once, "Print the clock line and exit");
  auto* watch_flag =
      flags.add_flag("--watch", watches, "Only watch the sky, as --zone and --pos also do");
  cli::add_place(flags, [&](const sky::Place& given) {
    place = given;
    watches = true;
  });
  auto* plain_flag = flags.add_flag("--plain", plain, "Play in lines of text")
                         ->excludes(once_flag, watch_flag, "--zone", "--pos");
  flags.add_flag("--json", json, "Answer each command with one line of JSON")->needs(plain_flag);
  flags.add_flag("--fahrenheit", preferences.units.fahrenheit, "Show temperatures in Fahrenheit");
  flags.add_flag("--12-hour,--twelve-hour", preferences.units.twelve_hour,
                 "Show times such as 6:00 pm");
  flags.add_flag("--no-colour{false},--no-color{false}", screen.colour,
                 "Use no colour, as with NO_COLOR");
  flags.add_flag("--ascii{false}", screen.unicode, "Use ASCII characters only");
  flags.add_flag("--no-flashes{false}", preferences.flashes, "Show no lightning flashes");
  if (const auto status = cli::parse(flags, ALMANAC_VERSION, argc, argv)) return *status;
  if (server.empty()) server = rpc::local_server();

  if (plain) {
    play_plain(server, identity, {json, screen.unicode, preferences.units});
    return 0;
  }
  if (!once) {
    if (watches || !play_full_screen(server, identity, screen, preferences))
      watch_sky(server, place, screen, preferences);
    return 0;
  }
  const auto line = client::clock_line(fetch_sky(server, place), preferences.units);
  std::cout << (screen.unicode ? line : client::to_ascii(line)) << '\n';
  return 0;
}

}  // namespace
}  // namespace almanac::terminal

int main(int argc, char** argv) {
  return almanac::cli::guard("almanac", [&] { return almanac::terminal::run(argc, argv); });
}
