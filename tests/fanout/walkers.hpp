// Thousands of players on one thread, each with a gRPC connection or a WebSocket of its own. They
// walk at full speed, and send each step when it is due, as the real clients do.
#pragma once

#include <deque>
#include <queue>
#include <random>

#include "shared/wire/game/play.hpp"
#include "tests/fanout/crowd.hpp"

namespace almanac::test {

class Walkers {
 public:
  struct Tally {
    std::int64_t bytes = 0;
    std::vector<double> step_ms;  // from sending each step until its outcome
  };

  enum class Protocol { kGrpc, kWebSocket };

  // Returns when they have all joined.
  Walkers(Protocol protocol, const std::string& address, int count, int steps_to_a_turn);
  ~Walkers();

  Tally walk_for(Steady::duration length);

 private:
  static constexpr std::size_t kSide = 64;

  struct Walker {
    Socket socket;
    std::string received;
    std::string messages;
    std::vector<terrain::Tile> land = std::vector<terrain::Tile>(kSide * kSide);  // wraps around
    play::Self self;
    terrain::Direction heading = terrain::Direction::kNorth;
    play::InputNumber number{};
    Steady::time_point sent_at;
    Steady::time_point free_at;

    terrain::Tile& operator[](terrain::TilePos at) {
      return land[at.y % kSide * kSide + at.x % kSide];
    }
  };
  using Due = std::pair<Steady::time_point, Walker*>;

  std::string framed(const v1::PlayRequest& request) const;
  void run_once();
  void take_grpc(Walker& walker);
  void take_websocket(Walker& walker);
  void take_message(Walker& walker, std::string_view bytes);
  void read_from(Walker& walker);
  void learn(Walker& walker, const play::Update& update);
  void step(Walker& walker);

  const Protocol protocol_;
  const int steps_to_a_turn_;  // on average
  const int poller_;
  std::deque<Walker> walkers_;
  std::priority_queue<Due, std::vector<Due>, std::greater<>> due_;
  std::mt19937 hash_{1};
  std::size_t joined_ = 0;
  Tally tally_;
};

}  // namespace almanac::test
