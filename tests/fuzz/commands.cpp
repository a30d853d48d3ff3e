// Any run of operators' calls and players' inputs is refused or carried out, and the world then
// starts again from its database. Any query is answered or refused.
//
// Making and restarting a world costs as much as a hundred commands, so one world serves many
// inputs. If a finding does not repeat from its file alone, run again with the -seed that was
// printed.
#include <cassert>
#include <cmath>

#include "server/api/admin/changes.hpp"
#include "server/api/admin/players.hpp"
#include "server/api/admin/queries.hpp"
#include "server/api/admin/settlements.hpp"
#include "server/api/world/world_source.hpp"
#include "server/host/game_host.hpp"
#include "server/sim/sky/startup.hpp"
#include "shared/wire/game/play.hpp"
#include "tests/support/test_game.hpp"

namespace almanac::test {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

constexpr std::string_view kWorld = R"(
  world = { width_plots = 2, height_plots = 2 }
  world_clock.days_per_season = 2
  cyclones = [{ id = 'c', born_in = ['default'], per_season = { spring = 1 }, radius_tiles = 40, wind_mps = 50, life_hours = 20 }]
  zones = [{ id = 'z', biome = 'tundra', rect = [0, 0, 50, 50], latitude = -80 }])";

// Makes requests from bytes, mostly out of values that mean something or lie at an edge.
class Maker {
 public:
  explicit Maker(std::string_view bytes)
      : rest_(bytes), may_be_slow_(std::hash<std::string_view>()(bytes) % 128 == 0) {}

  bool has_more() const { return !rest_.empty(); }
  std::uint8_t byte() { return has_more() ? take(1)[0] : 0; }

  template <class Request>
  Request make() {
    Request request;
    fill(request);
    if (!may_be_slow_) shorten(request);
    return request;
  }

 private:
  // Nearly all the time would otherwise go into a few long moves and wide searches.
  template <class Request>
  void shorten(Request& request) {
    if constexpr (requires { request.mutable_length()->set_text(""); })
      request.mutable_length()->set_text(byte() % 2 == 0 ? "1h" : "20m");
    if constexpr (requires { request.mutable_within(); }) request.mutable_within()->set_text("2d");
    if constexpr (requires { request.clear_area(); }) request.clear_area();
    if constexpr (requires { request.set_sample_count(0); })
      request.set_sample_count(request.sample_count() % 8);
    if constexpr (std::is_same_v<Request, v1::SetTimeRequest>)
      request.mutable_to()->set_text(byte() % 2 == 0 ? "+1h" : "-1h");
    if constexpr (std::is_same_v<Request, v1::Input>) {
      constexpr std::array kWaits{v1::VERB_SLEEP, v1::VERB_WAIT, v1::VERB_WAIT_FOR_WEATHER};
      if (std::ranges::count(kWaits, request.verb()) > 0) request.set_verb(v1::VERB_STEP);
    }
  }

