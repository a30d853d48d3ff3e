#include "server/sim/game/play/starter_goods.hpp"

namespace almanac::play {
namespace {

int earned(const game::Player& player, terrain::Good good) {
  return std::max(0, player.pack[good] - player.starter_carried[good]);
}

}  // namespace

terrain::Goods receivable(const game::Player& giver, const game::Player& taker,
                          terrain::Goods goods, const terrain::Goods& pack) {
  for (const auto good : sky::kAll<terrain::Good>) {
    const int allowed = std::max(0, pack[good] - taker.starter_received[good]);
    goods[good] = std::min(goods[good], earned(giver, good) + allowed);
  }
  return goods;
}

tl::unexpected<Refusal> refuse_starter_goods(std::string_view taker) {
  return refuse(Reason::kBlocked,
                "{} can take no more from starting packs. Give what you have gathered or grown.",
                taker);
}

terrain::Goods hand_over_starter_goods(game::Player& giver, game::Player& taker,
                                       const terrain::Goods& goods) {
  terrain::Goods from_start;
  for (const auto good : sky::kAll<terrain::Good>) {
    from_start[good] = std::max(0, goods[good] - earned(giver, good));
    giver.starter_carried[good] -= from_start[good];
    taker.starter_received[good] += from_start[good];
  }
  return from_start;
}

void use_starter_goods(game::Player& player, const terrain::Goods& pack_before) {
  for (const auto good : sky::kAll<terrain::Good>) {
    const int used = std::max(0, pack_before[good] - player.pack[good]);
    player.starter_carried[good] = std::max(0, player.starter_carried[good] - used);
  }
}

}  // namespace almanac::play
