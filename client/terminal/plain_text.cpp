#include "client/terminal/plain_text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "client/core/keys.hpp"
#include "client/core/people.hpp"
#include "client/core/plans.hpp"
#include "client/core/settlement_text.hpp"
#include "client/terminal/map_view.hpp"
#include "shared/wire/game/play.hpp"
#include "shared/wire/game/prospects.hpp"
#include "shared/wire/game/settlement.hpp"

namespace almanac::terminal {
namespace {

using client::Surroundings;
using Lines = std::vector<std::string>;

std::string inventory(const Surroundings& around) {
  auto lines = fmt::format("You carry {}.", terrain::describe(around.self.pack));
  const auto& here = around.self.settlement;
  if (here && here->is_yours)
    lines += fmt::format(" {} has {}.", here->name, terrain::describe(here->stock));
  return lines;
}

std::string whereabouts(const Surroundings& around, bool has_heights) {
  const play::Self& self = around.self;
  auto line = fmt::format("You are at {},{} in {}", self.position.x, self.position.y,
                          client::zone_label(around.frame.sky));
  line += client::altitude_note(around.frame.sky, has_heights, ", at an altitude of ");
  if (self.settlement) {
    line += fmt::format(", on the land of {}{}", self.settlement->name,
                        self.settlement->is_yours ? " (yours)" : "");
  } else if (around.here().in_glade) {
    line += ", in a free glade";
  }
  line += ": " + client::describe(around.here(), around.terms);
  if (self.crop_growth) line += fmt::format(", {:.0f}% grown", std::floor(100 * *self.crop_growth));
  return line + (self.sheltered ? ". You are sheltered."
                 : self.warmed  ? ". A fire warms you."
                                : ".");
}

Lines look(const client::ClientGame& game, client::Units units) {
  const Surroundings& around = game.around();
  const auto here = around.self.position;
  Lines needs;
  for (const auto& need : describe_needs(around)) {
    needs.push_back(fmt::format("{} {:.0f}{}", need.name, need.level,
                                need.cause.empty() ? "" : fmt::format(" ({})", need.cause)));
  }
  Lines near;
  for (const auto& binding : client::kDestinationKeys) {
    const auto route = around.route_to(binding.meaning);
    if (route)
      near.push_back(
          fmt::format("{} {}", sky::spoken(binding.meaning), client::bearing(here, route->end)));
  }
  Lines lines{client::clock_line(around.frame.sky, units),
              whereabouts(around, game.watched().has_heights),
              fmt::format("{}. 100 is full.", fmt::join(needs, ", ")), inventory(around),
              fmt::format("Nearest: {}.", fmt::join(near, "; "))};
  for (const auto& other : around.others)
    lines.push_back(fmt::format("{} is {}, {}.", other.name, sky::name(other.rest),
                                client::bearing(here, other.position)));
  Lines settlers;
  for (const auto& settler : around.settlers) {
    settlers.push_back(fmt::format("{} {}, {}", settler.name, client::describe_doing(settler),
                                   client::bearing(here, settler.path.back())));
  }
  if (!settlers.empty()) lines.push_back(fmt::format("Settlers: {}.", fmt::join(settlers, "; ")));
  for (const auto& strike : around.strikes) {
    lines.push_back(fmt::format("Lightning is about to strike {}.",
                                client::bearing(here, {static_cast<int>(strike.position.x),
                                                       static_cast<int>(strike.position.y)})));
  }
  for (const auto& warning : warning_lines(around, units))
    lines.push_back("Warning: " + warning.text);
  if (around.settlement && around.settlement->provisions)
    lines.push_back(client::describe(*around.settlement->provisions) + ".");
  lines.push_back("Hint: " + hint(around, game.watched(), word_controls(), units).text);
  return lines;
}

Lines who(const client::ClientGame& game) {
  const Surroundings& around = game.around();
  Lines lines{around.online.count > 1
                  ? fmt::format("{} players are in the game, with you:", around.online.count)
                  : "Only you are in the game."};
  for (const client::Person& person : people_of(around)) {
    const auto at = person.position;
    lines.push_back(
        fmt::format("{}{}: {}{}.", person.name, at ? fmt::format(" at {},{}", at->x, at->y) : "",
                    describe(person, around), game.has_muted(person.name) ? "; muted" : ""));
  }
  if (const auto unlisted = around.online.count - std::ssize(around.online.players); unlisted > 0)
    lines.push_back(fmt::format("{} more are farther away.", unlisted));
  return lines;
}

wire::Json names_and_places(const std::vector<play::OtherPlayer>& players) {
  auto list = wire::Json::array();
  for (const auto& other : players)
    list.push_back({{"name", other.name}, {"x", other.position.x}, {"y", other.position.y}});
  return list;
}

Lines forecast(const client::ClientGame& game, client::Units units) {
  const sky::Sky& sky = game.around().frame.sky;
  const sky::Forecast& ahead = *game.watched().forecast;
  Lines lines;
  for (auto& [kind, line] : client::forecast_lines(ahead, sky.date, units))
    lines.push_back(std::move(line));
  if (lines.empty()) return {"There is no forecast."};
  lines.insert(lines.begin(), sky.cell ? fmt::format("Forecast for where you stand. {}.",
                                                     next_change(ahead, sky, units))
                                       : fmt::format("Forecast for {}:", client::zone_label(sky)));
  return lines;
}

Lines zones(const client::ClientGame& game, client::Units units) {
  const client::WatchedWorld& watched = game.watched();
  Lines lines;
  for (const auto& zone : *watched.zones) {
    lines.push_back(fmt::format("{} ({}): {}, {}", client::zone_label(zone),
                                sky::spaced(zone.biome_id), zone.kind.in_sentence(),
                                format_temperature(zone.temperature_c, units)));
    const auto shape =
        std::ranges::find(*watched.shapes, zone.zone_id, &client::ZoneShape::zone_id);
    if (shape == watched.shapes->end()) continue;
    const auto [x, y, width, height] = shape->bounds;
    lines.back() += fmt::format("; around {:.0f},{:.0f}", x + width / 2, y + height / 2);
  }
  return lines;
}

Lines map(const Surroundings& around) {
  Canvas canvas(62, 21, false);
  draw_map(canvas, {0, 0, canvas.width(), canvas.height()}, around, {},
           around.frame.sky.date.time + play::kTick, 1, {});
  Lines lines;
  for (int y = 0; y < canvas.height(); ++y) lines.push_back(canvas.line(y));
  std::map<std::string, std::string> legend;
  for (int i = 0; i < canvas.width() / 2 * canvas.height(); ++i) {
    const auto [x, y] = around.self.position;
    const auto tile = around.land.at({x - canvas.width() / 4 + i % (canvas.width() / 2),
                                      y - canvas.height() / 2 + i / (canvas.width() / 2)});
    if (!tile) continue;
    const auto glyphs = client::to_ascii(text::encode(emblem_of(*tile, {}).glyphs));
    legend[std::string(text::trim(glyphs))] = tile->feature == terrain::Feature::kNone
                                                  ? client::describe(*tile, around.terms)
                                                  : sky::spoken(tile->feature);
  }
  lines.emplace_back(around.settlers.empty() ? "@ you" : "@ you; & a settler, and their initial");
  for (const auto& [glyphs, meaning] : legend)
    lines.back() += fmt::format("; {} {}", glyphs, meaning);
  return lines;
}

Lines settlers(const play::SettlementReport& report) {
  Lines lines;
  for (const auto& settler : report.settlers) {
    Lines moods;
    for (const auto& mood : settler.moods) moods.push_back(client::describe(mood));
    lines.push_back(fmt::format("{}, {}, {}. Morale {}, {}{}{}. Rest {}, food {}, beauty {}; {}.",
                                settler.name, sky::name(settler.role), sky::name(settler.activity),
                                settler.morale, sky::name(settler.tier), moods.empty() ? "" : ": ",
                                fmt::join(moods, ", "), settler.rest, settler.sustenance,
                                settler.beauty, client::describe_skills(settler)));
  }
  return lines;
}

Lines crops(const Surroundings& around, client::Units units) {
  Lines lines;
  for (const terrain::CropKind& kind : around.terms.crops)
    lines.push_back(fmt::format("{}: {}. Planted here now: {}.", kind.id,
                                client::describe(kind, units), outlook_of(kind, around, units)));
  return lines;
}

Lines buildings(const Surroundings& around) {
  Lines lines;
  for (const auto kind : client::buildings_of(around.terms))
    lines.push_back(fmt::format("{}: {}.", sky::spoken(kind), client::describe(kind, around)));
  return lines;
}

Lines texts_of(const std::vector<client::PlanLine>& plans, std::string_view none) {
  Lines lines;
  lines.reserve(plans.size());
  for (const auto& plan : plans) lines.push_back(plan.text + (plan.text.ends_with('.') ? "" : "."));
  return lines.empty() ? Lines{std::string(none)} : lines;
}

// The fields of an update that holds only this.
wire::Json prospect_fields(const play::Update& update) {
  v1::PlayResponse message;
  wire::encode_prospects(update, message);
  return wire::json_value(message);
}

Lines about_settlement(Question question, const Surroundings& around) {
  if (!around.settlement) return {"You have no settlement. `go glade`, and `found NAME` there."};
  const play::SettlementReport& report = *around.settlement;
  if (question == Question::kSettlers) return settlers(report);
  if (question == Question::kGoals)
    return texts_of(goal_lines(around), "This world sets no goals.");
  if (question == Question::kTrader) {
    if (!report.trader) return {"This world has no trader."};
    Lines lines{client::describe(*report.trader, around.frame.sky.date.time) + "."};
    for (const client::Action& ware : things_to_buy(around))
      lines.push_back(fmt::format("{}: {}.", ware.label, ware.summary));
    return lines;
  }
  if (question == Question::kChronicle)
    return client::describe_chronicle(report, around.frame.sky.calendar());
  Lines lines;
  lines.push_back(fmt::format("{}: {}", report.name, client::headline(report)));
  for (const auto& fact : client::facts_of(report, around.frame.sky.date.time))
    lines.push_back(fmt::format("{}: {}.", fact.label, fact.text));
  std::ranges::move(settlers(report), std::back_inserter(lines));
  return lines;
}

}  // namespace

std::string answer(Question question, const client::ClientGame& game, client::Units units) {
  const auto joined = [](const Lines& lines) { return fmt::format("{}", fmt::join(lines, "\n")); };
  switch (question) {
    case Question::kLook:
      return joined(look(game, units));
    case Question::kInventory:
      return inventory(game.around());
    case Question::kForecast:
      return joined(forecast(game, units));
    case Question::kZones:
      return joined(zones(game, units));
    case Question::kWho:
      return joined(who(game));
    case Question::kMap:
      return joined(map(game.around()));
    case Question::kSettlement:
    case Question::kSettlers:
    case Question::kChronicle:
    case Question::kGoals:
    case Question::kTrader:
      return joined(about_settlement(question, game.around()));
    case Question::kBuildings:
      return joined(buildings(game.around()));
    case Question::kCrops:
      return joined(crops(game.around(), units));
    case Question::kWarnings:
      return joined(
          texts_of(warning_lines(game.around(), units), "Nothing in the forecast threatens you."));
    case Question::kHint:
      return hint(game.around(), game.watched(), word_controls(), units).text;
    case Question::kHelp:
      return plain_help();
    case Question::kQuit:
      return "Goodbye.";
    case Question::kNothing:
      break;
  }
  return "";
}

wire::Json crop_fields(const Surroundings& around) {
  auto kinds = wire::Json::array();
  for (const auto& kind : around.terms.crops) kinds.push_back(wire::json_value(wire::encode(kind)));
  return {{"crops", kinds}, {"sowings", prospect_fields({.sowings = around.sowings})["sowings"]}};
}

wire::Json online_fields(const Surroundings& around) {
  return {{"online", names_and_places(around.online.players)},
          {"online_count", around.online.count}};
}

wire::Json state_fields(const Surroundings& around, bool with_report) {
  using wire::json_number;
  using wire::json_value;
  const play::Self& self = around.self;
  const auto here = around.here();
  auto settlers = wire::Json::array();
  for (const auto& settler : around.settlers) {
    settlers.push_back({{"name", settler.name},
                        {"x", settler.path.back().x},
                        {"y", settler.path.back().y},
                        {"activity", sky::name(settler.activity)}});
  }
  wire::Json fields{
      {"name", around.terms.name},
      {"x", self.position.x},
      {"y", self.position.y},
      {"terrain", sky::name(here.terrain)},
      {"feature", sky::name(here.feature)},
      {"in_glade", here.in_glade},
      {"depth", here.depth},
      {"frozen", here.frozen},
      {"sheltered", self.sheltered},
      {"warmed", self.warmed},
      {"thirst", json_number(self.thirst)},
      {"hunger", json_number(self.hunger)},
      {"stamina", json_number(self.stamina)},
      {"thirst_mult", json_number(self.exposure.thirst_mult)},
      {"hunger_mult", json_number(self.exposure.hunger_mult)},
      {"stamina_regen_mult", json_number(self.exposure.stamina_regen_mult)},
      {"sight", self.sight},
      {"rest", sky::name(self.rest)},
      {"inventory", json_value(wire::encode(self.pack))},
      {"players", names_and_places(around.others)},
      {"invitations", self.invitations},
      {"warnings", prospect_fields({.prospects = around.prospects})["prospects"]["warnings"]},
      {"settlers", settlers},
      {"sky", json_value(wire::encode(around.frame.sky, around.frame.pace))}};
  if (self.crop_growth)
    fields["crop"] = {{"growth", json_number(*self.crop_growth)},
                      {"stage", here.level},
                      {"kind", self.crop_kind},
                      {"dead", is_dead(here)},
                      {"condition", sky::name(here.condition)}};
  if (with_report && around.settlement) {
    fields["settlement"] = json_value(wire::encode(*around.settlement));
  } else if (const auto& settlement = self.settlement) {
    auto& about = fields["settlement"] = {{"name", settlement->name}, {"owner", settlement->owner}};
    if (settlement->is_yours) about["stock"] = json_value(wire::encode(settlement->stock));
  }
  return fields;
}

}  // namespace almanac::terminal
