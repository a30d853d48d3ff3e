#include "client/core/surroundings.hpp"

#include "shared/base/text/unicode.hpp"

namespace almanac::client {
namespace {

using terrain::Feature;

constexpr double kWouldDrink = 90;  // below this much thirst
constexpr GameDuration kActOnCropsWithin = 6 * kHour;

void apply_changes(const play::NeighbourChanges& changes,
                   std::map<play::NeighbourId, play::OtherPlayer>& neighbours) {
  for (const auto id : changes.left) neighbours.erase(id);
  for (const auto& [id, other] : changes.arrived) neighbours[id] = other;
  for (const auto& [id, by] : changes.moved) {
    if (const auto found = neighbours.find(id); found != neighbours.end())
      found->second.position = {found->second.position.x + by.x, found->second.position.y + by.y};
  }
}

bool any_within(const KnownLand& land, TilePos centre,
                const std::function<bool(const Tile&)>& suits) {
  for (int i = 0; i < 9; ++i) {
    const auto tile = land.at({centre.x + i % 3 - 1, centre.y + i / 3 - 1});
    if (tile && suits(*tile)) return true;
  }
  return false;
}

// Of the tiles beside the first thing that is threatened, the one that has the most crops in reach.
TilePos middle_of_threat(const Surroundings& around) {
  const play::Threat* pressing = around.pressing_warning();
  const play::Threat& warning = pressing != nullptr ? *pressing : around.prospects.warnings.front();
  if (warning.harm == terrain::Harm::kTrial)
    return around.site_to_brace().value_or(warning.position);
  const auto beside = [](TilePos at, int i) {
    return TilePos{at.x + (i + 4) % 3 - 1, at.y + (i + 4) % 9 / 3 - 1};
  };
  const auto tile_at = [&](TilePos at) { return around.land.at(at).value_or(Tile()); };
  if (tile_at(warning.position).feature != Feature::kCrop) return warning.position;
  std::pair<int, TilePos> best{0, warning.position};
  for (int i = 0; i < 9; ++i) {
    const TilePos at = beside(warning.position, i);
    int crops = 0;
    for (int j = 0; j < 9; ++j) crops += tile_at(beside(at, j)).feature == Feature::kCrop ? 1 : 0;
    if (crops > best.first && is_walkable(tile_at(at))) best = {crops, at};
  }
  return best.second;
}

// Whether a player on this tile has reached the goal. Routes end on a source and not beside it,
// because the tile underfoot is used in preference to its neighbours.
bool is_at(Destination destination, const Tile& tile) {
  if (tile.is_anothers && destination != Destination::kShelter && destination != Destination::kFire)
    return false;
  const auto holds = [&](Feature source) { return tile.feature == source && tile.level > 0; };
  switch (destination) {
    case Destination::kBerries:
      return holds(Feature::kBerries);
    case Destination::kWood:
      return holds(Feature::kDeadwood);
    case Destination::kStone:
      return holds(Feature::kRocks);
    case Destination::kFineWood:
      return holds(Feature::kFineWood);
    case Destination::kWildPlant:
      return tile.feature == Feature::kWildPlant && is_ripe(tile);
    case Destination::kCrop:
      return tile.feature == Feature::kCrop;
    case Destination::kFind:
      return facts_of(tile.feature).is_find;
    case Destination::kMeadow:
      return is_open_meadow(tile);
    case Destination::kForest:
      return is_clearable(tile);
    case Destination::kShelter:
      return gives_shelter(tile);
    case Destination::kFire:
      return tile.feature == Feature::kCampfire;
    default:
      return false;
  }
}

}  // namespace

void Surroundings::learn(const play::Update& update) {
  if (update.sky && update.sky->world_id != frame.world_id) land = {};
  if (update.sky) frame = *update.sky;
  if (update.terms) terms = *update.terms;
  for (const auto& [position, tile] : update.tiles) land.learn(position, tile);
  land.forget_far_from(update.self.position);
  self = update.self;
  apply_changes(update.neighbours, neighbours);
  others.clear();
  for (const auto& [id, other] : neighbours) others.push_back(other);
  std::ranges::stable_sort(others, {}, [&](const play::OtherPlayer& other) {
    return distance_squared(other.position, self.position);
  });
  if (update.online) online = *update.online;
  strikes = update.strikes;
  if (update.settlers) settlers = *update.settlers;
  if (update.prospects) prospects = *update.prospects;
  if (!update.sowings.empty()) sowings = update.sowings;
  if (!self.home) settlement.reset();
  if (!update.settlement) return;
  auto before = std::exchange(settlement, update.settlement);
  if (!before || !settlement->chronicle.empty()) return;
  settlement->chronicle = std::move(before->chronicle);
}

bool Surroundings::can_be_tended(const Tile& tile) const {
  return tile.crop > 0 && tile.crop <= terms.crops.size() && !is_dead(tile) &&
         terms.crops[tile.crop - 1U].needs_care();
}

bool Surroundings::is_time_to_brace() const {
  return settlement && settlement->trial && is_braced_for(settlement->trial->kind) &&
         settlement->trial->preparing.contains(frame.sky.date.time);
}

bool Surroundings::needs_bracing(TilePos at) const {
  return is_time_to_brace() && std::ranges::count(settlement->trial->exposed, at) > 0;
}

std::optional<TilePos> Surroundings::site_to_brace() const {
  if (!is_time_to_brace() || settlement->trial->exposed.empty()) return std::nullopt;
  // Of two players at one distance, it goes to the one whose name comes first.
  const auto claim = [&](TilePos site) {
    const std::pair own{distance_squared(site, self.position), terms.name};
    const bool is_anothers = std::ranges::any_of(others, [&](const play::OtherPlayer& other) {
      return std::pair(distance_squared(site, other.position), other.name) < own &&
             std::ranges::min(settlement->trial->exposed, {}, [&](TilePos each) {
               return distance_squared(each, other.position);
             }) == site;
    });
    return std::pair(is_anothers, own.first);
  };
  return std::ranges::min(settlement->trial->exposed, {}, claim);
}

std::optional<TilePos> Surroundings::site_to_build() const {
  if (!settlement) return std::nullopt;
  std::optional<TilePos> great_work;
  for (const play::PlacedBuilding& building : settlement->buildings) {
    if (building.work >= terrain::kFinished) continue;
    if (!facts_of(building.kind).has_stages) return building.position;
    if (settlement->great_work && settlement->great_work->is_under_way)
      great_work = building.position;
  }
  return great_work;
}

// A trial comes before crops, and of those that are threatened at about one time, the most.
const play::Threat* Surroundings::pressing_warning() const {
  const play::Threat* pressing = nullptr;
  for (const play::Threat& warning : prospects.warnings) {
    if (warning.harm == terrain::Harm::kTrial) {
      if (is_time_to_brace()) return &warning;
      continue;
    }
    if (is_to_crops(warning.harm) && warning.time - frame.sky.date.time > kActOnCropsWithin)
      continue;
    if (pressing == nullptr ||
        (warning.time - pressing->time <= kHour && warning.count > pressing->count))
      pressing = &warning;
  }
  return pressing;
}

bool Surroundings::can_reach(const std::function<bool(const Tile&)>& suits) const {
  return any_within(land, self.position, suits);
}

bool Surroundings::is_marked(TilePos position) const {
  return std::ranges::find(strikes, position_of(position), &sky::Strike::position) != strikes.end();
}

std::optional<TilePos> Surroundings::position_of_player(std::string_view name) const {
  const auto folded = text::fold(text::trim(name));
  for (const auto* list : {&others, &online.players}) {
    for (const auto& other : *list) {
      if (text::fold(other.name) == folded) return other.position;
    }
  }
  return std::nullopt;
}

std::optional<KnownLand::Route> Surroundings::route_to(Destination destination) const {
  if (destination == Destination::kGlade || destination == Destination::kHome) {
    const auto& middle = destination == Destination::kGlade ? self.free_glade : self.home;
    return middle ? land.route(self.position, *middle, 2, terms.map, self.gait.swims)
                  : std::nullopt;
  }
  if (destination == Destination::kThreat) {
    if (prospects.warnings.empty()) return std::nullopt;
    return land.route(self.position, middle_of_threat(*this), 0, terms.map, self.gait.swims);
  }
  if (destination == Destination::kWater) {
    return land.route(
        self.position, [&](TilePos at) { return any_within(land, at, terrain::gives_water); },
        self.gait.swims);
  }
  const auto nearest = [&](bool must_be_ripe) {
    return land.route(
        self.position,
        [&](TilePos at) {
          const auto tile = land.at(at);
          return tile && is_at(destination, *tile) && (!must_be_ripe || is_ripe(*tile));
        },
        self.gait.swims);
  };
  const auto ripe = destination == Destination::kCrop ? nearest(true) : std::nullopt;
  return ripe ? ripe : nearest(false);
}

double distance_walked(const play::SeenSettler& settler, GameTime now) {
  // A minimum speed, so that a short path is not stretched over a whole tick.
  constexpr double kMinTilesPerTick = 6;
  const auto length = static_cast<double>(settler.path.size() - 1);
  const double ticks = std::chrono::duration<double>(now - settler.set_out) / play::kTick;
  return std::clamp(ticks * std::max(length, kMinTilesPerTick), 0.0, length);
}

std::string bearing(TilePos from, TilePos to) {
  const auto part = [](int offset, std::string_view less, std::string_view more) {
    return offset == 0 ? "" : fmt::format("{} {}", std::abs(offset), offset < 0 ? less : more);
  };
  const auto across = part(to.x - from.x, "west", "east");
  const auto down = part(to.y - from.y, "north", "south");
  if (across.empty() && down.empty()) return "here";
  return across + (across.empty() || down.empty() ? "" : ", ") + down;
}

std::string describe_feature(const Tile& tile, const play::Terms& terms) {
  constexpr auto kStages = sky::words("sown", "sprouting", "growing", "ripening", "ripe");
  if (tile.feature == Feature::kNone) return "";
  const bool has_kind = tile.crop > 0 && tile.crop <= terms.crops.size();
  auto what = sky::spaced(has_kind ? terms.crops[tile.crop - 1U].id : sky::name(tile.feature));
  if (tile.condition != terrain::Condition::kSound)
    what = fmt::format("{} {}", sky::name(tile.condition), what);
  if (is_dead(tile)) return what;
  if (is_source(tile.feature)) return fmt::format("{} ({})", what, tile.level);
  if (tile.feature == Feature::kWildPlant && tile.level == 0) return what + " (picked)";
  if (is_plant(tile.feature))
    return fmt::format("{} ({})", what,
                       kStages.at(std::min<std::size_t>(tile.level, terrain::kRipe)));
  if (tile.feature == Feature::kCampfire) return fmt::format("{} ({}h)", what, tile.level);
  return is_building(tile.feature) && tile.level < terrain::kFinished
             ? fmt::format("{} ({}%)", what, tile.level)
             : what;
}

std::string describe(const Tile& tile, const play::Terms& terms) {
  auto ground = (is_flooded(tile) ? "flooded " : "") + sky::spoken(tile.terrain);
  if (tile.terrain == terrain::Terrain::kWater) {
    ground = tile.snowed           ? "snow on ice"
             : tile.frozen         ? "ice"
             : !is_drinkable(tile) ? "dry bed"
             : is_walkable(tile)   ? "shallow water"
                                   : "deep water";
  }
  return tile.feature == Feature::kNone
             ? ground
             : fmt::format("{}, {}", ground, describe_feature(tile, terms));
}

std::string describe_senses(const play::Self& self) {
  return fmt::format(
      "You are at {},{}. You see {} tiles, and your voice carries {}.{}", self.position.x,
      self.position.y, self.sight, self.earshot,
      self.home ? fmt::format(" Home is {}.", bearing(self.position, *self.home)) : "");
}

std::array<NeedLine, 3> describe_needs(const Surroundings& around) {
  const play::Self& self = around.self;
  const sky::Exposure& outside = around.frame.sky.exposure;
  const auto cause = [&](double mult, double outside_mult,
                         std::string_view weather) -> std::string {
    if (mult != 1)
      return std::abs(mult - 1) < 0.05 ? "" : fmt::format("x{:.1f}: {}", mult, weather);
    if (outside_mult == 1) return "";
    return self.sheltered ? "sheltered" : self.warmed ? "by a fire" : "";
  };
  return {{{"Thirst", self.thirst, cause(self.exposure.thirst_mult, outside.thirst_mult, "hot")},
           {"Hunger", self.hunger, cause(self.exposure.hunger_mult, outside.hunger_mult, "cold")},
           {"Stamina", self.stamina,
            cause(self.exposure.stamina_regen_mult, outside.stamina_regen_mult, "cold")}}};
}

std::vector<Pressure> pressures(const Surroundings& around) {
  std::vector<Pressure> lines;
  for (const auto& need : describe_needs(around)) {
    if (need.cause.starts_with('x')) lines.push_back({fmt::format("{} {}", need.name, need.cause)});
  }
  const play::Self& self = around.self;
  const sky::Sky& sky = around.frame.sky;
  if (self.sheltered) lines.push_back({"Sheltered", true});
  if (self.warmed) lines.push_back({"Warm by the fire", true});
  if (std::min({self.thirst, self.hunger, self.stamina}) < 1)
    lines.push_back({"Speed x0.5: spent"});
  if (sky.movement_mult != 1)
    lines.push_back({fmt::format("Speed x{}: {}", std::round(100 * sky.movement_mult) / 100,
                                 sky.weather.kind.in_sentence())});
  if (sky.weather.traits().stops_outdoor_work &&
      std::ranges::any_of(around.terms.crops, &terrain::CropKind::storm_hours))
    lines.push_back({"Uncovered crops may die"});
  else if (sky.growth_mult != 1)
    lines.push_back({fmt::format("Crops x{}: {}", sky.growth_mult,
                                 sky.weather.kind.is_described() ? sky.weather.kind.in_sentence()
                                                                 : sky.weather.kind.id()),
                     sky.growth_mult > 1});

  return lines;
}

std::optional<play::Verb> verb_for(const Tile& tile) {
  if (tile.is_anothers) return std::nullopt;
  if (is_ripe(tile) || is_dead(tile)) return play::Verb::kHarvest;
  if (tile.condition == terrain::Condition::kDry) return play::Verb::kWater;
  if (is_source(tile.feature) && tile.level > 0) return play::Verb::kGather;
  if (is_building(tile.feature) && tile.level < terrain::kFinished) return play::Verb::kBuild;
  return std::nullopt;
}

std::optional<play::Verb> clicked_verb(const Surroundings& around, TilePos at) {
  const Tile tile = around.land.at(at).value_or(Tile());
  const bool drinks = gives_water(tile) && (!is_walkable(tile) || around.self.thirst < kWouldDrink);
  if (around.needs_bracing(at)) return play::Verb::kBrace;
  return drinks ? play::Verb::kDrink : verb_for(tile);
}

std::optional<play::Verb> obvious_verb(const Surroundings& around) {
  using play::Verb;
  if (const auto underfoot = verb_for(around.here())) return underfoot;
  if (const auto site = around.site_to_brace(); site && is_within(*site, around.self.position, 1))
    return Verb::kBrace;
  const bool has_water = around.can_reach(terrain::gives_water);
  if (has_water && around.self.thirst < kWouldDrink) return Verb::kDrink;
  for (const Verb verb : {Verb::kHarvest, Verb::kGather, Verb::kBuild, Verb::kWater}) {
    if (around.can_reach([&](const Tile& tile) { return verb_for(tile) == verb; })) return verb;
  }
  return has_water ? std::optional(Verb::kDrink) : std::nullopt;
}

}  // namespace almanac::client
