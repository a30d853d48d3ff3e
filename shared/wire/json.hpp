// JSON as the programs print it: one line, with the proto's field names and with defaults.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "shared/wire/channel.hpp"

namespace google::protobuf {
class Message;
}

namespace almanac::wire {

std::string to_json(const google::protobuf::Message& message);

std::string json_string(std::string_view text);

// The values are JSON already.
using JsonFields = std::vector<std::pair<std::string_view, std::string>>;
std::string json_object(const JsonFields& fields);
std::string json_list(const std::vector<std::string>& items);

// The value of a refusal's field `error`.
std::string to_json(const Failure& failure);

}  // namespace almanac::wire
