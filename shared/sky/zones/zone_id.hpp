// A zone's identity: its id with A-Z in lower case, so that recasing an id changes no weather.
#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

#include "shared/base/text/unicode.hpp"

namespace almanac::sky {

// A zone's place in its revision: 0 for "default", and then the world file's order.
enum class ZoneNumber : std::uint16_t { kUnzoned };

class ZoneId {
 public:
  explicit ZoneId(std::string_view id) : key_(text::ascii_lower(id)) {}

  // The ground that no zone covers.
  static const ZoneId& unzoned() {
    static const ZoneId kId("default");
    return kId;
  }

  // What an override names to cover every zone.
  static const ZoneId& all() {
    static const ZoneId kId("all");
    return kId;
  }

  // What an override that travels has in place of a zone.
  static const ZoneId& none() {
    static const ZoneId kId("");
    return kId;
  }

  const std::string& key() const { return key_; }
  std::strong_ordering operator<=>(const ZoneId&) const = default;

 private:
  std::string key_;
};

}  // namespace almanac::sky

template <>
struct std::hash<almanac::sky::ZoneId> {
  std::size_t operator()(const almanac::sky::ZoneId& id) const {
    return std::hash<std::string>{}(id.key());
  }
};