  std::string_view take(std::size_t count) {
    const auto taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  template <class Value>
  Value pick(const std::vector<Value>& usual) {
    const std::size_t choice = byte();
    if (choice < 200) return usual[choice % usual.size()];
    Value value{};
    if constexpr (std::is_arithmetic_v<Value>) {
      take(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
    } else {
      value = text::encode(text::decode(take(choice - 200)));  // protobuf lets only UTF-8 through
    }
    return value;
  }

  void fill(Message& message) {
    for (int i = 0; i < message.GetDescriptor()->field_count(); ++i) {
      if (const auto* field = message.GetDescriptor()->field(i);
          !field->is_repeated() && byte() % 2 == 1)
        fill(message, field);
    }
  }

  void fill(Message& message, const FieldDescriptor* field) {
    const auto* fields = message.GetReflection();
    switch (field->cpp_type()) {
      case FieldDescriptor::CPPTYPE_MESSAGE:
        return fill(*fields->MutableMessage(&message, field));
      case FieldDescriptor::CPPTYPE_BOOL:
        return fields->SetBool(&message, field, true);
      case FieldDescriptor::CPPTYPE_ENUM:
        return fields->SetEnumValue(&message, field, byte() % 32 - 1);
      case FieldDescriptor::CPPTYPE_INT32:
        return fields->SetInt32(&message, field,
                                pick<std::int32_t>({0, 1, 2, -1, 60, 80, INT32_MAX, INT32_MIN}));
      case FieldDescriptor::CPPTYPE_INT64:
        return fields->SetInt64(&message, field,
                                pick<std::int64_t>({0, 1, 2, -1, kHour.count(), 9 * kDay.count(),
                                                    INT64_MAX, INT64_MIN}));
      case FieldDescriptor::CPPTYPE_DOUBLE:
        return fields->SetDouble(
            &message, field, pick<double>({0, 0.5, 1, -1, 60, 1e4, 1e300, 1e-300, INFINITY, NAN}));
      case FieldDescriptor::CPPTYPE_STRING:
        return fields->SetString(
            &message, field,
            pick<std::string>({"z", "all", "default", "Ann", "Home", "1", "6h", "+2d", "-1d",
                               "winter", "real:1h", "7999999d23h", "\x1b[2J"}));
      default:
        return;
    }
  }

  std::string_view rest_;
  const bool may_be_slow_;
};

template <class Value>
void check(const Result<Value>& result) {
  assert(result || text::printable_lines(result.error().message) == result.error().message);
}

template <class... Requests>
void one_of(Maker& maker, auto handle) {
  std::size_t choice = maker.byte() % sizeof...(Requests);
  ((choice-- == 0 ? check(handle(maker.make<Requests>())) : void()), ...);
}

void query(Maker& maker) {
  static const auto settings = settings_of(kWorld);
  static storage::Database database(game::new_world("id", Seed{1}, settings, {}));
  static host::GameHost host(
      must(game::start(database.load_world(), {settings, engine::utc_now(), true})));
  static const engine::Engine engine(host, database, 100);
  if (maker.byte() % 2 == 0) {
    one_of<v1::GetSkyRequest, v1::ListZonesRequest, v1::GetForecastRequest,
           v1::ListLightningRequest, v1::ListStormsRequest, v1::WatchEventsRequest>(
        maker, [](const auto& request) { return api::WorldSource(engine).answer(request); });
  } else {
    one_of<v1::InspectSkyRequest, v1::SurveyZonesRequest, v1::ListBiomesRequest,
           v1::ListOverridesRequest, v1::ForecastWeatherRequest, v1::FindWeatherRequest,
           v1::InspectRadarRequest, v1::ExplainWeatherRequest, v1::ListAuditRequest,
           v1::InspectStormsRequest, v1::ListEventsRequest>(
        maker, [](const auto& request) { return api::answer(engine, request); });
  }
}

void command(Maker& maker, TestGame& game, TestConnection& player) {
  world::World& world = *game.world;
  const world::Author& author = game.world.author;
  switch (maker.byte() % 8) {
    case 0:
    case 1:
      return one_of<v1::ForceWeatherRequest, v1::SendWeatherRequest, v1::ClearWeatherRequest,
                    v1::PauseClockRequest, v1::ResumeClockRequest, v1::SetScaleRequest,
                    v1::AdvanceTimeRequest, v1::SetTimeRequest, v1::AnnounceRequest,
                    v1::CancelMoveRequest, v1::CancelAnnouncementRequest>(
          maker, [&](const auto& request) { return api::apply(world, author, request); });
    case 2:
      return one_of<v1::KickPlayerRequest, v1::BanPlayerRequest, v1::ResetPlayerRequest,
                    v1::DeletePlayersRequest>(maker, [&](const auto& request) {
        return api::moderate(game.world.game(), *game.game, author, request);
      });
    case 3:
      if (maker.byte() % 4 == 0)
        return check(
            api::apply(game.world.game(), author, maker.make<v1::FoundSettlementRequest>()));
      if (maker.byte() % 8 == 0)
        return one_of<v1::HandOverSettlementRequest, v1::RemoveSettlementRequest>(
            maker,
            [&](const auto& request) { return api::apply(game.world.game(), author, request); });
      one_of<v1::AdvanceTimeRequest, v1::SetTimeRequest>(
          maker, [&](const auto& request) { return api::dry_run(world.view(), request); });
      return one_of<v1::GetSettlementRequest, v1::ListSettlementsRequest, v1::ListPlayersRequest>(
          maker, [&](const auto& request) { return api::inspect(game.world.game(), request); });
    default:
      player.last_number = successor(player.last_number);
      game.game->receive(player, player.last_number, wire::decode(maker.make<v1::Input>()),
                         game.now);
  }
}

class Session {
 public:
  void play(Maker& maker) {
    if (!player_->closed.empty()) player_ = &game_.join(fmt::format("Ann {}", turns_));
    for (int turn = 0; turn < kTurnsPerInput && maker.has_more(); ++turn, ++turns_) {
      command(maker, game_, *player_);
      if (game_.world.view().clock.move && maker.byte() % 4 == 1) {
        game_.world->continue_move();
        check(cancel_move(*game_.world, game_.world.author));
      }
      while (!game_.world->continue_move()) {
      }
    }
    game_.now += std::chrono::seconds(1);
    // A whole tick commits and builds an update, which costs far more than the commands do.
    if (++inputs_ % kInputsPerTick == 0) {
      game_.tick(std::chrono::milliseconds(1));
    } else {
      game_.game->play(game_.store_error, game_.now);
    }
  }

  bool is_over() const { return turns_ >= kTurnsPerWorld; }

  void restart() {
    game_.world.game().save_present();
    const GameTime before = game_.world.now();
    game_.restart();
    assert(game_.world.now() == before);
  }

 private:
  static constexpr int kTurnsPerInput = 3;
  static constexpr int kInputsPerTick = 32;
  static constexpr int kTurnsPerWorld = 2'000;

  TestGame game_{kWorld};
  TestConnection* player_ = &game_.join("Ann");
  int turns_ = 0;
  int inputs_ = 0;
};

void run(Maker maker) {
  if (maker.byte() % 2 == 0) return query(maker);
  static std::unique_ptr<Session> session;
  if (!session) session = std::make_unique<Session>();
  session->play(maker);
  if (session->is_over()) std::exchange(session, {})->restart();
}

}  // namespace
}  // namespace almanac::test

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  almanac::test::run(almanac::test::Maker({bytes, size}));
  return 0;
}
