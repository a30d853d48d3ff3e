#include "server/sim/game/play/chat.hpp"

#include <set>

#include "server/sim/game/play/senses.hpp"

namespace almanac::play {
namespace {

constexpr int kLinesInAShout = 2;
constexpr std::size_t kMostListed = 200;

}  // namespace

int Chat::earshot(Session& session) {
  const std::tuple wanted{session.player->position, game_.sky_version()};
  if (std::exchange(session.earshot_for, wanted) != wanted)
    session.earshot = earshot_of(skies_.at(session.player->position), game_.settings().play);
  return session.earshot;
}

Result<ActionResult> Chat::speak(Session& speaker, const Input& input, Steady::time_point now) {
  const auto words = text::clean_line("a line of chat", input.text, text::kMaxLineLength);
  if (!words) return pass_on(words);
  const bool shouts = input.verb == Verb::kShout;
  if (shouts && !shouts_.has(1, now))
    return refuse(Reason::kTooFast, "Too many are shouting. Try again in a moment.");
  if (!speaker.lines.spend(shouts ? kLinesInAShout : 1, now))
    return refuse(Reason::kTooFast, "You are talking too fast. Take a breath.");
  if (shouts) shouts_.spend(1, now);

  const TilePos from = speaker.player->position;
  const int reach = earshot(speaker);
  int listeners = 0;
  for (auto& [connection, listener] : sessions_) {
    const TilePos to = listener.player->position;
    if (!shouts && (!is_within(from, to, reach) || !is_within(from, to, earshot(listener))))
      continue;
    listener.tell({speaker.player->name, *words, shouts});
    ++listeners;
  }
  const auto* unheard = shouts ? "Nobody else is in the game." : "Nobody is within earshot.";
  return ActionResult{listeners > 1 ? "" : unheard, {}};
}

Result<ActionResult> Chat::who(Session& asker, const Input& input) {
  const game::Player* wanted = asker.player;
  if (!text::trim(input.text).empty()) wanted = game_.roster().find(input.text);
  if (wanted == nullptr || !game_.roster().present().contains(wanted->id))
    return refuse(Reason::kUnknownPlayer, "Nobody called {} is in the game.",
                  text::quote(input.text));

  std::set<game::PlayerId> fellows;  // everyone who shares a settlement with the asker
  for (const terrain::PlotId plot : asker.settlement_feed.homes(game_, *asker.player))
    fellows.merge(game_.people_of(*game_.settlements().on(plot)));
  using Rank = std::tuple<bool, bool, std::int64_t, game::PlayerId, const Session*>;
  std::vector<Rank> ranks;
  ranks.reserve(sessions_.size());
  for (const auto& [connection, session] : sessions_) {
    const game::Player& player = *session.player;
    ranks.emplace_back(&player != wanted && &player != asker.player, !fellows.contains(player.id),
                       distance_squared(player.position, asker.player->position), player.id,
                       &session);
  }
  const auto listed =
      ranks.begin() + static_cast<std::ptrdiff_t>(std::min(ranks.size(), kMostListed));
  std::partial_sort(ranks.begin(), listed, ranks.end());
  Online& online = asker.online.emplace(Online{.count = static_cast<int>(ranks.size())});
  for (auto each = ranks.begin(); each != listed; ++each) {
    const Session& session = *std::get<const Session*>(*each);
    online.players.push_back({session.player->name, session.player->position, session.rest_kind()});
  }
  return ActionResult{.takes = {}};
}

}  // namespace almanac::play
