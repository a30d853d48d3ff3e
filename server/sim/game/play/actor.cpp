#include "server/sim/game/play/actor.hpp"

#include "server/sim/game/play/land_rights.hpp"

namespace almanac::play {
namespace {

constexpr std::array<TilePos, 9> kNearestFirst{
    {{0, 0}, {0, -1}, {1, 0}, {0, 1}, {-1, 0}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}}};

}  // namespace

std::vector<Notice> to_members(const Actor& actor, const game::Settlement& settlement,
                               const std::string& news) {
  std::vector<Notice> notices;
  for (const game::PlayerId each : actor.game.people_of(settlement)) {
    if (each != actor.player.id) notices.push_back({each, news});
  }
  return notices;
}

Result<TilePos> Actor::nearest(const Suits& suits, std::string_view none, bool needs_rights) const {
  if (input.target && !is_within(*input.target, player.position, 1)) {
    return refuse(Reason::kTooFar, "That is out of reach.");
  }
  Refusal why_not{Reason::kNothingThere, std::string(none)};
  for (const TilePos offset : kNearestFirst) {
    const TilePos at{player.position.x + offset.x, player.position.y + offset.y};
    if (input.target.value_or(at) != at || !is_on(game.map(), at) || !suits(tile(at))) continue;
    if (!needs_rights) return at;
    const LandRights rights(game, player, plot_of(at));
    if (rights.allow(at, tile(at).feature)) return at;
    why_not = rights.refusal_at(at);
  }
  return tl::unexpected(why_not);
}

Result<const game::Settlement*> Actor::own_settlement(TilePos position,
                                                      std::string_view deed) const {
  const game::Settlement* settlement = game.settlements().on(plot_of(position));
  if (settlement != nullptr && belongs_to(game, *settlement, player)) return settlement;
  return refuse(Reason::kNotYours,
                "You can only {} in a settlement of your own, or one that you have joined.", deed);
}

Result<void> Actor::can_work() const {
  if (player.thirst.is_empty())
    return refuse(Reason::kExhausted, "You are too thirsty for heavy work.");
  if (player.hunger.is_empty())
    return refuse(Reason::kExhausted, "You are too hungry for heavy work.");
  if (player.stamina.is_empty() || player.stamina.points() < settings().play.work_stamina) {
    return refuse(Reason::kExhausted, "You are too tired for heavy work. Rest a moment, or sleep.");
  }
  return {};
}

Result<terrain::Goods> Actor::offered() const {
  const int count = input.count.value_or(1);
  if (!input.good || count < 1)
    return refuse(Reason::kBadArgument, "Say which good, and 1 or more of it.");
  if (const int held = player.pack[*input.good]; held < count)
    return refuse(Reason::kNotEnough, "You have {} {}.",
                  held == 0 ? "no" : fmt::format("only {}", held), sky::spoken(*input.good));
  return terrain::goods_of({{*input.good, count}});
}

Result<void> Actor::has_room_for(const terrain::Goods& goods) const {
  for (const auto good : sky::kAll<terrain::Good>) {
    // Seeds that do not fit are dropped rather than keep a harvest in the ground.
    if (good != terrain::Good::kSeeds && player.pack[good] + goods[good] > terrain::kMaxCarried) {
      return refuse(Reason::kPackFull, "You cannot carry more than {} {}.", terrain::kMaxCarried,
                    sky::spoken(good));
    }
  }
  return {};
}

void Actor::take(const terrain::Goods& goods) const {
  for (const auto good : sky::kAll<terrain::Good>) {
    player.pack[good] = std::min(player.pack[good] + goods[good], terrain::kMaxCarried);
  }
}

}  // namespace almanac::play
