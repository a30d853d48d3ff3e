#include "client/core/watched_world.hpp"

#include "shared/sky/time/time_text.hpp"

namespace almanac::client {

sky::Effects WatchedWorld::effects_of(const sky::Kind& kind) const {
  static const auto kUsual = sky::WeatherRules().effects;
  const auto known = effects->find(std::string(kind.name()));
  return known != effects->end() ? known->second : kUsual[kind.look()];
}

const std::string& WatchedWorld::zone_at(sky::Position position) const {
  if (map_nearby && map_nearby->grid.area.contains(position)) return map_nearby->zone_at(position);
  if (has_painted_zones && map && map->grid.area.contains(position)) return map->zone_at(position);
  return client::zone_at(*shapes, position);
}

std::string describe(const ConnectionStatus& connection, Steady::time_point now) {
  switch (connection.state) {
    case ConnectionStatus::State::kLive:
      return "";
    case ConnectionStatus::State::kRefused:
      return fmt::format("{}: {}", connection.address, connection.problem);
    case ConnectionStatus::State::kConnecting:
      return connection.problem.empty() ? fmt::format("Connecting to {}...", connection.address)
                                        : fmt::format("Cannot reach {}: {}. Trying again...",
                                                      connection.address, connection.problem);
    case ConnectionStatus::State::kReconnecting:
      return fmt::format("Reconnecting to {} for {}: {}", connection.address,
                         sky::format_rough_duration(
                             std::chrono::ceil<std::chrono::seconds>(now - connection.lost_at)),
                         connection.problem);
  }
  return "";
}

const std::string& zone_at(const std::vector<ZoneShape>& shapes, sky::Position position) {
  for (const auto& zone : shapes) {
    if (zone.bounds.contains(position) && contains(zone.shape, position)) return zone.zone_id;
  }
  return sky::ZoneId::unzoned().key();
}

std::string unreachable(const std::string& address, const std::string& problem) {
  return fmt::format(
      "cannot reach a server at {}: {}. Start almanac-server, or name one with --server", address,
      problem);
}

}  // namespace almanac::client
