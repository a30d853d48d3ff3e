#include "server/sim/game/play/accounts.hpp"

#include <set>

#include "server/sim/game/land/glades.hpp"
#include "shared/base/text/suggest.hpp"

namespace almanac::play {
namespace {

using terrain::PlotId;

// A new player's needs start below full, so that the first hints (to drink and eat) are useful.
constexpr int kFirstThirst = 70;
constexpr int kFirstHunger = 75;

// Where the trail enters the plot's glade.
TilePos gate_of(PlotId id) { return {middle_of(id).x - land::kGladeRadius + 1, middle_of(id).y}; }

// Finds the unoccupied open meadow of its plot that is nearest to `gate`. Starting on meadow lets a
// new player plant at once.
std::optional<TilePos> free_spot(game::Game& game, TilePos gate,
                                 const std::set<TilePos>& occupied) {
  const PlotId id = plot_of(gate);
  const land::Plot& plot = game.land().plot(id, game.moment());
  std::optional<TilePos> best;
  for (int index = 0; index < terrain::kPlotTiles; ++index) {
    const TilePos at = tile_at(id, index);
    const bool suits = plot.reachable[static_cast<std::size_t>(index)] &&
                       is_open_meadow(plot[at]) && !occupied.contains(at);
    if (suits && (!best || distance_squared(at, gate) < distance_squared(*best, gate))) best = at;
  }
  return best;
}

TilePos starting_place(game::Game& game, const game::Player& newcomer) {
  constexpr std::size_t kMaxTries = 200;
  const auto map = game.map();
  std::set<TilePos> occupied;
  for (const auto& [id, player] : game.roster().present()) {
    if (id != newcomer.id) occupied.insert(player->position);
  }
  std::set<PlotId> full;
  const auto is_taken = [&](PlotId plot) {
    return full.contains(plot) || game.settlements().on(plot) != nullptr;
  };
  const auto is_no_start = [&](PlotId plot) { return is_taken(plot) || !game.is_start(plot); };
  while (full.size() < kMaxTries) {
    const auto glade = land::nearest_free_glade(game.view().identity->seed, map, is_no_start,
                                                centre_of(terrain::middle_plot(map)));
    if (!glade) break;
    if (const auto spot = free_spot(game, gate_of(*glade), occupied)) return *spot;
    full.insert(*glade);
  }
  // Every glade is settled, so any open land has to do.
  for (int i = 0; i < map.width_plots * map.height_plots && full.size() < 2 * kMaxTries; ++i) {
    const PlotId plot{i % map.width_plots, i / map.width_plots};
    if (is_taken(plot)) continue;
    if (const auto spot = free_spot(game, gate_of(plot), occupied)) return *spot;
    full.insert(plot);
  }
  return middle_of(terrain::middle_plot(map));
}

// With no meadow in reach, the two share a tile.
TilePos place_beside(game::Game& game, const game::Player& companion) {
  const auto spot = free_spot(game, companion.position, {companion.position});
  return spot && is_within(*spot, companion.position, kGivingReach) ? *spot : companion.position;
}

Result<game::Player*> add_newcomer(game::Game& game, const std::string& name,
                                   const Credentials& credentials) {
  const std::string& beside = credentials.beside;
  if (game.roster().all().size() >= kMaxAccounts)
    return refuse(Reason::kWorldFull,
                  "the world has reached its limit of {} names; ask the operator to delete some",
                  kMaxAccounts);
  const game::Player* companion = beside.empty() ? nullptr : game.roster().find(beside);
  if (companion == nullptr && !beside.empty())
    return refuse(Reason::kUnknownPlayer,
                  "you cannot start beside {}, since no player has that name", text::quote(beside));
  if (credentials.admit_new_name) {
    if (const auto admitted = credentials.admit_new_name(); !admitted) return pass_on(admitted);
  }
  game::Player& player = game.add_player(name);
  start_over(game, player, companion);
  return &player;
}

std::string because(const game::Player& banned) {
  return banned.ban_reason.empty() ? "" : ": " + text::printable(banned.ban_reason);
}

// Only new names are checked, so those that exist keep working.
Result<void> check_new_name(const game::Roster& roster, const std::string& name) {
  if (names::is_blank(name)) return refuse(Reason::kBadText, "a name cannot be empty");
  const game::Player* other = roster.lookalike_of(name);
  if (other == nullptr) return {};
  if (other->banned)
    return refuse(Reason::kBanned, "that name looks like {}, who is banned from this world{}",
                  text::quote(other->name), because(*other));
  return refuse(Reason::kNameTaken, "that name looks too much like {}; pick another",
                text::quote(other->name));
}

}  // namespace

Result<game::Player*> sign_in(game::Game& game, const Credentials& credentials) {
  const std::string& token_hash = credentials.token_hash;
  const auto clean = text::clean_line("a name", credentials.name, text::kMaxNameLength);
  if (!clean) return pass_on(clean);
  game::Player* player = game.roster().find(*clean);
  if (player == nullptr) {
    if (const auto free = check_new_name(game.roster(), *clean); !free) return pass_on(free);
  }
  if (player != nullptr && !player->token_hash.empty() && player->token_hash != token_hash) {
    return refuse(
        Reason::kNameTaken,
        "the name {} belongs to another player; pick another. If it is yours, bring its token "
        "from the device that you played on, or ask the operator to reset it",
        text::quote(player->name));
  }
  if (player != nullptr && player->banned)
    return refuse(Reason::kBanned, "{} is banned from this world{}", text::quote(player->name),
                  because(*player));
  // A name keeps its named invitation when it comes with the shared one.
  const game::Invitation invitation = credentials.invitation.id.empty() && player != nullptr
                                          ? player->invitation
                                          : credentials.invitation;
  if (const auto* banned = player != nullptr ? game.roster().ban_on(*player) : nullptr) {
    return refuse(Reason::kBanned,
                  "{} shares an invitation with {}, who is banned from this world{}",
                  text::quote(player->name), text::quote(banned->name), because(*banned));
  }
  if (const auto* banned = game.roster().banned_with(invitation)) {
    return refuse(Reason::kBanned,
                  "your invitation was used by {}, who is banned from this world{}",
                  text::quote(banned->name), because(*banned));
  }
  const auto& present = game.roster().present();
  const bool is_back = player != nullptr && present.contains(player->id);
  const int limit = game.settings().play.max_players;
  if (!is_back && std::ssize(present) >= limit)
    return refuse(Reason::kWorldFull, "the world is full: its limit is {} players", limit);
  if (player == nullptr) {
    auto added = add_newcomer(game, *clean, credentials);
    if (!added) return added;
    player = *added;
  }
  player->token_hash = token_hash;
  player->last_seen = game.view().utc();
  player->invitation = invitation;
  game.save(*player);
  return player;
}

Result<game::Player*> find_player(game::Game& game, std::string_view name) {
  if (game::Player* player = game.roster().find(name)) return player;
  std::vector<std::string> known;
  known.reserve(game.roster().all().size());
  for (const auto& [id, player] : game.roster().all()) known.push_back(player.name);
  return refuse(Reason::kUnknownPlayer, "no player is called {}; {}", text::quote(name),
                text::suggest(name, known));
}

void start_over(game::Game& game, game::Player& player, const game::Player* beside) {
  player.position = beside != nullptr ? place_beside(game, *beside) : starting_place(game, player);
  player.thirst = game::Need(kFirstThirst);
  player.hunger = game::Need(kFirstHunger);
  player.stamina = game::Need();
  player.pack = player.starter_carried = game.settings().play.pack;
  player.deeds = {};
}

}  // namespace almanac::play
