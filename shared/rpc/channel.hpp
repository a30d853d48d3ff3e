// The gRPC settings that the server and its clients must agree on, and refusals as statuses.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "shared/wire/failure/failure.hpp"

namespace grpc {
class Channel;
class ClientContext;
class ServerBuilder;
class ServerContextBase;
class Status;
}  // namespace grpc

namespace almanac::rpc {

using wire::Failure;

inline constexpr int kMaxRequestBytes = 64 << 10;

// Creates a channel with its own connection, which ignores proxy variables and retries at least
// every 2 s. Throws if parse_target() refuses `address`.
std::shared_ptr<grpc::Channel> connect(const std::string& address);

void configure(grpc::ServerBuilder& builder);

// Sends gRPC's own log lines to `sink`, or nowhere. They would garble a terminal.
void route_grpc_log(void (*sink)(const char* message));

// Also sets the trailer `almanac-reason`, and counts the refusal.
grpc::Status to_status(const Refusal& refusal, grpc::ServerContextBase& context);

Failure to_failure(const grpc::Status& status, const grpc::ClientContext& context);

// A refusal as a server sends it, with a very long message cut short. It is counted in
// refusals_sent().
Failure count_as_sent(const Refusal& refusal);
std::map<Reason, std::int64_t> refusals_sent();

}  // namespace almanac::rpc
