#include "server/sim/game/land/land.hpp"

#include <cmath>

namespace almanac::land {
namespace {

using terrain::Feature;
using terrain::PlotId;
using terrain::Tile;
using terrain::TilePos;

terrain::Condition condition_of(const Thing& thing) {
  using terrain::Condition;
  if (!thing.crop) return thing.condition;
  if (thing.crop->death) return Condition::kDead;
  if (thing.crop->cover_hours > 0) return Condition::kCovered;
  return thing.crop->is_dry() && !thing.is_grown() ? Condition::kDry : Condition::kSound;
}

std::uint8_t number_of(const terrain::CropKind& kind, const std::vector<terrain::CropKind>& all) {
  const auto found = std::ranges::find(all, kind.id, &terrain::CropKind::id);
  return static_cast<std::uint8_t>(found == all.end() ? 0 : found - all.begin() + 1);
}

// Applies a Thing to its tile. A fire shows as out as soon as rain is forced, even before any game
// time has passed.
Tile shown(Tile tile, const Thing& thing, TilePos position, const Moment& moment) {
  tile.terrain = thing.terrain;
  if (facts_of(tile.feature).is_find && thing.feature == Feature::kNone && thing.is_grown())
    return tile;
  tile.feature = thing.feature;
  tile.level = static_cast<std::uint8_t>(level_of(thing));
  tile.condition = condition_of(thing);
  tile.look = thing.crop ? thing.crop->kind.look : terrain::CropLook{};
  tile.crop = thing.crop ? number_of(thing.crop->kind, moment.settings.crops) : 0;
  if (thing.feature != Feature::kCampfire) return tile;
  const sky::Zone& zone = moment.timeline.rules_at(moment.now).zone_at(position_of(position));
  if (weather_at(moment.timeline, zone, moment.now).traits().puts_out_fires) {
    tile.feature = Feature::kNone;
    tile.level = 0;
  }
  return tile;
}

}  // namespace

Land::Land(std::shared_ptr<const Origin> origin, const std::vector<PlotRecord>& saved)
    : origin_(std::move(origin)) {
  for (const PlotRecord& record : saved) {
    changed_.emplace(record.id, record);
    for (const auto& [index, thing] : record.things) {
      if (thing.crop && !thing.crop->kind.is_plain) planted_[thing.planter].insert(record.id);
    }
  }
}

const Plot& Land::plot(PlotId id, const Moment& moment) {
  auto found = cache_.find(id);
  if (found == cache_.end()) {
    found = cache_.emplace(id, Cached{{as_generated(id), ++last_version_}}).first;
  }
  Cached& cached = found->second;
  cached.is_used = true;
  const std::pair stamp{moment.now, moment.sky_version};
  if (std::exchange(cached.shown_at, stamp) == stamp) return cached.plot;
  const PlotRecord* record = caught_up(id, moment);
  refresh_water_version(moment);
  // A trial can change a settlement's water in any tick.
  const bool is_settled = record != nullptr && !record->waters.empty();
  if (std::exchange(cached.water_version, water_version_) != water_version_ ||
      (is_settled && cached.waters != record->waters)) {
    if (is_settled) cached.waters = record->waters;
    show_water(id, record, cached.plot, moment);
  }
  if (record != nullptr) {
    for (const auto& [index, thing] : record->things) {
      Tile& tile = cached.plot.tiles[static_cast<std::size_t>(index)];
      const Tile now = shown(tile, thing, tile_at(id, index), moment);
      if (std::exchange(tile, now) != now) cached.plot.version = ++last_version_;
    }
  }
  show_finds(id, record, cached, moment);
  return cached.plot;
}

Thing Land::thing(TilePos position, const Moment& moment) {
  if (const PlotRecord* record = caught_up(plot_of(position), moment)) {
    const auto found = record->things.find(index_of(position));
    if (found != record->things.end()) return found->second;
  }
  return untouched(tile(position, moment));
}

const PlotRecord& Land::put(TilePos position, const Thing& thing, const Moment& moment) {
  const PlotId id = plot_of(position);
  changed_.try_emplace(id, PlotRecord{id, moment.now});
  PlotRecord& record = *caught_up(id, moment);
  record.things[index_of(position)] = thing;
  if (thing.is_mortal_crop()) planted_[thing.planter].insert(id);
  touch(id);
  return record;
}

std::vector<const PlotRecord*> Land::planted_by(PlayerId player, const Moment& moment) {
  std::vector<const PlotRecord*> records;
  const auto plots = planted_.find(player);
  if (plots == planted_.end()) return records;
  std::erase_if(plots->second, [&](PlotId id) {
    const PlotRecord* record = caught_up(id, moment);
    const bool has_any = std::ranges::any_of(record->things, [&](const auto& each) {
      return each.second.planter == player && each.second.crop && !each.second.crop->kind.is_plain;
    });
    if (has_any) records.push_back(record);
    return !has_any;
  });
  return records;
}

void Land::touch(PlotId id) {
  if (const auto cached = cache_.find(id); cached != cache_.end())
    cached->second.shown_at = {kNever, 0};
}

void Land::for_each_changed(TilePos centre, int reach, const Moment& moment,
                            const std::function<void(TilePos, const Tile&)>& visit) {
  const PlotId first =
      plot_of(TilePos{std::max(0, centre.x - reach), std::max(0, centre.y - reach)});
  const PlotId last = plot_of(TilePos{centre.x + reach, centre.y + reach});
  for (PlotId id = first; id.y <= last.y;
       id = id.x < last.x ? PlotId{id.x + 1, id.y} : PlotId{first.x, id.y + 1}) {
    const PlotRecord* record = caught_up(id, moment);
    if (record == nullptr) continue;
    for (const auto& [index, thing] : record->things) {
      const TilePos at = tile_at(id, index);
      if (std::max(std::abs(at.x - centre.x), std::abs(at.y - centre.y)) <= reach)
        visit(at, shown({}, thing, at, moment));
    }
  }
}

std::vector<PlotRecord> Land::rewind(const Moment& moment, GameTime target) {
  std::vector<PlotRecord> records;
  for (auto& [id, record] : changed_) {
    caught_up(id, moment)->at = target;
    if (auto& from = record.rests_from) {
      const GameTime shifted = target + std::max(*from - moment.now, GameDuration(0));
      from = shifted - into(shifted, kDay / 100);
    }
    if (record.waters.empty()) records.push_back(record);
  }
  water_for_.reset();
  return records;
}

PlotRecord& Land::settle(PlotId id, const Moment& moment) {
  PlotRecord& record = changed_.try_emplace(id, PlotRecord{id, moment.now}).first->second;
  if (!record.waters.empty()) return record;
  caught_up(id, moment);
  refresh_water_version(moment);
  const Generated made = as_generated(id);
  for (int index = 0; index < terrain::kPlotTiles; ++index) {
    record.waters.push_back(
        wild_pool(tile_at(id, index), made.tiles[static_cast<std::size_t>(index)], moment));
  }
  touch(id);
  return record;
}

const PlotRecord& Land::unsettle(PlotId id, const Moment& moment) {
  PlotRecord& record = *caught_up(id, moment);
  record.waters.clear();
  record.rests_from.reset();
  for (auto& [index, thing] : record.things) {
    if (is_building(thing.feature) || thing.feature == Feature::kBanner ||
        (thing.crop && thing.planter == PlayerId{}))
      thing = {.terrain = thing.terrain};
  }
  cache_.erase(id);
  return record;
}

void Land::forget_unused() {
  std::erase_if(cache_, [](const auto& each) { return !each.second.is_used; });
  for (auto& [id, cached] : cache_) cached.is_used = false;
}

PlotRecord* Land::caught_up(PlotId id, const Moment& moment) {
  const auto found = changed_.find(id);
  if (found == changed_.end()) return nullptr;
  if (catch_up_hook_ && !found->second.waters.empty()) catch_up_hook_(id, moment);
  catch_up(found->second, moment.timeline, moment.now);
  return &found->second;
}

void Land::show_finds(PlotId id, const PlotRecord* record, Cached& cached, const Moment& moment) {
  if (moment.settings.finds.empty() && cached.finds.empty()) return;
  Plot& plot = cached.plot;
  const auto show = [&](const Found& found) {
    Tile& tile = plot.tiles[static_cast<std::size_t>(found.index)];
    tile.feature = found.feature;
    tile.level = static_cast<std::uint8_t>(found.amount);
    plot.version = ++last_version_;
  };
  const auto feature_at = [&](int index) {
    return plot.tiles[static_cast<std::size_t>(index)].feature;
  };
  if (const std::pair wanted{whole(moment.now, kHour), water_version_};
      std::exchange(cached.finds_for, wanted) != wanted) {
    auto finds = finds_on(id, plot.tiles, moment.settings.finds, moment.timeline,
                          moment.now - into(moment.now, kHour));
    for (const Found& old : std::exchange(cached.finds, std::move(finds))) {
      if (facts_of(feature_at(old.index)).is_find && std::ranges::count(cached.finds, old) == 0)
        show({old.index});
    }
  }
  for (const Found& found : cached.finds) {
    const bool is_gathered = record != nullptr && record->things.contains(found.index) &&
                             !record->things.at(found.index).is_grown();
    if (feature_at(found.index) == Feature::kNone && !is_gathered) show(found);
  }
}

void Land::show_water(PlotId id, const PlotRecord* record, Plot& plot, const Moment& moment) {
  const bool is_settled = record != nullptr && !record->waters.empty();
  const auto before = plot.tiles;
  for (std::size_t i = 0; i < plot.tiles.size(); ++i) {
    Tile& tile = plot.tiles[i];
    wet(tile,
        is_settled ? record->waters[i] : wild_pool(tile_at(id, static_cast<int>(i)), tile, moment),
        moment.settings.water);
  }
  if (plot.tiles == before) return;
  plot.reachable = reachable_from(0, plot.tiles);
  plot.version = ++last_version_;
}

void Land::refresh_water_version(const Moment& moment) {
  const std::pair wanted{whole(moment.now, kDay), moment.timeline.revisions.back().id};
  if (std::exchange(water_for_, wanted) == wanted) return;
  ++water_version_;
  frosts_.clear();
}

Pool Land::wild_pool(TilePos position, const Tile& tile, const Moment& moment) {
  if (!is_drinkable(tile)) return Frost().on(tile);
  const sky::Zone zone = moment.timeline.rules_at(moment.now).zone_at(position_of(position));
  // Wild water freezes as one throughout a zone, in each band of 100 m.
  sky::PlaceDetails band;
  if (zone.compiled_sky->relief().rules().has(sky::Layer::kHeights))
    band.altitude = sky::altitude_at(100 * std::round(in_metres(zone.microclimate.altitude) / 100));
  const auto [frost, is_new] = frosts_.try_emplace({zone.id, band});
  if (is_new)
    frost->second = frost_on(moment.timeline, {zone.id, std::nullopt, band},
                             whole(moment.now, kDay), moment.settings.water);
  return frost->second.on(tile);
}

}  // namespace almanac::land
