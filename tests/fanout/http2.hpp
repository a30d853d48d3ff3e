// Just enough HTTP/2 to be the client of one gRPC stream.
#pragma once

#include <string>
#include <string_view>

namespace almanac::test {

// Opens the connection and the stream. One that stalls has room for only a few frames, so that the
// server soon feels it.
std::string open_grpc_stream(const std::string& path, bool stalls = false);
std::string grpc_message(const std::string& bytes, bool is_last = false);

// Takes one frame off the front, and gives its length, or 0 if it is not all there. What it carries
// for the stream goes to `data`, and what must be sent in answer to `reply`.
std::size_t take_http2(std::string_view received, std::string_view& data, std::string& reply);

}  // namespace almanac::test
