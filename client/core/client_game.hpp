// A player's side of the game, under any front end: it shows steps at once and lets the server
// correct them, walks routes, and keeps the messages. It belongs to the thread that owns its Calls.
#pragma once

#include <deque>
#include <map>

#include "client/core/chores.hpp"
#include "client/core/message_log.hpp"
#include "client/core/mute_list.hpp"
#include "client/core/play_stream.hpp"
#include "client/core/surroundings.hpp"

namespace almanac::client {

// Another player, to walk to wherever they go.
struct Friend {
  std::string name;
};

class ClientGame {
 public:
  ClientGame(Calls& calls, const Identity& identity, Profile& profile);

  // Makes any call or step that is due. Returns the latest time at which to call again.
  Steady::time_point poll(Steady::time_point now);

  bool has_joined() const { return has_joined_; }
  const std::optional<Refusal>& ending() const { return ending_; }
  const Surroundings& around() const { return around_; }
  const WatchedWorld& watched() const { return watched_; }
  const sky::Sky& sky() const { return watched_.sky ? *watched_.sky : around_.frame.sky; }
  const std::deque<Message>& messages() const { return log_.all(); }
  std::int64_t messages_version() const { return log_.version(); }

  // What happened in the player's settlements while the player was away. Taking it clears it.
  std::vector<play::Tidings> take_homecoming() { return std::exchange(homecoming_, {}); }

  // Each of these cancels any walk or chore that is under way.
  void act(play::Input input);
  void walk(terrain::Direction direction, int steps);
  void walk_to(Destination destination);
  void walk_to(TilePos position);
  void walk_to(Friend other);

  // Walks to within reach of the tile, and then sends `input` with that tile as its target.
  void act_at(TilePos position, play::Input input);

  void begin_chore(ChoreOrder order);
  // Does the obvious action here. See obvious_verb().
  void use();

  // A player who is away counts as idle at once, and so does not hold up the others' sleep.
  void set_away(bool is_away);

  // For a key that is held: whether a step would be sent at once.
  bool is_ready_to_step(Steady::time_point now) const { return !walk_ && now >= next_step_at_; }

  // Whether a walk, a chore or an input is still under way. Once none is, last_outcome() gives the
  // result.
  bool is_busy() const { return walk_ || chore_ || !pending_.empty(); }
  const play::Outcome& last_outcome() const { return last_outcome_; }

  // Call it often to keep around().online no older than this.
  void refresh_online(Steady::duration oldest, Steady::time_point now);

  // The result is in last_outcome().
  void mute(std::string_view name, bool is_muted);
  bool has_muted(std::string_view name) const { return muted_.has(name); }

  // See WorldWatcher for these two.
  void want_radar(RadarUse use, bool is_wanted) { watch_.want_radar(use, is_wanted); }
  std::int64_t refresh_forecast() { return watch_.refresh_forecast(); }

 private:
  struct Walk {
    std::variant<terrain::Direction, Destination, TilePos, Friend> toward;
    int steps_left = 0;
    std::optional<play::Input> action_on_arrival;  // sent when the walk ends
    int reach = 0;                                 // how near to a tile is near enough
  };

  void apply(const play::Update& update);
  void hear(const play::Tidings& tidings);
  void hear_warnings();
  void on_lost(const std::optional<Refusal>& for_good);
  void conclude(const play::Outcome& outcome, GameTime time);
  void ask_who(std::string name, Steady::time_point now);
  bool knows_the_way(Steady::time_point now);
  void hear(const play::Remark& remark);
  void tell(Message::Kind kind, std::string text);
  void fail(Reason reason, std::string text);
  void note_zone(const sky::Sky& sky, Steady::time_point now);
  void begin(Walk walk);
  void arrive();
  void carry_on(Steady::time_point now);
  void walk_on(Steady::time_point now);
  std::optional<terrain::Direction> next_direction();
  void send(play::Input input);
  void predict();

  const Calls& calls_;
  Profile& profile_;
  WorldWatcher watch_;
  PlayStream stream_;
  WatchedWorld watched_;
  Surroundings around_;
  bool has_joined_ = false;
  bool is_away_ = false;
  std::optional<Refusal> ending_;

  TilePos confirmed_;
  play::InputNumber last_number_{};
  std::deque<play::Input> pending_;
  play::Outcome last_outcome_;
  std::optional<Walk> walk_;
  std::optional<Chore> chore_;
  Steady::time_point next_step_at_;

  // A question about who is online that the player did not ask, and whose answer is not shown.
  std::optional<play::Input> asking_;
  Steady::time_point asked_at_;

  MessageLog log_;
  std::vector<play::Threat> warned_of_;
  MuteList muted_;
  std::vector<play::Tidings> homecoming_;
  std::int64_t news_told_ = 0;
  std::map<std::string, Steady::time_point> zones_entered_;
};

}  // namespace almanac::client
