// Any body, behind a right checksum, is refused or gives a replica that can be queried. It is tried
// as a whole timeline, and as a change to the last one that loaded.
#include <cassert>

#include "shared/sky/queries/sample.hpp"
#include "shared/sky/queries/sky.hpp"
#include "shared/sky/replica/envelope.hpp"
#include "shared/sky/replica/replica.hpp"

namespace almanac {
namespace {

void query(const Result<sky::Replica>& replica) {
  if (!replica) return assert(text::is_utf8(replica.error().message));
  const sky::Timeline& timeline = replica->timeline();
  const GameTime last = timeline.calendar().last_moment();
  std::vector times{replica->clock().now, timeline.revisions.back().start};
  for (std::size_t i = 0; i < std::min<std::size_t>(timeline.overrides.size(), 4); ++i)
    times.push_back(std::min(timeline.overrides[i].span.start + kHour, last));
  for (const GameTime time : times) {
    sky_at(timeline, timeline.rules_at(time).zone_at({640, 480}), time);
    std::array<float, 4> values{};
    or_throw(sample(timeline, time, sky::RadarGrid{{0, 0, 1280, 960}, 2, 2},
                    std::array{sky::Column{sky::Field::kTemperatureC, values}}));
  }
}

}  // namespace
}  // namespace almanac

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  using namespace almanac;
  const std::string_view input(bytes, size);
  // An input is laid out as a timeline, whose envelope is made anew.
  constexpr std::size_t kHeaderBytes = 16;
  constexpr std::size_t kChecksumBytes = 8;
  if (size < kHeaderBytes + kChecksumBytes || size % 16 == 0) query(sky::Replica::load(input));
  if (size < kHeaderBytes + kChecksumBytes) return 0;
  const std::string whole =
      sky::in_envelope(input.substr(kHeaderBytes, size - kHeaderBytes - kChecksumBytes));
  const auto replica = sky::Replica::load(whole);
  query(replica);

  static std::optional<std::pair<sky::Replica, sky::Edition>> earlier;
  auto document = sky::read_timeline(whole);
  if (document && earlier) {
    document->world_id = earlier->first.world_id();
    document->follows = earlier->second;
    document->kept_revisions = size % (earlier->first.timeline().revisions.size() + 1);
    if (size % 3 == 0) document->revisions.clear();
    query(earlier->first.updated(write_timeline(*document)));
  }
  if (replica && document) earlier.emplace(*replica, document->edition);
  return 0;
}
