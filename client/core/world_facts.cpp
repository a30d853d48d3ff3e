#include "client/core/world_facts.hpp"

#include <algorithm>

#include "almanac/v1/world_service.pb.h"
#include "shared/sky/math/trigonometry.hpp"
#include "shared/wire/sky/sky.hpp"

namespace almanac::client {

struct WorldFacts::Zones {
  std::string version;
  std::function<void(bool)> then;
  std::vector<std::pair<int, ZoneShape>> by_priority;
  ZoneGrounds grounds;
  std::vector<std::string> ids;
};

void WorldFacts::learn(const v1::GetWorldResponse& world) {
  version_ = fmt::format("{} {}", world.world_id(), world.revision());
  world_id = world.world_id();
  calendar = wire::decode(world.calendar());
  map = wire::decode(world.area());
  horizon = GameDuration(world.forecast_horizon_ms());
  auto kinds = std::make_shared<std::vector<sky::Kind>>();
  auto effects = std::make_shared<std::map<std::string, sky::Effects>>();
  sentences.clear();
  for (const auto& kind : world.kinds()) {
    sentences[kind.id()] = kind.begins();
    (*effects)[kind.id()] = {
        .visibility_m = kind.visibility_m(), .particles = kind.particles(), .light = kind.light()};
    if (!kind.built_in())
      kinds->push_back(wire::decode(
          wire::KindFields{kind.like(), kind.heavy(), kind.id(), kind.label(), kind.colour()}));
  }
  watched_.world_name = world.name();
  watched_.has_heights = world.has_heights();
  watched_.has_painted_zones = world.has_painted_zones();
  watched_.own_kinds = std::move(kinds);
  watched_.effects = std::move(effects);
  watched_.metres_per_tile = world.metres_per_tile();
  const double from_deg = world.fronts().from_deg();
  const auto [east, south] =
      sky::heading_toward(sky::Micro(from_deg >= 0 && from_deg <= 360 ? from_deg + 180 : 0));
  const double speed = world.fronts().speed_tiles_per_hour();
  watched_.drift = {east.value() * speed, south.value() * speed};
}

void WorldFacts::refresh(const std::function<void(bool)>& then) {
  calls_.ask<v1::GetWorldResponse>(v1::GetWorldRequest(), [this, then](const auto& world) {
    if (world && fmt::format("{} {}", world->world_id(), world->revision()) != version_)
      learn(*world);
    if (!world || shapes_for_ == version_) return then(world.has_value());
    fetch_zones(std::make_shared<Zones>(Zones{version_, then}), "");
  });
}

// If it fails, the old shapes stay until the next refresh.
void WorldFacts::fetch_zones(const std::shared_ptr<Zones>& zones, const std::string& page_token) {
  v1::ListZonesRequest request;
  request.set_page_token(page_token);
  calls_.ask<v1::ListZonesResponse>(request, [this, zones](const auto& page) {
    if (!page) return zones->then(true);
    for (const v1::Zone& zone : page->zones()) {
      zones->grounds[zone.id()] = {zone.heat_bias_c(), zone.fertility(), zone.water_share(),
                                   sky::parse_rgb(zone.colour())};
      zones->ids.push_back(zone.id());
      if (!zone.colour().empty()) {
        const sky::Rect point{zone.point().x(), zone.point().y(), 0, 0};
        zones->by_priority.push_back({zone.priority(), {zone.id(), point, point}});
      }
      sky::Polygon outline;
      for (const auto& corner : zone.outline()) outline.push_back(wire::decode(corner));
      if (!outline.empty())
        zones->by_priority.push_back({zone.priority(), {zone.id(), outline, sky::bounds(outline)}});
    }
    if (!page->next_page_token().empty()) return fetch_zones(zones, page->next_page_token());
    std::ranges::stable_sort(zones->by_priority, {}, &std::pair<int, ZoneShape>::first);
    auto shapes = std::make_shared<std::vector<ZoneShape>>();
    for (auto each = zones->by_priority.rbegin(); each != zones->by_priority.rend(); ++each)
      shapes->push_back(std::move(each->second));
    watched_.shapes = std::move(shapes);
    watched_.grounds = std::make_shared<ZoneGrounds>(std::move(zones->grounds));
    zone_ids = std::make_shared<std::vector<std::string>>(std::move(zones->ids));
    zones_revision = page->revision();
    shapes_for_ = zones->version;
    zones->then(true);
  });
}

}  // namespace almanac::client
