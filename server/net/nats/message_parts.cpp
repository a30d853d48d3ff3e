#include "server/net/nats/message_parts.hpp"

#include <utility>

#include "almanac/v1/relay.pb.h"

namespace almanac::net {

std::vector<std::string> cut_into_parts(std::string_view message, std::uint64_t id,
                                        std::size_t most) {
  constexpr std::size_t kOverhead = 32;
  const std::size_t room = std::max(most, 2 * kOverhead) - kOverhead;
  std::vector<std::string> parts;
  for (v1::RelayPart part; !part.is_last(); part.set_index(part.index() + 1)) {
    part.set_message_id(id);
    part.set_data(std::string(message.substr(0, room)));
    message.remove_prefix(part.data().size());
    part.set_is_last(message.empty());
    parts.push_back(part.SerializeAsString());
  }
  return parts;
}

std::optional<std::string> Reassembler::add(std::string_view part) {
  v1::RelayPart read;
  if (!read.ParseFromArray(part.data(), static_cast<int>(part.size()))) return std::nullopt;
  if (read.index() == 0 && read.is_last()) return std::move(*read.mutable_data());
  if (read.index() == 0) {
    *this = {};
    id_ = read.message_id();
  }
  if (read.message_id() != id_ || read.index() != next_index_ ||
      bytes_.size() + read.data().size() > kMaxMessageBytes)
    return std::nullopt;
  ++next_index_;
  bytes_ += read.data();
  if (!read.is_last()) return std::nullopt;
  return std::exchange(*this, {}).bytes_;
}

}  // namespace almanac::net
