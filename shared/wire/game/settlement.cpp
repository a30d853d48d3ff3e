#include "shared/wire/game/settlement.hpp"

#include "shared/wire/sky/sky.hpp"

namespace almanac::wire {
namespace {

using play::Muse;
using play::Skill;

void encode_settler(const play::SettlerReport& settler, v1::Settler& out) {
  out.set_name(settler.name);
  out.set_role(encode(settler.role));
  out.set_activity(encode(settler.activity));
  *out.mutable_position() = encode(settler.position);
  out.set_sheltered(settler.sheltered);
  out.set_rest(settler.rest);
  out.set_sustenance(settler.sustenance);
  out.set_beauty(settler.beauty);
  out.set_morale(settler.morale);
  out.set_tier(encode(settler.tier));
  for (const auto& mood : settler.moods) {
    auto& added = *out.add_moods();
    added.set_label(mood.label);
    added.set_value(mood.value);
    added.set_ticks_left(mood.ticks_left);
    added.set_cause(mood.cause);
  }
  out.mutable_skills()->set_music(settler.skills[Skill::kMusic]);
  out.mutable_skills()->set_building(settler.skills[Skill::kBuilding]);
  out.mutable_skills()->set_gathering(settler.skills[Skill::kGathering]);
  out.mutable_inspiration()->set_nature(settler.inspiration[Muse::kNature]);
  out.mutable_inspiration()->set_solitude(settler.inspiration[Muse::kSolitude]);
  if (settler.trait) out.set_trait(encode(*settler.trait));
  out.set_ill(settler.is_ill);
  out.set_hungry(settler.is_hungry);
}

play::SettlerReport decode_settler(const v1::Settler& settler) {
  const auto& skills = settler.skills();
  play::SettlerReport out{
      .name = settler.name(),
      .role = decode_or_default<play::Role>(settler.role()),
      .activity = decode_or_default<play::Activity>(settler.activity()),
      .position = decode(settler.position()),
      .sheltered = settler.sheltered(),
      .rest = settler.rest(),
      .sustenance = settler.sustenance(),
      .beauty = settler.beauty(),
      .morale = settler.morale(),
      .tier = decode_or_default<play::MoraleTier>(settler.tier()),
      .skills = {{skills.music(), skills.building(), skills.gathering()}},
      .inspiration = {{settler.inspiration().nature(), settler.inspiration().solitude()}},
      .trait = decode<play::Trait>(settler.trait()),
      .is_ill = settler.ill(),
      .is_hungry = settler.hungry()};
  for (const auto& mood : settler.moods())
    out.moods.push_back({mood.label(), mood.value(), mood.ticks_left(), mood.cause()});
  return out;
}

void encode_works(const play::SettlementReport& report, v1::Settlement& out) {
  for (const auto& building : report.buildings) {
    auto& added = *out.add_buildings();
    added.set_kind(encode(building.kind));
    *added.mutable_position() = encode(building.position);
    added.set_work(building.work);
  }
  for (const auto& order : report.queue) {
    auto& added = *out.add_queue();
    added.set_kind(encode(order.kind));
    if (order.site) *added.mutable_site() = encode(*order.site);
  }
  for (const auto tile : report.clearings) *out.add_clearings() = encode(tile);
  for (const auto& piece : report.compositions) {
    auto& added = *out.add_compositions();
    added.set_title(piece.title);
    added.set_composer(piece.composer);
    added.set_depth(piece.depth);
    added.set_performances(piece.performances);
  }
  if (!report.next_building) return;
  out.set_next_building(encode(*report.next_building));
  *out.mutable_lacking() = encode(report.lacking);
}

void decode_works(const v1::Settlement& settlement, play::SettlementReport& out) {
  for (const auto& each : settlement.buildings()) {
    out.buildings.push_back(
        {decode_or_default<terrain::Building>(each.kind()), decode(each.position()), each.work()});
  }
  for (const auto& each : settlement.queue()) {
    out.queue.push_back({decode_or_default<terrain::Building>(each.kind()),
                         each.has_site() ? std::optional(decode(each.site())) : std::nullopt});
  }
  for (const auto& tile : settlement.clearings()) out.clearings.push_back(decode(tile));
  for (const auto& each : settlement.compositions())
    out.compositions.push_back({each.title(), each.composer(), each.depth(), each.performances()});
  out.next_building = decode<terrain::Building>(settlement.next_building());
  out.lacking = decode(settlement.lacking());
}

void encode_stakes(const play::SettlementReport& report, v1::Settlement& out) {
  for (const auto tile : report.fields) *out.add_fields() = encode(tile);
  out.set_field_crop(report.field_crop);
  if (const auto& provisions = report.provisions) {
    auto& added = *out.mutable_provisions();
    added.set_days(provisions->days);
    added.set_food_days(provisions->food_days);
    added.set_firewood_days(provisions->firewood_days);
    added.set_food_needed(provisions->food_needed);
    added.set_firewood_needed(provisions->firewood_needed);
  }
  if (const auto& trial = report.trial) {
    auto& added = *out.mutable_trial();
    added.set_name(trial->name);
    added.set_prepare_from_ms(ms(trial->preparing.start));
    added.set_strikes_ms(ms(trial->preparing.end));
    added.set_buildings(trial->buildings);
    added.set_braced(trial->braced);
    *added.mutable_cost() = encode(trial->cost);
    added.set_kind(encode(trial->kind));
    for (const auto tile : trial->exposed) *added.add_exposed() = encode(tile);
    added.set_ready(trial->is_ready);
    added.set_advice(trial->advice);
  }
  for (const auto& goal : report.goals) {
    auto& added = *out.add_goals();
    added.set_text(goal.text);
    added.set_progress(goal.progress);
    added.set_amount(goal.amount);
    added.set_met(goal.is_met);
    if (goal.unlocks) added.set_unlocks(encode(*goal.unlocks));
    if (goal.reward != terrain::Goods()) *added.mutable_reward() = encode(goal.reward);
    added.set_must_wait(goal.must_wait);
  }
  for (const auto building : sky::kAll<terrain::Building>) {
    if (report.locked[building]) out.add_locked(encode(building));
  }
}

void decode_stakes(const v1::Settlement& settlement, play::SettlementReport& out) {
  for (const auto& tile : settlement.fields()) out.fields.push_back(decode(tile));
  out.field_crop = settlement.field_crop();
  if (const auto& held = settlement.provisions(); settlement.has_provisions())
    out.provisions = {held.days(), held.food_days(), held.firewood_days(), held.food_needed(),
                      held.firewood_needed()};
  if (const auto& trial = settlement.trial(); settlement.has_trial()) {
    out.trial = {trial.name(),
                 {game_time(trial.prepare_from_ms()), game_time(trial.strikes_ms())},
                 trial.buildings(),
                 trial.braced(),
                 decode(trial.cost()),
                 decode_or_default<terrain::TrialKind>(trial.kind()),
                 {},
                 trial.ready(),
                 trial.advice()};
    for (const auto& tile : trial.exposed()) out.trial->exposed.push_back(decode(tile));
  }
  for (const auto& goal : settlement.goals())
    out.goals.push_back({goal.text(), goal.progress(), goal.amount(), goal.met(),
                         decode<terrain::Building>(goal.unlocks()), decode(goal.reward()),
                         goal.must_wait()});
  for (const int each : settlement.locked()) {
    if (const auto building = decode<terrain::Building>(static_cast<v1::Building>(each)))
      out.locked[*building] = true;
  }
}

void encode_ambitions(const play::SettlementReport& report, v1::Settlement& out) {
  if (const auto& trader = report.trader) {
    auto& added = *out.mutable_trader();
    added.set_here(trader->is_here);
    if (trader->arrives) added.set_arrives_ms(ms(*trader->arrives));
    added.set_leaves_ms(ms(trader->leaves));
    for (const auto& ware : trader->wares) {
      auto& offer = *added.add_wares();
      offer.set_good(encode(ware.good));
      offer.set_amount(ware.amount);
      offer.set_price(ware.price);
      offer.set_lots(ware.lots);
    }
  }
  if (const auto& work = report.great_work) {
    auto& added = *out.mutable_great_work();
    added.set_name(work->name);
    added.set_stages(work->stages);
    added.set_stages_done(work->stages_done);
    added.set_percent(work->percent);
    added.set_under_way(work->is_under_way);
    added.set_stage(work->stage);
    *added.mutable_cost() = encode(work->cost);
    added.set_trials_lacking(work->trials_lacking);
    added.set_stage_percent(work->stage_percent);
    *added.mutable_following_cost() = encode(work->following_cost);
  }
}

void decode_ambitions(const v1::Settlement& settlement, play::SettlementReport& out) {
  if (const auto& trader = settlement.trader(); settlement.has_trader()) {
    out.trader = {
        trader.here(),
        trader.has_arrives_ms() ? std::optional(game_time(trader.arrives_ms())) : std::nullopt,
        game_time(trader.leaves_ms())};
    for (const auto& ware : trader.wares())
      out.trader->wares.push_back({decode_or_default<terrain::Good>(ware.good()), ware.amount(),
                                   ware.price(), ware.lots()});
  }
  if (const auto& work = settlement.great_work(); settlement.has_great_work())
    out.great_work = {work.name(),          work.stages(),
                      work.stages_done(),   work.percent(),
                      work.under_way(),     work.stage(),
                      decode(work.cost()),  work.trials_lacking(),
                      work.stage_percent(), decode(work.following_cost())};
}

}  // namespace

v1::Settlement encode(const play::SettlementReport& report) {
  v1::Settlement out;
  out.set_id(raw(report.id));
  out.set_name(report.name);
  out.set_zone_id(report.zone_id);
  out.mutable_plot()->set_x(report.plot.x);
  out.mutable_plot()->set_y(report.plot.y);
  *out.mutable_position() = encode(centre_of(report.plot));
  out.set_owner(report.owner);
  *out.mutable_founded() = encode(report.founded);
  *out.mutable_as_of() = encode(report.as_of);
  out.set_day(report.day);
  *out.mutable_stock() = encode(report.stock);
  out.set_population(report.population);
  out.set_beds(report.beds);
  out.set_morale(report.morale);
  auto& spirit = *out.mutable_spirit();
  spirit.set_level(report.spirit);
  spirit.set_tier(encode(report.spirit_tier));
  spirit.set_dormant(report.spirit_dormant);
  spirit.set_cost(report.spirit_cost);
  out.set_stream(encode(report.stream));
  out.set_revels_held(report.revels_held);
  out.set_anchors_kept(report.festivals_kept);
  out.set_anchors_missed(report.festivals_missed);
  for (const auto& settler : report.settlers) encode_settler(settler, *out.add_settlers());
  for (const auto& entry : report.chronicle) *out.add_chronicle() = encode(entry);
  encode_works(report, out);
  encode_stakes(report, out);
  encode_ambitions(report, out);
  out.set_year(report.year);
  out.set_field_loss_percent(100 - report.field_yield_percent);
  out.set_resting(report.is_resting);
  if (const play::Festival& next = report.next_festival; !next.name.empty()) {
    auto& anchor = *out.mutable_next_anchor();
    anchor.set_name(next.name);
    anchor.set_start_ms(ms(next.window.start));
    anchor.set_end_ms(ms(next.window.end));
    anchor.set_kept(next.kept);
  }
  if (report.revel) out.set_revel(encode(*report.revel));
  out.set_revel_needs(report.revel_needs);
  out.mutable_members()->Assign(report.members.begin(), report.members.end());
  out.mutable_invited()->Assign(report.invited.begin(), report.invited.end());
  return out;
}

play::SettlementReport decode(const v1::Settlement& settlement) {
  const auto& anchor = settlement.next_anchor();
  const auto side = [](int plots) { return std::clamp(plots, 0, terrain::kMaxPlotsPerSide); };
  play::SettlementReport out{
      .id = play::SettlementId{settlement.id()},
      .name = settlement.name(),
      .owner = settlement.owner(),
      .zone_id = settlement.zone_id(),
      .plot = {side(settlement.plot().x()), side(settlement.plot().y())},
      .founded = {game_time(settlement.founded().game_ms())},
      .as_of = {game_time(settlement.as_of().game_ms())},
      .day = settlement.day(),
      .stock = decode(settlement.stock()),
      .population = settlement.population(),
      .beds = settlement.beds(),
      .morale = settlement.morale(),
      .spirit = settlement.spirit().level(),
      .spirit_tier = decode_or_default<play::SpiritTier>(settlement.spirit().tier()),
      .spirit_dormant = settlement.spirit().dormant(),
      .spirit_cost = settlement.spirit().cost(),
      .next_festival = {anchor.name(),
                        {game_time(anchor.start_ms()), game_time(anchor.end_ms())},
                        anchor.kept()},
      .festivals_kept = settlement.anchors_kept(),
      .festivals_missed = settlement.anchors_missed(),
      .revels_held = settlement.revels_held(),
      .revel = decode<play::RevelPhase>(settlement.revel()),
      .revel_needs = settlement.revel_needs(),
      .stream = decode_or_default<play::StreamState>(settlement.stream()),
      .members = {settlement.members().begin(), settlement.members().end()},
      .invited = {settlement.invited().begin(), settlement.invited().end()}};
  for (const auto& settler : settlement.settlers()) out.settlers.push_back(decode_settler(settler));
  for (const auto& entry : settlement.chronicle()) out.chronicle.push_back(decode(entry));
  decode_works(settlement, out);
  decode_stakes(settlement, out);
  decode_ambitions(settlement, out);
  out.year = settlement.year();
  out.field_yield_percent = 100 - std::clamp(settlement.field_loss_percent(), 0, 100);
  out.is_resting = settlement.resting();
  return out;
}

v1::ChronicleEntry encode(const play::ChronicleEntry& entry) {
  v1::ChronicleEntry out;
  out.set_number(raw(entry.number));
  out.set_game_ms(ms(entry.time));
  out.set_day(entry.day);
  const sky::SeasonRules season = entry.named_season();
  out.set_season(encode(season.like));
  out.set_season_id(season.id);
  out.set_season_name(season.name);
  out.set_text(entry.text);
  out.set_topic(encode(entry.topic));
  out.set_milestone(entry.is_milestone);
  return out;
}

play::ChronicleEntry decode(const v1::ChronicleEntry& entry) {
  play::ChronicleEntry out{.number = play::EntryNumber{entry.number()},
                           .time = game_time(entry.game_ms()),
                           .day = entry.day(),
                           .text = entry.text(),
                           .topic = decode_or_default<play::Topic>(entry.topic()),
                           .is_milestone = entry.milestone()};
  out.set_season(
      {entry.season_id(), entry.season_name(), decode_or_default<sky::Season>(entry.season())});
  return out;
}

}  // namespace almanac::wire
