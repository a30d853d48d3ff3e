#include "client/terminal/plain_command.hpp"

#include <algorithm>

#include "shared/base/text/integer.hpp"
#include "shared/base/text/suggest.hpp"

namespace almanac::terminal {
namespace {

using play::Verb;
using terrain::Direction;

constexpr std::size_t kMaxLineBytes = 4'096;
constexpr int kMaxSteps = 1'000;

template <class Meaning>
struct Word {
  std::string_view word;
  Meaning meaning;
};

// The first word for a meaning is the one that hints use.
constexpr auto kVerbs = std::to_array<Word<Verb>>(
    {{"drink", Verb::kDrink},      {"eat", Verb::kEat},         {"forage", Verb::kForage},
     {"gather", Verb::kGather},    {"plant", Verb::kPlant},     {"harvest", Verb::kHarvest},
     {"fire", Verb::kLightFire},   {"light", Verb::kLightFire}, {"campfire", Verb::kLightFire},
     {"say", Verb::kSay},          {"talk", Verb::kSay},        {"sleep", Verb::kSleep},
     {"wait", Verb::kWait},        {"wake", Verb::kWake},       {"found", Verb::kFound},
     {"build", Verb::kBuild},      {"clear", Verb::kClear},     {"store", Verb::kStore},
     {"go", Verb::kStep},          {"walk", Verb::kStep},       {"queue", Verb::kQueue},
     {"unqueue", Verb::kUnqueue},  {"role", Verb::kAssign},     {"assign", Verb::kAssign},
     {"mark", Verb::kMark},        {"unmark", Verb::kUnmark},   {"revel", Verb::kRevel},
     {"shout", Verb::kShout},      {"invite", Verb::kInvite},   {"join", Verb::kJoin},
     {"leave", Verb::kLeave},      {"expel", Verb::kExpel},     {"give", Verb::kGive},
     {"cover", Verb::kCover},      {"water", Verb::kWater},     {"brace", Verb::kBrace},
     {"farm", Verb::kFarm},        {"fallow", Verb::kFallow},   {"buy", Verb::kBuy},
     {"handover", Verb::kHandOver}});

constexpr std::array kTakeText{Verb::kSay,  Verb::kShout, Verb::kFound, Verb::kInvite,
                               Verb::kJoin, Verb::kLeave, Verb::kExpel, Verb::kHandOver};

constexpr auto kQuestions = std::to_array<Word<Question>>({{"look", Question::kLook},
                                                           {"l", Question::kLook},
                                                           {"inventory", Question::kInventory},
                                                           {"i", Question::kInventory},
                                                           {"forecast", Question::kForecast},
                                                           {"zones", Question::kZones},
                                                           {"map", Question::kMap},
                                                           {"who", Question::kWho},
                                                           {"settlement", Question::kSettlement},
                                                           {"settlers", Question::kSettlers},
                                                           {"chronicle", Question::kChronicle},
                                                           {"crops", Question::kCrops},
                                                           {"warnings", Question::kWarnings},
                                                           {"goals", Question::kGoals},
                                                           {"trader", Question::kTrader},
                                                           {"hint", Question::kHint},
                                                           {"help", Question::kHelp},
                                                           {"?", Question::kHelp},
                                                           {"quit", Question::kQuit},
                                                           {"exit", Question::kQuit}});

// Removes the first word from `rest`, and returns it in lower case.
std::string take_word(std::string_view& rest) {
  const auto word = rest.substr(0, rest.find_first_of(" \t"));
  rest = text::trim(rest.substr(word.size()));
  return text::ascii_lower(word);
}

// Cuts a word such as "to" off, if it is there.
void skip_filler(std::string_view& rest, std::initializer_list<std::string_view> fillers) {
  for (auto after = rest; std::ranges::count(fillers, take_word(after)) > 0;) rest = after;
}

std::optional<int> number_in(std::string_view digits) {
  return text::parse_integer<int>(text::trim(digits));
}

std::optional<Direction> direction_named(std::string_view word) {
  for (const Direction direction : sky::kAll<Direction>) {
    if (word == sky::name(direction) || word == sky::name(direction).substr(0, 1)) return direction;
  }
  return std::nullopt;
}

std::optional<terrain::TilePos> position_in(std::string_view typed) {
  constexpr int kFarthest = 1'000'000;
  const auto comma = typed.find(',');
  if (comma == std::string_view::npos) return std::nullopt;
  const auto x = number_in(typed.substr(0, comma));
  const auto y = number_in(typed.substr(comma + 1));
  if (!x || !y) return std::nullopt;
  return terrain::TilePos{std::clamp(*x, -kFarthest, kFarthest),
                          std::clamp(*y, -kFarthest, kFarthest)};
}

tl::unexpected<Refusal> takes_nothing(std::string_view word, std::string_view rest) {
  return refuse(Reason::kBadArgument, "`{}` takes nothing after it, so leave out {}.", word,
                text::quote(rest));
}

Result<PlainCommand> parse_walk(std::string_view rest) {
  if (rest.empty())
    return refuse(Reason::kBadArgument, "Go where? Try `go north 5`, `go water` or `go X,Y`.");
  skip_filler(rest, {"to"});
  if (rest.starts_with('@')) return client::Friend{std::string(rest.substr(1))};
  const auto whole = rest;
  skip_filler(rest, {"the"});
  if (const auto position = position_in(rest)) return *position;
  auto count = rest;
  if (const auto direction = direction_named(take_word(count))) {
    const auto steps = count.empty() ? 1 : number_in(count).value_or(0);
    if (steps >= 1 && steps <= kMaxSteps) return Stride{*direction, steps};
    return refuse(Reason::kBadArgument, "A walk has from 1 to {} steps, not {}.", kMaxSteps,
                  text::quote(count));
  }
  if (const auto destination = sky::parse<client::Destination>(rest)) return *destination;
  if (!text::clean_line("", whole, text::kMaxNameLength))
    return tl::unexpected(no_such_place(rest));
  return client::Friend{std::string(whole)};
}

// Removes the last word from `rest`, and returns it.
std::string_view take_last_word(std::string_view& rest) {
  const auto word = rest.substr(rest.find_last_of(" \t") + 1);
  rest = text::trim(rest.substr(0, rest.size() - word.size()));
  return word;
}

// Removes "2 food", or just "food", from the end of `rest`. A name before it may have spaces.
Result<play::Input> take_goods(Verb verb, std::string_view& rest) {
  std::string word(take_last_word(rest));
  if (auto before = rest; text::equal_in_any_case(take_last_word(before), "fine")) {
    word = "fine " + word;
    rest = before;
  }
  return sky::parse<terrain::Good>(word == "seed" ? "seeds" : word).map([&](terrain::Good good) {
    auto before = rest;
    const auto count = number_in(take_last_word(before));
    if (count) rest = before;
    return play::Input{.verb = verb, .count = count, .good = good};
  });
}

Result<PlainCommand> parse_gift(Verb verb, std::string_view rest) {
  const auto usage =
      refuse(Reason::kBadArgument, "Try `give NAME 2 food`, `store` or `store 5 wood`.");
  if (rest.empty()) return usage;
  auto input = take_goods(verb, rest);
  if (!input) return pass_on(input);
  if (rest.empty() == (verb == Verb::kGive)) return usage;
  input->text = rest;
  return *input;
}

Result<PlainCommand> parse_role(std::string_view rest) {
  const auto name = std::string(rest.substr(0, rest.find_first_of(" \t")));
  take_word(rest);
  skip_filler(rest, {"as", "to", "a"});
  if (rest.empty())
    return refuse(Reason::kBadArgument, "Try `role NAME gatherer`, `builder` or `composer`.");
  return sky::parse<play::Role>(rest).map([&](play::Role role) {
    return PlainCommand(play::Input{.verb = Verb::kAssign, .text = name, .role = role});
  });
}

// An action on a tile: perhaps a kind of building or crop, and then perhaps a direction or X,Y.
Result<PlainCommand> parse_aimed(Verb verb, std::string_view rest, terrain::TilePos here) {
  play::Input input{verb};
  auto before = rest;
  const auto last = text::ascii_lower(take_last_word(before));
  input.target = direction_named(last) ? toward(here, *direction_named(last)) : position_in(last);
  if (input.target) rest = before;
  if (verb == Verb::kQueue && input.target && rest.ends_with(" at")) rest.remove_suffix(3);
  if (verb == Verb::kFarm && !input.target) {
    input.count = number_in(last);
    if (input.count) rest = before;
  }
  if (verb == Verb::kPlant || verb == Verb::kFarm) input.crop = std::exchange(rest, {});
  if (rest.empty()) return input;
  if (verb != Verb::kBuild && verb != Verb::kQueue) {
    return refuse(Reason::kBadArgument, "Only a direction or X,Y can follow that, not {}.",
                  text::quote(rest));
  }
  return sky::parse<terrain::Building>(rest).map([&](terrain::Building building) {
    input.building = building;
    return PlainCommand(input);
  });
}

// "gather 60 wood", "cover all" or "plant all greens". Nothing if it is a single action.
std::optional<Result<PlainCommand>> parse_chore(Verb verb, std::string_view rest) {
  constexpr std::array kRepeated{Verb::kPlant, Verb::kHarvest, Verb::kCover,
                                 Verb::kWater, Verb::kBrace,   Verb::kBuild};
  const auto first = take_word(rest);
  if (first == "all" && std::ranges::count(kRepeated, verb) > 0) {
    if (verb != Verb::kPlant && !rest.empty())
      return takes_nothing(fmt::format("{} all", sky::name(verb)), rest);
    return client::ChoreOrder{.verb = verb, .crop = std::string(rest)};
  }
  const auto amount = number_in(first);
  if (verb != Verb::kGather || !amount) return std::nullopt;
  if (*amount < 1 || *amount > client::kMostToGather)
    return refuse(Reason::kBadArgument, "Gather from 1 to {}, not {}.", client::kMostToGather,
                  *amount);
  return sky::parse<terrain::Good>(rest).map([&](terrain::Good good) {
    return PlainCommand(client::ChoreOrder{.good = good, .amount = *amount});
  });
}

Result<PlainCommand> parse_purchase(std::string_view rest) {
  const auto usage =
      refuse(Reason::kBadArgument,
             "Try `buy glass`, or `buy 2 glass` for two lots. `trader` lists the wares.");
  if (rest.empty()) return usage;
  const auto input = take_goods(Verb::kBuy, rest);
  if (!input) return pass_on(input);
  if (!rest.empty()) return usage;
  return *input;
}

Result<PlainCommand> parse_action(Verb verb, std::string_view rest, terrain::TilePos here) {
  if (const auto chore = parse_chore(verb, rest)) return *chore;
  if (verb == Verb::kBuy) return parse_purchase(rest);
  if (verb == Verb::kStep) return parse_walk(rest);
  if (verb == Verb::kGive || (verb == Verb::kStore && !rest.empty())) return parse_gift(verb, rest);
  if ((verb == Verb::kInvite || verb == Verb::kExpel) && rest.empty())
    return refuse(Reason::kBadArgument, "Try `{} NAME`. `who` lists the players.", sky::name(verb));
  if (std::ranges::count(kTakeText, verb) > 0)
    return play::Input{.verb = verb, .text = std::string(rest)};
  if (verb == Verb::kAssign) return parse_role(rest);
  if (const auto count = number_in(rest); count && (verb == Verb::kUnqueue || verb == Verb::kMark))
    return play::Input{.verb = verb, .count = count};
  skip_filler(rest, {"a", "an", "the", "for", "until", "at", "fire", "campfire"});
  if (verb == Verb::kWait) {
    const auto what = text::ascii_lower(rest);
    return what == "weather" ? play::Input{Verb::kWaitForWeather}
                             : play::Input{.verb = verb, .text = what == "hour" ? "" : what};
  }
  const bool is_aimed = verb != Verb::kEat && verb != Verb::kForage && verb != Verb::kSleep &&
                        verb != Verb::kWake && verb != Verb::kStore && verb != Verb::kUnqueue &&
                        verb != Verb::kUnmark && verb != Verb::kRevel;
  if (!is_aimed && !rest.empty()) return takes_nothing(sky::name(verb), rest);
  return parse_aimed(verb, rest, here);
}

}  // namespace

Result<PlainCommand> parse_command(std::string_view line, terrain::TilePos here) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (line.size() > kMaxLineBytes)
    return refuse(Reason::kOverLimit, "A command can be at most {} bytes long.", kMaxLineBytes);
  if (!text::is_utf8(line)) return refuse(Reason::kBadText, "A command must be UTF-8.");
  if (line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
  auto rest = line = text::trim(line);
  const auto word = take_word(rest);
  if (word.empty()) return Question::kNothing;
  if (direction_named(word)) return parse_walk(line);
  if (word == "queue" && rest.empty()) return Question::kBuildings;
  if (word == "mute" || word == "unmute")
    return client::Action::Mute{std::string(rest), word == "mute"};
  std::vector<std::string> known{"mute", "unmute"};
  for (const auto& question : kQuestions) {
    if (question.word == word && (rest.empty() || question.meaning == Question::kHelp))
      return question.meaning;
    if (question.word == word) return takes_nothing(word, rest);
    if (question.word.size() > 1) known.emplace_back(question.word);
  }
  for (const auto& verb : kVerbs) {
    if (verb.word == word) return parse_action(verb.meaning, rest, here);
    known.emplace_back(verb.word);
  }
  const auto suggestion = text::suggest(word, known);
  return refuse(Reason::kUnknownName, "There is no command {}; {}", text::quote(word),
                suggestion.ends_with('?') ? suggestion : "try help.");
}

Refusal no_such_place(std::string_view typed) {
  const auto& places = sky::kNames<client::Destination>;
  std::vector<std::string> choices{"north", "east", "south", "west"};
  choices.insert(choices.end(), places.begin(), places.end());
  return {Reason::kUnknownName,
          fmt::format("You cannot go to {}, which is no place and no player in the game; {}",
                      text::quote(typed), text::suggest(typed, choices))};
}

std::string plain_help() {
  return R"(look: the sky, your needs and what is near. Also: inventory, forecast, zones, map, hint.
go north 5, or just n 5: walk. go X,Y: walk to a tile.
go water: walk to the nearest water, berries, wood, stone, fine wood, wild plant, crop, meadow, forest, shelter, fire or find; to a free glade, or home; or to the first threat.
drink, eat, forage: see to your needs.
gather, plant, harvest, fire: work what is in reach. Add a direction to pick the tile.
crops: the kinds, and how each would fare here. plant greens: plant that kind. cover, water: tend the crops in reach.
gather 60 wood, plant all greens, harvest all, cover all, water all, build all, brace all: keep at it until it is done.
warnings: what threatens you. goals: the season's, the next trial and the great work. brace: make a building safe from a gale.
trader: when they come, and with what. buy glass, or buy 2 glass: buy lots with the stock's food.
farm roots, farm roots 6, or farm X,Y; fallow: have your settlers farm, or stop.
found NAME: settle the glade that you are in.
build KIND: begin one here; `queue` alone lists the kinds. clear: fell young forest; store, or store 5 wood: add to the stock of any settlement.
settlement, settlers, chronicle: how your settlement stands, its people's moods, and its story.
queue KIND, or queue KIND X,Y; unqueue, or unqueue 2: tell your settlers what to build.
role NAME gatherer, builder or composer. mark 3, or mark X,Y; unmark: have young forest cleared. revel: hold one now.
sleep: until dawn. wait: an hour; or wait 3h, wait 15:00, wait weather, wait warning. wake: stop.
say TEXT: talk to whoever is near. shout TEXT: to everyone. mute NAME, unmute NAME: hide what someone says.
who: who is in the game, and where. go NAME: walk to them. give NAME 2 food: hand goods to someone near.
invite NAME, expel NAME, handover NAME: share the settlement that you founded. join SETTLEMENT, leave: accept, and part.
quit: you do not change while you are away.)";
}

const client::Controls& word_controls() {
  static const client::Controls kControls{
      .to_do = [](Verb verb) -> std::string {
        if (verb == Verb::kQueue) return "(`settlement`, `queue KIND`)";
        if (verb == Verb::kBuy) return "(`trader`, `buy GOOD`)";
        const auto* argument = verb == Verb::kFound                          ? " NAME"
                               : verb == Verb::kBuild || verb == Verb::kFarm ? " KIND"
                                                                             : "";
        return fmt::format("(`{}{}`)", std::ranges::find(kVerbs, verb, &Word<Verb>::meaning)->word,
                           argument);
      },
      .to_go =
          [](client::Destination destination) {
            return fmt::format("(`go {}`)", sky::spoken(destination));
          },
      .to_repeat =
          [](const client::ChoreOrder& chore) {
            return chore.verb == Verb::kGather
                       ? fmt::format("(`gather {} {}`)", chore.amount, sky::spoken(chore.good))
                       : fmt::format("(`{} all`)", sky::name(chore.verb));
          }};
  return kControls;
}

}  // namespace almanac::terminal
