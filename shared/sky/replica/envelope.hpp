// The bytes around a timeline's body: a signature, a version, a length and a checksum. They tell a
// file that is cut, damaged, newer or something else apart. docs/timeline.md specifies them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "shared/base/refusal/refusal.hpp"

namespace almanac::sky {

inline constexpr std::uint32_t kTimelineVersion = 1;
inline constexpr std::size_t kMaxTimelineBytes = std::size_t{1} << 30U;

std::string in_envelope(std::string_view body);
Result<std::string_view> body_of_timeline(std::string_view bytes);

inline tl::unexpected<Refusal> damaged_timeline(std::string_view cause) {
  return refuse(Reason::kBadTimeline, "this timeline is damaged: {}", cause);
}

inline tl::unexpected<Refusal> newer_timeline(std::string_view what, std::int64_t version) {
  return refuse(Reason::kNewerTimeline, "this timeline has {} {}, which needs a newer Almanac",
                what, version);
}

}  // namespace almanac::sky
