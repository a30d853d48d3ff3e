#include "server/rpc/admin_service.hpp"

#include <fstream>

#include "almanac/v1/admin_service.grpc.pb.h"
#include "server/rpc/admin_changes.hpp"
#include "server/rpc/admin_keys.hpp"
#include "server/rpc/admin_players.hpp"
#include "server/rpc/admin_queries.hpp"
#include "server/rpc/admin_settlements.hpp"
#include "server/watch/caller.hpp"
#include "server/watch/secrets.hpp"
#include "server/world/reload.hpp"
#include "shared/wire/channel.hpp"

namespace almanac::rpc {
namespace {

using grpc::ServerContext;
using grpc::Status;

constexpr std::size_t kMaxRequestIdLength = 64;
constexpr std::chrono::milliseconds kCancelPoll{50};
constexpr std::size_t kBackupPartBytes = 1 << 20;

// An audit entry may be queued behind a move, or the store may be failing, which is just when a
// backup or a revocation must not wait.
constexpr std::chrono::seconds kAuditPatience{2};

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

// A full data disk is just when a backup is wanted, so the temporary folder is tried too.
Result<std::filesystem::path> stage_backup(store::Database& database,
                                           const std::filesystem::path& data_folder) {
  std::error_code no_temporary_folder;
  std::string causes;
  for (const auto& folder :
       {data_folder, std::filesystem::temp_directory_path(no_temporary_folder)}) {
    if (folder.empty()) continue;
    auto file = folder / fmt::format("sending-{}.db", watch::random_hex(8));
    try {
      database.back_up(file);
      return file;
    } catch (const std::exception& error) {
      causes +=
          fmt::format("{} in {}: {}", causes.empty() ? "" : "; nor", folder.string(), error.what());
    }
  }
  return refuse(Reason::kStoreFailing, "the backup could not be made{}", text::printable(causes));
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
  ALMANAC_CALL(Invite, key)
  ALMANAC_CALL(CreateToken, key)
  ALMANAC_CALL(RevokeToken, key)
  ALMANAC_CALL(ListTokens, key)
#undef ALMANAC_CALL

  Status Backup(ServerContext* context, const v1::BackupRequest* request,
                grpc::ServerWriter<v1::BackupResponse>* writer) override {
    const auto author = author_of(*context, request->author());
    if (!author) return wire::to_status(author.error(), *context);
    audit(*author, "backup", "");
    const auto file = stage_backup(engine_.database(), options_.folder);
    if (!file) return wire::to_status(file.error(), *context);
    std::ifstream copy(*file, std::ios::binary);
    std::filesystem::remove(*file);
    for (v1::BackupResponse part; copy;) {
      std::string& data = *part.mutable_data();
      data.resize(kBackupPartBytes);
      data.resize(static_cast<std::size_t>(copy.read(data.data(), kBackupPartBytes).gcount()));
      if (!writer->Write(part)) return Status::CANCELLED;
    }
    return copy.eof()
               ? Status::OK
               : wire::to_status({Reason::kStoreFailing, "the backup could not be read"}, *context);
  }

 private:
  Result<Holder> authenticate(const ServerContext& context) const {
    return options_.keyring.holder_of(watch::bearer_of(context));
  }

  // Anyone can claim any name, so a named token's own stands beside it.
  Result<world::Author> author_of(const ServerContext& context, const std::string& claimed) const {
    const auto holder = authenticate(context);
    if (!holder) return pass_on(holder);
    const auto name = optional_line("an author", claimed, text::kMaxNameLength,
                                    holder->empty() ? "admin" : *holder);
    if (!name) return pass_on(name);
    return world::Author{holder->empty() ? *name : fmt::format("{} (token {})", *name, *holder)};
  }

  // It also saves the clock, so that a backup has the present.
  void audit(const world::Author& author, std::string action, std::string detail) {
    engine_
        .submit({.apply = [author, action = std::move(action), detail = std::move(detail)](
                              world::World& world, play::Game&) -> Result<std::string> {
          world.save_present();
          world.audit(author, action, detail);
          return {};
        }})
        .wait_for(kAuditPatience);
  }

  template <class Reply, class Request>
  Result<Reply> key(ServerContext& context, const Request& request) {
    const auto holder = authenticate(context);
    const auto author = author_of(context, request.author());
    if (!holder) return pass_on(holder);
    if (!author) return pass_on(author);
    return turn_key({options_, *holder, std::bind_front(&AdminService::audit, this, *author)},
                    request);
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
    const auto author = author_of(context, request.author());
    if (!author) return pass_on(author);
    const auto on_world = [act, by = *author](world::World& world, play::Game& game) {
      return act(world, game, by).map([](const Reply& reply) { return reply.SerializeAsString(); });
    };
    const auto receipt = await(
        engine_.submit(
            {*id, watch::digest(request.GetTypeName() + request.SerializeAsString()), on_world}),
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
};

}  // namespace

std::unique_ptr<grpc::Service> make_admin_service(engine::Engine& engine, AdminOptions options,
                                                  std::function<int()> count_watchers) {
  return std::make_unique<AdminService>(engine, std::move(options), std::move(count_watchers));
}

}  // namespace almanac::rpc
