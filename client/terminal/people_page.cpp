#include "client/terminal/people_page.hpp"

#include <fmt/format.h>

#include "client/terminal/pages.hpp"

namespace almanac::terminal {

namespace {

void draw_gifts(Canvas& canvas, const Box& box, const client::Surroundings& around) {
  const int limit = box.x + box.width;
  const int bottom = box.y + box.height - 1;
  std::vector<std::string> gifts;
  for (const auto good : sky::kAll<terrain::Good>) {
    if (const int held = around.self.pack[good]; held > 0)
      gifts.push_back(fmt::format("[{}] {} ({})", raw(good) + 1, sky::spoken(good), held));
  }
  if (gifts.empty()) gifts.emplace_back("your pack is empty");
  int x = canvas.write(box.x, bottom - 2, "Give:", kDim) + 1;
  int y = bottom - 2;
  for (const auto& each : gifts) {
    if (x + text::width(each) > limit && std::exchange(y, bottom - 1) != y) x = box.x;
    x = canvas.write(x, y, each, kDim, limit) + 2;
  }
}

}  // namespace

std::size_t PeoplePage::place_in(const std::vector<client::Person>& people) const {
  const auto found = std::ranges::find(people, chosen_, &client::Person::name);
  return found == people.end() ? 0 : static_cast<std::size_t>(found - people.begin());
}

std::string_view PeoplePage::draw(Canvas& canvas, const ViewModel& model) {
  constexpr int kNameWidth = 20;
  const client::Surroundings& around = model.around;
  const Box box =
      page(canvas, fmt::format("Players: {} in the game", std::max(1, around.online.count)));
  const int limit = box.x + box.width;
  const auto people = people_of(around);
  const int rows = box.height - 5;
  const int count = static_cast<int>(people.size());
  const int chosen = static_cast<int>(place_in(people));
  const int first = std::clamp(chosen - rows / 2, 0, std::max(0, count - rows));
  if (people.empty()) canvas.write(box.x, box.y, "Nobody else is here.");
  for (int i = first; i < std::min(count, first + rows); ++i) {
    const client::Person& person = people[static_cast<std::size_t>(i)];
    const int y = box.y + i - first;
    if (i == chosen) chosen_ = person.name;
    canvas.write(box.x, y, (i == chosen ? "› " : "  ") + person.name, i == chosen ? kBold : kPlain,
                 box.x + kNameWidth + 1);
    canvas.write(box.x + kNameWidth + 2, y,
                 describe(person, around) + (game_.has_muted(person.name) ? "; muted" : ""),
                 person.position ? kPlain : kDim, limit);
  }

  const int bottom = box.y + box.height - 1;
  draw_gifts(canvas, box, around);
  if (!around.self.invitations.empty()) {
    canvas.write(box.x, bottom - 3,
                 around.self.invitations.front() + " invites you: J join  L decline", kBold, limit);
  } else if (around.settlement) {
    canvas.write(box.x, bottom - 3,
                 around.settlement->name +
                     (is_founder(around) ? ": i invite  x expel  H hand over" : ": L leave"),
                 kDim, limit);
  }
  if (unconfirmed_) {
    canvas.write(box.x, bottom, unconfirmed_->question, kBold, limit);
    return "y yes  any other key no";
  }
  if (const auto& answer = menus_.note.current(game_, model.now))
    draw_outcome(canvas, box, *answer);
  return "↑↓ choose  g go to  1-8 give  m mute  Esc back";
}

bool PeoplePage::press(Key key) {
  if (const auto asked = std::exchange(unconfirmed_, {})) {
    if (key == 'y') menus_.order(game_, *asked);
    return true;
  }
  const client::Surroundings& around = game_.around();
  choose(membership_actions(around), key);
  if (const auto people = people_of(around); !people.empty()) {
    const int down = scroll_step(key);
    const std::size_t place =
        (place_in(people) + (down < 0 ? people.size() - 1 : static_cast<std::size_t>(down))) %
        people.size();
    chosen_ = people[place].name;
    const auto& goods = sky::kAll<terrain::Good>;
    if (const std::size_t good = key - U'1'; good < goods.size())
      menus_.order(game_, gift(around, chosen_, goods.at(good)));
    choose(actions_on_person(game_, people[place]), key == kEnter ? 'g' : key);
  }
  return key != kEscape && key != 'q' && key != 'P';
}

void PeoplePage::choose(const client::Actions& actions, Key key) {
  const client::Action* action = find_action(actions, key);
  if (action == nullptr) return;
  if (action->question.empty()) return menus_.order(game_, *action);
  unconfirmed_ = *action;
}

}  // namespace almanac::terminal
