#include "client/terminal/play_screen.hpp"

#include "client/core/keys.hpp"
#include "client/core/plans.hpp"
#include "client/terminal/pages.hpp"
#include "client/terminal/watch_view.hpp"

namespace almanac::terminal {
namespace {

using client::Binding;
using client::kGoalKeys;
using client::kVerbKeys;
using client::kWaitChoices;
using play::Verb;

constexpr int kMinWidth = 60;
constexpr int kMinHeight = 16;
std::optional<terrain::Direction> direction_of(Key key) {
  constexpr std::array kArrows{kUp, kRight, kDown, kLeft};
  const auto* arrow = std::ranges::find(kArrows, key);
  return arrow != kArrows.end() ? static_cast<terrain::Direction>(arrow - kArrows.begin())
                                : meaning_of(client::kWalkKeys, key);
}

}  // namespace

void PlayScreen::draw(Canvas& canvas, client::Steady::time_point now) {
  if (draw_too_small(canvas, kMinWidth, kMinHeight)) return;
  constexpr std::string_view kAnyKey = "Any key goes back";
  const client::WatchedWorld& watched = game_.watched();
  if (mode_ == Mode::kSky || game_.around().terms.name.empty()) {
    return draw_watch_view(canvas, watched, now, preferences_, kAnyKey);
  }
  refresh(now);
  const ViewModel model{game_.around(), watched, game_.messages(), *air_, preferences_, now};
  draw_game_view(canvas, model,
                 hinter_.hint(game_, client::key_controls(), preferences_.units, now));
  switch (mode_) {
    case Mode::kSettlement:
      return draw_footer(canvas, watched.connection, now, settlement_.draw(canvas, model));
    case Mode::kHomecoming:
      homecoming_scroll_ =
          draw_homecoming(canvas, homecoming_, model.sky().calendar(), homecoming_scroll_);
      return draw_footer(canvas, watched.connection, now, "↑↓ scroll  other keys go back");
    case Mode::kPeople:
      return draw_footer(canvas, watched.connection, now, people_.draw(canvas, model));
    case Mode::kHelp:
      draw_help(canvas, model);
      break;
    case Mode::kInventory:
      draw_inventory(canvas, model);
      break;
    case Mode::kLog:
      draw_log(canvas, model);
      break;
    case Mode::kPlans:
      draw_plans(canvas, model);
      break;
    case Mode::kPlantMenu:
      draw_menu(canvas, "Plant (p again for the last kind)",
                plant_menu(model.around, preferences_.units, canvas.width() - 5));
      break;
    case Mode::kWorldMap:
      return draw_footer(canvas, watched.connection, now, map_page_.draw(canvas, model));
    case Mode::kGoMenu:
      draw_menu(canvas, "Go to", menu_);
      break;
    case Mode::kBuildMenu:
      draw_menu(canvas, "Build", menu_);
      break;
    case Mode::kWaitMenu:
      draw_menu(canvas, "Wait", menu_);
      break;
    case Mode::kChat:
    case Mode::kShout:
    case Mode::kNaming:
      return draw_prompt(canvas);
    default:
      break;
  }
  draw_footer(
      canvas, watched.connection, now,
      mode_ == Mode::kMap
          ? "←↑↓→ walk  e use  g go  b build  S settlement  P players  m map  ? help  q quit"
      : mode_ >= Mode::kGoMenu ? "Choose, or Esc to go back"
                               : kAnyKey);
}

bool PlayScreen::press(Key key) {
  if (mode_ < Mode::kChat) key = as_command(key);
  if (key == kInterrupt || (key == 'q' && mode_ == Mode::kMap)) return false;
  if (mode_ == Mode::kMap) {
    press_on_map(key);
  } else if (mode_ == Mode::kSettlement) {
    if (!settlement_.press(key)) mode_ = Mode::kMap;
  } else if (mode_ == Mode::kPeople) {
    if (!people_.press(key)) mode_ = Mode::kMap;
  } else if (mode_ == Mode::kHomecoming && scroll_step(key) != 0) {
    homecoming_scroll_ += scroll_step(key);
  } else if (mode_ == Mode::kWorldMap) {
    if (!map_page_.press(key)) mode_ = Mode::kMap;
  } else if (mode_ >= Mode::kChat) {
    type(key);
  } else {
    press_in_menu(key);
  }
  for (const auto use : {client::RadarUse::kNow, client::RadarUse::kAhead})
    game_.want_radar(use, mode_ == Mode::kWorldMap);
  return true;
}

void PlayScreen::refresh(client::Steady::time_point now) {
  const client::Surroundings& around = game_.around();
  const sky::Sky& sky = game_.watched().sky ? *game_.watched().sky : around.frame.sky;
  if (!air_) air_ = Atmosphere::of(sky);
  air_->drift_toward(sky, now - std::exchange(drawn_at_, now));
  if (auto news = mode_ == Mode::kMap ? game_.take_homecoming() : std::vector<play::Tidings>();
      !news.empty()) {
    homecoming_ = std::move(news);
    homecoming_scroll_ = 0;
    mode_ = Mode::kHomecoming;
  }
  if (mode_ == Mode::kPeople || mode_ == Mode::kWorldMap)
    game_.refresh_online(std::chrono::seconds(2), now);
}

void PlayScreen::draw_prompt(Canvas& canvas) const {
  const int y = canvas.height() - 1;
  const int x = canvas.write(1, y,
                             mode_ == Mode::kChat    ? "Say: "
                             : mode_ == Mode::kShout ? "Shout: "
                                                     : "Name your settlement: ",
                             kBold);
  std::u32string_view shown = typed_;
  while (text::width(text::encode(shown)) > canvas.width() - x - 2) shown.remove_prefix(1);
  canvas.put(canvas.write(x, y, text::encode(shown)), y, ' ', kBar);
}

void PlayScreen::press_on_map(Key key) {
  constexpr auto kPages = std::to_array<Binding<Mode>>({{'?', Mode::kHelp},
                                                        {'i', Mode::kInventory},
                                                        {'M', Mode::kLog},
                                                        {'G', Mode::kPlans},
                                                        {'m', Mode::kWorldMap},
                                                        {'v', Mode::kSky},
                                                        {'S', Mode::kSettlement},
                                                        {'P', Mode::kPeople},
                                                        {'\t', Mode::kSettlement}});
  if (const auto direction = direction_of(key)) return game_.walk(*direction, 1);
  if (const auto verb = meaning_of(kVerbKeys, key)) return use_verb(*verb);
  if (key == 'e' || key == ' ' || key == kEnter) return game_.use();
  preferences_.units.press(key);
  if (key == kEscape) game_.act({Verb::kWake});
  if (key == 'g') menu_ = go_menu(game_.around());
  settlement_.open();
  people_.open();
  map_page_.open();
  mode_ = key == 'g' ? Mode::kGoMenu : meaning_of(kPages, key).value_or(Mode::kMap);
}

void PlayScreen::use_verb(Verb verb) {
  typed_.clear();
  const client::Surroundings& around = game_.around();
  if (verb == Verb::kSay || verb == Verb::kShout) {
    mode_ = verb == Verb::kSay ? Mode::kChat : Mode::kShout;
  } else if (verb == Verb::kFound && around.is_in_free_glade()) {
    mode_ = Mode::kNaming;
  } else if (verb == Verb::kPlant && !around.terms.crops.empty()) {
    mode_ = Mode::kPlantMenu;
    game_.act({Verb::kLook});
  } else if (verb == Verb::kBuild) {
    mode_ = Mode::kBuildMenu;
    menu_ = build_menu(around);
  } else if (verb == Verb::kWait) {
    mode_ = Mode::kWaitMenu;
    menu_.clear();
    for (const auto& choice : kWaitChoices)
      menu_.push_back(fmt::format("{}  {}", menu_.size() + 1, choice.label));
  } else {
    game_.act({verb});
  }
}

void PlayScreen::press_in_menu(Key key) {
  const Mode mode = std::exchange(mode_, Mode::kMap);
  const std::size_t choice = key - U'1';
  if (const auto goal = meaning_of(kGoalKeys, key); goal && mode == Mode::kGoMenu)
    game_.walk_to(*goal);
  if (const auto kinds = client::buildings_of(game_.around().terms);
      mode == Mode::kBuildMenu && choice < kinds.size())
    game_.act({.verb = Verb::kBuild, .building = kinds[choice]});
  if (const auto& kinds = game_.around().terms.crops;
      mode == Mode::kPlantMenu && (choice < kinds.size() || key == 'p')) {
    if (key != 'p') last_planted_ = kinds[choice].id;
    game_.act({.verb = Verb::kPlant, .crop = last_planted_});
  }
  if (mode == Mode::kWaitMenu && choice < kWaitChoices.size()) {
    game_.act(
        {.verb = kWaitChoices.at(choice).verb, .text = std::string(kWaitChoices.at(choice).until)});
  }
}

void PlayScreen::type(Key key) {
  const bool is_chat = mode_ != Mode::kNaming;
  const Verb verb = mode_ == Mode::kChat ? Verb::kSay : is_chat ? Verb::kShout : Verb::kFound;
  if (key == kEnter && !typed_.empty()) game_.act({.verb = verb, .text = text::encode(typed_)});
  if (key == kEnter || key == kEscape) mode_ = Mode::kMap;
  if (key == kBackspace && !typed_.empty()) typed_.pop_back();
  if (key >= ' ' && key != kBackspace && key < kUp &&
      typed_.size() < (is_chat ? text::kMaxLineLength : text::kMaxNameLength))
    typed_ += key;
}

}  // namespace almanac::terminal
