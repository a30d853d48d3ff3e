#include <google/protobuf/util/json_util.h>
#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <random>

#include "almanac/v1/admin_service.pb.h"
#include "almanac/v1/play_service.pb.h"
#include "almanac/v1/world_service.pb.h"
#include "shared/wire/json/json.hpp"

namespace almanac::wire {
namespace {

namespace pb = google::protobuf;

class MessageFiller {
 public:
  // NOLINTNEXTLINE(misc-no-recursion): it follows the nesting of the protos
  void fill(pb::Message& message) {
    const pb::Reflection& of = *message.GetReflection();
    for (int i = 0; i < message.GetDescriptor()->field_count(); ++i) {
      const auto* field = message.GetDescriptor()->field(i);
      // The library prints a map in no fixed order.
      const bool is_list = field->is_repeated() && !field->is_map();
      for (auto count = hash_() % (is_list ? 3 : 2); count > 0; --count) {
        if (field->message_type() == nullptr) {
          set(message, field);
        } else {
          fill(field->is_repeated() ? *of.AddMessage(&message, field)
                                    : *of.MutableMessage(&message, field));
        }
      }
    }
  }

 private:
  template <class Value>
  Value one_of(const std::vector<Value>& choices) {
    return choices[hash_() % choices.size()];
  }

  void set(pb::Message& message, const pb::FieldDescriptor* field) {
    const pb::Reflection& of = *message.GetReflection();
    const auto whole = static_cast<std::int64_t>(hash_()) >> hash_() % 64;
#define ALMANAC_SET(TYPE, Type, value)                               \
  if (field->cpp_type() == pb::FieldDescriptor::CPPTYPE_##TYPE)      \
  return field->is_repeated() ? of.Add##Type(&message, field, value) \
                              : of.Set##Type(&message, field, value)
    ALMANAC_SET(BOOL, Bool, whole % 2 == 0);
    ALMANAC_SET(INT32, Int32, static_cast<std::int32_t>(whole));
    ALMANAC_SET(UINT32, UInt32, static_cast<std::uint32_t>(whole));
    ALMANAC_SET(INT64, Int64, whole);
    ALMANAC_SET(UINT64, UInt64, whole);
    ALMANAC_SET(ENUM, EnumValue, static_cast<int>(hash_() % 12));
    const auto real = static_cast<double>(whole);
    ALMANAC_SET(DOUBLE, Double,
                one_of<double>({real, real / 1e6, real / 7, std::bit_cast<double>(hash_()), 1e15,
                                -0.0, NAN, -INFINITY}));
    ALMANAC_SET(FLOAT, Float, one_of<float>({0, -0.0F, -3, -11.5F, 0.1F, 1e-7F, NAN, INFINITY}));
    ALMANAC_SET(STRING, String,
                one_of<std::string>({"rain", "Ash & 'fall' /~", "<img src=x>", "\"\\",
                                     "\x1b[2J\n\x7f", "é\u2028🌧"}));
#undef ALMANAC_SET
    FAIL() << field->full_name();
  }

  std::mt19937_64 hash_{1};
};

TEST(MessageJson, IsWhatProtobufPrintsForEveryTypeOfMessage) {
  pb::util::JsonPrintOptions options;
  options.preserve_proto_field_names = true;
  options.always_print_primitive_fields = true;
  MessageFiller filler;
  for (const auto* file :
       {v1::GetSkyRequest::descriptor()->file(), v1::PlayRequest::descriptor()->file(),
        v1::GetStatusRequest::descriptor()->file()}) {
    for (int turn = 0; turn < 20 * file->message_type_count(); ++turn) {
      const std::unique_ptr<pb::Message> message(pb::MessageFactory::generated_factory()
                                                     ->GetPrototype(file->message_type(turn / 20))
                                                     ->New());
      if (turn % 20 > 0) filler.fill(*message);
      std::string wanted;
      ASSERT_TRUE(pb::util::MessageToJsonString(*message, &wanted, options).ok());
      ASSERT_EQ(to_json(*message), wanted) << message->GetTypeName();
    }
  }
}

TEST(MessageJson, AFloatReadsBackTheSame) {
  std::mt19937 bits(1);
  v1::SampleColumn column;
  while (column.values_size() < 5'000) {
    if (const auto value = std::bit_cast<float>(static_cast<std::uint32_t>(bits()));
        std::isfinite(value))
      column.add_values(value);
  }
  v1::SampleColumn read;
  ASSERT_TRUE(pb::util::JsonStringToMessage(to_json(column), &read).ok());
  EXPECT_TRUE(std::ranges::equal(read.values(), column.values()));
}

}  // namespace
}  // namespace almanac::wire
