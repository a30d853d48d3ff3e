#include "server/api/admin/admin_api.hpp"

#include <spdlog/spdlog.h>

#include "server/api/admin/backup.hpp"
#include "server/api/admin/changes.hpp"
#include "server/api/admin/players.hpp"
#include "server/api/admin/queries.hpp"
#include "server/api/admin/rules.hpp"
#include "server/api/admin/settlements.hpp"
#include "server/api/admin/tokens.hpp"
#include "server/api/admin/webhooks.hpp"
#include "server/sim/game/state/settlements.hpp"
#include "shared/base/secrets/secrets.hpp"

namespace almanac::api {
namespace {

constexpr std::size_t kMaxRequestIdLength = 64;
constexpr int kMaxTimelineStreams = 64;
constexpr std::chrono::milliseconds kCancelPoll{50};

// The disk may be hanging. Backups and revocations are most urgent at such times, so they wait no
// longer than this for their audit entry to be saved.
constexpr std::chrono::seconds kAuditTimeout{2};

// A caller whose token has been checked.
struct Operator {
  const Caller& caller;
  AdminToken token;
  bool is_session = false;  // of the console, made with that token
};

Result<std::string> optional_line(std::string_view what, const std::string& given,
                                  std::size_t max_length, std::string_view otherwise) {
  return given.empty() ? std::string(otherwise) : text::clean_line(what, given, max_length);
}

// Anyone can claim any name, so the audit log also gets the name of the token, if it has one.
Result<world::Author> author_of(const Operator& who, const std::string& claimed) {
  const TokenName& token = who.token.name;
  return optional_line("an author", claimed, text::kMaxNameLength, token.empty() ? "admin" : token)
      .map([&](const std::string& name) {
        return world::Author{token.empty() ? name : fmt::format("{} (token {})", name, token)};
      });
}

Result<engine::Receipt> await(std::future<Result<engine::Receipt>> receipt, const Caller& caller) {
  while (receipt.wait_for(kCancelPoll) != std::future_status::ready) {
    if (caller.is_cancelled()) return refuse(Reason::kOutcomeUnknown, "the call was cancelled");
  }
  return receipt.get();
}

}  // namespace

class AdminApi::Impl {
 public:
  Impl(engine::Engine& engine, host::GameHost& host, AdminOptions options)
      : engine_(engine), host_(host), options_(std::move(options)) {}

  Result<Operator> authenticate(const Caller& caller) const {
    if (const auto grant = sessions_.find(caller.token, std::chrono::steady_clock::now())) {
      if (const auto token = options_.keyring.token_with_hash(grant->token_hash))
        return Operator{caller, *token, true};
    }
    return options_.keyring.authenticate(caller.token).map([&](AdminToken token) {
      return Operator{caller, std::move(token)};
    });
  }

  Result<Operator> authorise(const Caller& caller, std::optional<Scope> scope) const {
    return authenticate(caller).and_then([&](const Operator& who) {
      return check_scope(who.token.scopes, scope).map([&] { return who; });
    });
  }

  template <class Reply>
  Result<Reply> status_query(const Operator& who, const v1::GetStatusRequest& /*request*/) {
    Reply reply = status(engine_);
    reply.set_is_seed_hidden(!allows(who.token.scopes, Scope::kTimeline));
    if (reply.is_seed_hidden()) reply.clear_seed();
    reply.set_settlement_count(static_cast<int>(host_.settlement_count()));
    reply.set_watchers(options_.audience().watchers);
    return reply;
  }

  template <class Reply, class Request>
  Result<Reply> snapshot_query(const Operator& /*who*/, const Request& request) {
    return answer(engine_, request);
  }

  template <class Reply, class Request>
  Result<Reply> game_query(const Operator& /*who*/, const Request& request) {
    Result<Reply> reply;
    const auto read = [&] {
      game::Game* game = host_.game_if_built();
      if (game != nullptr) {
        reply = inspect(*game, request);
      } else if constexpr (requires { request.name(); }) {
        reply = pass_on(find_settlement(game::Directory(), request.name()));
      }
    };
    engine_.inspect(read).get();
    return reply;
  }

  template <class Reply, class Request>
  Result<Reply> world_command(const Operator& who, const Request& request) {
    return submit<Reply>(who, request, [request](world::World& world, const world::Author& author) {
      return api::apply(world, author, request);
    });
  }

  template <class Reply, class Request>
  Result<Reply> game_command(const Operator& who, const Request& request) {
    host_.prepare_game();
    return submit<Reply>(who, request,
                         [&host = host_, request](world::World&, const world::Author& author) {
                           return api::apply(host.game(), author, request);
                         });
  }

  template <class Reply, class Request>
  Result<Reply> player_command(const Operator& who, const Request& request) {
    host_.prepare_game();
    return submit<Reply>(who, request,
                         [&host = host_, request](world::World&, const world::Author& author) {
                           return moderate(host.game(), host.sessions(), author, request);
                         });
  }

