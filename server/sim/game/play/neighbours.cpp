#include "server/sim/game/play/neighbours.hpp"

#include <algorithm>
#include <bitset>
#include <cmath>

namespace almanac::play {
namespace {

constexpr int kBandRows = 8;

// A search looks this much farther than the last one needed to, since people have moved.
constexpr int kSlack = 2;

std::int64_t order_of(int band, int x) { return (std::int64_t{band} << 32) + x; }
std::int64_t place_of(const Neighbour& each) {
  return order_of(each.position.y / kBandRows, each.position.x);
}

}  // namespace

NeighbourIndex::NeighbourIndex(std::vector<Neighbour> everyone) : all_(std::move(everyone)) {
  std::ranges::sort(all_, {}, place_of);
}

std::vector<const Neighbour*> NeighbourIndex::nearest(const game::Player& to, int sight,
                                                      int& reach) const {
  const TilePos here = to.position;
  struct Candidate {
    std::int64_t rank;  // by distance, and then by id
    const Neighbour* neighbour;
  };
  std::vector<Candidate> found;
  found.reserve(2 * kMostNeighbours);
  for (reach = std::min(reach + kSlack, sight);; reach = std::min(2 * reach, sight)) {
    found.clear();
    for (int band = std::max(0, here.y - reach) / kBandRows; band <= (here.y + reach) / kBandRows;
         ++band) {
      const auto last = order_of(band, here.x + reach);
      for (auto each = std::ranges::lower_bound(all_, order_of(band, here.x - reach), {}, place_of);
           each != all_.end() && place_of(*each) <= last; ++each) {
        if (is_within(each->position, here, reach) && each->id != to.id)
          found.push_back({(distance_squared(each->position, here) << 40) + raw(each->id), &*each});
      }
    }
    if (found.size() >= kMostNeighbours || reach == sight) break;
  }
  if (found.size() > kMostNeighbours) {
    std::ranges::nth_element(found, found.begin() + kMostNeighbours - 1, {}, &Candidate::rank);
    found.resize(kMostNeighbours);
    reach = static_cast<int>(std::sqrt(distance_squared(found.back().neighbour->position, here)));
  }
  std::vector<const Neighbour*> neighbours(found.size());
  std::ranges::transform(found, neighbours.begin(), &Candidate::neighbour);
  return neighbours;
}

NeighbourChanges NeighbourTracker::changes_to(const std::vector<const Neighbour*>& neighbours) {
  NeighbourChanges changes;
  std::bitset<kMostNeighbours> stays;
  std::vector<const Neighbour*> newcomers;
  const auto describe = [&](std::size_t slot, const Neighbour& neighbour) {
    known_.at(slot) = {neighbour.id, neighbour.position, neighbour.rest};
    changes.arrived.emplace_back(static_cast<NeighbourId>(slot),
                                 OtherPlayer{*neighbour.name, neighbour.position, neighbour.rest});
    stays.set(slot);
  };
  changes.moved.reserve(neighbours.size());
  for (const Neighbour* each : neighbours) {
    auto* known = std::ranges::find(known_, each->id, &Known::id);
    const auto slot = static_cast<std::size_t>(known - known_.begin());
    if (known == known_.end()) {
      newcomers.push_back(each);
    } else if (known->rest != each->rest) {
      describe(slot, *each);
    } else {
      stays.set(slot);
      const TilePos from = std::exchange(known->position, each->position);
      if (from != each->position)
        changes.moved.emplace_back(static_cast<NeighbourId>(slot),
                                   TilePos{each->position.x - from.x, each->position.y - from.y});
    }
  }
  for (std::size_t slot = 0; slot < kMostNeighbours; ++slot) {
    if (stays[slot]) continue;
    if (!newcomers.empty()) {
      describe(slot, *newcomers.back());
      newcomers.pop_back();
    } else if (std::exchange(known_.at(slot), {}).id != game::PlayerId{}) {
      changes.left.push_back(static_cast<NeighbourId>(slot));
    }
  }
  return changes;
}

}  // namespace almanac::play
