// PlayService over gRPC. Inputs are posted to the world's thread. A writer thread encodes and
// writes the updates, so the world's thread never touches a socket.
#pragma once

#include <memory>

#include "server/engine/engine.hpp"
#include "server/net/listener/admission_control.hpp"

namespace grpc {
class Service;
}

namespace almanac::net {

// The service must outlive the gRPC server that it is registered with.
std::unique_ptr<grpc::Service> make_play_service(engine::Engine& engine,
                                                 AdmissionControl& admission);

}  // namespace almanac::net
