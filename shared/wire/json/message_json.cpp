// Prints a message as protobuf's own JSON printer would. That one converts the descriptors anew for
// each message, and takes twenty times as long as sending a frame does. This one reads the encoded
// bytes, which is quicker than reflection and spares a frame its parsing. The library still prints
// each value that needs escaping, and a test compares the two on every type of message.
#include <fmt/compile.h>
#include <fmt/format.h>
#include <google/protobuf/util/json_util.h>
#include <google/protobuf/wire_format_lite.h>
#include <google/protobuf/wrappers.pb.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>
#include <unordered_map>

#include "shared/wire/json/json.hpp"

namespace almanac::wire {
namespace {

namespace pb = google::protobuf;
using Field = pb::FieldDescriptor;
using Format = pb::internal::WireFormatLite;

// One encoded value: a number's bits, or the bytes of a text, a message or a packed list.
struct Encoded {
  std::uint64_t bits = 0;
  std::string_view bytes;

  bool is_present() const { return bytes.data() != nullptr; }
};

// Each takes something off the front of `rest`. What is cut short empties it.
[[gnu::always_inline]] inline std::string_view take_bytes(std::string_view& rest,
                                                          std::size_t count) {
  const std::string_view taken = rest.substr(0, count);
  rest.remove_prefix(taken.size());
  return taken;
}

[[gnu::always_inline]] inline std::uint64_t take_bits(std::string_view& rest,
                                                      Format::WireType type) {
  std::uint64_t bits = 0;
  if (type == Format::WIRETYPE_FIXED64 || type == Format::WIRETYPE_FIXED32) {
    static_assert(std::endian::native == std::endian::little);
    const auto bytes = take_bytes(rest, type == Format::WIRETYPE_FIXED64 ? 8 : 4);
    bytes.size() == 8 ? std::memcpy(&bits, bytes.data(), 8)
                      : std::memcpy(&bits, bytes.data(), bytes.size());
    return bits;
  }
  for (unsigned shift = 0; shift < 64 && !rest.empty(); shift += 7) {
    const auto byte = static_cast<std::uint8_t>(take_bytes(rest, 1).front());
    bits |= std::uint64_t{byte & 0x7fU} << shift;
    if (byte < 0x80) break;
  }
  return bits;
}

// Gives the field's number with its value.
[[gnu::always_inline]] inline std::pair<std::size_t, Encoded> take_field(std::string_view& rest) {
  const auto tag = static_cast<std::uint32_t>(take_bits(rest, Format::WIRETYPE_VARINT));
  const Format::WireType type = Format::GetTagWireType(tag);
  const std::uint64_t bits = take_bits(rest, type);
  return {static_cast<std::size_t>(Format::GetTagFieldNumber(tag)),
          {bits, take_bytes(rest, type == Format::WIRETYPE_LENGTH_DELIMITED ? bits : 0)}};
}

// What is needed to print one type of message.
struct Layout {
  struct Member {
    const Field* field;
    std::size_t number = static_cast<std::size_t>(field->number());
    std::string key = fmt::format("\"{}\":", field->name());
    Field::Type type = field->type();
    bool has_presence = field->has_presence();
    bool is_repeated = field->is_repeated();
    const Layout* nested = nullptr;
  };

  std::vector<Member> members;  // in the order in which they are printed
  std::vector<bool> is_list;    // by field number
};

// NOLINTNEXTLINE(misc-no-recursion): it follows the nesting of the protos
const Layout& layout_of(const pb::Descriptor& type) {
  thread_local std::unordered_map<const pb::Descriptor*, Layout> known;
  const auto [slot, is_new] = known.try_emplace(&type);
  Layout& layout = slot->second;
  if (!is_new) return layout;
  for (int i = 0; i < type.field_count(); ++i) {
    Layout::Member& member = layout.members.emplace_back(Layout::Member{type.field(i)});
    if (const auto* nested = member.field->message_type()) member.nested = &layout_of(*nested);
    layout.is_list.resize(std::max(layout.is_list.size(), member.number + 1));
    layout.is_list[member.number] = member.is_repeated;
  }
  // Scalars that are optional, or in a oneof, come last.
  std::ranges::stable_sort(layout.members, {}, [](const Layout::Member& member) {
    return member.has_presence && member.nested == nullptr ? member.number : 0;
  });
  return layout;
}

class Printer {
 public:
  explicit Printer(std::size_t encoded_bytes) : text_(4 * encoded_bytes + 256, '\0') {
    found_.reserve(128);
  }

