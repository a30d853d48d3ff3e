// The full-screen game's UI state: which page, menu or prompt is open, and what each key does
// there.
#pragma once

#include "client/core/client_game.hpp"
#include "client/core/hints.hpp"
#include "client/terminal/key.hpp"
#include "client/terminal/map_page.hpp"
#include "client/terminal/map_view.hpp"
#include "client/terminal/people_page.hpp"
#include "client/terminal/settlement_screen.hpp"

namespace almanac::terminal {

class PlayScreen {
 public:
  PlayScreen(client::ClientGame& game, Preferences preferences)
      : game_(game), preferences_(preferences) {}

  void draw(Canvas& canvas, client::Steady::time_point now);

  // False when the player quits.
  bool press(Key key);

 private:
  enum class Mode {
    kMap,
    kHelp,
    kInventory,
    kLog,
    kPlans,
    kWorldMap,
    kSky,
    kHomecoming,
    kSettlement,
    kPeople,
    kGoMenu,
    kBuildMenu,
    kPlantMenu,
    kWaitMenu,
    kChat,
    kShout,
    kNaming
  };

  void refresh(client::Steady::time_point now);
  void draw_prompt(Canvas& canvas) const;
  void press_on_map(Key key);
  void press_in_menu(Key key);
  void type(Key key);
  void use_verb(play::Verb verb);

  client::ClientGame& game_;
  Preferences preferences_;
  Mode mode_ = Mode::kMap;
  std::u32string typed_;
  std::vector<std::string> menu_;
  std::string last_planted_;
  MapPage map_page_;
  SettlementScreen settlement_{game_};
  PeoplePage people_{game_};
  std::vector<play::Tidings> homecoming_;
  int homecoming_scroll_ = 0;

  std::optional<Atmosphere> air_;
  client::Steady::time_point drawn_at_;

  client::Hinter hinter_;
};

}  // namespace almanac::terminal
