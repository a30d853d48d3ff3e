// Lengths as WebSocket frames and Connect's envelopes write them, in up to eight bytes.
#pragma once

#include <boost/endian/conversion.hpp>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

namespace almanac::net::http {

inline std::string to_big_endian(std::uint64_t number, std::size_t size) {
  const auto swapped = boost::endian::native_to_big(number);
  return {reinterpret_cast<const char*>(&swapped) + sizeof swapped - size, size};
}

inline std::uint64_t from_big_endian(std::string_view bytes) {
  std::uint64_t swapped = 0;
  std::memcpy(reinterpret_cast<char*>(&swapped) + sizeof swapped - bytes.size(), bytes.data(),
              bytes.size());
  return boost::endian::big_to_native(swapped);
}

}  // namespace almanac::net::http
