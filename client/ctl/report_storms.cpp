#include <fmt/format.h>

#include "client/ctl/reports.hpp"
#include "client/ctl/table.hpp"
#include "shared/wire/sky/sky.hpp"

namespace almanac::ctl {

std::string report(const v1::InspectStormsResponse& reply) {
  if (reply.storms().empty()) return "There are no cyclones in that span.\n";
  const sky::Calendar calendar = wire::calendar_of(reply);
  std::string lines;
  for (const v1::Storm& storm : reply.storms()) {
    if (storm.track().empty()) continue;
    const auto by_wind = &v1::StormFix::wind_mps;
    std::vector<std::pair<std::string, v1::StormFix>> fixes{
        {"Born", *storm.track().begin()}, {"Peak", std::ranges::max(storm.track(), {}, by_wind)}};
    if (storm.has_now()) fixes.emplace_back("At the start", storm.now());
    if (storm.has_landfall())
      fixes.emplace_back("Landfall in " + storm.landfall_zone_id(), storm.landfall());
    fixes.emplace_back("Dies", *storm.track().rbegin());
    std::ranges::stable_sort(fixes, {}, [](const auto& each) { return each.second.game_ms(); });
    std::vector<Row> rows;
    rows.reserve(fixes.size());
    for (const auto& [what, fix] : fixes) {
      rows.push_back({what, date_of(fix.game_ms(), calendar),
                      fmt::format("{:.0f},{:.0f}", fix.position().x(), fix.position().y()),
                      fmt::format("{:.0f} m/s", fix.wind_mps())});
    }
    lines += text::printable(fmt::format("{} ({}): {}, radius {:g}, eye {:.3g}", storm.name(),
                                         storm.id(), storm.kind_id(), storm.radius_tiles(),
                                         storm.eye_tiles())) +
             "\n" + table(rows, "  ");
  }
  return lines;
}

}  // namespace almanac::ctl