  template <class Reply, class Request>
  Result<Reply> planned_command(const Operator& who, const Request& request) {
    if (request.dry_run()) return dry_run(engine_.snapshot()->view, request);
    return world_command<Reply>(who, request);
  }

  // The world file is read here, off the world's thread. An error in the file is reported only
  // after the engine has checked the request id, so that a retry still gets its first reply.
  template <class Reply>
  Result<Reply> reload_command(const Operator& who, const v1::ReloadConfigRequest& request) {
    auto prepared = read_new_rules();
    if (request.dry_run()) return prepared.map(std::bind_front(preview, engine_.snapshot()->view));
    if (prepared) store_new_pictures(prepared->plan);
    return submit<Reply>(
        who, request,
        [prepared = std::move(prepared), given = request.precondition()](
            world::World& world, const world::Author& author) {
          return prepared
              .and_then([&](const PreparedReload& ready) {
                return apply_reload(world, author, ready, given);
              })
              .map_error([](const Refusal& why) {
                return Refusal{why.reason, why.message + "\nThe running rules stay in place."};
              });
        });
  }

  void store_new_pictures(const world::ReloadPlan& plan) {
    for (const sky::Layer layer : sky::kAll<sky::Layer>) {
      const auto& picture = plan.to->stored->pictures[layer];
      if (!picture || picture == plan.from->stored->pictures[layer]) continue;
      try {
        engine_.database().store_ahead(*picture);
      } catch (const std::exception& failure) {
        // The revision's own commit writes what is missing, and reports it if that fails too.
        spdlog::debug("Cannot store a picture ahead: {}", failure.what());
      }
    }
  }

  void reload_on_hangup() {
    const auto fail = [](const std::string& why) {
      spdlog::error("SIGHUP: the running rules stay in place: {}", why);
    };
    const auto prepared = read_new_rules();
    if (!prepared) return fail(prepared.error().message);
    if (engine_.store_error()) return fail("the world cannot be saved");
    store_new_pictures(prepared->plan);
    for (const auto& warning : prepared->warnings) spdlog::warn("{}", warning.line());
    engine_.submit(
        {.apply = [fail, prepared = *prepared](world::World& world) -> Result<std::string> {
          const auto reply = apply_reload(world, {"SIGHUP"}, prepared, "");
          if (!reply) fail(reply.error().message);
          if (reply && !reply->changed()) spdlog::info("SIGHUP: the rules are unchanged");
          return {};
        }});
  }

  template <class Reply, class Request>
  Result<Reply> token_command(const Operator& who, const Request& request) {
    std::string claimed;
    if constexpr (requires { request.author(); }) claimed = request.author();
    const auto author = author_of(who, claimed);
    if (!author) return pass_on(author);
    return answer_directly({options_, sessions_, who.caller.token, who.token.name, who.is_session,
                            std::bind_front(&Impl::audit, this, *author)},
                           request);
  }

  template <class Reply, class Request>
  Result<Reply> token_query(const Operator& who, const Request& request) {
    return token_command<Reply>(who, request);
  }

  // It waits for a receiver, so it runs among the calls that may wait.
  template <class Reply, class Request>
  Result<Reply> outbound_command(const Operator& who, const Request& request) {
    return token_command<Reply>(who, request);
  }

  Result<v1::SignInResponse> sign_in(const Caller& caller) {
    const auto session = sessions_.redeem(caller.token, std::chrono::steady_clock::now());
    if (!session) return pass_on(session);
    const Caller signed_in{session->token};
    return authenticate(signed_in)
        .and_then([&](const Operator& who) { return author_of(who, session->grant.author); })
        .map([&](const world::Author& author) {
          audit(author, "console sign in", "");
          v1::SignInResponse reply;
          reply.set_token(session->token);
          reply.set_author(session->grant.author);
          reply.set_expires_in_ms(ConsoleSessions::kSessionLife.count());
          return reply;
        });
  }

  // Every call but SignIn needs a token. That one comes with a code.
  template <class Reply, class Handle>
  Result<Reply> call(const Caller& caller, std::optional<Scope> scope, Handle handle) {
    if constexpr (std::is_same_v<Reply, v1::SignInResponse>) {
      return sign_in(caller);
    } else {
      return authorise(caller, scope).and_then(handle);
    }
  }

  Result<void> backup(const Caller& caller, const v1::BackupRequest& request,
                      const std::function<bool(const v1::BackupResponse&)>& send) {
    const auto who = authorise(caller, kUnscoped);
    if (!who) return pass_on(who);
    const auto author = author_of(*who, request.author());
    if (!author) return pass_on(author);
    audit(*author, "backup", "");
    return send_backup(engine_.database(), options_.world, send);
  }

