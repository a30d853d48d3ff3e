#include "server/api/admin/preconditions.hpp"

#include <sstream>

#include "shared/base/secrets/secrets.hpp"

namespace almanac::api {
namespace {

// How far the clock may run while a person reads a preview: this, or a share of the move.
constexpr GameDuration kLeastDrift = 2 * kHour;
constexpr int kMovesPerDrift = 10;

std::string digest_of_move(const world::View& view, const world::MovePlan& plan) {
  auto effect = fmt::format("{} {} {} {} {} {} {} {} {}", raw(view.clock.epoch),
                            view.moves_accepted, raw(view.revision()), raw(plan.move.kind),
                            list_ids(plan.ended), list_ids(plan.begun), list_ids(plan.redated),
                            plan.cut_overrides, plan.discarded_revisions);
  for (const auto& each : plan.crossed)
    effect += fmt::format("|{} {} {} {}", raw(each.kind), each.name, each.count, each.fired);
  for (const auto& each : plan.announcements) effect += fmt::format("|{}", raw(each.id));
  return precondition_of(effect);
}

}  // namespace

std::string precondition_of(std::string_view effect) {
  return fmt::format("{:.16}", secrets::hash_of(effect));
}

Result<void> check_precondition(std::string_view given, std::string_view actual,
                                std::string_view what) {
  if (given.empty() || given == actual) return {};
  return refuse(Reason::kPreviewOutdated, "{} changed since the preview, so nothing was done",
                what);
}

std::string precondition_of(const world::View& view, const world::MovePlan& plan) {
  return fmt::format("{}:{}:{}", ms(plan.from), ms(plan.move.target), digest_of_move(view, plan));
}

Result<void> check_precondition(const std::string& given, const world::View& view,
                                const world::MovePlan& plan) {
  if (given.empty()) return {};
  std::int64_t from = -1;
  std::int64_t to = -1;
  char colon = 0;
  std::string digest;
  std::istringstream(given) >> from >> colon >> to >> colon >> digest;
  if (digest.empty() || std::min(from, to) < 0)
    return refuse(Reason::kBadArgument, "{} is not the precondition of a move of the clock",
                  text::quote(given));
  const GameDuration allowed =
      std::max(kLeastDrift, GameDuration(std::abs(to - from) / kMovesPerDrift));
  const GameDuration drift = std::chrono::abs(plan.from - game_time(from));
  const bool is_near = drift <= allowed;
  // A destination such as "+1h" drifts with the clock, and no further.
  if (is_near && std::chrono::abs(plan.move.target - game_time(to)) <= drift &&
      digest == digest_of_move(view, plan))
    return {};
  return refuse(
      Reason::kPreviewOutdated,
      "the clock, the rules or what the move would pass has changed since the preview, so nothing "
      "was done{}",
      is_near || view.clock.paused ? "" : "; if the clock runs fast, pause it first");
}

std::string list_ids(const std::vector<sky::Override>& overrides) {
  std::string ids;
  for (const sky::Override& record : overrides) ids += fmt::format("{},", raw(record.id));
  return ids;
}

}  // namespace almanac::api
