#include "client/terminal/settlement_screen.hpp"

#include "client/core/plans.hpp"
#include "client/core/settlement_text.hpp"
#include "client/terminal/pages.hpp"

namespace almanac::terminal {
namespace {

using play::Verb;

constexpr int kLabelWidth = 10;

Style style_of(int mood) { return mood > 0 ? kGood : mood < 0 ? kBad : kPlain; }

// Draws the settler's skills and as many moods as fit, each with its cause.
void draw_moods(Canvas& canvas, Box box, const play::SettlerReport& settler) {
  const int limit = box.x + box.width;
  canvas.write(canvas.write(box.x, box.y, settler.name, kBold), box.y,
               ": " + client::describe_skills(settler), kPlain, limit);
  int x = box.x;
  int y = box.y + 1;
  for (const auto& mood : settler.moods) {
    const auto words = client::describe(mood);
    if (x > box.x && x + text::width(words) > limit) {
      x = box.x;
      ++y;
    }
    if (y >= box.y + box.height) return;
    x = canvas.write(x, y, words, style_of(mood.value), limit) + 2;
  }
}

std::vector<std::string> wrap_entries(const std::vector<std::string>& paragraphs, int width) {
  std::vector<std::string> lines;
  for (const auto& paragraph : paragraphs) {
    const auto* indent = "";
    for (const auto& line : wrap(paragraph, width - 2))
      lines.push_back(std::exchange(indent, "  ") + line);
  }
  return lines;
}

// Draws the end of the text, scrolled back by `back` lines. Returns `back`, clamped to its range.
int draw_tail(Canvas& canvas, Box box, const std::vector<std::string>& paragraphs, int back) {
  const auto lines = wrap_entries(paragraphs, box.width);
  const int hidden = std::max(0, static_cast<int>(lines.size()) - box.height);
  back = std::clamp(back, 0, hidden);
  write_lines(canvas, box, {lines.begin() + hidden - back, lines.end()});
  return back;
}

}  // namespace

std::string_view SettlementScreen::draw(Canvas& canvas, const ViewModel& model) {
  if (!model.around.settlement) {
    write_lines(canvas, page(canvas, "You have no settlement"),
                {"Find a free glade [g g], and found one there [n].",
                 "Or ask a friend to invite you to theirs [P]."});
    return "Any key goes back";
  }
  const play::SettlementReport& report = *model.around.settlement;
  if (scrolled_back_) {
    draw_chronicle(canvas, report, model.sky().calendar());
    return "↑↓ scroll  Esc back";
  }
  const Box box = page(canvas, report.name);
  const int limit = box.x + box.width;
  canvas.write(box.x + text::width(report.name) + 2, 1, client::headline(report), kPlain, limit);
  int y = box.y;
  for (const auto& fact : client::facts_of(report, model.sky().date.time)) {
    canvas.write(box.x, y, fact.label, kDim);
    canvas.write(box.x + kLabelWidth, y++, fact.text, fact.is_worrying ? kBad : kPlain, limit);
  }

  const int bottom = box.y + box.height - 1;
  const int mood_rows = std::clamp(bottom - y - 8, 2, 5);
  const int list_rows = std::min(bottom - y - mood_rows, report.population + 1);
  const int spare = bottom - y - mood_rows - list_rows;
  y += spare > 0 ? 1 : 0;
  chosen_ = std::min(chosen_, std::max<std::size_t>(report.settlers.size(), 1) - 1);
  draw_settlers(canvas, {box.x, y, box.width, list_rows}, report);
  y += list_rows + (spare > 1 ? 1 : 0);
  if (!report.settlers.empty())
    draw_moods(canvas, {box.x, y, box.width, bottom - y}, report.settlers[chosen_]);

  if (const auto& answer = menus_.note.current(game_, model.now)) {
    draw_outcome(canvas, box, *answer);
  } else {
    std::string keys = "Queue:";
    int number = 0;
    for (const auto kind : client::buildings_of(model.around.terms)) {
      ++number;
      if (!report.locked[kind]) keys += fmt::format(" {} {} ", number, sky::spoken(kind));
    }
    keys += " u undo";
    if (text::width(keys) > box.width) keys = "b order a building  u undo the last order";
    canvas.write(box.x, bottom, keys + (report.trader ? "  $ trade" : ""), kDim, limit);
  }
  if (model.around.terms.has_fields)
    return "f fields  F fallow  r role  x clear  X spare  v revel  c chronicle  Esc";
  return "↑↓ choose  r role  x clear forest  X spare it  v revel  c chronicle  Esc back";
}

bool SettlementScreen::press(Key key) {
  const auto& report = game_.around().settlement;
  if (!report) return false;
  const int down = scroll_step(key);
  menus_.note.forget();
  if (scrolled_back_) {
    scrolled_back_ = down == 0 ? std::nullopt : std::optional(*scrolled_back_ - down);
    return true;
  }
  const std::size_t count = std::max<std::size_t>(report->settlers.size(), 1);
  chosen_ = (chosen_ + (down < 0 ? count - 1 : static_cast<std::size_t>(down))) % count;
  if (key == 'c') scrolled_back_ = 0;
  steer(key, *report);
  return key != kEscape && key != 'q' && key != 'S' && key != kTab;
}

void SettlementScreen::steer(Key key, const play::SettlementReport& report) {
  const auto orders = settlement_orders(game_.around());
  if (const client::Action* order = find_action(orders, key == kBackspace ? 'u' : key))
    menus_.order(game_, *order);
  if (key == 'r' && !report.settlers.empty()) {
    const auto& roles = sky::kAll<play::Role>;
    const play::SettlerReport& settler = report.settlers[chosen_];
    menus_.note.give(
        game_, {.verb = Verb::kAssign,
                .text = settler.name,
                .role = roles.at((static_cast<std::size_t>(settler.role) + 1) % roles.size())});
  }
}

void SettlementScreen::draw_settlers(Canvas& canvas, Box box,
                                     const play::SettlementReport& report) const {
  const int limit = box.x + box.width;
  const int count = static_cast<int>(report.settlers.size());
  const int rows = box.height - 1;
  const int first = std::clamp(static_cast<int>(chosen_) - rows / 2, 0, std::max(0, count - rows));
  canvas.write(box.x + 2, box.y, "Settler  Role      Doing       Morale       Rest Food Beauty",
               kDim, limit);
  if (count > rows)
    canvas.write_right(limit, box.y, fmt::format("{} of {}", chosen_ + 1, count), kDim);
  for (int i = first; i < std::min(count, first + rows); ++i) {
    const play::SettlerReport& settler = report.settlers[static_cast<std::size_t>(i)];
    const int y = box.y + 1 + i - first;
    const bool is_chosen = std::cmp_equal(i, chosen_);
    int x = canvas.write(box.x, y,
                         fmt::format("{} {:9}{:10}{:12}", is_chosen ? "›" : " ", settler.name,
                                     sky::name(settler.role), sky::name(settler.activity)),
                         is_chosen ? kBold : kPlain, limit);
    x = canvas.write(
        x, y, fmt::format("{:<3}{:9}", settler.morale, sky::name(settler.tier)),
        style_of(static_cast<int>(play::MoraleTier::kNormal) - static_cast<int>(settler.tier)),
        limit);
    for (const int need : {settler.rest, settler.sustenance, settler.beauty})
      x = canvas.write(x, y, fmt::format("{:>5}", need), need < kLowNeed ? kBad : kPlain, limit);
    const auto worst = std::ranges::min_element(settler.moods, {}, &play::MoodReport::value);
    if (worst != settler.moods.end() && worst->value < 0)
      canvas.write(x + 3, y, worst->label, kBad, limit);
  }
}

void SettlementScreen::draw_chronicle(Canvas& canvas, const play::SettlementReport& report,
                                      const sky::Calendar& calendar) {
  scrolled_back_ =
      draw_tail(canvas, page(canvas, "The chronicle of " + report.name),
                client::describe_chronicle(report, calendar), scrolled_back_.value_or(0));
}

int draw_homecoming(Canvas& canvas, const client::Menus& menus, const sky::Calendar& calendar,
                    int scrolled) {
  const Box box = page(canvas, menus.homecoming_title());
  std::vector<std::string> lines;
  for (const play::Tidings& tidings : menus.homecoming) {
    if (!lines.empty()) lines.emplace_back();
    std::ranges::move(wrap_entries(client::describe(tidings, calendar), box.width),
                      std::back_inserter(lines));
  }
  const int hidden = std::max(0, static_cast<int>(lines.size()) - box.height);
  scrolled = std::clamp(scrolled, 0, hidden);
  write_lines(canvas, box, {lines.begin() + scrolled, lines.end()});
  if (scrolled < hidden)
    canvas.write_right(box.x + box.width, 1, fmt::format("↓ {} more", hidden - scrolled), kDim);
  return scrolled;
}

}  // namespace almanac::terminal
