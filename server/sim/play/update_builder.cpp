#include "server/sim/play/update_builder.hpp"

#include "server/sim/play/senses.hpp"
#include "server/sim/world/survival.hpp"

namespace almanac::play {
namespace {

constexpr std::chrono::seconds kHeartbeat{1};
constexpr std::size_t kMaxOthers = 32;

int x_of(const Session* session) { return session->player->position.x; }

Rest rest_of(const Session& session) { return session.rest ? session.rest->kind : Rest::kAwake; }

// Rounds or drops the values that change continuously, so that they do not trigger an update each
// tick. The heartbeat carries their exact values.
Self without_drift(Self self) {
  for (double* need : {&self.thirst, &self.hunger, &self.stamina}) *need = std::floor(*need);
  self.exposure = {};
  if (self.crop_growth) self.crop_growth = std::floor(*self.crop_growth);
  return self;
}

bool is_news(const sky::Sky& before, const sky::Sky& after) {
  return before.zone_id != after.zone_id || before.weather != after.weather ||
         before.band != after.band || before.day_phase != after.day_phase;
}

}  // namespace

const sky::Sky& SkyCache::at(TilePos position) {
  const auto [slot, is_new] =
      by_patch_.try_emplace(view_.timeline->patch_at(position_of(position), view_.now()));
  if (is_new)
    slot->second =
        sky_at(*view_.timeline, view_.rules().zone_at(position_of(position)), view_.now());
  return slot->second;
}

UpdateBuilder::UpdateBuilder(world::World& world, SkyCache& skies, const sky::Pace& pace,
                             std::vector<const Session*> everyone, int awake)
    : world_(world),
      skies_(skies),
      pace_(pace),
      west_to_east_(std::move(everyone)),
      awake_(awake),
      resting_(static_cast<int>(std::ranges::count_if(
          west_to_east_, [](const Session* each) { return each->rest.has_value(); }))) {
  std::ranges::sort(west_to_east_, {}, x_of);
}

void UpdateBuilder::report(Session& session, Steady::time_point now) {
  const world::View& view = world_.view();
  const TilePos position = session.player->position;
  const sky::Sky& sky = skies_.at(position);
  // During a skip, send only the sky. Reading the land would catch up each player's settlement in
  // one go, and stall the world's thread.
  const bool only_sky = view.is_catching_up() && session.last_sky;
  Update update = only_sky ? session.last : build_full_state(session, sky);
  Update news;
  if (!only_sky) {
    news.tiles = session.visibility.new_tiles(world_, *session.player, update.self.sight);
    news.settlers = session.visibility.new_settlers(world_, position, update.self.sight);
    session.settlement_feed.tell(world_, *session.player, !session.outcomes.empty(), now, news);
  }
  const bool has_news =
      !news.tiles.empty() || news.settlers || news.settlement || !news.tidings.empty();

  const std::tuple clock{pace_, view.clock.epoch, view.revision()};
  const bool has_text =
      std::ranges::any_of(session.outcomes, [](const Outcome& each) { return !each.text.empty(); });
  const bool sends_sky = !session.last_sky || clock != session.last_clock ||
                         is_news(*session.last_sky, sky) ||
                         now - session.sky_sent_at >= kHeartbeat || has_text ||
                         std::exchange(session.wants_sky, false);
  const Update& last = session.last;
  if (!sends_sky && !has_news && session.outcomes.empty() && session.remarks.empty() &&
      update.others == last.others && update.strikes == last.strikes &&
      without_drift(update.self) == without_drift(last.self)) {
    return;
  }
  session.last = update;

  if (!session.last_sky || std::get<RevisionId>(session.last_clock) != view.revision()) {
    const auto& settings = view.settings();
    update.terms = {session.player->name, settings.world.map, settings.settlement.costs,
                    settings.play.fire_wood, world_.view().lets_players_skip()};
  }
  if (sends_sky) {
    update.sky = {sky, pace_, view.identity->world_id, view.clock.epoch};
    session.last_sky = sky;
    session.last_clock = clock;
    session.sky_sent_at = now;
  }
  update.tiles = std::move(news.tiles);
  update.settlers = std::move(news.settlers);
  update.settlement = std::move(news.settlement);
  update.tidings = std::move(news.tidings);
  update.outcomes = std::exchange(session.outcomes, {});
  update.remarks.assign(session.remarks.begin(), session.remarks.end());
  session.remarks.clear();
  session.connection->send(std::move(update));
}

Update UpdateBuilder::build_full_state(Session& session, const sky::Sky& sky) {
  Update update{.applied = session.applied, .self = describe(session, sky)};
  update.others = others_in_sight(session, update.self.sight);
  update.strikes = session.visibility.due_strikes(world_, update.self.position, update.self.sight);
  return update;
}

Self UpdateBuilder::describe(Session& session, const sky::Sky& sky) {
  const world::Player& player = *session.player;
  const auto& settings = world_.view().settings();
  const auto cover =
      world::cover_at(world_.land(), player.position, settings.play.fire_reach, world_.moment());
  Self self{.position = player.position,
            .thirst = player.thirst.points(),
            .hunger = player.hunger.points(),
            .stamina = player.stamina.points(),
            .exposure = cover.soften(sky.exposure),
            .sheltered = cover.sheltered,
            .warmed = cover.warmed,
            .pack = player.pack,
            .gait = gait_of(world_, player, sky),
            .sight = sight_of(sky, cover.warmed, settings),
            .earshot = earshot_of(sky, settings.play),
            .rest = rest_of(session),
            .others_awake = session.rest ? awake_ : 0,
            .others_resting = session.rest ? 0 : resting_,
            .deeds = player.deeds};
  if (const auto thing = world_.land().thing(player.position, world_.moment());
      thing.feature == terrain::Feature::kCrop) {
    self.crop_growth = static_cast<double>(thing.progress) / static_cast<double>(thing.goal);
  }
  session.visibility.fill_location(world_, player, self);
  if (session.settlement_feed.order_target(world_.view(), player))
    self.home = middle_of(*session.settlement_feed.first());
  return self;
}

std::vector<OtherPlayer> UpdateBuilder::others_in_sight(const Session& session, int sight) const {
  const TilePos here = session.player->position;
  std::vector<std::tuple<std::int64_t, world::PlayerId, const Session*>> seen;
  for (auto each = std::ranges::lower_bound(west_to_east_, here.x - sight, {}, x_of);
       each != west_to_east_.end() && x_of(*each) <= here.x + sight; ++each) {
    const world::Player& other = *(*each)->player;
    if (*each != &session && is_within(other.position, here, sight)) {
      seen.emplace_back(distance_squared(other.position, here), other.id, *each);
    }
  }
  const auto shown = seen.begin() + static_cast<std::ptrdiff_t>(std::min(seen.size(), kMaxOthers));
  std::nth_element(seen.begin(), shown, seen.end());
  std::sort(seen.begin(), shown);
  std::vector<OtherPlayer> others;
  others.reserve(static_cast<std::size_t>(shown - seen.begin()));
  for (auto each = seen.begin(); each != shown; ++each) {
    const Session& other = *std::get<const Session*>(*each);
    others.push_back({other.player->name, other.player->position, rest_of(other)});
  }
  return others;
}

}  // namespace almanac::play
