#include "server/rpc/admin_service.hpp"

#include <sodium.h>

#include "almanac/v1/admin_service.grpc.pb.h"
#include "server/rpc/admin_changes.hpp"
#include "server/rpc/admin_players.hpp"
#include "server/rpc/admin_queries.hpp"
#include "server/rpc/admin_settlements.hpp"
#include "server/rpc/digest.hpp"
#include "server/world/reload.hpp"
#include "shared/wire/channel.hpp"

namespace almanac::rpc {
namespace {

using grpc::ServerContext;
using grpc::Status;

constexpr std::size_t kMaxRequestIdLength = 64;
constexpr std::chrono::milliseconds kCancelPoll{50};

Result<std::string> optional_line(std::string_view what, const std::string& given,
                                  std::size_t max_length, std::string_view otherwise) {
  return given.empty() ? std::string(otherwise) : text::clean_line(what, given, max_length);
}

// A command that was sent goes on even if its caller gives up.
Result<engine::Receipt> await(std::future<Result<engine::Receipt>> receipt,
                              ServerContext& context) {
  while (receipt.wait_for(kCancelPoll) != std::future_status::ready) {
    if (context.IsCancelled()) return refuse(Reason::kOutcomeUnknown, "the call was cancelled");
  }
  return receipt.get();
}

class AdminService final : public v1::AdminService::Service {
 public:
  AdminService(engine::Engine& engine, AdminOptions options, std::function<int()> count_watchers)
      : engine_(engine), options_(std::move(options)), count_watchers_(std::move(count_watchers)) {}

// Each of these overrides is the same line, with the call's name in it three times.
#define ALMANAC_CALL(Name, handler)                                                                \
  Status Name(ServerContext* context, const v1::Name##Request* request, v1::Name##Response* reply) \
      override {                                                                                   \
    if (const auto allowed = authenticate(*context); !allowed) {                                   \
      return wire::to_status(allowed.error(), *context);                                           \
    }                                                                                              \
    return wire::respond(this->handler<v1::Name##Response>(*context, *request), *context, *reply); \
  }

  ALMANAC_CALL(GetStatus, report)
  ALMANAC_CALL(InspectSky, query)
  ALMANAC_CALL(SurveyZones, query)
  ALMANAC_CALL(ListBiomes, query)
  ALMANAC_CALL(ForceWeather, change)
  ALMANAC_CALL(ClearWeather, change)
  ALMANAC_CALL(ListOverrides, query)
  ALMANAC_CALL(ForecastWeather, query)
  ALMANAC_CALL(FindWeather, query)
  ALMANAC_CALL(ExplainWeather, query)
  ALMANAC_CALL(PauseClock, change)
  ALMANAC_CALL(ResumeClock, change)
  ALMANAC_CALL(SetScale, change)
  ALMANAC_CALL(AdvanceTime, move)
  ALMANAC_CALL(SetTime, move)
  ALMANAC_CALL(FoundSettlement, change)
  ALMANAC_CALL(GetSettlement, look_into)
  ALMANAC_CALL(ListSettlements, look_into)
  ALMANAC_CALL(ListPlayers, look_into)
  ALMANAC_CALL(KickPlayer, sanction)
  ALMANAC_CALL(BanPlayer, sanction)
  ALMANAC_CALL(ResetPlayer, sanction)
  ALMANAC_CALL(ReloadConfig, reload)
  ALMANAC_CALL(Announce, change)
  ALMANAC_CALL(ListAudit, query)
  ALMANAC_CALL(ListEvents, query)
#undef ALMANAC_CALL

 private:
  // Comparing digests takes the same time wherever two tokens differ, and whatever their lengths.
  Result<void> authenticate(const ServerContext& context) const {
    constexpr std::string_view kScheme = "bearer ";
    const auto header = context.client_metadata().find("authorization");
    if (header == context.client_metadata().end()) {
      return refuse(Reason::kUnauthenticated,
                    "this call needs the header 'authorization: Bearer TOKEN', with the token from "
                    "admin.token in the server's data folder");
    }
    const std::string_view value(header->second.data(), header->second.size());
    if (text::ascii_lower(value.substr(0, kScheme.size())) == kScheme) {
      const auto given = digest(text::trim(value.substr(kScheme.size())));
      if (sodium_memcmp(given.data(), token_digest_.data(), given.size()) == 0) return {};
    }
    return refuse(Reason::kUnauthenticated,
                  "that is not this server's admin token; it is in admin.token in its data folder");
  }

  template <class Reply>
  Result<Reply> report(ServerContext& /*context*/, const v1::GetStatusRequest& /*request*/) const {
    Reply reply = status(engine_);
    reply.set_watchers(count_watchers_());
    return reply;
  }

  template <class Reply, class Request>
  Result<Reply> query(ServerContext& /*context*/, const Request& request) const {
    return answer(engine_, request);
  }

  template <class Reply, class Request>
  Result<Reply> change(ServerContext& context, const Request& request) {
    return submit<Reply>(context, request,
                         [request](world::World& world, play::Game&, const world::Author& author) {
                           return rpc::apply(world, author, request);
                         });
  }

  template <class Reply, class Request>
  Result<Reply> look_into(ServerContext& /*context*/, const Request& request) {
    Result<Reply> reply;
    engine_.inspect([&](world::World& world) { reply = inspect(world, request); }).get();
    return reply;
  }

  template <class Reply, class Request>
  Result<Reply> sanction(ServerContext& context, const Request& request) {
    return submit<Reply>(
        context, request,
        [request](world::World& world, play::Game& game, const world::Author& author) {
          return moderate(world, game, author, request);
        });
  }

  template <class Reply, class Request>
  Result<Reply> move(ServerContext& context, const Request& request) {
    if (request.dry_run()) return rehearse(engine_.snapshot()->view, request);
    return change<Reply>(context, request);
  }

  // The file is read here, off the world's thread. Its faults wait until a retry is ruled out.
  template <class Reply>
  Result<Reply> reload(ServerContext& context, const v1::ReloadConfigRequest& request) {
    const auto ruleset = options_.load_settings().and_then([&](config::Settings settings) {
      return world::plan_reload(engine_.snapshot()->view, std::move(settings));
    });
    return submit<Reply>(
        context, request,
        [ruleset](world::World& world, play::Game&, const world::Author& author) -> Result<Reply> {
          if (ruleset) return rpc::apply(world, author, *ruleset);
          return refuse(ruleset.error().reason, "{}\nThe running rules stay in place.",
                        ruleset.error().message);
        });
  }

  template <class Reply, class Request, class Apply>
  Result<Reply> submit(ServerContext& context, const Request& request, Apply act) {
    const auto id = optional_line("a request id", request.request_id(), kMaxRequestIdLength, "");
    if (!id) return pass_on(id);
    const auto author = optional_line("an author", request.author(), text::kMaxNameLength, "admin");
    if (!author) return pass_on(author);
    const auto on_world = [act, by = world::Author{*author}](world::World& world,
                                                             play::Game& game) {
      return act(world, game, by).map([](const Reply& reply) { return reply.SerializeAsString(); });
    };
    const auto receipt =
        await(engine_.submit(
                  {*id, digest(request.GetTypeName() + request.SerializeAsString()), on_world}),
              context);
    if (!receipt) return pass_on(receipt);
    Reply reply;
    reply.ParseFromString(receipt->reply);
    reply.set_epoch(raw(receipt->epoch));
    reply.set_sequence(raw(receipt->sequence));
    return reply;
  }

  engine::Engine& engine_;
  const AdminOptions options_;
  const std::function<int()> count_watchers_;
  const std::string token_digest_ = digest(options_.token);
};

}  // namespace

std::unique_ptr<grpc::Service> make_admin_service(engine::Engine& engine, AdminOptions options,
                                                  std::function<int()> count_watchers) {
  return std::make_unique<AdminService>(engine, std::move(options), std::move(count_watchers));
}

}  // namespace almanac::rpc
