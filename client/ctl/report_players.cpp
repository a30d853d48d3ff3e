#include <fmt/format.h>

#include "client/ctl/reports.hpp"
#include "client/ctl/table.hpp"
#include "shared/base/text/unicode.hpp"

namespace almanac::ctl {

namespace {

std::string notes_on(const v1::Player& player) {
  std::vector<std::string> notes;
  if (!player.invitation().empty()) notes.push_back("invitation " + player.invitation());
  if (!player.banned_with().empty()) notes.push_back("under the ban on " + player.banned_with());
  if (!player.ban_reason().empty()) notes.push_back("banned for: " + player.ban_reason());
  return fmt::to_string(fmt::join(notes, "; "));
}

}  // namespace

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
                    points(player.stamina()), notes_on(player)});
  }
  return table(rows);
}

std::string report(const v1::KickPlayerResponse& reply) {
  return fmt::format("Kicked {}, who may join again.\n", text::printable(reply.player().name())) +
         report_not_saved(reply.not_saved());
}

std::string report(const v1::BanPlayerResponse& reply) {
  const v1::Player& player = reply.player();
  auto lines = fmt::format("{} is {}.\n", text::printable(player.name()),
                           player.banned() ? "banned" : "no longer banned");
  if (player.banned() && !player.invitation().empty()) {
    const std::vector others(reply.other_names().begin(), reply.other_names().end());
    lines += fmt::format("The ban covers every name of their invitation, {}{}.\n",
                         text::quote(player.invitation()),
                         others.empty() ? "" : ": " + text::printable(text::list(others)));
  }
  return lines + report_not_saved(reply.not_saved());
}

std::string report(const v1::ResetPlayerResponse& reply) {
  return fmt::format(
             "The next client to join as {} takes over the name, and any settlement that it "
             "owns.\n",
             text::printable(reply.player().name())) +
         report_not_saved(reply.not_saved());
}

std::string report(const v1::DeletePlayersResponse& reply, bool is_dry_run) {
  constexpr int kMostNamed = 20;
  std::vector<std::string> names(reply.names().begin(),
                                 reply.names().begin() + std::min(reply.names_size(), kMostNamed));
  if (reply.matching_count() > kMostNamed)
    names.push_back(fmt::format("{} more", reply.matching_count() - kMostNamed));
  auto lines = fmt::format("{} {}.\n",
                           is_dry_run ? "Dry run, nothing changed. This would delete" : "Deleted",
                           names.empty() ? "nobody" : text::printable(text::list(names)));
  if (reply.kept_count() > 0)
    lines +=
        fmt::format("Kept, because they are banned or own a settlement: {}\n", reply.kept_count());
  return lines + report_not_saved(reply.not_saved());
}

}  // namespace almanac::ctl
