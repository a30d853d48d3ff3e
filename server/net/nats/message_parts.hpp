// Splits a message into parts that fit the NATS payload limit, and reassembles them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace almanac::net {

inline constexpr std::size_t kMaxMessageBytes = 48 << 20;

// Each part is an encoded RelayPart of at most `most` bytes.
std::vector<std::string> cut_into_parts(std::string_view message, std::uint64_t id,
                                        std::size_t most);

// Parts may be lost but never reordered. A message with a missing part is dropped.
class Reassembler {
 public:
  // The whole message, if this part ends it.
  std::optional<std::string> add(std::string_view part);

 private:
  std::uint64_t id_ = 0;
  int next_index_ = 0;
  std::string bytes_;
};

}  // namespace almanac::net
