#include "server/sim/game/play/actions.hpp"
#include "server/sim/game/play/land_rights.hpp"
#include "server/sim/game/play/starter_goods.hpp"
#include "server/sim/game/state/refuges.hpp"
#include "server/sim/game/state/resting.hpp"
#include "server/sim/game/state/settlements.hpp"

namespace almanac::play {
namespace {

using game::Membership;
using game::Settlement;

// Each counts invitations too.
constexpr std::size_t kMostMembers = 32;
constexpr std::size_t kMostMemberships = 16;

Result<game::Player*> named_player(const Actor& actor) {
  if (game::Player* player = actor.game.roster().find(actor.input.text)) return player;
  return refuse(Reason::kUnknownPlayer, "No player is called {}.", text::quote(actor.input.text));
}

// The one that takes the player's orders if they founded it, and otherwise their first.
Result<const Settlement*> founded_by(const Actor& actor, std::string_view deed) {
  const Settlement* steered =
      actor.order_target ? actor.game.settlements().on(*actor.order_target) : nullptr;
  if (steered != nullptr && steered->is_owned_by(actor.player.name)) return steered;
  for (const Settlement& each : actor.game.settlements()) {
    if (each.is_owned_by(actor.player.name)) return &each;
  }
  return refuse(Reason::kNotYours, "Only a settlement's founder can {}.", deed);
}

}  // namespace

Result<ActionResult> invite(const Actor& actor) {
  const auto home = founded_by(actor, "invite someone");
  if (!home) return pass_on(home);
  const auto guest = named_player(actor);
  if (!guest) return pass_on(guest);
  const Settlement& settlement = **home;
  const game::Player& player = **guest;
  const game::Memberships& all = actor.game.memberships();
  if (belongs_to(actor.game, settlement, player))
    return refuse(Reason::kNotNeeded, "{} already belongs to {}.", player.name, settlement.name);
  if (all.find(settlement.id, player.id) != nullptr)
    return refuse(Reason::kNotNeeded, "{} is already invited to {}.", player.name, settlement.name);
  if (all.of(settlement.id).size() >= kMostMembers)
    return refuse(Reason::kOverLimit, "A settlement has at most {} members and invitations.",
                  kMostMembers);
  if (all.of(player.id).size() >= kMostMemberships)
    return refuse(Reason::kOverLimit, "{} already belongs or is invited to {} settlements.",
                  player.name, kMostMemberships);
  actor.game.memberships().put(Membership{settlement.id, player.id});
  return ActionResult{.text = fmt::format("You invite {} to {}.", player.name, settlement.name),
                      .notices = {{player.id, fmt::format("{} invites you to join {}.",
                                                          actor.player.name, settlement.name)}}};
}

Result<ActionResult> join_settlement(const Actor& actor) {
  const auto own = actor.game.memberships().of(actor.player.id);
  const auto first_invitation = std::ranges::find(own, false, &Membership::has_joined);
  const bool is_unnamed = text::trim(actor.input.text).empty();
  if (is_unnamed && first_invitation == own.end())
    return refuse(Reason::kNotYours, "Nobody has invited you to a settlement.");
  const auto settlement = is_unnamed ? actor.game.settlements().with(first_invitation->settlement)
                                     : find_settlement(actor.game.settlements(), actor.input.text);
  if (!settlement) return pass_on(settlement);
  if (belongs_to(actor.game, *settlement, actor.player))
    return refuse(Reason::kNotNeeded, "You already belong to {}.", settlement->name);
  if (actor.game.memberships().find(settlement->id, actor.player.id) == nullptr)
    return refuse(Reason::kNotYours, "You need an invitation from the founder of {}.",
                  settlement->name);
  const settlement::TickContext context = actor.context_on(settlement->plot);
  context.note("{} joined", actor.player.name);
  actor.game.memberships().put(
      Membership{settlement->id, actor.player.id, true, context.settlement.last_entry()});
  actor.game.save(settlement->plot);
  choose_refuges(actor.game, actor.player, settlement->id);
  review_rest(actor.game, *settlement);
  return ActionResult{fmt::format(
      "You join {}. You can plant, harvest, build and store there, and give its settlers orders.",
      settlement->name)};
}

Result<ActionResult> leave_settlement(const Actor& actor) {
  const bool is_unnamed = text::trim(actor.input.text).empty();
  if (is_unnamed && !actor.order_target)
    return refuse(Reason::kNotNeeded, "You belong to no settlement.");
  const auto settlement = is_unnamed ? *actor.game.settlements().on(*actor.order_target)
                                     : find_settlement(actor.game.settlements(), actor.input.text);
  if (!settlement) return pass_on(settlement);
  if (settlement->is_owned_by(actor.player.name))
    return refuse(Reason::kBlocked, "You lead {}, so hand it over before you leave.",
                  settlement->name);
  const Membership* membership = actor.game.memberships().find(settlement->id, actor.player.id);
  if (membership == nullptr)
    return refuse(Reason::kNotNeeded, "You do not belong to {}.", settlement->name);
  const bool had_joined = membership->has_joined;
  actor.game.memberships().erase(settlement->id, actor.player.id);
  if (!had_joined) return ActionResult{fmt::format("You decline to join {}.", settlement->name)};
  choose_refuges(actor.game, actor.player, settlement->id);
  review_rest(actor.game, *settlement);
  return ActionResult{
      .text = fmt::format("You leave {}. The crops that you planted there stay yours.",
                          settlement->name),
      .notices = to_members(actor, *settlement,
                            fmt::format("{} has left {}.", actor.player.name, settlement->name))};
}

Result<ActionResult> expel(const Actor& actor) {
  const auto home = founded_by(actor, "expel someone");
  if (!home) return pass_on(home);
  const auto member = named_player(actor);
  if (!member) return pass_on(member);
  const Settlement& settlement = **home;
  const game::Player& player = **member;
  if (player.id == actor.player.id) return refuse(Reason::kBlocked, "You cannot expel yourself.");
  const Membership* membership = actor.game.memberships().find(settlement.id, player.id);
  if (membership == nullptr)
    return refuse(Reason::kNotNeeded, "{} does not belong to {}.", player.name, settlement.name);
  ActionResult done{fmt::format("{} is no longer invited to {}.", player.name, settlement.name)};
  if (membership->has_joined) {
    done.text = fmt::format("You expel {} from {}.", player.name, settlement.name);
    done.notices = to_members(actor, settlement,
                              fmt::format("{} has expelled {} from {}.", actor.player.name,
                                          player.name, settlement.name));
  }
  actor.game.memberships().erase(settlement.id, player.id);
  choose_refuges(actor.game, player, settlement.id);
  return done;
}

Result<ActionResult> hand_over(const Actor& actor) {
  const auto home = founded_by(actor, "hand it over");
  if (!home) return pass_on(home);
  const auto heir = named_player(actor);
  if (!heir) return pass_on(heir);
  const Settlement& settlement = **home;
  if (!belongs_to(actor.game, settlement, **heir))
    return refuse(Reason::kNotYours, "{} must be a member of {} first.", (*heir)->name,
                  settlement.name);
  if (const auto done = hand_over(actor.game, settlement.id, **heir); !done) return pass_on(done);
  return ActionResult{fmt::format("You hand {} over to {}, and stay on as a member.",
                                  settlement.name, (*heir)->name)};
}

Result<ActionResult> give(const Actor& actor) {
  const auto found = named_player(actor);
  if (!found) return pass_on(found);
  game::Player& taker = **found;
  if (taker.id == actor.player.id) return refuse(Reason::kNotNeeded, "It is yours already.");
  if (!actor.game.roster().present().contains(taker.id))
    return refuse(Reason::kTooFar, "{} is not in the game.", taker.name);
  if (!is_within(taker.position, actor.player.position, kGivingReach))
    return refuse(Reason::kTooFar, "{} is too far away. Come within {} tiles.", taker.name,
                  kGivingReach);
  const auto gift = actor.offered();
  if (!gift) return pass_on(gift);
  for (const auto good : sky::kAll<terrain::Good>) {
    if (taker.pack[good] + (*gift)[good] > terrain::kMaxCarried)
      return refuse(Reason::kPackFull, "{} cannot carry more than {} {}.", taker.name,
                    terrain::kMaxCarried, sky::spoken(good));
  }
  if (receivable(actor.player, taker, *gift, actor.settings().play.pack) != *gift)
    return refuse_starter_goods(taker.name);
  const terrain::Goods from_start = hand_over_starter_goods(actor.player, taker, *gift);
  for (const auto good : sky::kAll<terrain::Good>) {
    taker.starter_carried[good] += from_start[good];
    actor.player.pack[good] -= (*gift)[good];
    taker.pack[good] += (*gift)[good];
  }
  // The giver is saved with the same changes, which are committed whole or not at all.
  actor.game.save(taker);
  const auto what = terrain::describe(*gift);
  return ActionResult{
      .text = fmt::format("You give {} {}.", taker.name, what),
      .notices = {{taker.id, fmt::format("{} gives you {}.", actor.player.name, what)}}};
}

}  // namespace almanac::play
