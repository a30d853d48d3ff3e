// JSON as the programs print it: one line, with fields in the order in which they were added.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "shared/wire/failure/failure.hpp"

namespace google::protobuf {
class Descriptor;
class Message;
}  // namespace google::protobuf

namespace almanac::wire {

using Json = nlohmann::ordered_json;

// Uses the proto's field names, and includes fields that have their default value.
std::string to_json(const google::protobuf::Message& message);

// The same for a message as protobuf has serialised it.
std::string to_json(const google::protobuf::Descriptor& type, std::string_view bytes);

// The same, as a value to put inside other JSON.
Json json_value(const google::protobuf::Message& message);

// The value of the `error` field that is printed for a failed call.
Json json_value(const Failure& failure);

// A whole number is printed with no ".0", as protobuf prints it.
Json json_number(double number);

// A byte that is not UTF-8 becomes U+FFFD.
std::string json_line(const Json& value);

}  // namespace almanac::wire
