#include "server/sim/sky/clock_commands.hpp"

#include "server/sim/sky/real_starts.hpp"

namespace almanac::world {

Result<void> pause(World& world, const Author& author) {
  if (world.view().is_anchored()) return refuse_while_anchored("paused");
  world.set_paused(true);
  world.audit(author, "time pause", "");
  return {};
}

Result<void> resume(World& world, const Author& author) {
  if (world.view().now() == world.view().calendar().last_moment()) {
    return refuse(Reason::kOverLimit, "the clock is at its limit of {} game years; rewind it first",
                  sky::kMaxYears);
  }
  world.set_paused(false);
  world.audit(author, "time resume", "");
  return {};
}

Result<void> set_scale(World& world, const Author& author, double scale) {
  if (world.view().is_anchored()) return refuse_while_anchored("scaled");
  constexpr double kMinScale = 1.0 / sky::Micro::kPerUnit;
  const bool in_range = scale >= kMinScale && scale <= kMaxScale;
  if (!in_range) {
    return refuse(scale > kMaxScale ? Reason::kOverLimit : Reason::kBadArgument,
                  "the scale must be above 0 and at most {}, not {}{}", kMaxScale, scale,
                  scale == 0 ? "; to stop the clock, pause it" : "");
  }
  world.audit(author, "time scale",
              fmt::format("from {} to {}", world.view().clock.scale.value(), scale));
  world.set_scale(sky::Micro(scale));
  return {};
}

void begin_move(World& world, const Author& author, const MovePlan& plan) {
  world.audit(author, plan.move.kind == MoveKind::kAdvance ? "time advance" : "time set",
              describe(world.view(), plan));
  postpone_real_starts(world, plan.move.target);
  world.accept(plan.move);
}

Result<CancelledMove> cancel_move(World& world, const Author& author) {
  const View& view = world.view();
  const auto move = view.clock.move;
  if (!move)
    return refuse(Reason::kNotNeeded,
                  "the clock is not being moved, so there is nothing to cancel");
  const GameDuration omitted = world.stop_move();
  const auto outcome = fmt::format(
      "the {} to {} was stopped at {}{}", sky::name(move->kind),
      sky::format_date(view.calendar().date(move->target)),
      sky::format_date(view.calendar().date(view.now())),
      omitted > GameDuration(0) ? "; the land omits the last " + sky::format_rough_duration(omitted)
                                : "");
  world.audit(author, "time cancel", outcome);
  world.cancel_request({view.clock.move_request_id, outcome});
  return CancelledMove{move->target, omitted};
}

std::string describe(const View& view, const MovePlan& plan) {
  const auto [kind, target] = plan.move;
  auto detail = fmt::format("{} {} to {}", kind == MoveKind::kRewind ? "back" : "forward",
                            sky::format_duration(std::chrono::abs(target - plan.from)),
                            sky::format_date(view.calendar().date(target)));
  if (kind == MoveKind::kRewind) {
    detail += fmt::format("; overrides cut: {}, redated: {}; revisions discarded: {}",
                          plan.cut_overrides, plan.redated.size(), plan.discarded_revisions);
  }
  return detail;
}

}  // namespace almanac::world
