// A player's side of the game, under any front end: it shows steps at once and lets the server
// correct them, walks routes, and keeps the messages. It belongs to one thread, which calls poll().
#pragma once

#include <deque>
#include <map>

#include "client/core/message.hpp"
#include "client/core/play_link.hpp"
#include "client/core/surroundings.hpp"

namespace almanac::client {

class Game {
 public:
  // on_change() is called from other threads when there is something for poll().
  Game(const std::string& address, const std::string& name, const std::function<void()>& on_change);

  // Takes in what has arrived and sends any step that is due. Says when to call again at the
  // latest.
  Steady::time_point poll(Steady::time_point now);

  bool is_in() const { return is_in_; }
  const std::optional<Refusal>& ending() const { return ending_; }
  const Surroundings& around() const { return around_; }
  const Picture& picture() const { return picture_; }
  const std::deque<Message>& messages() const { return messages_; }

  // What happened in the player's settlements while they were away, once.
  std::vector<play::Tidings> take_homecoming() { return std::exchange(homecoming_, {}); }

  // Each of these takes the place of a walk that is under way.
  void act(play::Input input);
  void walk(terrain::Direction direction, int steps);
  void walk_to(Goal goal);
  void walk_to(TilePos position);

  // Walks to within reach of the tile, and then does that to it.
  void act_at(TilePos position, play::Input input);

  // Whatever is obvious here.
  void use();

  // For a key that is held: whether a step would be sent at once.
  bool is_ready_to_step(Steady::time_point now) const { return !walk_ && now >= next_step_at_; }

  // Whether a walk or an input is still under way; and once none is, how the last one went.
  bool is_busy() const { return walk_.has_value() || !pending_.empty(); }
  const play::Outcome& last_outcome() const { return last_outcome_; }

  // See Watch::refresh_forecast().
  std::int64_t refresh_forecast() { return watch_.refresh_forecast(); }

 private:
  struct Walk {
    std::variant<terrain::Direction, Goal, TilePos> toward;
    int steps_left = 0;
    std::optional<play::Input> errand;  // for its end
  };

  void apply(const play::Update& update, Steady::time_point now);
  void hear(const play::Tidings& tidings);
  void apply(const Loss& loss, Steady::time_point now);
  void conclude(const play::Outcome& outcome);
  void tell(Message::Kind kind, std::string text, std::optional<GameTime> time = {});
  void fail(Reason reason, std::string text);
  void note_zone(const sky::Sky& sky, Steady::time_point now);
  void begin(Walk walk);
  void arrive();
  void walk_on(Steady::time_point now);
  std::optional<terrain::Direction> next_direction();
  void send(play::Input input);
  void predict();

  Watch watch_;
  PlayLink link_;
  Picture picture_;
  Surroundings around_;
  bool is_in_ = false;
  std::optional<Refusal> ending_;

  TilePos confirmed_;
  play::InputNumber last_number_{};
  std::deque<play::Input> pending_;
  play::Outcome last_outcome_;
  std::optional<Walk> walk_;
  Steady::time_point next_step_at_;

  std::deque<Message> messages_;
  std::vector<play::Tidings> homecoming_;
  EventSequence last_event_{};
  std::map<std::string, Steady::time_point> zones_entered_;
};

}  // namespace almanac::client
