#include <condition_variable>
#include <mutex>
#include <random>
#include <thread>

#include "almanac/client.hpp"
#include "client/net/timeline_reader.hpp"
#include "kit/admin_caller.hpp"
#include "shared/sky/time/smooth_clock.hpp"

namespace almanac::kit {

struct Follower::Parts {
  using RealClock = std::chrono::steady_clock;

  // Three heartbeats.
  static constexpr std::chrono::seconds kLongestSilence{3};
  static constexpr std::chrono::milliseconds kFirstWait{250};
  static constexpr std::chrono::milliseconds kLongestWait{10'000};

  explicit Parts(const Server& server)
      : address(rpc::host_and_port_of(server.admin_address)),
        caller(admin_caller(server)),
        thread([this, server](const std::stop_token& stop) { run(server, stop); }) {}

  void run(const Server& server, const std::stop_token& stop) {
    std::minstd_rand jitter(std::random_device{}());
    for (auto wait = kFirstWait; !stop.stop_requested(); wait = std::min(2 * wait, kLongestWait)) {
      std::string fault;
      const auto failure = client::read_timelines(caller, stop, [&](std::string_view bytes) {
        wait = kFirstWait;
        return (fault = take(bytes)).empty();
      });
      std::unique_lock lock(mutex);
      clock.hold(std::min(RealClock::now(), heard_at + kLongestSilence));
      problem = !failure               ? fault
                : failure->from_server ? failure->message
                                       : fmt::format("no answer from the admin port at {}: {}",
                                                     address, describe(*failure));
      is_refused = !failure || (failure->from_server && failure->code != "UNAVAILABLE" &&
                                failure->code != "RESOURCE_EXHAUSTED");
      changed.notify_all();
      if (is_refused) return;
      changed.wait_for(lock, stop, wait / 2 + wait * (jitter() % 100) / 200, [] { return false; });
      lock.unlock();
      caller = admin_caller(server);  // a channel that has failed has a longer wait of its own
    }
  }

  // Returns why the timeline cannot be loaded, or nothing.
  std::string take(std::string_view bytes) try {
    std::optional<World> next = world ? world->updated(bytes) : World::from_timeline(bytes);
    const ServerClock sent = next->clock();
    const std::scoped_lock lock(mutex);
    if (RealClock::now() > heard_at + kLongestSilence) clock.hold(heard_at + kLongestSilence);
    heard_at = RealClock::now();
    clock.sync(Epoch{sent.epoch}, to_internal(sent.time), sent.game_ms_per_second, heard_at);
    world.swap(next);  // the old one may be slow to free, so it goes after the lock
    problem.clear();
    changed.notify_all();
    return "";
  } catch (const Error& error) {
    return error.what();
  }

  std::string present_problem() const {
    const bool is_silent = problem.empty() && RealClock::now() > heard_at + kLongestSilence;
    return is_silent ? "the server at " + address + " is silent" : problem;
  }

  const std::string address;
  rpc::Caller caller;  // only the thread uses it
  std::mutex mutex;
  std::condition_variable_any changed;
  std::optional<World> world;  // only the thread writes it
  sky::SmoothClock clock;
  RealClock::time_point heard_at;
  std::string problem = "connecting to " + address;
  bool is_refused = false;
  std::jthread thread;
};

Follower::Follower(const Server& server) : parts_(std::make_unique<Parts>(server)) {}
Follower::Follower(Follower&& other) noexcept = default;
Follower& Follower::operator=(Follower&& other) noexcept = default;
Follower::~Follower() = default;

std::optional<World> Follower::world() const {
  const std::scoped_lock lock(parts_->mutex);
  return parts_->world;
}

GameTime Follower::now() const {
  const std::scoped_lock lock(parts_->mutex);
  return to_public(parts_->clock.at(
      std::min(Parts::RealClock::now(), parts_->heard_at + Parts::kLongestSilence)));
}

std::string Follower::problem() const {
  const std::scoped_lock lock(parts_->mutex);
  return parts_->present_problem();
}

World Follower::wait_for(const std::function<bool(const World&)>& suits,
                         std::chrono::milliseconds patience) const {
  const auto deadline = Parts::RealClock::now() + patience;
  for (std::unique_lock lock(parts_->mutex); !parts_->is_refused;) {
    const auto heard_at = parts_->heard_at;
    if (const auto world = parts_->world; world && parts_->present_problem().empty()) {
      lock.unlock();  // `suits` may call this follower
      if (suits(*world)) return *world;
      lock.lock();
    }
    if (parts_->changed.wait_until(
            lock, deadline, [&] { return parts_->heard_at != heard_at || parts_->is_refused; }))
      continue;
    const std::string problem = parts_->present_problem();
    throw Error("timeout", problem.empty() ? "no such world came in time" : problem);
  }
  throw Error("refused", problem());
}

}  // namespace almanac::kit
