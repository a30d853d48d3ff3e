#include "server/api/admin/players.hpp"

#include "server/api/admin/messages.hpp"
#include "server/sim/play/moderation.hpp"

#include "server/api/admin/preconditions.hpp"
#include "shared/time/time_text.hpp"
#include "shared/wire/play.hpp"
#include "shared/wire/request.hpp"

namespace almanac::api {
namespace {

v1::Player encode_player(world::World& world, const world::Player& player) {
  v1::Player out;
  out.set_name(player.name);
  out.set_online(world.roster().present().contains(player.id));
  if (const world::Player* culprit = world.roster().ban_on(player)) {
    out.set_banned(true);
    out.set_ban_reason(culprit->ban_reason);
    if (culprit->id != player.id) out.set_banned_with(culprit->name);
  }
  out.set_invitation(player.invitation.name);
  out.set_last_seen_utc_ms(ms(out.online() ? world.view().utc() : player.last_seen));
  out.set_claimed(!player.token_hash.empty());
  *out.mutable_position() = wire::encode(player.position);
  out.set_zone_id(world.view().rules().zone_at(position_of(player.position)).written_id());
  out.set_thirst(player.thirst.points());
  out.set_hunger(player.hunger.points());
  out.set_stamina(player.stamina.points());
  *out.mutable_pack() = wire::encode(player.pack);
  return out;
}

template <class Reply>
Result<Reply> reply_with(world::World& world, const Result<world::Player>& player) {
  if (!player) return pass_on(player);
  Reply reply;
  *reply.mutable_player() = encode_player(world, *player);
  return reply;
}

std::string precondition_of_players(std::span<world::Player* const> players) {
  std::string ids;
  for (const world::Player* player : players) ids += fmt::format("{},", raw(player->id));
  return precondition_of(ids);
}

std::span<world::Player* const> first_page(const std::vector<world::Player*>& players) {
  return std::span(players).first(std::min<std::size_t>(players.size(), wire::kMaxPageSize));
}

Result<play::Deletion> decode_deletion(world::World& world,
                                       const v1::DeletePlayersRequest& request) {
  if (request.has_name()) return play::plan_deletion(world, request.name());
  if (!request.has_away_for_ms() || request.away_for_ms() < 0)
    return refuse(Reason::kBadArgument, "give a name, or how long the players have been away");
  return play::plan_deletion(world, RealDuration(request.away_for_ms()));
}

}  // namespace

Result<v1::ListPlayersResponse> inspect(world::World& world,
                                        const v1::ListPlayersRequest& request) {
  const auto page = wire::decode_page(request.page_token(), request.page_size());
  if (!page) return pass_on(page);
  const auto& all = world.roster().all();
  v1::ListPlayersResponse reply;
  if (request.name_contains().size() > text::kMaxLineLength) return reply;
  const std::string wanted = text::fold(text::trim(request.name_contains()));
  world::PlayerId last{};
  for (auto each = all.upper_bound(world::PlayerId{page->token}); each != all.end(); ++each) {
    const world::Player& player = each->second;
    if ((request.only_banned() && world.roster().ban_on(player) == nullptr) ||
        (!wanted.empty() && text::fold(player.name).find(wanted) == std::string::npos))
      continue;
    if (static_cast<std::size_t>(reply.players_size()) == page->size) {
      reply.set_next_page_token(std::to_string(raw(last)));
      break;
    }
    *reply.add_players() = encode_player(world, player);
    last = player.id;
  }
  return reply;
}

Result<v1::KickPlayerResponse> moderate(world::World& world, play::SessionManager& sessions,
                                        const world::Author& author,
                                        const v1::KickPlayerRequest& request) {
  return reply_with<v1::KickPlayerResponse>(
      world, kick(world, sessions, author, {request.name(), request.reason()}));
}

Result<v1::BanPlayerResponse> moderate(world::World& world, play::SessionManager& sessions,
                                       const world::Author& author,
                                       const v1::BanPlayerRequest& request) {
  const play::ModerationCommand command{request.name(), request.reason()};
  const auto player = plan_ban(world, command, !request.lift());
  if (!player) return pass_on(player);
  v1::BanPlayerResponse reply;
  auto affected = world.roster().invited_with(**player);
  for (const world::Player* other : first_page(affected)) reply.add_other_names(other->name);
  affected.push_back(*player);
  if (request.dry_run()) {
    reply.set_precondition(precondition_of_players(affected));
  } else if (const auto done =
                 check_precondition(request.precondition(), precondition_of_players(affected),
                                    "the names of that invitation have")
                     .and_then(
                         [&] { return ban(world, sessions, author, command, !request.lift()); });
             !done) {
    return pass_on(done);
  }
  *reply.mutable_player() = encode_player(world, **player);
  return reply;
}

Result<v1::ResetPlayerResponse> moderate(world::World& world, play::SessionManager& sessions,
                                         const world::Author& author,
                                         const v1::ResetPlayerRequest& request) {
  return reply_with<v1::ResetPlayerResponse>(
      world, play::reset(world, sessions, author, request.name(), request.wipe()));
}

Result<v1::DeletePlayersResponse> moderate(world::World& world, play::SessionManager& sessions,
                                           const world::Author& author,
                                           const v1::DeletePlayersRequest& request) {
  const auto deletion = decode_deletion(world, request);
  if (!deletion) return pass_on(deletion);
  v1::DeletePlayersResponse reply;
  const auto batch = first_page(deletion->players);
  for (const world::Player* player : batch) reply.add_names(player->name);
  reply.set_matching_count(static_cast<int>(deletion->players.size()));
  reply.set_kept_count(deletion->kept);
  reply.set_precondition(precondition_of_players(deletion->players));
  if (request.dry_run()) return reply;
  if (const auto same = check_precondition(request.precondition(), reply.precondition(),
                                           "the players who match have");
      !same)
    return pass_on(same);
  reply.set_precondition(
      precondition_of_players(std::span(deletion->players).subspan(batch.size())));
  delete_players(world, sessions, author, batch,
                 request.has_name()
                     ? ""
                     : "away for " + sky::format_duration(RealDuration(request.away_for_ms())));
  return reply;
}

}  // namespace almanac::api
