#include "server/sim/game/settlement/steering.hpp"

#include "server/sim/game/play/actions.hpp"
#include "server/sim/game/settlement/fields.hpp"
#include "server/sim/game/settlement/trader.hpp"

namespace almanac::play {
namespace {

Result<std::string> give_order(const settlement::TickContext& context, const Input& input) {
  switch (input.verb) {
    case Verb::kQueue:
      if (!input.building) return refuse(Reason::kBadArgument, "Say which building to queue.");
      return queue_building(context, {*input.building, input.target});
    case Verb::kUnqueue:
      return cancel_building(context, input.count);
    case Verb::kAssign:
      if (!input.role) return refuse(Reason::kBadArgument, "Say which role to give.");
      return assign_role(context, input.text, *input.role);
    case Verb::kMark:
      return mark_clearings(context, input.target, input.target ? 1 : input.count.value_or(1));
    case Verb::kUnmark:
      return spare_forest(context);
    case Verb::kFarm:
      return mark_fields(context, input.crop, input.target, input.count);
    case Verb::kFallow:
      return unmark_fields(context, input.target);
    case Verb::kBuy:
      if (!input.good) return refuse(Reason::kBadArgument, "Say what to buy.");
      return buy(context, *input.good, input.count.value_or(1));
    default:
      return call_revel(context);
  }
}

// It follows the player's name.
std::string deed_of(const Input& order) {
  switch (order.verb) {
    case Verb::kQueue:
      if (order.building && facts_of(*order.building).has_stages)
        return "began a stage of the great work";
      return "ordered a " + sky::spoken(order.building.value_or(terrain::Building{}));
    case Verb::kUnqueue:
      return "took an order out of the queue";
    case Verb::kAssign:
      return "changed a settler's role";
    case Verb::kMark:
      return "marked forest for clearing";
    case Verb::kUnmark:
      return "spared the marked forest";
    case Verb::kFarm:
      return "gave orders for the fields";
    case Verb::kFallow:
      return "gave up fields";
    case Verb::kBuy:
      return "bought " + sky::spoken(order.good.value_or(terrain::Good{}));
    default:
      return "called a revel";
  }
}

// Those in the game are told at once. For those who are away it goes in the chronicle, but each
// deed only once a day, so that orders cannot push out its history.
std::vector<Notice> announce(const Actor& actor, const game::Settlement& settlement,
                             const std::string& answer) {
  const auto clause = fmt::format("{} {}", actor.player.name, deed_of(actor.input));
  auto notices =
      to_members(actor, settlement, fmt::format("{}: {}. {}", settlement.name, clause, answer));
  const auto is_away = [&](const Notice& each) {
    return !actor.game.roster().present().contains(each.to);
  };
  const settlement::TickContext context = actor.context_on(settlement.plot);
  if (std::ranges::any_of(notices, is_away) &&
      std::ranges::none_of(context.settlement.chronicle, [&](const ChronicleEntry& entry) {
        return entry.day == context.settlement.day() && entry.text == clause;
      }))
    context.note(Topic::kOrder, "{}", clause);
  return notices;
}

}  // namespace

Result<ActionResult> steer(const Actor& actor) {
  if (!actor.order_target)
    return refuse(
        Reason::kNotYours,
        "You have no settlement to give orders to. Found one in a glade, or join a friend's.");
  const auto answer = give_order(actor.context_on(*actor.order_target), actor.input);
  if (!answer) return pass_on(answer);
  auto notices = announce(actor, *actor.game.settlements().on(*actor.order_target), *answer);
  actor.game.save(*actor.order_target);
  actor.player.deeds[Deed::kSteered] = true;
  const bool is_there = plot_of(actor.player.position) == *actor.order_target;
  const auto& name = actor.game.settlements().on(*actor.order_target)->name;
  return ActionResult{is_there ? *answer : fmt::format("Word goes to {}. {}", name, *answer),
                      std::chrono::milliseconds(100), false, std::move(notices)};
}

}  // namespace almanac::play
