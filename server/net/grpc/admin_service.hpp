// AdminService over gRPC. It only forwards calls to AdminApi and turns refusals into gRPC statuses.
#pragma once

#include "almanac/v1/admin_service.grpc.pb.h"
#include "server/api/admin/admin_api.hpp"
#include "server/net/grpc/caller.hpp"
#include "shared/rpc/request_size.hpp"

namespace almanac::net {

class AdminService final : public v1::AdminService::Service {
 public:
  explicit AdminService(api::AdminApi& admin) : admin_(admin) {}

#define ALMANAC_ROUTE(Name, handler)                                                               \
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

 private:
  static Result<void> check_size(const google::protobuf::Message& request) {
    return rpc::check_request_size(*request.GetDescriptor(), request.ByteSizeLong());
  }

  static api::Caller caller_of(const grpc::ServerContext& context) {
    return {bearer_of(context), [&context] { return context.IsCancelled(); }};
  }

  api::AdminApi& admin_;
};

}  // namespace almanac::net
