#include "server/sim/game/settlement/people.hpp"

namespace almanac::settlement {
namespace {

constexpr auto kStems =
    sky::words("Al", "Bry", "Cor", "Del", "Ed", "Fen", "Gal", "Hal", "Is", "Jor", "Kes", "Lin",
               "Mar", "Nes", "Or", "Per", "Quil", "Ros", "Syl", "Tam", "Ul", "Ver", "Wil", "Yar");
constexpr auto kEndings = sky::words("a", "an", "en", "ia", "is", "o", "wyn", "eth");

constexpr std::array kRoleTurns{Role::kGatherer, Role::kBuilder, Role::kComposer,
                                Role::kGatherer, Role::kBuilder, Role::kGatherer};
constexpr sky::Table<Role, Skill> kTalents{{Skill::kGathering, Skill::kBuilding, Skill::kMusic}};

// A map shows settlers by their initial, so initials are unique until they run out.
std::string new_name(const SettlementState& settlement, std::uint64_t draw) {
  const bool has_free_initial = settlement.settlers.size() < kStems.size();
  for (std::uint64_t tries = 0;; ++tries) {
    const auto ending = draw / kStems.size() + tries / kStems.size();
    auto name = fmt::format("{}{}", kStems[(draw + tries) % kStems.size()],
                            kEndings[ending % kEndings.size()]);
    const auto clashes = [&](const Settler& other) {
      return has_free_initial ? other.name[0] == name[0] : other.name == name;
    };
    if (std::ranges::none_of(settlement.settlers, clashes)) return name;
  }
}

}  // namespace

TilePos gate_of(const TickContext& context) {
  const TilePos middle = context.ground.middle();
  const TilePos gate{middle.x - land::kGladeRadius, middle.y};
  return context.ground.can_reach(gate) ? gate : middle;
}

Settler& add_settler(const TickContext& context, TilePos position) {
  SettlementState& settlement = context.settlement;
  std::uint64_t draw = context.hash.draw(sky::Purpose::kSettler,
                                         settlement.population() + settlement.last_departure());
  const auto below = [&](std::uint64_t bound) { return std::exchange(draw, draw / bound) % bound; };
  Settler settler{.name = new_name(settlement, below(kStems.size() * kEndings.size())),
                  .role = kRoleTurns[settlement.settlers.size() % kRoleTurns.size()],
                  .position = position,
                  .task = {.place = position},
                  .morale = context.rules.morale.base};
  // Stagger hunger, so that the settlers do not all eat at once.
  settler.sustenance += static_cast<int>(below(20));
  for (int& level : settler.skills.values) level += static_cast<int>(below(3));
  settler.skills[kTalents[settler.role]] += 1 + static_cast<int>(below(3));
  return settlement.settlers.emplace_back(std::move(settler));
}

int work_per_tick(const TickContext& context, const Settler& settler, Skill skill) {
  const auto& morale = context.rules.morale;
  const sky::Table<play::MoraleTier, int> bonus{
      {morale.inspired_work, 0, morale.stressed_work, morale.breaking_work}};
  const int work = context.rules.settlers.base_work + settler.skills[skill] + bonus[settler.tier];
  return std::max(1, settler.is_ill ? work / 2 : work);
}

void learn(const TickContext& context, Settler& settler, Skill skill, int experience) {
  int& level = settler.skills[skill];
  if (level == kMaxSkill) return;
  int& earned = settler.experience[skill] += experience;
  const int per_level = context.rules.settlers.experience_per_level;
  while (level < kMaxSkill && earned >= per_level * level) earned -= per_level * level++;
  if (level == kMaxSkill) context.note("{} became a master of {}", settler.name, sky::name(skill));
}

}  // namespace almanac::settlement
