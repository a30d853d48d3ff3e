#include "server/net/grpc/request_bytes.hpp"

#include "server/net/listener/gzip.hpp"
#include "shared/rpc/request_size.hpp"

namespace almanac::net {
namespace {

// No message of protobuf begins like this, because its first tag would have the wire type 7.
constexpr std::string_view kGzipStart = "\x1f\x8b";

Result<void> parse_plain(google::protobuf::Message& request, std::string_view bytes) {
  if (request.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) return {};
  return refuse(Reason::kBadArgument, "the request is not a valid {}", request.GetTypeName());
}

}  // namespace

Result<void> parse_into(google::protobuf::Message& request, grpc::ByteBuffer& bytes) {
  const auto& type = *request.GetDescriptor();
  grpc::ByteBuffer taken;
  taken.Swap(&bytes);
  if (auto fits = rpc::check_request_size(type, taken.Length()); !fits) return fits;
  grpc::Slice whole;
  if (!taken.TrySingleSlice(&whole).ok() && !taken.DumpToSingleSlice(&whole).ok())
    return refuse(Reason::kBadArgument, "the call has no request");
  const std::string_view sent(reinterpret_cast<const char*>(whole.begin()), whole.size());
  if (!sent.starts_with(kGzipStart)) return parse_plain(request, sent);
  return gunzip(sent, rpc::max_request_bytes(type)).and_then([&](const std::string& inflated) {
    return parse_plain(request, inflated);
  });
}

}  // namespace almanac::net
