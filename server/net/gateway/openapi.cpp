#include "server/net/gateway/openapi.hpp"

#include <google/protobuf/compiler/importer.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>

#include <nlohmann/json.hpp>

#include "server/net/embedded/files.hpp"
#include "shared/base/text/unicode.hpp"
#include "shared/wire/json/json.hpp"

namespace almanac::net::gateway {
namespace {

namespace pb = google::protobuf;
using wire::Json;

// Generated descriptors have no comments, so the protos are parsed again from their text.
class EmbeddedProtos final : public pb::compiler::SourceTree {
 public:
  pb::io::ZeroCopyInputStream* Open(const std::string& path) override {
    const auto content = embedded::proto_files().at(path);
    return new pb::io::ArrayInputStream(content.data(), static_cast<int>(content.size()));
  }
};

Json with_comment(Json described, const auto& descriptor) {
  pb::SourceLocation location;
  if (descriptor.GetSourceLocation(&location) && !location.leading_comments.empty()) {
    std::erase(location.leading_comments, '\n');
    described["description"] = text::trim(location.leading_comments);
  }
  return described;
}

Json reference_to(const std::string& name) { return {{"$ref", "#/components/schemas/" + name}}; }

Json content_of(std::string_view type, Json schema) {
  return {{type, {{"schema", std::move(schema)}}}};
}

Json error_schema() {
  const Json text{{"type", "string"}};
  return {{"type", "object"},
          {"description", "A refusal. In a stream it is the field `error` of the last message."},
          {"properties", {{"code", text}, {"message", text}, {"reason", text}}}};
}

// NOLINTBEGIN(misc-no-recursion): it follows the nesting of our own protos
class Description {
 public:
  Json path_of(const pb::MethodDescriptor& method, bool only_reads) {
    const Json request = schema_of(*method.input_type());
    const Json reply = schema_of(*method.output_type());
    if (method.client_streaming()) {
      Json get = operation(method, "", "101", "A WebSocket, with one JSON message in each frame.",
                           content_of("application/json", reply));
      get["x-websocket-request"] = request;
      return {{"get", get}};
    }
    const bool streams = method.server_streaming();
    const auto* posted = streams ? "application/connect+json" : "application/json";
    Json path{{"post", operation(method, "", "200", streams ? "A Connect stream." : "The reply.",
                                 content_of(posted, reply))}};
    path["post"]["requestBody"] = {{"required", true}, {"content", content_of(posted, request)}};
    if (!only_reads) return path;
    path["get"] = operation(method, "ByQuery", "200",
                            streams ? "Server-sent events, or a WebSocket." : "The reply.",
                            content_of(streams ? "text/event-stream" : "application/json", reply));
    add_parameters(path["get"]["parameters"] = Json::array(), *method.input_type(), "");
    return path;
  }

  Json schemas{{"Error", error_schema()}};

 private:
  static Json operation(const pb::MethodDescriptor& method, const std::string& suffix,
                        const std::string& status, std::string_view what, Json content) {
    return with_comment(
        {{"operationId", method.name() + suffix},
         {"tags", Json::array({method.service()->name()})},
         {"responses",
          {{status, {{"description", what}, {"content", std::move(content)}}},
           {"default",
            {{"description", "A refusal."},
             {"content", content_of("application/json", reference_to("Error"))}}}}}},
        method);
  }

  void add_parameters(Json& parameters, const pb::Descriptor& type, const std::string& prefix) {
    for (int i = 0; i < type.field_count(); ++i) {
      const auto& field = *type.field(i);
      if (field.message_type() != nullptr) {
        add_parameters(parameters, *field.message_type(), prefix + field.name() + ".");
      } else {
        parameters.push_back(with_comment(
            {{"name", prefix + field.name()}, {"in", "query"}, {"schema", schema_of(field)}},
            field));
      }
    }
  }

  Json schema_of(const pb::Descriptor& type) {
    if (!schemas.contains(type.name())) {
      schemas[type.name()] = nullptr;  // in case it contains itself
      Json properties = Json::object();
      for (int i = 0; i < type.field_count(); ++i)
        properties[type.field(i)->name()] = with_comment(schema_of(*type.field(i)), *type.field(i));
      schemas[type.name()] = with_comment({{"type", "object"}, {"properties", properties}}, type);
    }
    return reference_to(type.name());
  }

  Json schema_of(const pb::EnumDescriptor& type) {
    Json names = Json::array();
    for (int i = 0; i < type.value_count(); ++i) names.push_back(type.value(i)->name());
    schemas[type.name()] = with_comment({{"type", "string"}, {"enum", names}}, type);
    return reference_to(type.name());
  }

  Json schema_of(const pb::FieldDescriptor& field) {
    if (field.is_map())
      return {{"type", "object"},
              {"additionalProperties", schema_of(*field.message_type()->map_value())}};
    return field.is_repeated() ? Json{{"type", "array"}, {"items", value_of(field)}}
                               : value_of(field);
  }

  Json value_of(const pb::FieldDescriptor& field) {
    using Field = pb::FieldDescriptor;
    switch (field.cpp_type()) {
      case Field::CPPTYPE_MESSAGE:
        return schema_of(*field.message_type());
      case Field::CPPTYPE_ENUM:
        return schema_of(*field.enum_type());
      case Field::CPPTYPE_BOOL:
        return {{"type", "boolean"}};
      case Field::CPPTYPE_INT32:
      case Field::CPPTYPE_UINT32:
        return {{"type", "integer"}, {"format", field.cpp_type_name()}};
      case Field::CPPTYPE_INT64:
      case Field::CPPTYPE_UINT64:
        return {{"type", "string"}, {"format", field.cpp_type_name()}};
      case Field::CPPTYPE_DOUBLE:
      case Field::CPPTYPE_FLOAT:
        return {{"type", "number"}};
      case Field::CPPTYPE_STRING:
        break;
    }
    if (field.type() == Field::TYPE_BYTES)
      return {{"type", "string"}, {"contentEncoding", "base64"}};
    return {{"type", "string"}};
  }
};
// NOLINTEND(misc-no-recursion)

}  // namespace

std::string describe(const Routes& routes, Side side) {
  EmbeddedProtos protos;
  pb::compiler::Importer importer(&protos, nullptr);
  Description description;
  Json paths;
  for (const Route& route : routes) {
    importer.Import(route.method->file()->name());
    paths[route.path()] = description.path_of(
        *importer.pool()->FindMethodByName(route.method->full_name()), route.only_reads);
  }
  const auto scheme = [](const char* name) { return Json{{name, Json::array()}}; };
  Json schemes{{"bearer", {{"type", "http"}, {"scheme", "bearer"}}}};
  Json security = Json::array({scheme("bearer")});
  if (side == Side::kPlayers) {
    schemes["join_secret"] = {{"type", "apiKey"}, {"in", "query"}, {"name", "join_secret"}};
    security.push_back(scheme("join_secret"));
    security.push_back(Json::object());
  }
  const Json document{
      {"openapi", "3.1.0"},
      {"info",
       {{"title", side == Side::kAdmin ? "Almanac's admin port" : "Almanac"}, {"version", "v1"}}},
      {"servers", Json::array({{{"url", "."}}})},
      {"security", security},
      {"paths", paths},
      {"components", {{"schemas", description.schemas}, {"securitySchemes", schemes}}}};
  return wire::json_line(document) + "\n";
}

}  // namespace almanac::net::gateway
