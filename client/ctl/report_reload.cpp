#include <fmt/format.h>

#include "client/ctl/reports.hpp"
#include "client/ctl/table.hpp"
#include "shared/base/text/unicode.hpp"

namespace almanac::ctl {
namespace {

std::string headline(const v1::ReloadConfigResponse& reply) {
  if (!reply.changed())
    return fmt::format("The rules are unchanged: still revision {}.\n", reply.revision());
  if (reply.dry_run())
    return fmt::format("Dry run, nothing changed. A reload would replace revision {}.\n",
                       reply.revision());
  return fmt::format("Revision {} applies from {}. The past keeps the rules that it had.\n",
                     reply.revision(), date_of(reply.time()));
}

std::string report_keys(const v1::ReloadConfigResponse& reply) {
  std::vector<Row> applied;
  std::vector<Row> idle;
  for (const auto& change : reply.keys()) {
    const auto spelt = [](const std::string& value) { return value.empty() ? "unset" : value; };
    const auto values = fmt::format("{} -> {}", spelt(change.before()), spelt(change.after()));
    if (change.cannot_apply().empty()) {
      applied.push_back({change.key(), values});
    } else {
      idle.push_back({change.key(), fmt::format("{}: {}", values, change.cannot_apply())});
    }
  }
  return (applied.empty() ? "" : "Keys that change:\n" + table(applied, "  ")) +
         (idle.empty() ? "" : "Keys that CANNOT APPLY to this world:\n" + table(idle, "  "));
}

std::string report_zones(const v1::ReloadConfigResponse& reply) {
  std::vector<Row> rows;
  for (const auto& zone : reply.added_zones()) rows.push_back({"added", zone});
  for (const auto& zone : reply.removed_zones()) rows.push_back({"removed", zone});
  for (const auto& zone : reply.renamed_zones())
    rows.push_back({"renamed", zone.from() + " -> " + zone.to()});
  const bool may_be_rename = !reply.added_zones().empty() && !reply.removed_zones().empty();
  return (rows.empty() ? "" : "Zones:\n" + table(rows, "  ")) +
         (may_be_rename && reply.dry_run()
              ? "  To rename a zone and keep its weather and overrides, give it was = \"OLD_ID\".\n"
              : "");
}

}  // namespace

std::string report(const v1::ReloadConfigResponse& reply) {
  auto lines = headline(reply) + report_keys(reply) + report_zones(reply);
  const auto* done = reply.dry_run() ? "would be" : "were";
  if (!reply.ended().empty())
    lines += fmt::format("Overrides that {} ended, because their zone is gone:\n{}", done,
                         report(reply.ended(), "  "));
  if (reply.unlisted_count() > 0)
    lines += fmt::format("And {} more that are not listed.\n", reply.unlisted_count());
  if (reply.dropped_watchers() > 0)
    lines += fmt::format("Watchers that {} dropped, because their zone is gone: {}\n", done,
                         reply.dropped_watchers());
  if (reply.dropped_players() > 0)
    lines += fmt::format("Players who {} dropped, because play is off: {}\n", done,
                         reply.dropped_players());
  if (reply.has_skips_to())
    lines += fmt::format("The anchor takes the clock to {}.\n", date_of(reply.skips_to()));
  for (const auto& warning : reply.warnings())
    lines += text::printable(fmt::format("Warning: {}: {}", warning.key(), warning.text())) + "\n";
  return lines;
}

}  // namespace almanac::ctl
