#include "client/gfx/world_map.hpp"

#include "client/core/hud.hpp"
#include "client/core/people.hpp"
#include "shared/cartography/land.hpp"

namespace almanac::gfx {
namespace {

constexpr int kMapImageWidth = 640;
constexpr int kMapImageHeight = 480;
constexpr int kMinLabelled = kMapImageWidth * kMapImageHeight / 80;
constexpr Colour kWater = rgb(0x3f84b4);

const client::ZoneWeather* weather_of(const client::WatchedWorld& watched,
                                      const std::string& zone_id) {
  const auto found = std::ranges::find(*watched.zones, zone_id, &client::ZoneWeather::zone_id);
  return found == watched.zones->end() ? nullptr : &*found;
}

std::string describe_zone(const Ui& ui, const client::ZoneWeather& zone) {
  return fmt::format("{}, {}", zone.kind.label(),
                     format_temperature(zone.temperature_c, ui.choices.units));
}

// The zone's ground colour, and the colour of the hatching that shows rain or snow.
std::pair<Colour, Colour> colours_of_zone(const client::WatchedWorld& watched,
                                          const std::string& zone_id) {
  const scene::Air ground = scene::scenery_of(watched, zone_id);
  const auto facts = watched.grounds->find(zone_id);
  const double lush =
      facts == watched.grounds->end() ? 0 : art::ease(1, 1.6, facts->second.fertility);
  const double sea =
      facts == watched.grounds->end() ? 0 : art::ease(0.4, 0.6, facts->second.water_share);
  const Colour dry = mix(mix(mix(rgb(0x7aa852), rgb(0x2e7454), lush), rgb(0xd8b878), ground.arid),
                         rgb(0x98a4a0), ground.bleak);
  Colour land = mix(dry, kWater, sea);
  if (facts != watched.grounds->end()) {
    if (const auto painted = facts->second.painted)
      land = mix(land, scene::to_colour(*painted), 0.7);
  }
  if (watched.radars[client::RadarUse::kNow]) return {land.shade(0.8), land.shade(0.8)};
  const client::ZoneWeather* weather = weather_of(watched, zone_id);
  const sky::Kind kind = weather == nullptr ? sky::Kind() : weather->kind;
  const sky::Look look = kind.look();
  const bool is_falling = sky::WeatherRules().effects[look].particles > 0 || kind.facts().colour;
  const Colour dim =
      land.shade(look == sky::Look::kClear || look == sky::Look::kDrought ? 0.85 : 0.72);
  return {dim, is_falling ? mix(dim, colour_of(kind), 0.3) : dim};
}

void draw_players(const Ui& ui, Vec corner, double per_tile, bool names_them) {
  constexpr int kMostNamed = 8;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  int named = 0;
  for (const client::Person& person : people_of(ui.around())) {
    if (!person.position) continue;
    const Vec at = corner + scene::centre_of(*person.position) * per_tile;
    const Colour colour = person.is_fellow() ? kGold : rgb(0xb8e8ff);
    list.AddCircleFilled(im(at), ui.points(4), packed(art::kBlack.fade(0.7)));
    list.AddCircleFilled(im(at), ui.points(3), packed(colour));
    if (names_them && ++named <= kMostNamed)
      ui.label(list, at - Vec{0, 14 * ui.unit}, person.name, colour);
  }
}

std::string height_in_words(double metres) {
  return metres > 0 ? fmt::format(", about {:.0f} m", 10 * std::round(metres / 10)) : "";
}

}  // namespace

void WorldMap::draw(const Ui& ui, Vec room, Use use) {
  const bool names_zones = use == Use::kPage;
  const client::WatchedWorld& watched = ui.game.watched();
  const sky::Rect tiles = tiles_of(ui.around().terms.map);
  const bool has_radar = watched.radars[client::RadarUse::kNow] != nullptr;
  if (std::exchange(is_painted_for_radar_, has_radar) != has_radar) zones_.reset();
  if (watched.shapes != shapes_ || watched.map != map_ || watched.zones != zones_)
    paint(watched, ui.around().terms.map);
  RadarLayer& radar = names_zones ? ahead_ : present_;
  if (ui.choices.menus.page != Page::kWorldMap) ahead_.rewind();
  if (names_zones) {
    const double top = ImGui::GetCursorPosY();
    radar.draw_controls(ui);
    room.y -= (ImGui::GetCursorPosY() - top) / ui.unit;
  }
  const double per_tile = std::min(room.x / tiles.width, room.y / tiles.height) * ui.unit;
  const Vec size = Vec{tiles.width, tiles.height} * per_tile;
  const Vec corner = from_im(ImGui::GetCursorScreenPos());
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddImageRounded(handle_of(texture_), im(corner), im(corner + size), {0, 0}, {1, 1},
                       IM_COL32_WHITE, ui.points(5));
  radar.draw(ui, corner, per_tile);
  draw_zones(ui, corner, size, names_zones);
  const play::Self& self = ui.around().self;
  if (self.home)
    ui.icon(list, Art::kDwelling, 0, corner + scene::centre_of(*self.home) * per_tile,
            names_zones ? 22 : 13);
  draw_players(ui, corner, per_tile, names_zones);
  const ImVec2 here = im(corner + scene::centre_of(self.position) * per_tile);
  list.AddCircleFilled(here, ui.points(4.5), IM_COL32_WHITE);
  list.AddCircleFilled(here, ui.points(3), packed(rgb(0xe8404c)));

  const bool is_clicked = ImGui::InvisibleButton("map", im(size + Vec{0.01, 0.01}));
  if (is_clicked && use == Use::kLink) ui.choices.menus.toggle(Page::kWorldMap);
  if (!ImGui::IsItemHovered() || use == Use::kLink) return;
  const auto pointed = scene::tile_under((from_im(ImGui::GetMousePos()) - corner) * (1 / per_tile));
  if (const auto* zone = weather_of(watched, watched.zone_at(position_of(pointed)))) {
    const auto kind = radar.kind_at(ui, position_of(pointed));
    const auto height = height_in_words(map_ ? map_->height_at(position_of(pointed)) : 0);
    ui.tooltip(fmt::format(
        "{} ({}){}\n{}\n{}. {} to walk there.", text::capitalize(client::zone_label(*zone)),
        sky::spaced(zone->biome_id), height,
        kind ? kind->label() : describe_zone(ui, *zone) + (zone->forced ? ", forced" : ""),
        text::capitalize(client::bearing(self.position, pointed)),
        ui.is_touched ? "Tap" : "Click"));
  }
  if (is_clicked) ui.game.walk_to(pointed);
}

// A radar takes the place of each zone's own weather.
void WorldMap::draw_zones(const Ui& ui, Vec corner, Vec size, bool names_zones) const {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (const auto& [id, middle] : middles_) {
    const client::ZoneWeather* zone = weather_of(ui.game.watched(), id);
    if (zone == nullptr) continue;
    const Vec at = corner + Vec{middle.x * size.x, middle.y * size.y};
    if (names_zones)
      ui.label(list, at + Vec{0, 8 * ui.unit}, text::capitalize(client::zone_label(*zone)), kText);
    if (is_painted_for_radar_) continue;
    ui.icon(list, zone->kind, at - Vec{0, names_zones ? 18 * ui.unit : 0}, names_zones ? 32 : 20);
    if (names_zones) ui.label(list, at + Vec{0, 24 * ui.unit}, describe_zone(ui, *zone), kText);
  }
}

void WorldMap::chart(const client::WatchedWorld& watched, terrain::MapSize map) {
  const sky::Rect tiles = tiles_of(map);
  const Vec per_tile{kMapImageWidth / tiles.width, kMapImageHeight / tiles.height};
  zone_of_.assign(std::size_t{kMapImageWidth} * kMapImageHeight, &sky::ZoneId::unzoned().key());
  for (auto zone = shapes_->rbegin(); zone != shapes_->rend(); ++zone) {
    const auto [x, y, width, height] = intersection(zone->bounds, tiles);
    const scene::Area pixels{scene::tile_under({x * per_tile.x, y * per_tile.y}),
                             static_cast<int>(width * per_tile.x) + 2,
                             static_cast<int>(height * per_tile.y) + 2};
    pixels.for_each([&](terrain::TilePos at) {
      const int index = at.y * kMapImageWidth + at.x;
      if (image_.contains(at.x, at.y) &&
          contains(zone->shape, {(at.x + 0.5) / per_tile.x, (at.y + 0.5) / per_tile.y}))
        zone_of_[static_cast<std::size_t>(index)] = &zone->zone_id;
    });
  }
  const sky::RadarGrid grid{tiles, kMapImageWidth, kMapImageHeight};
  light_ = map_ ? cartography::hillshade(map_->grid, map_->scan.heights_m) : std::vector<float>();
  std::map<const std::string*, std::vector<Vec>> places;
  for (int i = 0; i < kMapImageWidth * kMapImageHeight; ++i) {
    const int row = i / kMapImageWidth;
    if (map_ && watched.has_painted_zones)
      zone_of_[static_cast<std::size_t>(i)] = &map_->zone_at(grid.point(i % kMapImageWidth, row));
    places[zone_of_[static_cast<std::size_t>(i)]].push_back(
        {(i % kMapImageWidth + 0.5) / kMapImageWidth, (row + 0.5) / kMapImageHeight});
  }
  middles_.clear();
  for (const auto& [id, shares] : places) {
    Vec mean;
    for (const Vec share : shares) mean = mean + share * (1.0 / static_cast<double>(shares.size()));
    // A zone's centroid may lie outside it, so the label goes on the zone's nearest pixel.
    if (shares.size() >= kMinLabelled)
      middles_[*id] =
          std::ranges::min(shares, {}, [&](Vec share) { return (share - mean).length(); });
  }
}

void WorldMap::paint(const client::WatchedWorld& watched, terrain::MapSize map) {
  const auto same_look = [](const auto& one, const auto& other) { return one.kind == other.kind; };
  const bool has_turned = !zones_ || (!is_painted_for_radar_ &&
                                      !std::ranges::equal(*zones_, *watched.zones, same_look));
  zones_ = watched.zones;
  image_.resize(kMapImageWidth, kMapImageHeight);
  if (shapes_ != watched.shapes || map_ != watched.map) {
    shapes_ = watched.shapes;
    map_ = watched.map;
    chart(watched, map);
  } else if (!has_turned) {
    return;
  }
  const sky::RadarGrid grid{tiles_of(map), kMapImageWidth, kMapImageHeight};
  std::map<const std::string*, std::pair<Colour, Colour>> colours;
  for (std::size_t i = 0; i < zone_of_.size(); ++i) {
    const auto [slot, is_new] = colours.try_emplace(zone_of_[i]);
    if (is_new) slot->second = colours_of_zone(watched, *zone_of_[i]);
    const std::size_t x = i % kMapImageWidth;
    const std::size_t y = i / kMapImageWidth;
    const bool is_border = (x > 1 && zone_of_[i - 2] != zone_of_[i]) ||
                           (y > 1 && zone_of_[i - std::size_t{2} * kMapImageWidth] != zone_of_[i]);
    Colour colour = (x + y / 2) % 14 < 3 ? slot->second.second : slot->second.first;
    if (map_) {
      const sky::Position at = grid.point(static_cast<int>(x), static_cast<int>(y));
      colour = map_->height_at(at) < 0 ? kWater.shade(0.8)
                                       : colour.shade(1 + 0.45 * light_[map_->grid.index_at(at)]);
    }
    image_.pixels[i] = art::to_pixel(colour.shade(is_border ? 0.62 : 1));
  }
  texture_.load(image_);
}

}  // namespace almanac::gfx
