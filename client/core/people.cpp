#include "client/core/people.hpp"

#include <map>

#include "shared/base/text/unicode.hpp"

namespace almanac::client {

std::vector<Person> people_of(const Surroundings& around) {
  std::map<std::string, Person> by_name;
  const auto entry = [&](const std::string& name) -> Person& {
    return by_name.try_emplace(text::fold(name), Person{name}).first->second;
  };
  for (const auto* list : {&around.online.players, &around.others}) {
    for (const auto& other : *list) entry(other.name) = {other.name, other.position, other.rest};
  }
  if (const auto& home = around.settlement) {
    for (const auto& name : home->invited) entry(name).standing = Standing::kInvited;
    for (const auto& name : home->members) entry(name).standing = Standing::kMember;
    entry(home->owner).standing = Standing::kFounder;
  }
  by_name.erase(text::fold(around.terms.name));
  std::vector<Person> people;
  people.reserve(by_name.size());
  for (auto& [key, person] : by_name) people.push_back(std::move(person));
  std::ranges::stable_partition(people, &Person::is_fellow);
  return people;
}

std::string describe(const Person& person, const Surroundings& around) {
  std::string words = person.position ? bearing(around.self.position, *person.position) : "away";
  if (person.rest != play::Rest::kAwake)
    words = fmt::format("{}, {}", sky::name(person.rest), words);
  if (person.standing == Standing::kNone || !around.settlement) return words;
  const auto* tie = person.standing == Standing::kInvited  ? "invited to"
                    : person.standing == Standing::kMember ? "member of"
                                                           : "founder of";
  return fmt::format("{}; {} {}", words, tie, around.settlement->name);
}

bool is_founder(const Surroundings& around) {
  return around.settlement && text::fold(around.settlement->owner) == text::fold(around.terms.name);
}

}  // namespace almanac::client
