#include "shared/wire/json.hpp"

#include <fmt/format.h>
#include <google/protobuf/struct.pb.h>
#include <google/protobuf/util/json_util.h>

#include "shared/text/unicode.hpp"

namespace almanac::wire {

std::string to_json(const google::protobuf::Message& message) {
  google::protobuf::util::JsonPrintOptions options;
  options.preserve_proto_field_names = true;
  options.always_print_primitive_fields = true;
  std::string json;
  static_cast<void>(google::protobuf::util::MessageToJsonString(message, &json, options));
  return json;
}

std::string json_string(std::string_view text) {
  google::protobuf::Value value;
  value.set_string_value(text::encode(text::decode(text)));
  return to_json(value);
}

std::string json_object(const JsonFields& fields) {
  std::vector<std::string> pairs;
  pairs.reserve(fields.size());
  for (const auto& [key, value] : fields) pairs.push_back(fmt::format(R"("{}":{})", key, value));
  return fmt::format("{{{}}}", fmt::join(pairs, ","));
}

std::string json_list(const std::vector<std::string>& items) {
  return fmt::format("[{}]", fmt::join(items, ","));
}

std::string to_json(const Failure& failure) {
  return json_object({{"code", json_string(failure.code)},
                      {"reason", json_string(failure.reason)},
                      {"message", json_string(failure.message)}});
}

}  // namespace almanac::wire
