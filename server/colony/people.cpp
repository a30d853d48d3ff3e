#include "server/colony/people.hpp"

namespace almanac::colony {
namespace {

constexpr auto kStems =
    sky::words("Al", "Bry", "Cor", "Del", "Ed", "Fen", "Gal", "Hal", "Is", "Jor", "Kes", "Lin",
               "Mar", "Nes", "Or", "Per", "Quil", "Ros", "Syl", "Tam", "Ul", "Ver", "Wil", "Yar");
constexpr auto kEndings = sky::words("a", "an", "en", "ia", "is", "o", "wyn", "eth");

constexpr std::array kRoleTurns{Role::kGatherer, Role::kBuilder, Role::kComposer,
                                Role::kGatherer, Role::kBuilder, Role::kGatherer};
constexpr sky::Table<Role, Skill> kTalents{{Skill::kGathering, Skill::kBuilding, Skill::kMusic}};

// The first settlers all differ in their initial, which is how a map shows them.
std::string new_name(const Colony& colony, std::uint64_t draw) {
  const bool has_free_initial = colony.settlers.size() < kStems.size();
  for (std::uint64_t tries = 0;; ++tries) {
    const auto ending = draw / kStems.size() + tries / kStems.size();
    auto name = fmt::format("{}{}", kStems[(draw + tries) % kStems.size()],
                            kEndings[ending % kEndings.size()]);
    const auto clashes = [&](const Settler& other) {
      return has_free_initial ? other.name[0] == name[0] : other.name == name;
    };
    if (std::ranges::none_of(colony.settlers, clashes)) return name;
  }
}

}  // namespace

Settler& add_settler(const Life& life, TilePos position) {
  Colony& colony = life.colony;
  std::uint64_t draw = life.dice.draw(sky::Purpose::kSettler, colony.population());
  const auto below = [&](std::uint64_t bound) { return std::exchange(draw, draw / bound) % bound; };
  Settler settler{.name = new_name(colony, below(kStems.size() * kEndings.size())),
                  .role = kRoleTurns[colony.settlers.size() % kRoleTurns.size()],
                  .position = position,
                  .task = {.place = position},
                  .morale = life.rules.morale.base};
  // So that they do not all come to table at once.
  settler.sustenance += static_cast<int>(below(20));
  for (int& level : settler.skills.values) level += static_cast<int>(below(3));
  settler.skills[kTalents[settler.role]] += 1 + static_cast<int>(below(3));
  return colony.settlers.emplace_back(std::move(settler));
}

int work_per_tick(const Life& life, const Settler& settler, Skill skill) {
  const auto& morale = life.rules.morale;
  const sky::Table<play::MoraleTier, int> bonus{
      {morale.inspired_work, 0, morale.stressed_work, morale.breaking_work}};
  return std::max(1, life.rules.settlers.base_work + settler.skills[skill] + bonus[settler.tier]);
}

void learn(const Life& life, Settler& settler, Skill skill, int experience) {
  int& level = settler.skills[skill];
  if (level == kMaxSkill) return;
  int& earned = settler.experience[skill] += experience;
  const int per_level = life.rules.settlers.experience_per_level;
  while (level < kMaxSkill && earned >= per_level * level) earned -= per_level * level++;
  if (level == kMaxSkill) life.note("{} became a master of {}", settler.name, sky::name(skill));
}

}  // namespace almanac::colony
