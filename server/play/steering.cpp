#include "server/colony/steering.hpp"

#include "server/play/actions.hpp"

namespace almanac::play {
namespace {

Result<std::string> give_order(const colony::Life& life, const Input& input) {
  switch (input.verb) {
    case Verb::kQueue:
      if (!input.building) return refuse(Reason::kBadArgument, "Say which building to queue.");
      return queue_building(life, {*input.building, input.target});
    case Verb::kUnqueue:
      return cancel_building(life, input.count);
    case Verb::kAssign:
      if (!input.role) return refuse(Reason::kBadArgument, "Say which role to give.");
      return assign_role(life, input.text, *input.role);
    case Verb::kMark:
      return mark_clearings(life, input.target, input.target ? 1 : input.count.value_or(1));
    case Verb::kUnmark:
      return spare_forest(life);
    default:
      return call_revel(life);
  }
}

}  // namespace

Result<Done> steer(const Actor& actor) {
  if (!actor.steered)
    return refuse(Reason::kNotYours,
                  "You have no settlement to give orders to. Found one in a glade.");
  const auto answer = give_order(actor.world.colonies().life_on(*actor.steered), actor.input);
  if (!answer) return pass_on(answer);
  actor.world.save(*actor.steered);
  actor.player.deeds[Deed::kSteered] = true;
  const bool is_there = plot_of(actor.player.position) == *actor.steered;
  const auto& name = actor.world.view().settlement_on(*actor.steered)->name;
  return Done{is_there ? *answer : fmt::format("Word goes to {}. {}", name, *answer),
              std::chrono::milliseconds(100)};
}

}  // namespace almanac::play
