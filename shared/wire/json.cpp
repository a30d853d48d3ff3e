#include "shared/wire/json.hpp"

#include <fmt/format.h>
#include <google/protobuf/util/json_util.h>
#include <nlohmann/json.hpp>

#include <cmath>

namespace almanac::wire {

std::string to_json(const google::protobuf::Message& message) {
  google::protobuf::util::JsonPrintOptions options;
  options.preserve_proto_field_names = true;
  options.always_print_primitive_fields = true;
  std::string json;
  static_cast<void>(google::protobuf::util::MessageToJsonString(message, &json, options));
  return json;
}

Json json_value(const google::protobuf::Message& message) { return Json::parse(to_json(message)); }

Json json_value(const Failure& failure) {
  return {{"code", failure.code}, {"reason", failure.reason}, {"message", failure.message}};
}

Json json_number(double number) {
  const bool is_whole = std::trunc(number) == number && std::abs(number) < 0x1p53;
  return is_whole ? Json(static_cast<std::int64_t>(number)) : Json(number);
}

std::string json_line(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace almanac::wire
