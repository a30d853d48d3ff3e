#include "shared/wire/game/play.hpp"

#include <algorithm>

#include "shared/wire/failure/failure.hpp"
#include "shared/wire/game/prospects.hpp"
#include "shared/wire/game/sights.hpp"

namespace almanac::wire {
namespace {

using std::chrono::milliseconds;

void encode_self(const play::Self& self, v1::Self& out) {
  *out.mutable_position() = encode(self.position);
  out.set_thirst(self.thirst);
  out.set_hunger(self.hunger);
  out.set_stamina(self.stamina);
  out.set_thirst_mult(self.exposure.thirst_mult);
  out.set_hunger_mult(self.exposure.hunger_mult);
  out.set_stamina_regen_mult(self.exposure.stamina_regen_mult);
  out.set_sheltered(self.sheltered);
  out.set_warmed(self.warmed);
  *out.mutable_pack() = encode(self.pack);
  out.set_step_ms(static_cast<int>(self.gait.step.count()));
  out.set_step_on_stone_ms(static_cast<int>(self.gait.step_on_stone.count()));
  out.set_sight_tiles(self.sight);
  out.set_earshot_tiles(self.earshot);
  out.set_rest(encode(self.rest));
  out.set_others_awake(self.others_awake);
  out.set_others_resting(self.others_resting);
  out.set_swims(self.gait.swims);
  if (self.crop_growth) out.set_crop_growth(*self.crop_growth);
  out.set_crop_kind(self.crop_kind);
  if (self.settlement) {
    auto& settlement = *out.mutable_settlement();
    settlement.set_name(self.settlement->name);
    settlement.set_owner(self.settlement->owner);
    settlement.set_is_yours(self.settlement->is_yours);
    if (self.settlement->is_yours) *settlement.mutable_stock() = encode(self.settlement->stock);
  }
  if (self.home) *out.mutable_home() = encode(*self.home);
  if (self.free_glade) *out.mutable_free_glade() = encode(*self.free_glade);
  for (const auto deed : sky::kAll<play::Deed>) {
    if (self.deeds[deed]) out.add_deeds(encode(deed));
  }
  for (const auto& name : self.resting_names) out.add_resting_names(name);
  for (const auto& name : self.invitations) out.add_invitations(name);
}

play::Self decode_self(const v1::Self& self) {
  play::Self out{
      .position = decode(self.position()),
      .thirst = self.thirst(),
      .hunger = self.hunger(),
      .stamina = self.stamina(),
      .exposure = {self.thirst_mult(), self.hunger_mult(), self.stamina_regen_mult()},
      .sheltered = self.sheltered(),
      .warmed = self.warmed(),
      .pack = decode(self.pack()),
      .gait = {milliseconds(self.step_ms()), milliseconds(self.step_on_stone_ms()), self.swims()},
      .sight = std::clamp(self.sight_tiles(), 0, 100),
      .earshot = self.earshot_tiles(),
      .rest = decode_or_default<play::Rest>(self.rest()),
      .others_awake = self.others_awake(),
      .others_resting = self.others_resting(),
      .resting_names = {self.resting_names().begin(), self.resting_names().end()},
      .invitations = {self.invitations().begin(), self.invitations().end()},
      .crop_kind = self.crop_kind()};
  if (self.has_crop_growth()) out.crop_growth = self.crop_growth();
  if (const auto& here = self.settlement(); self.has_settlement()) {
    out.settlement = {here.name(), here.owner(), here.is_yours(), decode(here.stock())};
  }
  if (self.has_home()) out.home = decode(self.home());
  if (self.has_free_glade()) out.free_glade = decode(self.free_glade());
  for (const int deed : self.deeds()) {
    if (const auto known = decode<play::Deed>(static_cast<v1::Deed>(deed)))
      out.deeds[*known] = true;
  }
  return out;
}

void encode_terms(const play::Terms& terms, v1::Terms& out) {
  out.set_name(terms.name);
  out.set_width_plots(terms.map.width_plots);
  out.set_height_plots(terms.map.height_plots);
  for (const auto building : sky::kAll<terrain::Building>) {
    if (!terms.offered[building]) continue;
    auto& added = *out.add_costs();
    added.set_building(encode(building));
    *added.mutable_cost() = encode(terms.costs[building]);
  }
  out.set_fire_wood(terms.fire_wood);
  out.set_skips(terms.skips);
  for (const auto& crop : terms.crops) *out.add_crops() = encode(crop);
  out.set_fields(terms.has_fields);
  out.set_sleeps_only_at_night(!terms.sleeps_by_day);
  out.set_rest_drains(terms.rest_drains);
  out.set_aim(terms.aim);
  out.set_work_stamina(terms.work_stamina);
  out.set_berries_are_eaten(!terms.berries_keep);
}

play::Terms decode_terms(const v1::Terms& terms) {
  const auto side = [](int plots) { return std::clamp(plots, 1, terrain::kMaxPlotsPerSide); };
  play::Terms out{.name = terms.name(),
                  .map = {side(terms.width_plots()), side(terms.height_plots())},
                  .fire_wood = terms.fire_wood(),
                  .skips = terms.skips(),
                  .has_fields = terms.fields(),
                  .sleeps_by_day = !terms.sleeps_only_at_night(),
                  .rest_drains = terms.rest_drains(),
                  .aim = terms.aim(),
                  .work_stamina = terms.work_stamina(),
                  .berries_keep = !terms.berries_are_eaten()};
  for (const auto& crop : terms.crops()) out.crops.push_back(decode(crop));
  for (const auto& each : terms.costs()) {
    const auto building = decode<terrain::Building>(each.building());
    if (!building) continue;
    out.costs[*building] = decode(each.cost());
    out.offered[*building] = true;
  }
  return out;
}

void encode_settlements(const play::Update& update, v1::PlayResponse& out) {
  if (update.settlers) {
    v1::SeenSettlers& seen = *out.mutable_settlers();
    for (const auto& settler : *update.settlers) {
      auto& added = *seen.add_all();
      added.set_name(settler.name);
      added.set_role(encode(settler.role));
      added.set_activity(encode(settler.activity));
      if (settler.load) added.set_load(encode(*settler.load));
      for (const auto tile : settler.path) *added.add_path() = encode(tile);
      added.set_set_out_ms(ms(settler.set_out));
    }
  }
  if (update.settlement) *out.mutable_settlement() = encode(*update.settlement);
  for (const auto& tidings : update.tidings) {
    auto& added = *out.add_tidings();
    added.set_settlement(tidings.settlement);
    added.set_while_away(tidings.while_away);
    added.set_left_out(tidings.left_out);
    added.mutable_letter()->Assign(tidings.letter.begin(), tidings.letter.end());
    for (const auto& entry : tidings.entries) *added.add_entries() = encode(entry);
  }
}

void decode_settlements(const v1::PlayResponse& update, play::Update& out) {
  if (update.has_settlers()) out.settlers.emplace();
  for (const auto& each : update.settlers().all()) {
    if (each.path().empty()) continue;
    out.settlers->push_back({each.name(),
                             decode_or_default<play::Role>(each.role()),
                             decode_or_default<play::Activity>(each.activity()),
                             decode<terrain::Good>(each.load()),
                             {},
                             game_time(each.set_out_ms())});
    for (const auto& tile : each.path()) out.settlers->back().path.push_back(decode(tile));
  }
  if (update.has_settlement()) out.settlement = decode(update.settlement());
  for (const auto& each : update.tidings()) {
    out.tidings.push_back({each.settlement(), each.while_away(), each.left_out()});
    out.tidings.back().letter.assign(each.letter().begin(), each.letter().end());
    for (const auto& entry : each.entries()) out.tidings.back().entries.push_back(decode(entry));
  }
}

}  // namespace

v1::Input encode(const play::Input& input) {
  v1::Input out;
  out.set_number(raw(input.number));
  out.set_verb(encode(input.verb));
  if (input.direction) out.set_direction(encode(*input.direction));
  if (input.target) *out.mutable_target() = encode(*input.target);
  if (input.building) out.set_building(encode(*input.building));
  out.set_text(input.text);
  if (input.role) out.set_role(encode(*input.role));
  if (input.count) out.set_count(*input.count);
  if (input.good) out.set_good(encode(*input.good));
  out.set_crop(input.crop);
  return out;
}

Result<play::Input> decode(const v1::Input& input) {
  const auto verb = require<play::Verb>(input.verb());
  if (!verb) return pass_on(verb);
  const auto direction = accept<terrain::Direction>(input.direction());
  if (!direction) return pass_on(direction);
  const auto building = accept<terrain::Building>(input.building());
  if (!building) return pass_on(building);
  const auto role = accept<play::Role>(input.role());
  if (!role) return pass_on(role);
  play::Input out{
      *verb, play::InputNumber{input.number()}, *direction, std::nullopt, *building, input.text(),
      *role};
  if (input.has_count()) out.count = input.count();
  const auto good = accept<terrain::Good>(input.good());
  if (!good) return pass_on(good);
  out.good = *good;
  out.crop = input.crop();
  const auto near_map = [](int coordinate) {
    return std::clamp(coordinate, -kMaxCoordinate, kMaxCoordinate);
  };
  if (input.has_target()) out.target = {near_map(input.target().x()), near_map(input.target().y())};
  return out;
}

v1::PlayResponse encode(const play::Update& update, TileForm form) {
  v1::PlayResponse out;
  out.set_applied(raw(update.applied));
  for (const auto& outcome : update.outcomes) {
    auto& added = *out.add_outcomes();
    added.set_number(raw(outcome.number));
    added.set_text(outcome.text);
    added.set_unfinished(outcome.unfinished);
    if (!outcome.refused) continue;
    const Failure failure = to_failure({*outcome.refused, ""});
    added.set_reason(failure.reason);
    added.set_code(failure.code);
  }
  if (update.terms) encode_terms(*update.terms, *out.mutable_terms());
  encode_self(update.self, *out.mutable_self());
  if (update.sky) {
    *out.mutable_sky() = encode(update.sky->sky, update.sky->pace);
    out.set_world_id(update.sky->world_id);
    out.set_epoch(raw(update.sky->epoch));
  }
  encode_sights(update, form, out);
  encode_settlements(update, out);
  encode_prospects(update, out);
  for (const auto& remark : update.remarks) {
    auto& added = *out.add_remarks();
    added.set_speaker(remark.speaker);
    added.set_text(remark.text);
    added.set_shouted(remark.is_shouted);
  }
  return out;
}

play::Update decode(const v1::PlayResponse& update) {
  play::Update out{.applied = play::InputNumber{update.applied()},
                   .self = decode_self(update.self())};
  for (const auto& each : update.outcomes()) {
    const auto refused =
        each.reason().empty() ? std::nullopt : std::optional(reason_named(each.reason()));
    out.outcomes.push_back(
        {play::InputNumber{each.number()}, refused, each.text(), each.unfinished()});
  }
  if (update.has_terms()) out.terms = decode_terms(update.terms());
  if (update.has_sky())
    out.sky = {decode(update.sky()), decode_pace(update.sky()), update.world_id(),
               Epoch{update.epoch()}, update.sky().has_own_calendar()};
  decode_sights(update, out);
  for (const auto& remark : update.remarks())
    out.remarks.push_back({remark.speaker(), remark.text(), remark.shouted()});
  decode_settlements(update, out);
  decode_prospects(update, out);
  return out;
}

}  // namespace almanac::wire
