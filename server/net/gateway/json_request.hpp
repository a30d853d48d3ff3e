// Reads a request from JSON, by its descriptor. It takes what protobuf's own parser takes, many
// times faster, and its refusals say what would be right. A test compares the two.
#pragma once

#include <google/protobuf/message.h>

#include "shared/base/refusal/refusal.hpp"

namespace almanac::net::gateway {

Result<void> from_json(std::string_view bytes, google::protobuf::Message& request);

// Takes both spellings of a name. `prefix` is the path to `type` from the request, such as
// "position.".
Result<const google::protobuf::FieldDescriptor*> field_named(
    const google::protobuf::Descriptor& type, const std::string& prefix, const std::string& name);

// The refusal of a plain value for a field that is a message.
tl::unexpected<Refusal> needs_its_parts(const google::protobuf::FieldDescriptor& field,
                                        const std::string& path);

}  // namespace almanac::net::gateway
