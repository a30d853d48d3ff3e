// PlayService over gRPC. Inputs are posted to the world's thread; a thread of its own encodes and
// writes the updates, so that the world's never touches a socket.
#pragma once

#include <memory>

#include "server/engine/engine.hpp"
#include "server/watch/gate.hpp"

namespace grpc {
class Service;
}

namespace almanac::rpc {

// It must outlive the server that it is registered with.
std::unique_ptr<grpc::Service> make_play_service(engine::Engine& engine, watch::Gate& gate);

}  // namespace almanac::rpc
