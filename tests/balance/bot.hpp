// A player of the preset homestead. It knows only what its client is sent, and acts by inputs and
// by the client's own chores.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "client/core/chores.hpp"
#include "tests/support/test_game.hpp"

namespace almanac::test {

struct Style {
  enum class Covers { kNever, kNightly, kWhenWarned };
  enum class Defence { kNone, kFirstTwo, kRight, kWrong };

  bool farms = false;           // it marks fields for the settlers, and tends nine tiles itself
  bool reads_forecast = false;  // it asks how a crop would fare
  Covers covers = Covers::kNever;
  std::vector<std::string> crops;  // sown in turn; empty to choose each time
  Defence defence = Defence::kNone;
  bool stocks_wood = false;
  bool is_ambitious = false;  // it trades, and builds the great work
  bool sleeps = true;
  bool is_founder = true;
  bool is_hermit = false;  // it joins nothing, and only keeps the clock running
  std::optional<GameDuration> leaves_before_trials;
};

class Bot {
 public:
  using Step = client::Chore::Step;

  explicit Bot(Style style) : style_(std::move(style)) {}

  const Style& style() const { return style_; }
  // Call it when the last input has been answered. Nothing if it is best to stand still.
  std::optional<Step> decide(const client::Surroundings& around, bool was_refused);

 private:
  using Choice = std::optional<Step>;

  const play::SettlementReport& home() const { return around_->settlement.value(); }
  GameTime now() const { return around_->frame.sky.date.time; }
  Step here(play::Input input) const { return {around_->self.position, 0, std::move(input)}; }
  // True at most once in each `gap`, for each purpose.
  bool is_time_for(const std::string& purpose, GameDuration gap);
  Choice begin(client::ChoreOrder order);
  Choice go_on();
  Choice order(terrain::Building kind, int wanted);
  terrain::TilePos bed();
  std::string best_crop(const std::string& last) const;
  int food_to_keep() const;

  Choice see_to_needs();
  Choice settle();
  Choice cover();
  Choice defend();
  Choice tend();
  Choice steer_fields();
  Choice trade();
  Choice aspire();
  Choice sleep();
  Choice labour();

  const Style style_;
  const client::Surroundings* around_ = nullptr;
  std::optional<client::Chore> chore_;
  bool is_labouring_ = false;  // the chore can wait for anything else
  std::optional<terrain::TilePos> bed_;
  std::string last_crop_;
  std::map<std::string, GameTime> done_at_;
};

}  // namespace almanac::test
