#include "client/terminal/pages.hpp"

#include <algorithm>

#include "client/core/plans.hpp"

namespace almanac::terminal {
namespace {

using terrain::Feature;
using terrain::Terrain;
using terrain::Tile;

constexpr auto kKeys =
    sky::words("Arrows, wasd or hjkl: walk", "g go to water, berries, home...",
               "e use: gather, harvest, drink", "r drink      f eat      o forage",
               "p plant      c light a campfire", "C cover      W water    B brace",
               "E chores: repeat until done", "G goals and warnings   $ trade",
               "n found      b build    x clear trees", "y store pack S your settlement",
               "z sleep      . wait", "t talk       T shout    M messages",
               "P players: go to, give, invite, mute", "m world map  v sky and forecast",
               "i inventory  u °C/°F  U 12/24 hours", "q quit; you do not change while away");

struct LegendEntry {
  std::string glyphs;
  Style style;
  std::string meaning;
};

LegendEntry entry_for(const Tile& tile, std::string meaning, sky::Season season = {}) {
  const Emblem emblem = emblem_of(tile, season);
  return {text::encode(emblem.glyphs),
          {.ink = emblem.ink, .paper = Rgb{38, 38, 38}},
          std::move(meaning)};
}

Tile tile_with(Feature kind, int level) {
  return {.feature = kind, .level = static_cast<std::uint8_t>(level)};
}

std::vector<LegendEntry> legend_of_land(sky::Season season) {
  std::vector<LegendEntry> entries;
  for (const auto& [tile, meaning] : std::vector<std::pair<Tile, const char*>>{
           {{}, "meadow"},
           {{Terrain::kYoungForest}, "young forest"},
           {{Terrain::kAncientForest}, "ancient forest"},
           {{Terrain::kStone}, "stone"},
           {{Terrain::kWater, Feature::kNone, 40}, "shallow water"},
           {{Terrain::kWater, Feature::kNone, 99}, "deep water"},
           {{.terrain = Terrain::kWater, .depth = 99, .frozen = true}, "ice"},
           {{Terrain::kWater}, "dry bed"},
           {{.depth = 50}, "flood"},
           {{Terrain::kWall}, "rock wall"},
           {tile_with(Feature::kWildPlant, terrain::kRipe), "wild plant"},
           {tile_with(Feature::kCampfire, 1), "campfire"},
           {tile_with(Feature::kBanner, 0), "settlement"}})
    entries.push_back(entry_for(tile, meaning, season));
  for (const Feature feature : sky::kAll<Feature>) {
    if (is_source(feature))
      entries.push_back(entry_for(tile_with(feature, 1), sky::spoken(feature)));
  }
  entries.push_back({"!!", {.ink = Rgb{}, .paper = Rgb{255, 255, 0}}, "lightning due"});
  entries.push_back({"&A", kSettlerStyle, "a settler"});
  entries.push_back({text::encode(kMarkedGlyphs), kMarkedStyle, "marked to clear"});
  entries.push_back({"  ", kFieldStyle, "an empty field"});
  return entries;
}

std::vector<LegendEntry> legend_of_works() {
  using terrain::Condition;
  std::vector<LegendEntry> entries{entry_for(tile_with(Feature::kCrop, 0), "sown"),
                                   entry_for(tile_with(Feature::kCrop, 1), "sprouting")};
  for (const auto look : sky::kAll<terrain::CropLook>) {
    for (const auto& [level, stage] : {std::pair{2, "growing"}, {3, "ripening"}, {4, "ripe"}}) {
      Tile crop = tile_with(Feature::kCrop, level);
      crop.look = look;
      entries.push_back(entry_for(crop, fmt::format("{} {}", stage, sky::name(look))));
    }
  }
  for (const Condition condition : {Condition::kDry, Condition::kCovered, Condition::kDead})
    entries.push_back(entry_for({.feature = Feature::kCrop, .condition = condition},
                                fmt::format("{} crop", sky::name(condition))));
  entries.push_back(entry_for(tile_with(Feature::kDwelling, 1), "unfinished"));
  for (const auto kind : sky::kAll<terrain::Building>)
    entries.push_back(
        entry_for(tile_with(feature_of(kind), terrain::kFinished), sky::spoken(kind)));
  return entries;
}

void draw_legend(Canvas& canvas, Box box, const std::vector<LegendEntry>& entries) {
  constexpr int kRows = 14;
  constexpr int kColumnWidth = 19;
  int i = 0;
  for (const auto& [glyphs, style, meaning] : entries) {
    const int x = box.x + i / kRows * kColumnWidth;
    const int y = box.y + i++ % kRows;
    if (y < box.y + box.height) canvas.write(canvas.write(x, y, glyphs, style) + 1, y, meaning);
  }
}

enum class Brevity : std::uint8_t { kWhole, kNoDetails, kOneLine };

std::vector<std::string> lines_of(const client::Actions& items, int width, Brevity brevity) {
  int label_width = 0;
  for (const client::Action& item : items)
    label_width = std::max(label_width, text::width(item.label));
  std::vector<std::string> lines;
  for (const client::Action& item : items) {
    lines.push_back(fmt::format("{}  {}", item.key, item.label));
    const std::string gap(static_cast<std::size_t>(label_width - text::width(item.label) + 2), ' ');
    auto summary = wrap(item.summary, width - label_width - 5);
    if (!summary.empty()) lines.back() += gap + summary.front();
    if (brevity == Brevity::kOneLine) continue;
    for (std::size_t i = 1; i < summary.size(); ++i)
      lines.push_back(std::string(static_cast<std::size_t>(label_width + 5), ' ') + summary[i]);
    if (item.detail.empty() || brevity == Brevity::kNoDetails) continue;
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

void draw_help(Canvas& canvas, const ViewModel& model, bool of_works) {
  constexpr int kKeysWidth = 40;
  const Box box = page(canvas, "Keys");
  const int y = write_lines(canvas, box, {kKeys.begin(), kKeys.end()}) + 1;
  canvas.write(box.x + kKeysWidth, 1, "The map (you are @)", kBold);
  draw_legend(
      canvas, {box.x + kKeysWidth, box.y, box.width - kKeysWidth, box.height},
      of_works ? legend_of_works() : legend_of_land(model.around.frame.sky.local_season().like));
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
  if (!model.around.terms.aim.empty()) list({}, model.around.terms.aim);
  list(warning_lines(model.around, model.preferences.units),
       "Nothing in the forecast threatens you.");
  list(goal_lines(model.around),
       model.around.settlement ? "This world sets no goals." : "Goals come with a settlement.");
}

void draw_menu(Canvas& canvas, const client::Menus& menus, const client::Surroundings& around) {
  const auto title = menus.title(around) +
                     (menus.menu == client::Menu::kPlant ? " (p again for the last kind)" : "");
  std::vector<std::string> lines;
  for (const Brevity brevity : {Brevity::kWhole, Brevity::kNoDetails, Brevity::kOneLine}) {
    lines = lines_of(menus.items, canvas.width() - 5, brevity);
    if (menus.menu == client::Menu::kBuild) lines.push_back(stock_for_building(around));
    if (std::ssize(lines) <= canvas.height() - 5) break;
  }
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
