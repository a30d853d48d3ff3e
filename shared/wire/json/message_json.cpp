// Prints a message as protobuf's own JSON printer would. That one converts the descriptors anew for
// each message, and takes twenty times as long as sending a frame does. It still prints each value
// that needs escaping, and a test compares the two on every type of message.
#include <fmt/compile.h>
#include <fmt/format.h>
#include <google/protobuf/reflection.h>
#include <google/protobuf/util/json_util.h>
#include <google/protobuf/wrappers.pb.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>

#include "shared/wire/json/json.hpp"

namespace almanac::wire {
namespace {

namespace pb = google::protobuf;
using Field = pb::FieldDescriptor;

constexpr int kNotRepeated = -1;
constexpr std::size_t kLongestFloat = 20;

template <class Wrapper>
void print_by_library(std::string& out, const auto& value) {
  Wrapper wrapped;
  wrapped.set_value(value);
  std::string json;
  static_cast<void>(pb::util::MessageToJsonString(wrapped, &json));
  out += json;
}

void print_word(std::string& out, std::string_view word) { (out += '"').append(word) += '"'; }

void print_text(std::string& out, const std::string& text) {
  const auto is_plain = [](char byte) {
    return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\' && byte != '<' && byte != '>';
  };
  std::ranges::all_of(text, is_plain) ? print_word(out, text)
                                      : print_by_library<pb::StringValue>(out, text);
}

// With 15 digits if those read back as the same number, and otherwise with 17.
void print_double(std::string& out, double number) {
  if (!std::isfinite(number)) return print_by_library<pb::DoubleValue>(out, number);
  if (std::abs(number) < 1e15 && number != 0 && std::trunc(number) == number)
    return void(out += fmt::format_int(static_cast<std::int64_t>(number)).c_str());
  std::array<char, 32> digits{};
  const auto with = [&](int precision) {
    return std::to_chars(digits.begin(), digits.end(), number, std::chars_format::general,
                         precision)
        .ptr;
  };
  char* end = with(15);
  double read_back = 0;
  std::from_chars(digits.begin(), end, read_back);
  out.append(digits.begin(), read_back == number ? end : with(17));
}

// With the fewest digits that read back as the same float, where protobuf prints 6 or else 9. It
// writes at most kLongestFloat characters, and returns their end.
char* write_float(char* out, float number) {
  if (std::abs(number) < 1e6F) {
    const auto whole = static_cast<int>(number);
    if (std::bit_cast<int>(static_cast<float>(whole)) == std::bit_cast<int>(number))
      return std::to_chars(out, out + kLongestFloat, whole).ptr;
  }
  if (std::isfinite(number)) return fmt::format_to(out, FMT_COMPILE("{}"), number);
  std::string word;
  print_by_library<pb::FloatValue>(word, number);
  return std::ranges::copy(word, out).out;
}

void print_float(std::string& out, float number) {
  std::array<char, kLongestFloat> digits{};
  out.append(digits.data(), write_float(digits.data(), number));
}

// Each is followed by a comma. A list may have many thousands, so they are written in place.
void print_floats(std::string& out, const pb::RepeatedFieldRef<float>& list) {
  const int count = list.size();
  const std::size_t start = out.size();
  out.resize(start + static_cast<std::size_t>(count) * (kLongestFloat + 1));
  char* next = out.data() + start;
  for (int i = 0; i < count; ++i) {
    next = write_float(next, list.Get(i));
    *next++ = ',';
  }
  out.resize(static_cast<std::size_t>(next - out.data()));
}

// NOLINTBEGIN(misc-no-recursion): it follows the nesting of the protos
void print_message(std::string& out, const pb::Message& message);

void print_value(std::string& out, const pb::Message& message, const Field* field, int index) {
  const pb::Reflection& of = *message.GetReflection();
#define ALMANAC_GET(Type)                               \
  (index == kNotRepeated ? of.Get##Type(message, field) \
                         : of.GetRepeated##Type(message, field, index))
  switch (field->cpp_type()) {
    case Field::CPPTYPE_BOOL:
      return void(out += ALMANAC_GET(Bool) ? "true" : "false");
    case Field::CPPTYPE_INT32:
      return void(out += fmt::format_int(ALMANAC_GET(Int32)).c_str());
    case Field::CPPTYPE_UINT32:
      return void(out += fmt::format_int(ALMANAC_GET(UInt32)).c_str());
    case Field::CPPTYPE_INT64:
      return print_word(out, fmt::format_int(ALMANAC_GET(Int64)).c_str());
    case Field::CPPTYPE_UINT64:
      return print_word(out, fmt::format_int(ALMANAC_GET(UInt64)).c_str());
    case Field::CPPTYPE_FLOAT:
      return print_float(out, ALMANAC_GET(Float));
    case Field::CPPTYPE_DOUBLE:
      return print_double(out, ALMANAC_GET(Double));
    case Field::CPPTYPE_MESSAGE:
      return print_message(out, ALMANAC_GET(Message));
    case Field::CPPTYPE_STRING:
      return field->type() == Field::TYPE_BYTES
                 ? print_by_library<pb::BytesValue>(out, ALMANAC_GET(String))
                 : print_text(out, ALMANAC_GET(String));
    case Field::CPPTYPE_ENUM: {
      const int number = ALMANAC_GET(EnumValue);
      const auto* known = field->enum_type()->FindValueByNumber(number);
      return known != nullptr ? print_word(out, known->name())
                              : void(out += std::to_string(number));
    }
  }
#undef ALMANAC_GET
}

// Replaces the comma after the last member, if there was one.
void close_with(std::string& out, char bracket) {
  if (out.back() == ',') out.pop_back();
  out += bracket;
}

// In the order of its keys, which are all strings in our protos.
void print_map(std::string& out, const pb::Message& message, const Field* field) {
  const pb::Reflection& of = *message.GetReflection();
  std::vector<std::string> members(static_cast<std::size_t>(of.FieldSize(message, field)));
  for (int i = 0; std::string & member : members) {
    const pb::Message& entry = of.GetRepeatedMessage(message, field, i++);
    print_value(member, entry, field->message_type()->map_key(), kNotRepeated);
    print_value(member += ':', entry, field->message_type()->map_value(), kNotRepeated);
  }
  std::ranges::sort(members);
  out += fmt::format("{{{}}}", fmt::join(members, ","));
}

void print_field(std::string& out, const pb::Message& message, const Field* field) {
  print_word(out, field->name());
  out += ':';
  if (field->is_map()) {
    print_map(out, message, field);
  } else if (field->is_repeated() && field->cpp_type() == Field::CPPTYPE_FLOAT) {
    print_floats(out += '[', message.GetReflection()->GetRepeatedFieldRef<float>(message, field));
    close_with(out, ']');
  } else if (field->is_repeated()) {
    out += '[';
    for (int i = 0, size = message.GetReflection()->FieldSize(message, field); i < size; ++i) {
      print_value(out, message, field, i);
      out += ',';
    }
    close_with(out, ']');
  } else {
    print_value(out, message, field, kNotRepeated);
  }
  out += ',';
}

void print_message(std::string& out, const pb::Message& message) {
  const pb::Descriptor& type = *message.GetDescriptor();
  const pb::Reflection& of = *message.GetReflection();
  std::vector<const Field*> last;  // scalars that are optional, or in a oneof
  out += '{';
  for (int i = 0; i < type.field_count(); ++i) {
    const Field* field = type.field(i);
    if (field->has_presence() && !of.HasField(message, field)) continue;
    const bool comes_last = field->has_presence() && field->message_type() == nullptr;
    comes_last ? last.push_back(field) : print_field(out, message, field);
  }
  std::ranges::sort(last, {}, &Field::number);
  for (const Field* field : last) print_field(out, message, field);
  close_with(out, '}');
}
// NOLINTEND(misc-no-recursion)

}  // namespace

std::string to_json(const pb::Message& message) {
  std::string json;
  print_message(json, message);
  return json;
}

}  // namespace almanac::wire