  std::string finish() && {
    text_.resize(size_);
    return std::move(text_);
  }

  // NOLINTBEGIN(misc-no-recursion): it follows the nesting of the protos
  void message(const Layout& layout, std::string_view bytes) {
    const std::size_t first = found_.size();
    const std::size_t numbers = layout.is_list.size();
    found_.resize(first + numbers);
    while (!bytes.empty()) {
      const std::string_view::iterator start = bytes.begin();
      const auto [number, encoded] = take_field(bytes);
      if (number >= numbers) continue;
      Encoded& found = found_[first + number];
      if (layout.is_list[number]) {
        found.bytes = {found.is_present() ? found.bytes.begin() : start, bytes.begin()};
      } else {
        found = encoded;
      }
    }
    put('{');
    for (const Layout::Member& member : layout.members) {
      const Encoded found = found_[first + member.number];
      if (member.has_presence && !found.is_present()) continue;
      put(member.key);
      if (!member.is_repeated) {
        value(member, found);
      } else if (member.field->is_map()) {
        map(member, found.bytes);
      } else {
        list(member, found.bytes);
      }
      put(',');
    }
    close_with('}');
    found_.resize(first);
  }

 private:
  static constexpr std::size_t kLongestNumber = 32;

  void list(const Layout::Member& member, std::string_view fields) {
    const auto wire_type =
        Format::WireTypeForFieldType(static_cast<Format::FieldType>(member.type));
    const auto add = [&](const Encoded& item) {
      value(member, item);
      put(',');
    };
    put('[');
    while (!fields.empty()) {
      auto [number, item] = take_field(fields);
      if (number != member.number) continue;
      if (wire_type == Format::WIRETYPE_LENGTH_DELIMITED || item.bytes.empty()) {
        add(item);
      } else {
        while (!item.bytes.empty()) add({take_bits(item.bytes, wire_type)});
      }
    }
    close_with(']');
  }

  // In the order of its keys, which are all strings in our protos.
  void map(const Layout::Member& member, std::string_view fields) {
    std::vector<std::string> entries;
    while (!fields.empty()) {
      auto [number, entry] = take_field(fields);
      if (number != member.number) continue;
      Printer printer(entry.bytes.size());
      printer.value(member.nested->members.front(), take_field(entry.bytes).second);
      printer.put(':');
      printer.value(member.nested->members.back(), take_field(entry.bytes).second);
      entries.push_back(std::move(printer).finish());
    }
    std::ranges::sort(entries);
    put('{');
    for (const std::string& entry : entries) put(entry + ',');
    close_with('}');
  }

  void value(const Layout::Member& member, const Encoded& encoded) {
    const auto [bits, bytes] = encoded;
    const auto low = static_cast<std::uint32_t>(bits);
    switch (member.type) {
      case Field::TYPE_BOOL:
        return put(bits != 0 ? "true" : "false");
      case Field::TYPE_INT32:
      case Field::TYPE_SFIXED32:
        return number(static_cast<std::int32_t>(low));
      case Field::TYPE_SINT32:
        return number(Format::ZigZagDecode32(low));
      case Field::TYPE_UINT32:
      case Field::TYPE_FIXED32:
        return number(low);
      case Field::TYPE_INT64:
      case Field::TYPE_SFIXED64:
        return word(fmt::format_int(static_cast<std::int64_t>(bits)).c_str());
      case Field::TYPE_SINT64:
        return word(fmt::format_int(Format::ZigZagDecode64(bits)).c_str());
      case Field::TYPE_UINT64:
      case Field::TYPE_FIXED64:
        return word(fmt::format_int(bits).c_str());
      case Field::TYPE_FLOAT:
        return real(std::bit_cast<float>(low));
      case Field::TYPE_DOUBLE:
        return real(std::bit_cast<double>(bits));
      case Field::TYPE_MESSAGE:
      case Field::TYPE_GROUP:
        return message(*member.nested, bytes);
      case Field::TYPE_STRING:
        return text(bytes);
      case Field::TYPE_BYTES:
        return by_library<pb::BytesValue>(std::string(bytes));
      case Field::TYPE_ENUM: {
        const auto* known = member.field->enum_type()->FindValueByNumber(static_cast<int>(low));
        return known != nullptr ? word(known->name()) : number(static_cast<int>(low));
      }
    }
  }
  // NOLINTEND(misc-no-recursion)

