// Every thread of the server at once, with no gRPC, so that ThreadSanitizer can watch them.
#include "server/engine/engine.hpp"

#include <gmock/gmock.h>

#include <list>
#include <semaphore>
#include <thread>

#include "server/api/world/world_source.hpp"
#include "server/host/game_host.hpp"
#include "server/net/fanout/event_feed.hpp"
#include "server/net/fanout/fanout.hpp"
#include "server/net/listener/admission_control.hpp"
#include "server/sim/sky/announcements.hpp"
#include "server/sim/sky/startup.hpp"
#include "tests/support/process.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/test_world.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;
using net::Steady;

template <class Message>
struct Reader : net::StreamSink {
  bool is_busy() const override { return stalled; }
  void write(net::Payload& payload) override {
    messages.emplace_back().ParseFromString(payload.bytes);
  }
  void close(const Refusal& refusal) override { ADD_FAILURE() << refusal.message; }

  bool stalled = false;
  std::vector<Message> messages;
};

struct Walker : play::PlayerConnection {
  bool is_ready() const override { return true; }
  void send(play::Update /*update*/) override { ++updates; }
  void close(const std::optional<Refusal>& /*refusal*/) override { is_closed = true; }

  std::atomic<int> updates = 0;
  std::atomic<bool> is_closed = false;
};

class Threads : public testing::Test {
 protected:
  static constexpr int kRounds = 40;

  std::string made() const {
    storage::Database::create(files.path("world.db"), game::new_world("id", Seed{1}, settings, {}));
    return files.path("world.db");
  }

  void change(const std::string& id, const std::function<void(world::World&)>& edit) {
    const auto apply = [&](world::World& world) {
      edit(world);
      return std::string();
    };
    EXPECT_EQ(message_of(engine.submit({id, "", apply}).get()), "accepted");
  }

  void operate(int round) {
    change(fmt::format("announce {}", round),
           [](world::World& world) { must(world::announce(world, {}, "News")); });
    change("", [&](world::World& world) {
      must(world::force(
          world, {},
          {.zone = "all", .state = round % 2 == 0 ? sky::State::kSnow : sky::State::kFog}));
    });
    change("", [](world::World& world) {
      begin_move(world, {}, must(world::plan_advance(world.view(), 1h)));
    });
  }

  void observe(int round) {
    const auto permit =
        must(admission.admit_stream(net::ClientAddress("127.0.0.1"), "", Steady::now()));
    must(source.answer(v1::GetSkyRequest()));
    must(source.answer(v1::GetForecastRequest()));
    engine.inspect([&] { EXPECT_EQ(host.game().settlements().size(), 0U); }).get();
    EXPECT_THAT(admission.in_use().streams, testing::AnyOf(1, 2)) << "one for each observer";
    const auto commits = engine.stats().commits;
    const auto skipped = fanout.skipped();
    change("", [&](world::World&) { host.save(false); });
    EXPECT_GT(engine.stats().commits, commits);
    EXPECT_GE(fanout.skipped(), skipped);
    if (round % 20 == 0) database.back_up(files.path(fmt::format("{}.db", backups++)));
    const auto walker = std::make_shared<Walker>();
    host.join(walker, {"Ann", "token"}, [] {});
    host.receive(walker, play::InputNumber{1},
                 play::Input{.verb = play::Verb::kStep, .direction = terrain::Direction::kNorth},
                 [] {});
    // The other observer may have taken the name over.
    EXPECT_TRUE(eventually([&] { return walker->updates > 0 || walker->is_closed; }));
    host.leave(walker);
  }

  const Scratch files;
  const config::Settings settings = config::built_in_world();
  storage::Database database{made()};
  host::GameHost host{
      must(game::start(database.load_world(), {settings, engine::utc_now(), false}))};
  engine::Engine engine{host, database, 100'000};
  const api::WorldSource source{engine};
  net::WatchedZones watched;
  net::Fanout fanout{source, watched};
  net::EventFeed feed{source, watched};
  net::AdmissionControl admission{{}};
  std::atomic<int> backups = 0;
};

TEST_F(Threads, CommandsCommitsQueriesAndStreamsAtOnceLoseAndRepeatNothing) {
  std::counting_semaphore woken(0);
  engine.set_listener([&] { woken.release(); });
  Reader<v1::WatchSkyResponse> watcher;
  Reader<v1::WatchEventsResponse> listener;
  fanout.join(watcher, sky::Place("default"), 100ms, Steady::now());
  feed.join(listener, {}, Steady::now());
  {
    const std::jthread streams([&](const std::stop_token& stop) {
      for (Chance chance(1); !stop.stop_requested();
           static_cast<void>(woken.try_acquire_for(10ms))) {
        watcher.stalled = listener.stalled = chance.one_in(2);
        if (!watcher.stalled) fanout.on_writable(watcher);
        fanout.pump(Steady::now());
        feed.pump(Steady::now());
      }
    });
    std::list<std::jthread> callers;
    for (const bool operates : {true, true, false, false}) {
      callers.emplace_back([this, operates] {
        for (int round = 0; round < kRounds; ++round) operates ? operate(round) : observe(round);
      });
    }
  }
  EXPECT_EQ(engine.stop(), std::nullopt);
  engine.set_listener({});

  listener.stalled = false;
  while (listener.messages.back().cursor() < raw(source.latest_event()))
    feed.on_writable(listener, Steady::now());
  auto cursor = listener.messages.front().cursor();
  int announcements = 0;
  for (const auto& batch : listener.messages) {
    for (const auto& event : batch.events()) {
      ASSERT_EQ(event.sequence(), ++cursor);
      announcements += event.kind() == v1::EVENT_KIND_ANNOUNCEMENT ? 1 : 0;
    }
  }
  EXPECT_EQ(announcements, kRounds) << "two operators sent each with one request id";
  EXPECT_TRUE(std::ranges::is_sorted(watcher.messages, {}, &v1::WatchSkyResponse::sequence));
  EXPECT_GE(database.load_world().sky.clock.now, kFirstMoment + 2 * kRounds * kHour);
}

}  // namespace
}  // namespace almanac::test
