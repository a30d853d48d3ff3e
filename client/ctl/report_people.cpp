#include <fmt/format.h>

#include "client/ctl/reports.hpp"
#include "client/ctl/table.hpp"
#include "shared/wire/play.hpp"

namespace almanac::ctl {
namespace {

std::string position_of(const v1::Settlement& settlement) {
  return fmt::format("{},{}", settlement.position().x(), settlement.position().y());
}

std::string buildings_of(const v1::Settlement& settlement) {
  std::vector<std::string> names;
  for (const auto& building : settlement.buildings()) {
    names.push_back(
        sky::spaced(sky::name(wire::decode_shown<terrain::Building>(building.kind()))) +
        (building.work() < terrain::kFinished ? fmt::format(" ({}%)", building.work()) : ""));
  }
  return names.empty() ? "none" : fmt::format("{}", fmt::join(names, ", "));
}

}  // namespace

std::string report(const v1::FoundSettlementResponse& reply) {
  const auto& settlement = reply.settlement();
  return fmt::format("Founded {} in the glade at {}, in the zone {}.\n",
                     text::printable(settlement.name()), position_of(settlement),
                     text::printable(settlement.zone_id()));
}

std::string report(const v1::GetSettlementResponse& reply) {
  const auto& settlement = reply.settlement();
  return table(
      {{"Settlement", fmt::format("{} (#{})", settlement.name(), settlement.id())},
       {"Where", fmt::format("{} on plot {},{}, in the zone {}", position_of(settlement),
                             settlement.plot().x(), settlement.plot().y(), settlement.zone_id())},
       {"Owner", settlement.owner().empty() ? "nobody" : settlement.owner()},
       {"Founded", date_of(settlement.founded())},
       {"Stock", terrain::describe(wire::decode(settlement.stock()))},
       {"Buildings", buildings_of(settlement)}});
}

std::string report(const v1::ListSettlementsResponse& reply) {
  if (reply.settlements().empty())
    return "No settlements yet. Found one: almanacctl settlement found NAME\n";
  std::vector<Row> rows{{"ID", "NAME", "ZONE", "POSITION", "OWNER", "FOUNDED"}};
  for (const auto& settlement : reply.settlements()) {
    rows.push_back({std::to_string(settlement.id()), settlement.name(), settlement.zone_id(),
                    position_of(settlement), settlement.owner().empty() ? "-" : settlement.owner(),
                    date_of(settlement.founded())});
  }
  return table(rows);
}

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
