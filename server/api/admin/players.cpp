#include "server/api/admin/players.hpp"

#include "server/api/admin/messages.hpp"
#include "server/api/admin/preconditions.hpp"
#include "server/sim/game/play/accounts.hpp"
#include "server/sim/game/play/moderation.hpp"
#include "shared/sky/time/time_text.hpp"
#include "shared/wire/game/play.hpp"
#include "shared/wire/sky/request.hpp"

namespace almanac::api {
namespace {

v1::Player encode_player(game::Game& game, const game::Player& player) {
  v1::Player out;
  out.set_name(player.name);
  out.set_online(game.roster().present().contains(player.id));
  if (const game::Player* culprit = game.roster().ban_on(player)) {
    out.set_banned(true);
    out.set_ban_reason(culprit->ban_reason);
    if (culprit->id != player.id) out.set_banned_with(culprit->name);
  }
  out.set_invitation(player.invitation.name);
  out.set_last_seen_utc_ms(ms(out.online() ? game.view().utc() : player.last_seen));
  out.set_claimed(!player.token_hash.empty());
  *out.mutable_position() = wire::encode(player.position);
  out.set_zone_id(game.view().rules().zone_at(position_of(player.position)).written_id());
  out.set_thirst(player.thirst.points());
  out.set_hunger(player.hunger.points());
  out.set_stamina(player.stamina.points());
  *out.mutable_pack() = wire::encode(player.pack);
  return out;
}

// Ids are never used twice. There may be 100,000 of them, so their bytes are hashed as they are.
std::string precondition_of_ids(std::span<game::Player* const> players) {
  std::vector<game::PlayerId> ids(players.size());
  std::ranges::transform(players, ids.begin(), &game::Player::id);
  return precondition_of({reinterpret_cast<const char*>(ids.data()), std::span(ids).size_bytes()});
}

// Differs once a name has another holder or another ban.
std::string precondition_of_players(std::span<game::Player* const> players) {
  std::string state;
  for (const game::Player* each : players)
    state += fmt::format("{} {} {} {}\n", raw(each->id), each->token_hash, each->banned,
                         each->ban_reason);
  return precondition_of(state);
}

// Runs `act` on the last of `affected`, unless this is a dry run or its precondition fails.
template <class Reply, class Request, class Act>
Result<Reply> confirm(game::Game& game, const Request& request,
                      const std::vector<game::Player*>& affected, Act act) {
  Reply reply;
  const std::string actual = precondition_of_players(affected);
  if (request.dry_run()) {
    reply.set_precondition(actual);
  } else {
    const auto done = check_precondition(request.precondition(), actual,
                                         "the players whom it affects, or their bans, have")
                          .and_then(act);
    if (!done) return pass_on(done);
  }
  *reply.mutable_player() = encode_player(game, *affected.back());
  return reply;
}

std::span<game::Player* const> first_page(const std::vector<game::Player*>& players) {
  return std::span(players).first(std::min<std::size_t>(players.size(), wire::kMaxPageSize));
}

Result<play::Deletion> decode_deletion(game::Game& game, const v1::DeletePlayersRequest& request) {
  if (request.has_name()) return play::plan_deletion(game, request.name());
  if (!request.has_away_for_ms() || request.away_for_ms() < 0)
    return refuse(Reason::kBadArgument, "give a name, or how long the players have been away");
  return play::plan_deletion(game, RealDuration(request.away_for_ms()));
}

}  // namespace

Result<v1::ListPlayersResponse> inspect(game::Game& game, const v1::ListPlayersRequest& request) {
  const auto page = wire::decode_page(request.page_token(), request.page_size());
  if (!page) return pass_on(page);
  const auto& all = game.roster().all();
  v1::ListPlayersResponse reply;
  if (request.name_contains().size() > text::kMaxLineLength) return reply;
  const std::string wanted = text::fold(text::trim(request.name_contains()));
  game::PlayerId last{};
  for (auto each = all.upper_bound(game::PlayerId{page->token}); each != all.end(); ++each) {
    const game::Player& player = each->second;
    if ((request.only_banned() && game.roster().ban_on(player) == nullptr) ||
        (!wanted.empty() && text::fold(player.name).find(wanted) == std::string::npos))
      continue;
    if (static_cast<std::size_t>(reply.players_size()) == page->size) {
      reply.set_next_page_token(std::to_string(raw(last)));
      break;
    }
    *reply.add_players() = encode_player(game, player);
    last = player.id;
  }
  return reply;
}

Result<v1::KickPlayerResponse> moderate(game::Game& game, play::SessionManager& sessions,
                                        const world::Author& author,
                                        const v1::KickPlayerRequest& request) {
  return play::find_player(game, request.name()).and_then([&](game::Player* player) {
    return confirm<v1::KickPlayerResponse>(game, request, {player}, [&] {
      return kick(game, sessions, author, {request.name(), request.reason()});
    });
  });
}

Result<v1::BanPlayerResponse> moderate(game::Game& game, play::SessionManager& sessions,
                                       const world::Author& author,
                                       const v1::BanPlayerRequest& request) {
  const auto player = play::find_player(game, request.name());
  if (!player) return pass_on(player);
  const auto others = play::affected_by_ban(game.roster(), **player, !request.lift());
  auto affected = others;
  affected.push_back(*player);
  auto reply = confirm<v1::BanPlayerResponse>(game, request, affected, [&] {
    return ban(game, sessions, author, {request.name(), request.reason()}, !request.lift());
  });
  if (!reply) return reply;
  for (const game::Player* other : first_page(others)) reply->add_other_names(other->name);
  return reply;
}

Result<v1::ResetPlayerResponse> moderate(game::Game& game, play::SessionManager& sessions,
                                         const world::Author& author,
                                         const v1::ResetPlayerRequest& request) {
  return play::find_player(game, request.name()).and_then([&](game::Player* player) {
    return confirm<v1::ResetPlayerResponse>(game, request, {player}, [&] {
      return play::reset(game, sessions, author, request.name(), request.wipe());
    });
  });
}

Result<v1::DeletePlayersResponse> moderate(game::Game& game, play::SessionManager& sessions,
                                           const world::Author& author,
                                           const v1::DeletePlayersRequest& request) {
  const auto deletion = decode_deletion(game, request);
  if (!deletion) return pass_on(deletion);
  v1::DeletePlayersResponse reply;
  const auto batch = first_page(deletion->players);
  for (const game::Player* player : batch) reply.add_names(player->name);
  reply.set_matching_count(static_cast<int>(deletion->players.size()));
  reply.set_kept_count(deletion->kept);
  reply.set_precondition(precondition_of_ids(deletion->players));
  if (request.dry_run()) return reply;
  if (const auto same = check_precondition(request.precondition(), reply.precondition(),
                                           "the players who match have");
      !same)
    return pass_on(same);
  reply.set_precondition(precondition_of_ids(std::span(deletion->players).subspan(batch.size())));
  delete_players(game, sessions, author, batch,
                 request.has_name()
                     ? ""
                     : "away for " + sky::format_duration(RealDuration(request.away_for_ms())));
  return reply;
}

}  // namespace almanac::api