  template <class Wrapper>
  void by_library(const auto& value) {
    Wrapper wrapped;
    wrapped.set_value(value);
    std::string json;
    static_cast<void>(pb::util::MessageToJsonString(wrapped, &json));
    put(json);
  }

  void text(std::string_view text) {
    const auto is_plain = [](char byte) {
      return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\' && byte != '<' &&
             byte != '>';
    };
    std::ranges::all_of(text, is_plain) ? word(text)
                                        : by_library<pb::StringValue>(std::string(text));
  }

  // With the fewest digits that read back as the same float, where protobuf prints 6 or else 9.
  void real(float real) {
    if (!std::isfinite(real)) return by_library<pb::FloatValue>(real);
    const int whole = std::abs(real) < 1e6F ? static_cast<int>(real) : 0;
    const bool is_whole = std::bit_cast<int>(static_cast<float>(whole)) == std::bit_cast<int>(real);
    is_whole ? number(whole) : number(real);
  }

  // With 15 digits if those read back as the same number, and otherwise with 17.
  void real(double real) {
    if (!std::isfinite(real)) return by_library<pb::DoubleValue>(real);
    if (in_millionths(real)) return;
    // The same figures recur from one zone's frame to the next, such as the sun's.
    struct Printed {
      std::uint64_t bits = 0;  // those of 0, which never comes here
      std::string digits;
    };
    thread_local std::array<Printed, 256> lately;
    const auto bits = std::bit_cast<std::uint64_t>(real);
    Printed& printed = lately[bits * 0x9e3779b97f4a7c15U >> 56U];
    if (std::exchange(printed.bits, bits) != bits) {
      std::array<char, kLongestNumber> digits{};
      const auto with = [&](int precision) {
        return std::to_chars(digits.begin(), digits.end(), real, std::chars_format::general,
                             precision)
            .ptr;
      };
      char* end = with(15);
      double read_back = 0;
      std::from_chars(digits.begin(), end, read_back);
      printed.digits.assign(digits.begin(), read_back == real ? end : with(17));
    }
    put(printed.digits);
  }

  // Most of our figures are whole millionths. Prints one that is, unless it needs an exponent.
  bool in_millionths(double real) {
    constexpr std::int64_t kMillion = 1'000'000;
    const double size = std::abs(real);
    if (size >= 1e9 || (size < 1e-4 && real != 0)) return false;
    const auto millionths = static_cast<std::int64_t>(std::rint(size * kMillion));
    if (static_cast<double>(millionths) / kMillion != size) return false;
    if (std::signbit(real)) put('-');
    number(millionths / kMillion);
    if (millionths % kMillion == 0) return true;
    const std::size_t point = size_;
    number(kMillion + millionths % kMillion);
    text_[point] = '.';
    while (text_[size_ - 1] == '0') --size_;
    return true;
  }

  void number(auto number) {
    char* start = room_for(kLongestNumber);
    size_ += static_cast<std::size_t>(fmt::format_to(start, FMT_COMPILE("{}"), number) - start);
  }

  void word(std::string_view word) {
    put('"');
    put(word);
    put('"');
  }

  // Replaces the comma after the last member, if there was one.
  void close_with(char bracket) {
    if (text_[size_ - 1] == ',') --size_;
    put(bracket);
  }

  void put(char byte) {
    *room_for(1) = byte;
    ++size_;
  }

  void put(std::string_view bytes) {
    std::ranges::copy(bytes, room_for(bytes.size()));
    size_ += bytes.size();
  }

  char* room_for(std::size_t bytes) {
    if (size_ + bytes > text_.size()) text_.resize(2 * (size_ + bytes));
    return &text_[size_];
  }

  std::string text_;  // longer than what has been printed, since appending to a string is slow
  std::size_t size_ = 0;

  // For each message being printed, by field number. A list has the bytes from the first field
  // with that number through the last.
  std::vector<Encoded> found_;
};

}  // namespace

std::string to_json(const pb::Descriptor& type, std::string_view bytes) {
  Printer printer(bytes.size());
  printer.message(layout_of(type), bytes);
  return std::move(printer).finish();
}

std::string to_json(const pb::Message& message) {
  return to_json(*message.GetDescriptor(), message.SerializeAsString());
}

}  // namespace almanac::wire
