// A world's sky together with its game, if it has one. A world whose rules turn play off, and in
// which nobody has ever played or settled, has none until something asks for it. Owned by the
// world's thread.
#pragma once

#include <future>
#include <map>
#include <memory>
#include <optional>

#include "server/sim/game/state/game.hpp"
#include "server/sim/sky/startup.hpp"

namespace almanac::game {

Saved new_world(std::string world_id, Seed seed, const config::Settings& settings, UtcTime now);

class Simulation {
 public:
  // Throws if the saved world is damaged, or needs a newer release.
  explicit Simulation(const Saved& saved, std::size_t cache_bytes = sky::kDefaultCacheBytes);

  world::World& world() { return *world_; }

  // Null if there is none yet.
  Game* game_if_built() { return game_ ? &*game_ : nullptr; }
  Game& game();

  // Does the slow part of building the game, unless it is done. Any thread may call it.
  void prepare_game() const { std::shared_future(origin_).wait(); }

  // What has changed since the last call.
  Changes take_changes();
  bool has_changes() const { return world_->has_changes() || (game_ && game_->has_records()); }

 private:
  const std::unique_ptr<world::World> world_;
  const std::shared_future<std::shared_ptr<const land::Origin>> origin_;
  const PlayerId last_player_;
  std::optional<Game> game_;
};

// The ids of the named invitations, by name.
using InvitationIds = std::map<std::string, std::string>;

// See world::start_world().
Result<std::unique_ptr<Simulation>> start(const Saved& saved, world::Start start,
                                          const InvitationIds& invitations = {});

}  // namespace almanac::game
