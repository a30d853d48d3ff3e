#include "client/ctl/session.hpp"

#include "almanac/v1/admin_service.pb.h"
#include "shared/base/text/unicode.hpp"
#include "shared/rpc/target.hpp"
#include "shared/wire/sky/request.hpp"

namespace almanac::ctl {
namespace {

constexpr std::chrono::seconds kQueryTimeout{30};

// A change may queue behind a long advance. A server that has died is noticed by keepalive pings.
constexpr std::chrono::hours kChangeTimeout{6};

}  // namespace

void Session::connect() {
  const std::filesystem::path folder = options.data.value_or(rpc::default_data_folder());
  if (options.admin.empty()) {
    std::error_code error;
    if (!std::filesystem::exists(folder / rpc::kEndpointsFile, error) && !error) {
      throw Failed({.code = "UNAVAILABLE",
                    .reason = "unavailable",
                    .message = fmt::format(
                        "no server is running on the data folder {}; start "
                        "almanac-server, or name one with --data, or with --admin and --token-file",
                        text::printable(folder.string()))});
    }
    const auto endpoints = or_fail(rpc::read_endpoints(folder));
    if (endpoints.admin.empty()) {
      throw Failed({.code = "UNAVAILABLE",
                    .reason = "unavailable",
                    .message = fmt::format(
                        "{} is the folder of a relay, which has no admin port; name the server's",
                        text::printable(folder.string()))});
    }
    options.admin = rpc::local_target(endpoints, endpoints.admin);
    or_fail(rpc::parse_target(options.admin));
  }
  rpc::route_grpc_log(nullptr);
  caller_ = {
      .channel = rpc::connect(options.admin),
      .service = "AdminService",
      .token = or_fail(rpc::read_token(options.token_file.value_or(folder / rpc::kTokenFile)))};
}

// A server ignores a field that it does not know, so an older one would take a dry run for the real
// thing.
void Session::check_version() {
  try {
    if (ask<v1::GetStatusResponse>(v1::GetStatusRequest()).api_level() >= wire::kApiLevel) return;
  } catch (const Failed& failed) {
    // A server that knows scopes is new enough for all that a scope allows.
    if (failed.failure.reason == name(Reason::kOutOfScope)) return;
    throw;
  }
  or_fail<void>(refuse(Reason::kBadArgument,
                       "the server is older than this almanacctl; upgrade the server, or use the "
                       "almanacctl that came with it"));
}

const rpc::Caller& Session::caller() {
  if (!caller_.channel) {
    connect();
    check_version();
  }
  return caller_;
}

void Session::call(const google::protobuf::Message& request, google::protobuf::Message& reply,
                   const std::string& request_id) {
  if (!caller_.channel) {
    connect();
    if (request.GetDescriptor() != v1::GetStatusRequest::descriptor()) check_version();
  }
  caller_.timeout = request_id.empty() ? kQueryTimeout : std::chrono::seconds(kChangeTimeout);
  auto failure = caller_.call(request, reply);
  if (!failure) return;
  const bool was_lost = failure->code == "UNAVAILABLE" || failure->code == "DEADLINE_EXCEEDED" ||
                        failure->code == "UNIMPLEMENTED";
  const bool never_sent = failure->message.find("failed to connect") != std::string::npos ||
                          failure->code == "UNIMPLEMENTED";
  const bool is_unsure = failure->from_server ? failure->reason == name(Reason::kOutcomeUnknown)
                                              : was_lost && !never_sent;
  if (!failure->from_server && was_lost) {
    failure->message =
        fmt::format("no answer from an admin port at {}: {}. Is almanac-server running?",
                    rpc::host_and_port_of(options.admin), describe(*failure));
  }
  if (failure->reason == name(Reason::kNeedsRewind))
    failure->message += ". Add --rewind, and --dry-run to see what would go";
  if (is_unsure && !request_id.empty()) {
    failure->message += fmt::format(
        "\nTo make it take effect exactly once, repeat the command with --request-id {}",
        request_id);
  }
  throw Failed(*failure);
}

}  // namespace almanac::ctl
