#include "shared/wire/json/json.hpp"

#include <nlohmann/json.hpp>

#include <cmath>

namespace almanac::wire {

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
