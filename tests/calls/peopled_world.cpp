#include "tests/calls/peopled_world.hpp"

#include "shared/rpc/target.hpp"
#include "tests/support/http_client.hpp"

namespace almanac::test {
namespace {

config::Settings settings_for(const WorldSize& size) {
  auto settings = must(config::load_preset("fronts"));
  settings.world.map = {size.plots_across, size.plots_across};
  if (size.zones > 0) tile_with_zones(settings, size.zones);
  return settings;
}

bool is_admin(const Method& method) { return method.service()->name() == "AdminService"; }

}  // namespace

void tile_with_zones(config::Settings& settings, int count) {
  constexpr int kColumns = 100;
  constexpr std::array kBiomes{"forest", "wetland", "tundra", "mountains", "temperate_plains"};
  const sky::Rect map = tiles_of(settings.world.map);
  const double width = map.width / kColumns;
  const double height = map.height * kColumns / count;
  settings.sky.zones.clear();
  for (int i = 0; i < count; ++i) {
    const int row = i / kColumns;
    settings.sky.zones.push_back(
        {.id = fmt::format("z{}", i),
         .biome = kBiomes.at(i % kBiomes.size()),
         .shape = sky::Rect{width * (i % kColumns), height * row, width, height}});
  }
}

PeopledWorld::PeopledWorld(const WorldSize& size)
    : settings(settings_for(size)),
      server(config::write_world(settings), http_flags + Arguments{"--tls"}),
      public_{.channel = rpc::connect(rpc::local_target(server.endpoints, server.endpoints.listen)),
              .token = test::call<v1::InviteResponse>(admin_).join_secret()} {
  for (int i = 0; i < size.overrides; ++i) {
    call("ForceWeather",
         fmt::format(R"({{"zone_id": "{}", "kind_id": "fog", "at": {{"text": "+{}h"}},
                          "length": {{"text": "6h"}}}})",
                     chance_.among(std::span(settings.sky.zones)).id, 1 + chance_.below(200)));
  }
  for (int i = 0; i < size.travellers; ++i) {
    const auto [x, y] = new_position();
    call("SendWeather",
         fmt::format(R"({{"kind_id": "storm", "position": {{"x": {}, "y": {}}}, "radius": 100,
                          "at": {{"text": "+{}h"}}, "length": {{"text": "4d"}}}})",
                     x, y, 1 + chance_.below(100)));
  }
  for (int i = 0; i < size.announcements; ++i)
    call("Announce", R"({"text": "A fair", "at": {"text": "+100d"}})");
  for (int i = 0; i < size.settlements; ++i) {
    const auto [x, y] = new_position();
    call("FoundSettlement",
         fmt::format(R"({{"name": "Town{}", "position": {{"x": {}, "y": {}}}}})", i, x, y));
  }
  for (int i = 0; i < size.players; ++i) join(new_name());
  call("AdvanceTime", R"({"length": {"text": "2d"}})");
}

const rpc::Caller& PeopledWorld::caller_for(const Method& method) const {
  return is_admin(method) ? admin_ : public_;
}

const std::string& PeopledWorld::http_address_for(const Method& method) const {
  return is_admin(method) ? server.endpoints.admin_http : server.endpoints.http;
}

std::string PeopledWorld::call(std::string_view method, const std::string& json) const {
  return GrpcCall(caller_for(method_named(method)), method_named(method), json).reply();
}

void PeopledWorld::join(const std::string& name) {
  player_.emplace(
      public_, method_named("Play"),
      fmt::format(R"({{"join": {{"name": "{}", "token": "a token that is long enough"}}}})", name));
  if (const auto refusal = player_->run()) throw std::runtime_error("Play: " + *refusal);
}

sky::Position PeopledWorld::new_position() {
  const sky::Rect map = tiles_of(settings.world.map);
  const auto within = [&](double length) {
    return static_cast<double>(chance_.below(static_cast<std::int64_t>(length)));
  };
  return {within(map.width), within(map.height)};
}

}  // namespace almanac::test
