// Cutting a message into parts, and putting it together again.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace almanac::bus {

inline constexpr std::size_t kMaxMessageBytes = 48 << 20;

// Each is an encoded RelayPart of at most `most` bytes.
std::vector<std::string> cut_into_parts(std::string_view message, std::uint64_t id,
                                        std::size_t most);

// Parts come in order or not at all. A message that lacks one is dropped.
class Assembly {
 public:
  // The whole message, if this part ends it.
  std::optional<std::string> add(std::string_view part);

 private:
  std::uint64_t id_ = 0;
  int next_index_ = 0;
  std::string bytes_;
};

}  // namespace almanac::bus
