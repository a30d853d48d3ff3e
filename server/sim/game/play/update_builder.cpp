#include "server/sim/game/play/update_builder.hpp"

#include "server/sim/game/play/prospects.hpp"
#include "server/sim/game/play/rest_skips.hpp"
#include "server/sim/game/play/senses.hpp"
#include "server/sim/game/state/survival.hpp"
#include "shared/sky/timeline/storms.hpp"

namespace almanac::play {
namespace {

constexpr std::chrono::seconds kHeartbeat{1};
constexpr std::size_t kMostRestingNames = 3;
// How often warnings are looked for, unless the player has just acted.
constexpr std::chrono::seconds kWarningGap{1};

// How often the surroundings of a player are looked at, when they do nothing.
constexpr std::chrono::milliseconds kLookGap{250};

std::vector<Neighbour> everyone_in(const Sessions& sessions) {
  std::vector<Neighbour> everyone;
  everyone.reserve(sessions.size());
  for (const auto& [connection, session] : sessions)
    everyone.push_back(
        {session.player->position, session.player->id, session.rest_kind(), &session.player->name});
  return everyone;
}

// Rounds or drops the values that change continuously, so that they do not trigger an update each
// tick. The heartbeat carries their exact values.
Self without_drift(Self self) {
  for (double* need : {&self.thirst, &self.hunger, &self.stamina}) *need = std::floor(*need);
  self.exposure = {};
  if (self.crop_growth) self.crop_growth = std::floor(*self.crop_growth);
  return self;
}

Terms terms_for(const game::Player& player, const game::Game& game) {
  const config::GameSettings& settings = game.settings();
  Terms terms{.name = player.name,
              .map = game.map(),
              .costs = settings.settlement.costs,
              .fire_wood = settings.play.fire_wood,
              .skips = game.lets_players_skip(),
              .crops = settings.crops,
              .has_fields = settings.farming.max_fields > 0,
              .sleeps_by_day = settings.play.sleeps_by_day,
              .rest_drains = settings.play.rest_drain > sky::Micro(),
              .aim = settings.play.aim.value_or(""),
              .work_stamina = settings.play.work_stamina,
              .berries_keep = settings.play.berries_keep};
  for (const auto building : sky::kAll<terrain::Building>)
    terms.offered[building] = offers(settings, building);
  return terms;
}

bool has_text(const Session& session) {
  return std::ranges::any_of(session.outcomes,
                             [](const Outcome& each) { return !each.text.empty(); });
}

bool is_news(const sky::Sky& before, const sky::Sky& after) {
  return before.zone_id != after.zone_id || before.weather != after.weather ||
         before.band != after.band || before.day_phase != after.day_phase ||
         storm_wind_mark(before) != storm_wind_mark(after);
}

}  // namespace

const sky::Sky& SkyCache::at(TilePos position) {
  const world::View& view = game_.view();
  if (const std::pair moment{view.now(), game_.sky_version()};
      std::exchange(moment_, moment) != moment) {
    by_zone_cell_.clear();
    storm_areas_ = storm_areas(*view.timeline, view.now());
  }
  const sky::Position point = position_of(position);
  sky::ZoneCell key = view.timeline->zone_cell_at(point, view.timeline->in_sight_at(view.now()));
  // A cyclone's wind differs from tile to tile.
  if (std::ranges::any_of(storm_areas_,
                          [&](const sky::Rect& area) { return area.contains(point); }))
    key.cell = sky::Cell::at(point, 1);
  const auto [slot, is_new] = by_zone_cell_.try_emplace(key);
  if (is_new) slot->second = sky_at(*view.timeline, view.rules().zone_at(point), view.now());
  return slot->second;
}

UpdateBuilder::UpdateBuilder(game::Game& game, SkyCache& skies, const Sessions& sessions,
                             Steady::time_point now)
    : game_(game),
      skies_(skies),
      index_(everyone_in(sessions)),
      awake_(count_awake(sessions, game.view(), now)) {
  for (const auto& [connection, session] : sessions) {
    if (!session.rest) continue;
    ++resting_;
    if (resting_names_.size() < kMostRestingNames) resting_names_.push_back(session.player->name);
  }
}

bool UpdateBuilder::report(Session& session, const sky::Pace& pace, Steady::time_point now) {
  const world::View& view = game_.view();
  const std::tuple clock{pace, view.clock.epoch, view.revision()};
  const bool is_new_clock = !session.last_sky || clock != session.last_clock;
  const bool has_words = !session.outcomes.empty() || !session.remarks.empty();
  if (!is_new_clock && !has_words && now - session.looked_at < kLookGap) return false;
  session.looked_at = now;

  const sky::Sky& sky = skies_.at(session.player->position);
  // During a skip, send only the sky. Reading the land would catch up each player's settlement in
  // one go, and stall the world's thread.
  const bool only_sky = view.is_catching_up() && session.last_sky;
  Update update =
      only_sky ? session.last : Update{.applied = session.applied, .self = describe(session, sky)};
  if (!only_sky)
    update.strikes = session.visibility.due_strikes(game_, update.self.position, update.self.sight);
  const bool has_changed = update.strikes != session.last.strikes ||
                           without_drift(update.self) != without_drift(session.last.self);
  if (!only_sky) add_news(session, now, update);
  const bool has_news = !update.tiles.empty() || update.settlers || update.settlement ||
                        !update.tidings.empty() || update.prospects || !update.neighbours.empty();

  const bool sends_sky = std::exchange(session.wants_sky, false) || is_new_clock ||
                         has_text(session) || is_news(*session.last_sky, sky) ||
                         now - session.sky_sent_at >= kHeartbeat;
  if (!sends_sky && !has_news && !has_words && !has_changed) return true;
  session.last.applied = update.applied;
  session.last.self = update.self;
  session.last.strikes = update.strikes;

  if (!session.last_sky || std::get<RevisionId>(session.last_clock) != view.revision())
    update.terms = terms_for(*session.player, game_);
  if (sends_sky) {
    update.sky = {sky, pace, view.identity->world_id, view.clock.epoch};
    session.last_sky = sky;
    session.last_clock = clock;
    session.sky_sent_at = now;
  }
  update.online = std::exchange(session.online, {});
  update.outcomes = std::exchange(session.outcomes, {});
  update.remarks.assign(session.remarks.begin(), session.remarks.end());
  session.remarks.clear();
  session.connection->send(std::move(update));
  return true;
}

void UpdateBuilder::add_news(Session& session, Steady::time_point now, Update& update) {
  const game::Player& player = *session.player;
  const int sight = update.self.sight;
  update.tiles = session.visibility.new_tiles(game_, player, sight);
  update.settlers = session.visibility.new_settlers(game_, player.position, sight);
  session.settlement_feed.tell(game_, player, !session.outcomes.empty(), now, update);
  add_prospects(session, now, update);
  update.neighbours =
      session.neighbours.changes_to(index_.nearest(player, sight, session.neighbour_reach));
}

void UpdateBuilder::add_prospects(Session& session, Steady::time_point now, Update& update) {
  const world::View& view = game_.view();
  const game::Player& player = *session.player;
  const bool has_acted = session.wants_sky || has_text(session);
  const bool has_jumped = std::get<Epoch>(session.last_clock) != view.clock.epoch;
  if (has_acted || has_jumped || !session.last_sky || now - session.prospects_at >= kWarningGap) {
    session.prospects_at = now;
    auto prospects = prospects_of(game_, player, session.settlement_feed.homes(game_, player));
    if (prospects != session.prospects) update.prospects = session.prospects = std::move(prospects);
  }
  const auto bed = std::exchange(session.wants_sowings, {});
  if (!bed) return;
  for (const terrain::CropKind& kind : game_of(view.settings()).crops)
    update.sowings.push_back(sowing_of(game_, kind, *bed, session.prospects.forecast_hours));
}

Self UpdateBuilder::describe(Session& session, const sky::Sky& sky) {
  const game::Player& player = *session.player;
  const auto& settings = game_.settings();
  const auto cover =
      game::cover_at(game_.land(), player.position, settings.play.fire_reach, game_.moment());
  Self self{.position = player.position,
            .thirst = player.thirst.points(),
            .hunger = player.hunger.points(),
            .stamina = player.stamina.points(),
            .exposure = cover.soften(sky.exposure),
            .sheltered = cover.sheltered,
            .warmed = cover.warmed,
            .pack = player.pack,
            .gait = gait_of(game_, player, sky),
            .sight = sight_of(sky, cover.warmed, game_.view().settings()),
            .earshot = earshot_of(sky, settings.play),
            .rest = session.rest_kind(),
            .others_awake = session.rest ? awake_ : 0,
            .others_resting = session.rest ? 0 : resting_,
            .deeds = player.deeds};
  if (const auto thing = game_.land().thing(player.position, game_.moment());
      thing.feature == terrain::Feature::kCrop) {
    self.crop_growth = static_cast<double>(thing.progress) / static_cast<double>(thing.goal);
    if (thing.crop) self.crop_kind = thing.crop->kind.id;
  }
  session.visibility.fill_location(game_, player, self);
  // Only order_target() notices that the player stands in one of their homes.
  if (session.settlement_feed.order_target(game_, player))
    self.home = middle_of(session.settlement_feed.homes(game_, player).front());
  self.invitations = session.settlement_feed.invitations();
  if (!session.rest) {
    self.resting_names = resting_names_;
    // The player may have got up since the names were taken.
    self.others_resting -= static_cast<int>(std::erase(self.resting_names, player.name));
  }
  return self;
}

}  // namespace almanac::play
