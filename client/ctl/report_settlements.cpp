#include <fmt/format.h>

#include "client/core/settlement_text.hpp"
#include "client/ctl/reports.hpp"
#include "client/ctl/table.hpp"
#include "shared/base/text/integer.hpp"
#include "shared/base/text/unicode.hpp"
#include "shared/wire/game/settlement.hpp"
#include "shared/wire/sky/calendar.hpp"

namespace almanac::ctl {
namespace {

constexpr std::size_t kLatestEntries = 10;

std::string position_of(const v1::Settlement& settlement) {
  return fmt::format("{},{}", settlement.position().x(), settlement.position().y());
}

std::string settlers_of(const play::SettlementReport& report) {
  if (report.settlers.empty()) return "";
  std::vector<Row> rows{{"SETTLER", "ROLE", "DOING", "MORALE", "REST", "FOOD", "BEAUTY", "SKILLS"}};
  std::vector<Row> moods{{"SETTLER", "MOODS"}};
  for (const auto& settler : report.settlers) {
    rows.push_back({settler.name, std::string(sky::name(settler.role)),
                    std::string(sky::name(settler.activity)),
                    fmt::format("{} {}", settler.morale, sky::name(settler.tier)),
                    std::to_string(settler.rest), std::to_string(settler.sustenance),
                    std::to_string(settler.beauty), client::describe_skills(settler)});
    std::string name = settler.name;
    for (const auto& mood : settler.moods)
      moods.push_back({std::exchange(name, ""), client::describe(mood)});
  }
  return "\n" + table(rows) + (moods.size() > 1 ? "\n" + table(moods) : "");
}

std::string lines_of(const std::vector<std::string>& items, std::size_t most,
                     std::string_view indent) {
  std::vector<Row> rows;
  for (auto i = items.size() - std::min(most, items.size()); i < items.size(); ++i)
    rows.push_back({items[i]});
  return table(rows, indent);
}

}  // namespace

std::string report(const v1::FoundSettlementResponse& reply) {
  const auto& settlement = reply.settlement();
  return fmt::format("Founded {} in the glade at {}, in the zone {}, with {}.\n",
                     text::printable(settlement.name()), position_of(settlement),
                     text::printable(settlement.zone_id()),
                     text::count_of(settlement.population(), "settler"));
}

std::string report(const v1::HandOverSettlementResponse& reply) {
  return fmt::format("{} now belongs to {}.\n", text::printable(reply.settlement().name()),
                     text::printable(reply.settlement().owner()));
}

std::string report(const v1::RemoveSettlementResponse& reply, bool is_dry_run) {
  const auto& settlement = reply.settlement();
  return fmt::format("{} {} at {}, with its {} and its chronicle.\n",
                     is_dry_run ? "This would remove" : "Removed",
                     text::printable(settlement.name()), position_of(settlement),
                     text::count_of(settlement.population(), "settler"));
}

std::string report(const v1::GetSettlementResponse& reply) {
  const auto& settlement = reply.settlement();
  const play::SettlementReport report = wire::decode(settlement);
  std::vector<Row> rows{
      {"Settlement", fmt::format("{} (#{})", settlement.name(), settlement.id())},
      {"Where", fmt::format("{} on plot {},{}, in the zone {}", position_of(settlement),
                            settlement.plot().x(), settlement.plot().y(), settlement.zone_id())},
      {"Owner", settlement.owner().empty() ? "nobody" : settlement.owner()},
      {"Founded", date_of(settlement.founded())},
      {"Now", client::headline(report)}};
  for (const auto& fact : client::facts_of(report, report.as_of.time))
    rows.push_back({std::string(fact.label), fact.text});
  for (const auto& goal : report.goals) rows.push_back({"Goal", client::describe(goal)});
  std::vector<std::string> pieces;
  pieces.reserve(report.compositions.size());
  for (const auto& piece : report.compositions) pieces.push_back(client::describe(piece));
  return table(rows) + settlers_of(report) +
         (report.compositions.empty()
              ? ""
              : "\nCompositions\n" + lines_of(pieces, pieces.size(), "  ")) +
         (report.chronicle.size() > kLatestEntries
              ? "\nChronicle (`settlement chronicle` has more)\n"
              : "\nChronicle\n") +
         lines_of(client::describe_chronicle(report, wire::calendar_of(reply)), kLatestEntries,
                  "  ");
}

std::string report_chronicle(const v1::GetSettlementResponse& reply) {
  const auto entries =
      client::describe_chronicle(wire::decode(reply.settlement()), wire::calendar_of(reply));
  return lines_of(entries, entries.size(), "");
}

std::string report(const v1::ListSettlementsResponse& reply) {
  if (reply.settlements().empty())
    return "No settlements yet. Found one: almanacctl settlement found NAME\n";
  std::vector<Row> rows{
      {"ID", "NAME", "ZONE", "POSITION", "OWNER", "SETTLERS", "MORALE", "FOOD", "FOUNDED"}};
  for (const auto& settlement : reply.settlements()) {
    rows.push_back({std::to_string(settlement.id()), settlement.name(), settlement.zone_id(),
                    position_of(settlement), settlement.owner().empty() ? "-" : settlement.owner(),
                    std::to_string(settlement.population()), std::to_string(settlement.morale()),
                    std::to_string(settlement.stock().food()), date_of(settlement.founded())});
  }
  return table(rows);
}

}  // namespace almanac::ctl
