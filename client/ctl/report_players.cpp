#include <fmt/format.h>

#include "client/ctl/reports.hpp"
#include "client/ctl/table.hpp"
#include "shared/text/unicode.hpp"

namespace almanac::ctl {

std::string report(const v1::ListPlayersResponse& reply) {
  if (reply.players().empty()) return "Nobody has joined yet.\n";
  std::vector<Row> rows{{"NAME", "STATUS", "POSITION", "ZONE", "THIRST", "HUNGER", "STAMINA"}};
  const auto points = [](double need) { return fmt::format("{:.0f}", need); };
  for (const auto& player : reply.players()) {
    const auto* away = player.claimed() ? "away" : "reset";
    rows.push_back({player.name(),
                    player.banned()   ? "banned"
                    : player.online() ? "online"
                                      : away,
                    fmt::format("{},{}", player.position().x(), player.position().y()),
                    player.zone_id(), points(player.thirst()), points(player.hunger()),
                    points(player.stamina())});
  }
  return table(rows);
}

std::string report(const v1::KickPlayerResponse& reply) {
  return fmt::format("Kicked {}, who may join again.\n", text::printable(reply.player().name()));
}

std::string report(const v1::BanPlayerResponse& reply) {
  return fmt::format("{} is {}.\n", text::printable(reply.player().name()),
                     reply.player().banned() ? "banned" : "no longer banned");
}

std::string report(const v1::ResetPlayerResponse& reply) {
  return fmt::format(
      "The next client to join as {} takes over the name, and any settlement that it owns.\n",
      text::printable(reply.player().name()));
}

}  // namespace almanac::ctl
