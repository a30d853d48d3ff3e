// A player of the preset homestead. It knows only what its client is sent, and acts only by inputs.
#pragma once

#include "tests/support/test_game.hpp"

namespace almanac::test {

struct Style {
  bool farms = false;
  bool reads_forecast = false;  // it heeds warnings, and asks how a crop would fare
  bool covers_nightly = false;
  std::string only_crop;  // empty to choose each time
  bool prepares = false;  // it marks fields, and stocks food and wood for the winter
  bool braces = false;
  bool strips_forest = false;
  bool sleeps = true;
  bool is_founder = true;
};

class Bot {
 public:
  Bot(const TestConnection& connection, Style style)
      : around_(connection.around), style_(std::move(style)) {}

  // Call it when the last input has been answered. Nothing if it is best to stand still.
  std::optional<play::Input> decide();

 private:
  struct Job {
    terrain::TilePos place;
    play::Input input;
  };
  using Choice = std::optional<Job>;

  Job here(play::Input input) const { return {around_.self.position, std::move(input)}; }
  Choice at(client::Destination goal, play::Verb verb) const;
  terrain::TilePos bed() const;
  int held(terrain::Good good) const;
  bool is_evening() const;
  bool needs_cover() const;
  std::string best_crop() const;

  Choice see_to_needs();
  Choice settle();
  Choice brace();
  Choice tend();
  Choice sow(terrain::TilePos tile);
  Choice give_orders();
  Choice gather_stores();
  Choice fetch();
  Choice explore();
  Choice sleep();

  const client::Surroundings& around_;
  const Style style_;
  Choice job_;
  std::int64_t looked_in_hour_ = -1;
  std::int64_t covered_on_day_ = -1;
  std::int64_t covered_in_hour_ = -1;
  std::int64_t marked_on_day_ = -1;
  int trips_ = 0;
};

}  // namespace almanac::test