  Result<std::shared_ptr<TimelineStream>> watch_timeline(const Caller& caller,
                                                         const v1::WatchTimelineRequest& request) {
    using namespace std::chrono_literals;
    const auto who = authorise(caller, Scope::kTimeline);
    if (!who) return pass_on(who);
    const std::chrono::milliseconds asked(request.heartbeat_ms());
    if (asked < 0ms) return refuse(Reason::kBadArgument, "a heartbeat cannot be negative");
    const auto authorise_again = [this, token = std::string(caller.token)] {
      return authorise({token}, Scope::kTimeline).map([](const Operator& /*who*/) {});
    };
    const int others = timeline_streams_++;
    std::shared_ptr<TimelineStream> stream(
        new TimelineStream(engine_, asked == 0ms ? 1000ms : std::clamp(asked, 100ms, 10'000ms),
                           authorise_again),
        [this](TimelineStream* ended) {
          --timeline_streams_;
          delete ended;
        });
    if (others >= kMaxTimelineStreams)
      return refuse(Reason::kTooFast, "at most {} streams can follow the timeline at once",
                    kMaxTimelineStreams);
    spdlog::info("Sending the timeline to {}", who->token.name.empty()
                                                   ? "the main token"
                                                   : "the token " + text::quote(who->token.name));
    return stream;
  }

 private:
  Result<PreparedReload> read_new_rules() const {
    auto prepared = prepare_reload(engine_.snapshot()->view, options_);
    if (prepared && game_of(prepared->plan.to->settings).play.enabled) host_.prepare_game();
    return prepared;
  }

  // This also saves the clock and the players, so that a backup has the present moment.
  void audit(const world::Author& author, std::string action, std::string detail) {
    engine_
        .submit({.apply = [&host = host_, author, action = std::move(action),
                           detail = std::move(detail)](world::World& world) -> Result<std::string> {
                   host.save(false);
                   world.audit(author, action, detail);
                   return {};
                 },
                 .is_urgent = true})
        .wait_for(kAuditTimeout);
  }

  // Runs `act` on the world's thread, at most once for a request id, and waits for its commit.
  template <class Reply, class Request, class Apply>
  Result<Reply> submit(const Operator& who, const Request& given, const Apply& act) {
    Request request;
    request.MergeFrom(given);
    auto id = optional_line("a request id", request.request_id(), kMaxRequestIdLength, "");
    if (!id) return pass_on(id);
    if constexpr (requires { request.precondition(); }) {
      if (request.dry_run()) id->clear();
      request.clear_precondition();  // a retry may have asked its question again
    }
    const auto author = author_of(who, request.author());
    if (!author) return pass_on(author);

    const auto on_world = [act, by = *author](world::World& world) {
      return act(world, by).map([](const Reply& reply) { return reply.SerializeAsString(); });
    };
    const auto fingerprint = secrets::digest(request.GetTypeName() + request.SerializeAsString());
    const auto receipt =
        await(engine_.submit({*id, fingerprint, on_world, kIsUrgent<Reply>}), who.caller);
    if (!receipt) return pass_on(receipt);

    Reply reply;
    reply.ParseFromString(receipt->reply);
    reply.set_epoch(raw(receipt->epoch));
    reply.set_sequence(raw(receipt->sequence));
    if constexpr (kIsUrgent<Reply>) reply.set_not_saved(receipt->not_saved);
    return reply;
  }

  engine::Engine& engine_;
  host::GameHost& host_;
  AdminOptions options_;
  ConsoleSessions sessions_;
  std::atomic<int> timeline_streams_ = 0;
};

AdminApi::AdminApi(engine::Engine& engine, host::GameHost& host, AdminOptions options)
    : impl_(std::make_unique<Impl>(engine, host, std::move(options))) {}

AdminApi::~AdminApi() = default;

void AdminApi::reload_on_hangup() { impl_->reload_on_hangup(); }

Result<void> AdminApi::check(const Caller& caller, std::optional<Scope> scope) const {
  return impl_->authorise(caller, scope).map([](const Operator& /*who*/) {});
}

#define ALMANAC_DEFINE(Name, handler, scope)                                     \
  Result<v1::Name##Response> AdminApi::call(const Caller& caller,                \
                                            const v1::Name##Request& request) {  \
    return impl_->call<v1::Name##Response>(caller, scope, [&](const auto& who) { \
      return impl_->handler<v1::Name##Response>(who, request);                   \
    });                                                                          \
  }
ALMANAC_ADMIN_CALLS(ALMANAC_DEFINE)
#undef ALMANAC_DEFINE

Result<void> AdminApi::backup(const Caller& caller, const v1::BackupRequest& request,
                              const std::function<bool(const v1::BackupResponse&)>& send) {
  return impl_->backup(caller, request, send);
}

Result<std::shared_ptr<TimelineStream>> AdminApi::watch_timeline(
    const Caller& caller, const v1::WatchTimelineRequest& request) {
  return impl_->watch_timeline(caller, request);
}

}  // namespace almanac::api
