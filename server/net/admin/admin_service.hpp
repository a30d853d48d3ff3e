// AdminService over gRPC. It forwards calls to AdminApi and turns refusals into gRPC statuses.
// Each call or stream holds one of gRPC's own threads.
#pragma once

#include <condition_variable>
#include <mutex>

#include "almanac/v1/admin_service.grpc.pb.h"
#include "server/api/admin/admin_api.hpp"
#include "server/net/grpc/caller.hpp"
#include "server/net/listener/admission_control.hpp"
#include "shared/rpc/request_size.hpp"

namespace almanac::net {

class AdminService final : public v1::AdminService::Service {
 public:
  explicit AdminService(api::AdminApi& admin) : admin_(admin) {}

#define ALMANAC_ROUTE(Name, handler, scope)                                                        \
  grpc::Status Name(grpc::ServerContext* context, const v1::Name##Request* request,                \
                    v1::Name##Response* reply) override {                                          \
    auto result =                                                                                  \
        check_size(*request).and_then([&] { return admin_.call(caller_of(*context), *request); }); \
    if (!result) return rpc::to_status(result.error(), *context);                                  \
    *reply = std::move(*result);                                                                   \
    return grpc::Status::OK;                                                                       \
  }
  ALMANAC_ADMIN_CALLS(ALMANAC_ROUTE)
#undef ALMANAC_ROUTE

  grpc::Status Backup(grpc::ServerContext* context, const v1::BackupRequest* request,
                      grpc::ServerWriter<v1::BackupResponse>* writer) override {
    if (const auto fits = check_size(*request); !fits)
      return rpc::to_status(fits.error(), *context);
    bool is_open = true;
    const auto sent = admin_.backup(caller_of(*context), *request, [&](const auto& part) {
      return is_open = writer->Write(part);
    });
    if (!sent) return rpc::to_status(sent.error(), *context);
    return is_open ? grpc::Status::OK : grpc::Status::CANCELLED;
  }

  grpc::Status WatchTimeline(grpc::ServerContext* context, const v1::WatchTimelineRequest* request,
                             grpc::ServerWriter<v1::WatchTimelineResponse>* writer) override {
    constexpr std::chrono::milliseconds kCancelPoll{250};
    const auto stream = check_size(*request).and_then(
        [&] { return admin_.watch_timeline(caller_of(*context), *request); });
    if (!stream) return rpc::to_status(stream.error(), *context);
    for (std::int64_t seen = wakes_; !context->IsCancelled(); seen = wakes_) {
      if (is_ending_) return rpc::to_status(server_is_stopping(), *context);
      const auto now = std::chrono::steady_clock::now();
      const auto next = (*stream)->next(now);
      if (!next) return rpc::to_status(next.error(), *context);
      if (const auto& message = *next) {
        if (!writer->Write(*message)) break;
        continue;
      }
      std::unique_lock lock(mutex_);
      woken_.wait_until(lock, std::min((*stream)->next_heartbeat(), now + kCancelPoll),
                        [&] { return wakes_ != seen; });
    }
    return grpc::Status::CANCELLED;
  }

  // Call when the world has changed.
  void wake() {
    const std::scoped_lock lock(mutex_);
    ++wakes_;
    woken_.notify_all();
  }

  void end_streams() {
    is_ending_ = true;
    wake();
  }

 private:
  static Result<void> check_size(const google::protobuf::Message& request) {
    return rpc::check_request_size(*request.GetDescriptor(), request.ByteSizeLong());
  }

  static api::Caller caller_of(const grpc::ServerContext& context) {
    return {bearer_of(context), [&context] { return context.IsCancelled(); }};
  }

  api::AdminApi& admin_;
  std::mutex mutex_;
  std::condition_variable woken_;
  std::atomic<std::int64_t> wakes_ = 0;
  std::atomic<bool> is_ending_ = false;
};

}  // namespace almanac::net
