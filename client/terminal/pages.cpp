#include "client/terminal/pages.hpp"

#include <algorithm>

#include "client/core/plans.hpp"

namespace almanac::terminal {
namespace {

using terrain::Feature;
using terrain::Terrain;
using terrain::Tile;

constexpr auto kKeys = sky::words(
    "Arrows, wasd or hjkl: walk", "g go to water, berries, home...",
    "e use: gather, harvest, drink", "r drink      f eat      o forage",
    "p plant      c light a campfire", "C cover      W water    B brace", "G goals and warnings",
    "n found a settlement in a glade", "b build      x clear young forest",
    "y store pack S your settlement", "z sleep      . wait", "t talk       T shout    M messages",
    "P players: go to, give, invite, mute", "m world map  v sky and forecast",
    "i inventory  u °C/°F  U 12/24 hours", "q quit; you do not change while away");

void draw_legend(Canvas& canvas, Box box, sky::Season season) {
  const auto feature = [](Feature kind, int level) {
    return Tile{.feature = kind, .level = static_cast<std::uint8_t>(level)};
  };
  const std::vector<std::pair<Tile, std::string_view>> entries{
      {{}, "meadow"},
      {{Terrain::kYoungForest}, "young forest"},
      {{Terrain::kAncientForest}, "ancient forest"},
      {{Terrain::kStone}, "stone"},
      {{Terrain::kWater, Feature::kNone, 40}, "shallow water"},
      {{Terrain::kWater, Feature::kNone, 99}, "deep water"},
      {{.terrain = Terrain::kWater, .depth = 99, .frozen = true}, "ice"},
      {{Terrain::kWall}, "rock wall"},
      {feature(Feature::kBerries, 1), "berries"},
      {feature(Feature::kDeadwood, 1), "deadwood"},
      {feature(Feature::kRocks, 1), "rocks"},
      {feature(Feature::kFineWood, 1), "fine wood"},
      {feature(Feature::kWildPlant, terrain::kRipe), "wild plant"},
      {feature(Feature::kCrop, 1), "young crop"},
      {feature(Feature::kCrop, terrain::kRipe), "ripe crop"},
      {feature(Feature::kCampfire, 1), "campfire"},
      {feature(Feature::kBanner, 0), "settlement"},
      {feature(Feature::kDwelling, 100), "dwelling"},
      {feature(Feature::kWorkshop, 100), "workshop"},
      {feature(Feature::kGarden, 100), "garden"},
      {feature(Feature::kFeastHall, 100), "feast hall"},
      {feature(Feature::kDwelling, 1), "unfinished"},
      {{.feature = Feature::kCrop, .condition = terrain::Condition::kDry}, "dry crop"},
      {{.feature = Feature::kCrop, .condition = terrain::Condition::kCovered}, "covered crop"},
      {{.feature = Feature::kCrop, .condition = terrain::Condition::kDead}, "dead crop"},
      {feature(Feature::kMushrooms, 1), "mushrooms"},
      {feature(Feature::kSalt, 1), "salt"},
      {feature(Feature::kGlass, 1), "glass"}};
  constexpr int kRows = 16;
  constexpr int kColumnWidth = 19;
  int i = 0;
  const auto entry = [&](std::string_view glyphs, const Style& style, std::string_view meaning) {
    const int x = box.x + i / kRows * kColumnWidth;
    const int y = box.y + i++ % kRows;
    if (y < box.y + box.height) canvas.write(canvas.write(x, y, glyphs, style) + 1, y, meaning);
  };
  for (const auto& [tile, meaning] : entries) {
    const Emblem emblem = emblem_of(tile, season);
    entry(text::encode(emblem.glyphs), {.ink = emblem.ink, .paper = Rgb{38, 38, 38}}, meaning);
  }
  entry("!!", {.ink = Rgb{}, .paper = Rgb{255, 255, 0}}, "lightning due");
  entry("&A", kSettlerStyle, "a settler");
  entry(text::encode(kMarkedGlyphs), kMarkedStyle, "marked to clear");
  entry("  ", kFieldStyle, "an empty field");
}

std::vector<std::string> lines_of(const client::Actions& items, int width) {
  int label_width = 0;
  for (const client::Action& item : items)
    label_width = std::max(label_width, text::width(item.label));
  std::vector<std::string> lines;
  for (const client::Action& item : items) {
    lines.push_back(fmt::format("{}  {}", item.key, item.label));
    const std::string gap(static_cast<std::size_t>(label_width - text::width(item.label) + 2), ' ');
    auto summary = wrap(item.summary, width - label_width - 5);
    if (!summary.empty()) lines.back() += gap + summary.front();
    for (std::size_t i = 1; i < summary.size(); ++i)
      lines.push_back(std::string(static_cast<std::size_t>(label_width + 5), ' ') + summary[i]);
    if (item.detail.empty()) continue;
    for (const auto& line : wrap(item.detail, width - 3)) lines.push_back("   " + line);
  }
  return lines;
}

std::string stock_for_building(const client::Surroundings& around) {
  const auto& here = around.self.settlement;
  if (!here || !here->is_yours) return "You can only build in a settlement that you belong to.";
  return fmt::format("In stock: {} wood, {} stone", here->stock[terrain::Good::kWood],
                     here->stock[terrain::Good::kStone]);
}

}  // namespace

Box page(Canvas& canvas, std::string_view title) {
  canvas.fill({0, 1, canvas.width(), canvas.height() - 2}, kPlain);
  canvas.write(1, 1, title, kBold);
  return {1, 2, canvas.width() - 2, canvas.height() - 3};
}

int write_lines(Canvas& canvas, Box box, const std::vector<std::string>& lines) {
  int y = box.y;
  for (const auto& line : lines) {
    if (y < box.y + box.height) canvas.write(box.x, y++, line, kPlain, box.x + box.width);
  }
  return y;
}

void draw_outcome(Canvas& canvas, Box box, const play::Outcome& outcome) {
  canvas.write(box.x, box.y + box.height - 1, outcome.text,
               {.ink = outcome.refused ? kBad.ink : kGood.ink, .bold = true}, box.x + box.width);
}

void draw_help(Canvas& canvas, const ViewModel& model) {
  constexpr int kKeysWidth = 40;
  const Box box = page(canvas, "Keys");
  const int y = write_lines(canvas, box, {kKeys.begin(), kKeys.end()}) + 1;
  canvas.write(box.x + kKeysWidth, 1, "The map (you are @)", kBold);
  draw_legend(canvas, {box.x + kKeysWidth, box.y, box.width - kKeysWidth, box.height},
              model.around.frame.sky.local_season().like);
  write_lines(canvas, {box.x, y, box.width, box.y + box.height - y},
              wrap(client::kAdvice, box.width));
}

void draw_inventory(Canvas& canvas, const ViewModel& model) {
  const play::Self& self = model.around.self;
  const bool is_home = self.settlement && self.settlement->is_yours;
  std::vector<std::string> lines{
      fmt::format("{:12}{:>6}   {}", "", "Pack", is_home ? self.settlement->name : "")};
  for (const auto good : goods_to_list(model.around)) {
    lines.push_back(fmt::format("{:12}{:>6}   {}", text::capitalize(sky::spoken(good)),
                                self.pack[good],
                                is_home ? std::to_string(self.settlement->stock[good]) : ""));
  }
  lines.emplace_back();
  std::ranges::move(wrap(client::describe_senses(self), canvas.width() - 2),
                    std::back_inserter(lines));
  write_lines(canvas, page(canvas, model.around.terms.name), lines);
}

void draw_log(Canvas& canvas, const ViewModel& model) {
  draw_messages(canvas, page(canvas, "Messages"), model.messages, model.sky().date,
                model.preferences);
}

void draw_plans(Canvas& canvas, const ViewModel& model) {
  using Tone = client::PlanLine::Tone;
  const Box box = page(canvas, "Warnings and goals");
  int y = box.y;
  const auto list = [&](std::vector<client::PlanLine> plans, std::string none) {
    if (plans.empty()) plans.push_back({std::move(none)});
    for (const auto& [words, tone] : plans) {
      const Style style = tone == Tone::kPlain ? kPlain : tone == Tone::kGood ? kGood : kBad;
      for (const auto& line : wrap(words, box.width)) {
        if (y < box.y + box.height) canvas.write(box.x, y++, line, style);
      }
    }
    ++y;
  };
  list(warning_lines(model.around, model.preferences.units),
       "Nothing in the forecast threatens you.");
  list(goal_lines(model.around),
       model.around.settlement ? "This world sets no goals." : "Goals come with a settlement.");
}

void draw_menu(Canvas& canvas, const client::Menus& menus, const client::Surroundings& around) {
  const std::string_view title = menus.title();
  auto lines = lines_of(menus.items, canvas.width() - 5);
  if (menus.menu == client::Menu::kBuild) lines.push_back(stock_for_building(around));
  int width = text::width(title) + 2;
  for (const auto& line : lines) width = std::max(width, text::width(line));
  width = std::min(width, canvas.width() - 5);
  const Box inside{3, 3, width, std::min(static_cast<int>(lines.size()), canvas.height() - 5)};
  canvas.fill({inside.x - 2, inside.y - 1, width + 4, inside.height + 2}, kPlain, U'─');
  canvas.fill({inside.x - 2, inside.y, width + 4, inside.height}, kPlain, U'│');
  canvas.fill({inside.x - 1, inside.y, width + 2, inside.height}, kPlain);
  canvas.put(inside.x - 2, inside.y - 1, U'┌', kPlain);
  canvas.put(inside.x + width + 1, inside.y - 1, U'┐', kPlain);
  canvas.put(inside.x - 2, inside.y + inside.height, U'└', kPlain);
  canvas.put(inside.x + width + 1, inside.y + inside.height, U'┘', kPlain);
  canvas.write(inside.x, inside.y - 1, fmt::format(" {} ", title), kBold);
  write_lines(canvas, inside, lines);
}

}  // namespace almanac::terminal
