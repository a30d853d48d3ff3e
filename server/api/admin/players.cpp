#include "server/api/admin/players.hpp"

#include "server/api/admin/messages.hpp"
#include "server/sim/play/moderation.hpp"

#include "shared/wire/play.hpp"
#include "shared/wire/request.hpp"

namespace almanac::api {
namespace {

v1::Player encode_player(world::World& world, const world::Player& player) {
  v1::Player out;
  out.set_name(player.name);
  out.set_online(world.roster().present().contains(player.id));
  out.set_banned(player.banned);
  out.set_ban_reason(player.ban_reason);
  out.set_invitation(player.invitation);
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

}  // namespace

Result<v1::ListPlayersResponse> inspect(world::World& world,
                                        const v1::ListPlayersRequest& request) {
  const auto page = wire::decode_page(request.page_token(), request.page_size());
  if (!page) return pass_on(page);
  const auto& all = world.roster().all();
  v1::ListPlayersResponse reply;
  for (auto each = all.upper_bound(world::PlayerId{page->token}); each != all.end(); ++each) {
    *reply.add_players() = encode_player(world, each->second);
    if (static_cast<std::size_t>(reply.players_size()) == page->size &&
        std::next(each) != all.end()) {
      reply.set_next_page_token(std::to_string(raw(each->first)));
      break;
    }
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
  return reply_with<v1::BanPlayerResponse>(
      world, ban(world, sessions, author, {request.name(), request.reason()}, !request.lift()));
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
  v1::DeletePlayersResponse reply;
  if (request.has_name()) {
    return delete_player(world, sessions, author, request.name(), request.dry_run())
        .map([&](const std::string& name) {
          reply.add_names(name);
          reply.set_matching_count(1);
          return reply;
        });
  }
  if (!request.has_away_for_ms() || request.away_for_ms() < 0)
    return refuse(Reason::kBadArgument, "give a name, or how long the players have been away");
  const auto found =
      play::delete_absentees(world, author, RealDuration(request.away_for_ms()), request.dry_run());
  reply.mutable_names()->Assign(found.deleted.begin(), found.deleted.end());
  reply.set_matching_count(found.matching);
  reply.set_kept_count(found.kept);
  return reply;
}

}  // namespace almanac::api
