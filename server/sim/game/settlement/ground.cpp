#include "server/sim/game/settlement/ground.hpp"

namespace almanac::settlement {
namespace {

using terrain::Feature;
using terrain::Terrain;
using terrain::Tile;

constexpr std::size_t kMusesOfAKind = 5;

const std::array<int, terrain::kPlotTiles>& middle_outward() {
  static const auto kOrder = [] {
    std::array<int, terrain::kPlotTiles> order{};
    for (std::size_t i = 0; i < order.size(); ++i) order[i] = static_cast<int>(i);
    std::ranges::stable_sort(order, {}, [](int index) {
      return distance_squared(terrain::tile_at({}, index), terrain::middle_of({}));
    });
    return order;
  }();
  return kOrder;
}

}  // namespace

Ground::Ground(const land::Generated& made, land::PlotRecord& record,
               const config::WaterSettings& rules)
    : record_(&record), basin_(made), tiles_(made.tiles) {
  for (const auto& [index, thing] : record_->things) show(index, thing);
  read_water(rules);
}

std::optional<TilePos> Ground::nearest(const std::function<bool(TilePos)>& suits) const {
  for (const int index : middle_outward()) {
    const TilePos at = tile_at(record_->id, index);
    if (can_reach(at) && suits(at)) return at;
  }
  return std::nullopt;
}

land::Thing Ground::thing(TilePos position) const {
  const auto found = record_->things.find(index_of(position));
  return found == record_->things.end() ? land::untouched((*this)[position]) : found->second;
}

land::Thing* Ground::changed(TilePos position) const {
  const auto found = record_->things.find(index_of(position));
  return found == record_->things.end() ? nullptr : &found->second;
}

void Ground::put(TilePos position, const land::Thing& thing) {
  record_->things[index_of(position)] = thing;
  if (show(index_of(position), thing)) list_places();
}

void Ground::read_things() {
  bool has_changed = false;
  for (const auto& [index, thing] : record_->things) has_changed |= show(index, thing);
  if (has_changed) list_places();
}

void Ground::read_water(const config::WaterSettings& rules) {
  const land::TileSet before = walkable_;
  for (std::size_t i = 0; i < tiles_.size(); ++i) {
    wet(tiles_[i], record_->waters[i], rules);
    walkable_[i] = is_walkable(tiles_[i]);
  }
  if (walkable_ == before) return;
  reachable_ = land::reachable_from(index_of(middle()), tiles_);
  list_places();
}

// Applies a Thing to its tile. Returns true if the lists of places may need rebuilding.
bool Ground::show(int index, const land::Thing& thing) {
  Tile& tile = tiles_[static_cast<std::size_t>(index)];
  const Tile before = tile;
  tile.terrain = thing.terrain;
  tile.feature = thing.feature == Feature::kCampfire ? Feature::kNone : thing.feature;
  const bool counts = is_source(tile.feature) || is_building(tile.feature);
  tile.level = static_cast<std::uint8_t>(counts ? level_of(thing) : 0);
  const auto listed = [](Feature feature) {
    return feature == Feature::kCrop ? Feature::kNone : feature;
  };
  return tile.terrain != before.terrain || listed(tile.feature) != listed(before.feature) ||
         is_finished(tile) != is_finished(before);
}

void Ground::list_places() {
  sources_.clear();
  finished_ = {};
  unfinished_.clear();
  great_work_.reset();
  shelters_.clear();
  sheltered_.reset();
  for (const int index : middle_outward()) {
    const Tile& tile = (*this)[index];
    if (tile.feature == Feature::kNone) continue;
    const TilePos at = tile_at(record_->id, index);
    if (!can_reach(at)) continue;
    if (is_source(tile.feature)) sources_.push_back(at);
    if (!is_building(tile.feature)) continue;
    if (facts_of(tile.feature).has_stages) {
      great_work_ = at;
      if (tile.level < terrain::kFinished) continue;
    }
    (tile.level < terrain::kFinished ? unfinished_ : finished_[building_of(tile.feature)])
        .push_back(at);
    if (!gives_shelter(tile)) continue;
    shelters_.push_back(at);
    constexpr int kSide = 2 * terrain::kShelterReach + 1;
    for (int i = 0; i < kSide * kSide; ++i) {
      const TilePos near{at.x + i % kSide - kSide / 2, at.y + i / kSide - kSide / 2};
      if (contains(near) && steps_between(at, near) <= terrain::kShelterReach)
        sheltered_[slot(near)] = true;
    }
  }
  list_muses();
}

// Picks a few ancient groves and a few stream banks, spread around the glade.
void Ground::list_muses() {
  std::vector<TilePos> groves;
  std::vector<TilePos> banks;
  for (int index = 0; index < terrain::kPlotTiles; ++index) {
    const Tile& tile = (*this)[index];
    if (!tile.in_glade || !reachable_[static_cast<std::size_t>(index)]) continue;
    bool is_bank = false;
    terrain::for_each_neighbour(
        index, [&](int next) { is_bank |= (*this)[next].terrain == Terrain::kWater; });
    if (tile.terrain == Terrain::kAncientForest) {
      groves.push_back(tile_at(record_->id, index));
    } else if (is_bank && is_forageable(tile)) {
      banks.push_back(tile_at(record_->id, index));
    }
  }
  muses_.clear();
  for (const auto* kind : {&groves, &banks}) {
    const std::size_t count = std::min(kind->size(), kMusesOfAKind);
    for (std::size_t i = 0; i < count; ++i)
      muses_.push_back((*kind)[(2 * i + 1) * kind->size() / (2 * count)]);
  }
  if (muses_.empty()) muses_.push_back(middle());
}

}  // namespace almanac::settlement
