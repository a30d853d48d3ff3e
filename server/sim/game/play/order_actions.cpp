#include "server/sim/game/settlement/steering.hpp"

#include "server/sim/game/play/actions.hpp"
#include "server/sim/game/settlement/fields.hpp"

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
    default:
      return call_revel(context);
  }
}

}  // namespace

Result<ActionResult> steer(const Actor& actor) {
  if (!actor.order_target)
    return refuse(
        Reason::kNotYours,
        "You have no settlement to give orders to. Found one in a glade, or join a friend's.");
  const auto answer = give_order(actor.context_on(*actor.order_target), actor.input);
  if (!answer) return pass_on(answer);
  actor.game.save(*actor.order_target);
  actor.player.deeds[Deed::kSteered] = true;
  const bool is_there = plot_of(actor.player.position) == *actor.order_target;
  const auto& name = actor.game.settlements().on(*actor.order_target)->name;
  return ActionResult{is_there ? *answer : fmt::format("Word goes to {}. {}", name, *answer),
                      std::chrono::milliseconds(100)};
}

}  // namespace almanac::play
