#include "server/net/listener/gzip.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <memory>

namespace almanac::net {

Result<std::string> gunzip(std::string_view compressed, std::size_t most_bytes) {
  constexpr int kGzipOnly = 16 + MAX_WBITS;
  if (compressed.empty()) return "";
  z_stream stream{.next_in = reinterpret_cast<const Bytef*>(compressed.data()),
                  .avail_in = static_cast<uInt>(compressed.size())};
  if (inflateInit2(&stream, kGzipOnly) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> owned(&stream, inflateEnd);
  std::string bytes;
  int status = Z_OK;
  while (status == Z_OK && stream.avail_out == 0 && bytes.size() <= most_bytes) {
    bytes.resize(std::min(4 * std::max(bytes.size(), compressed.size()), most_bytes + 1));
    stream.next_out = reinterpret_cast<Bytef*>(bytes.data()) + stream.total_out;
    stream.avail_out = static_cast<uInt>(bytes.size() - stream.total_out);
    status = inflate(&stream, Z_NO_FLUSH);
  }
  if (stream.total_out > most_bytes)
    return refuse(Reason::kOverLimit, "this request's body has at most {} bytes, once inflated",
                  most_bytes);
  if (status != Z_STREAM_END || stream.avail_in > 0)
    return refuse(Reason::kBadArgument, "the body is said to be gzip, but is not one whole member");
  bytes.resize(stream.total_out);
  return bytes;
}

}  // namespace almanac::net
