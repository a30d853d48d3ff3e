#include "server/net/gateway/gzip.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include "shared/rpc/channel.hpp"

namespace almanac::net::gateway {

Result<std::string> gunzip(std::string_view compressed) {
  constexpr int kGzipOnly = 16 + MAX_WBITS;
  if (compressed.empty()) return "";
  std::string bytes(rpc::kMaxRequestBytes + 1, '\0');
  z_stream stream{.next_in = reinterpret_cast<const Bytef*>(compressed.data()),
                  .avail_in = static_cast<uInt>(compressed.size()),
                  .next_out = reinterpret_cast<Bytef*>(bytes.data()),
                  .avail_out = static_cast<uInt>(bytes.size())};
  if (inflateInit2(&stream, kGzipOnly) != Z_OK) throw std::bad_alloc();
  const int status = inflate(&stream, Z_FINISH);
  inflateEnd(&stream);
  if (stream.avail_out == 0)
    return refuse(Reason::kOverLimit, "a request's body has at most {} bytes, once inflated",
                  rpc::kMaxRequestBytes);
  if (status != Z_STREAM_END || stream.avail_in > 0)
    return refuse(Reason::kBadArgument, "the body is said to be gzip, but is not one whole member");
  return bytes.substr(0, stream.total_out);
}

}  // namespace almanac::net::gateway
