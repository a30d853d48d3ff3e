#include "shared/sky/replica/document.hpp"

#include <cmath>
#include <limits>
#include <protozero/pbf_reader.hpp>
#include <protozero/pbf_writer.hpp>

#include "shared/base/text/unicode.hpp"
#include "shared/sky/replica/envelope.hpp"
#include "shared/sky/time/calendar_rules.hpp"
#include "shared/sky/zones/cell.hpp"

namespace almanac::sky {
namespace {

using FieldNumber = protozero::pbf_tag_type;
using WireType = protozero::pbf_wire_type;

// What a whole number may be. The limits keep later arithmetic from overflowing.
struct Range {
  std::string_view what;
  std::int64_t least = 0;
  std::int64_t most = std::numeric_limits<std::int64_t>::max();
};

constexpr std::int64_t kLastMs = (std::int64_t{kMaxYears} * kMaxDaysPerYear * kDay).count();
constexpr Range kMoment{"a moment", 0, kLastMs};
constexpr Range kSize{"a count", 0, kMaxTimelineBytes};
constexpr Range kVersion{"a version", 0, std::numeric_limits<int>::max()};
constexpr Range kId{"an id"};

constexpr Range in_millionths(std::string_view what, double least, double most) {
  return {what, Micro(least).millionths(), Micro(most).millionths()};
}

constexpr Range kWind = in_millionths("a wind", 0, kMaxGivenWindMps);

// Each describe() names a message's fields to a `form`, which either writes or reads them.

void describe(auto& form, ServerClock& clock) {
  constexpr std::int64_t kYear10000 = 253'402'300'800'000;
  form.field(1, clock.epoch, kId);
  form.field(2, clock.sequence, kId);
  form.field(3, clock.now, kMoment);
  form.field(4, clock.utc, Range{"a real time", 0, kYear10000});
  form.field(5, clock.pace.scale);
  form.field(6, clock.pace.game_ms_per_second);
  form.field(7, clock.pace.paused, Range{"a flag", 0, 1});
}

void describe(auto& form, TimelineDocument::Zones& zones) {
  form.field(1, zones.id, kId);
  form.field(2, zones.text);
}

void describe(auto& form, TimelineDocument::Rules& rules) {
  form.field(1, rules.id, kId);
  form.field(2, rules.start, kMoment);
  form.field(3, rules.method, kVersion);
  form.field(4, rules.kept_head, kSize);
  form.field(5, rules.text);
  form.field(6, rules.kept_tail, kSize);
  form.field(7, rules.zone_list, kId);
  form.field(8, rules.patch.dropped, kSize);
  form.field(9, rules.patch.inserted_at, kSize);
  for (const Layer layer : kAll<Layer>) form.field(10U + raw(layer), rules.pictures[layer]);
}

void describe(auto& form, Path& path) {
  constexpr Range kCoordinate = in_millionths("a position", -kMaxCoordinate, kMaxCoordinate);
  form.field(1, path.x, kCoordinate);
  form.field(2, path.y, kCoordinate);
  form.field(3, path.radius, in_millionths("a radius", 0, kMaxRadius));
  form.field(4, path.toward_deg, in_millionths("a bearing", 0, 360));
  form.field(5, path.speed_tiles_per_hour, in_millionths("a speed", 0, kMaxSpeed));
}

// A Cyclone, with each point's x, y and wind in one list.
struct PackedCyclone {
  Cyclone cyclone;
  std::string_view name;
  std::vector<Micro> track;
};

void describe(auto& form, PackedCyclone& packed) {
  constexpr Range kAge{"a storm's age", 0, kMaxTravelTime.count()};
  constexpr Range kWidth = in_millionths("a radius", 0, kMaxRadius);
  Cyclone& cyclone = packed.cyclone;
  form.field(1, packed.name);
  form.field(2, cyclone.radius, kWidth);
  form.field(3, cyclone.eye, kWidth);
  form.field(4, cyclone.peak_mps, kWind);
  form.field(5, cyclone.cell_tiles, Range{"a cell", 1, 100'000});
  form.field(6, cyclone.is_southern, Range{"a flag", 0, 1});
  form.field(7, cyclone.life, kAge);
  form.field(8, cyclone.landfall, kAge);
  form.field(9, packed.track, in_millionths("a track", -2 * kMaxCoordinate, 2 * kMaxCoordinate));
}

void describe(auto& form, TimelineDocument::Forced& forced) {
  form.field(1, forced.id, kId);
  form.field(2, forced.zone);
  form.field(3, forced.state);
  form.field(4, forced.own_kind);
  form.field(5, forced.intensity, in_millionths("an intensity", 0, 1));
  form.field(6, forced.priority,
             Range{"a priority", std::numeric_limits<int>::min(), std::numeric_limits<int>::max()});
  form.field(7, forced.start, kMoment);
  form.field(8, forced.end, kMoment);
  form.field(9, forced.path);
  form.field(10, forced.given.temperature_c,
             in_millionths("a temperature", -kMaxGivenCelsius, kMaxGivenCelsius));
  form.field(11, forced.given.wind_mps, kWind);
  form.field(12, forced.given.wind_from_deg, in_millionths("a bearing", 0, 360));
  form.field(13, forced.given.wind_rise, Range{"a wind's rise", 0, kUsualWindRise.count()});
  form.field(14, forced.cyclone);
}

void describe(auto& form, TimelineDocument& document) {
  form.field(1, document.world_id);
  form.field(2, document.seed);
  form.field(3, document.roll_version, kVersion);
  form.field(4, document.clock);
  form.field(5, document.edition);
  form.field(6, document.follows);
  form.field(7, document.kept_revisions, kSize);
  form.field(8, document.zone_lists);
  form.field(9, document.revisions);
  form.field(10, document.overrides);
  form.field(11, document.erased_overrides, kId);
  form.field(12, document.pictures);
}

// With a Range, a value is an int64 in the proto. With none, an enumeration is a fixed64.
template <class Value>
constexpr bool kIsTime = std::is_same_v<Value, GameTime> || std::is_same_v<Value, UtcTime>;

template <class Value>
std::int64_t to_whole(Value value) {
  if constexpr (kIsTime<Value>) {
    return ms(value);
  } else if constexpr (std::is_same_v<Value, Micro>) {
    return value.millionths();
  } else if constexpr (std::is_same_v<Value, GameDuration>) {
    return value.count();
  } else {
    return static_cast<std::int64_t>(value);
  }
}

template <class Value>
Value from_whole(std::int64_t whole) {
  if constexpr (kIsTime<Value>) {
    return Value(std::chrono::milliseconds(whole));
  } else if constexpr (std::is_same_v<Value, Micro>) {
    return Micro::from_millionths(whole);
  } else {
    return static_cast<Value>(whole);
  }
}

class MessageWriter {
 public:
  template <class Message>
  static std::string write(Message& message) {
    std::string bytes;
    MessageWriter form(bytes);
    describe(form, message);
    return bytes;
  }

  template <class Value>
  void field(FieldNumber number, std::optional<Value>& value, auto... range) {
    if (value) put(number, *value, range...);
  }

  template <class Value>
  void field(FieldNumber number, std::vector<Value>& values, auto... range) {
    for (Value& value : values) put(number, value, range...);
  }

  // As in protobuf, a zero or an empty text is left out.
  template <class Value>
  void field(FieldNumber number, Value& value, auto... range) {
    if constexpr (std::equality_comparable<Value>) {
      if (value == Value()) return;
    }
    put(number, value, range...);
  }

 private:
  explicit MessageWriter(std::string& bytes) : out_(bytes) {}

  void put(FieldNumber number, auto value, Range /*range*/) {
    out_.add_int64(number, to_whole(value));
  }

  template <class Value>
  void put(FieldNumber number, Value& value) {
    if constexpr (std::is_same_v<Value, double>) {
      out_.add_double(number, value);
    } else if constexpr (std::is_enum_v<Value>) {
      out_.add_fixed64(number, raw(value));
    } else if constexpr (std::is_convertible_v<Value, std::string_view>) {
      out_.add_bytes(number, value.data(), value.size());
    } else {
      out_.add_message(number, write(value));
    }
  }

  protozero::pbf_writer out_;
};

// Throws std::runtime_error, or one of protozero's exceptions.
class MessageReader {
 public:
  template <class Message>
  static void read(protozero::pbf_reader in, Message& message) {
    while (in.next()) {
      MessageReader form(in);
      describe(form, message);
      if (!form.is_taken_) in.skip();
    }
  }

  template <class Value>
  void field(FieldNumber number, std::optional<Value>& value, auto... range) {
    if (is_at(number)) take(value.emplace(), range...);
  }

  template <class Value>
  void field(FieldNumber number, std::vector<Value>& values, Range range) {
    if (!is_at(number)) return;
    if (in_.wire_type() != WireType::length_delimited) return take(values.emplace_back(), range);
    for (const std::int64_t whole : in_.get_packed_int64())
      values.push_back(checked<Value>(whole, range));
  }

  void field(FieldNumber number, std::vector<std::string_view>& values) {
    constexpr std::size_t kShortestPicture = 8;
    if (!is_at(number)) return;
    take(values.emplace_back());
    if (values.back().size() < kShortestPicture) throw std::runtime_error("a picture is cut short");
  }

  // Every message that is listed has an id, and they rise. So a few bytes cannot ask for much room.
  template <class Value>
  void field(FieldNumber number, std::vector<Value>& values) {
    if (!is_at(number)) return;
    const std::int64_t before = values.empty() ? 0 : raw(values.back().id);
    take(values.emplace_back());
    if (raw(values.back().id) <= before) throw std::runtime_error("its ids are out of order");
  }

  void field(FieldNumber number, auto& value, auto... range) {
    if (is_at(number)) take(value, range...);
  }

 private:
  explicit MessageReader(protozero::pbf_reader& in) : in_(in) {}

  bool is_at(FieldNumber number) { return !is_taken_ && (is_taken_ = in_.tag() == number); }

  protozero::pbf_reader& expect(WireType type) {
    if (in_.wire_type() != type) throw std::runtime_error("a field has the wrong type");
    return in_;
  }

  template <class Value>
  static Value checked(std::int64_t whole, Range range) {
    if (whole >= range.least && whole <= range.most) return from_whole<Value>(whole);
    throw std::runtime_error(fmt::format("{} is out of range for {}", whole, range.what));
  }

  template <class Value>
  void take(Value& value, Range range) {
    value = checked<Value>(expect(WireType::varint).get_int64(), range);
  }

  template <class Value>
  void take(Value& value) {
    if constexpr (std::is_same_v<Value, double>) {
      constexpr double kFastest = 1e18;
      value = expect(WireType::fixed64).get_double();
      if (std::isnan(value) || value < 0 || value > kFastest)
        throw std::runtime_error(fmt::format("{} is out of range for a pace", value));
    } else if constexpr (std::is_enum_v<Value>) {
      value = Value{expect(WireType::fixed64).get_fixed64()};
    } else if constexpr (std::is_convertible_v<Value, std::string_view>) {
      const auto view = expect(WireType::length_delimited).get_view();
      value = Value(view.data(), view.size());
    } else {
      read(expect(WireType::length_delimited).get_message(), value);
    }
  }

  protozero::pbf_reader& in_;
  bool is_taken_ = false;
};

Result<void> read_message(std::string_view bytes, auto& message) {
  try {
    MessageReader::read({bytes.data(), bytes.size()}, message);
  } catch (const protozero::exception&) {
    return damaged_timeline("its body is not protobuf");
  } catch (const std::runtime_error& fault) {
    return damaged_timeline(fault.what());
  }
  return {};
}

}  // namespace

std::string write_cyclone(const Cyclone& cyclone) {
  PackedCyclone packed{cyclone, *cyclone.name};
  for (const auto& [x, y, wind_mps] : cyclone.track)
    packed.track.insert(packed.track.end(), {x, y, wind_mps});
  return MessageWriter::write(packed);
}

Result<Cyclone> read_cyclone(std::string_view bytes) {
  PackedCyclone packed;
  if (const auto read = read_message(bytes, packed); !read) return pass_on(read);
  auto& [cyclone, name, track] = packed;
  cyclone.name = SharedValue(text::printable(name));
  bool is_sound = track.size() % 3 == 0 && track.size() >= 6 &&
                  std::ssize(track) <= 3 * (kMostTrackLegs + 1) && cyclone.life > GameDuration(0) &&
                  cyclone.peak_mps > Micro() && cyclone.eye > Micro() &&
                  check_eye(cyclone.eye, cyclone.radius) && *cyclone.name == name;
  for (std::size_t i = 0; is_sound && i < track.size(); i += 3) {
    cyclone.track.push_back({track[i], track[i + 1], track[i + 2]});
    is_sound = track[i + 2] >= Micro() && track[i + 2] <= cyclone.peak_mps;
  }
  if (!is_sound) return damaged_timeline("a cyclone is impossible");
  return std::move(cyclone);
}

std::string write_timeline(TimelineDocument document) {
  return in_envelope(MessageWriter::write(document));
}

Result<TimelineDocument> read_timeline(std::string_view bytes) {
  const auto body = body_of_timeline(bytes);
  if (!body) return pass_on(body);
  TimelineDocument document{.clock = {.pace = {.scale = 0}}};
  return read_message(*body, document).map([&] { return std::move(document); });
}

}  // namespace almanac::sky
