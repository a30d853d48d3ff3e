#include "client/net/timeline_reader.hpp"

#include <grpcpp/channel.h>

#include "almanac/v1/admin_service.grpc.pb.h"

namespace almanac::client {

std::optional<wire::Failure> read_timelines(const rpc::Caller& caller, const std::stop_token& stop,
                                            const std::function<bool(std::string_view)>& take) {
  grpc::ClientContext context;
  context.AddMetadata("authorization", "Bearer " + caller.token);
  v1::AdminService::Stub stub(caller.channel);
  const auto reader = stub.WatchTimeline(&context, {});
  const std::stop_callback cancel(stop, [&] { context.TryCancel(); });
  bool wants_more = true;
  std::string bytes;
  for (v1::WatchTimelineResponse part; wants_more && reader->Read(&part);) {
    bytes += part.data();
    if (!part.more()) wants_more = take(std::exchange(bytes, {}));
  }
  if (!wants_more) context.TryCancel();
  const grpc::Status status = reader->Finish();
  if (!wants_more || stop.stop_requested()) return std::nullopt;
  return rpc::to_failure(status, context);
}

}  // namespace almanac::client
