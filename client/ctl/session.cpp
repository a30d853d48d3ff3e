#include "client/ctl/session.hpp"

#include <google/protobuf/struct.pb.h>
#include <google/protobuf/util/json_util.h>

#include <cstdlib>
#include <random>

#include "client/core/follower.hpp"
#include "shared/text/unicode.hpp"
#include "shared/wire/data_folder.hpp"

namespace almanac::ctl {
namespace {

constexpr std::chrono::seconds kQueryTimeout{30};

// A change may queue behind a long advance. A server that has died is noticed by keepalive pings.
constexpr std::chrono::hours kChangeTimeout{6};

}  // namespace

std::string to_json(const google::protobuf::Message& message) {
  google::protobuf::util::JsonPrintOptions options;
  options.preserve_proto_field_names = true;
  options.always_print_primitive_fields = true;
  std::string json;
  static_cast<void>(google::protobuf::util::MessageToJsonString(message, &json, options));
  return json;
}

std::string to_json(const wire::Failure& failure) {
  const auto quoted = [](const std::string& content) {
    google::protobuf::Value value;
    value.set_string_value(content);
    return to_json(value);
  };
  return fmt::format(R"({{"error":{{"code":{},"reason":{},"message":{}}}}})", quoted(failure.code),
                     quoted(failure.reason), quoted(failure.message));
}

std::string Session::new_request_id() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}{:08x}", random(), random(), random());
}

std::string Session::login_name() {
  for (const char* variable : {"SUDO_USER", "USER", "LOGNAME"}) {
    const char* name = secure_getenv(variable);
    if (name != nullptr && text::clean_line("", name, text::kMaxNameLength)) return name;
  }
  return "";
}

void Session::connect() {
  const std::filesystem::path folder = options.data.value_or(wire::default_data_folder());
  if (options.admin.empty()) {
    std::error_code error;
    if (!std::filesystem::exists(folder / wire::kEndpointsFile, error) && !error) {
      throw Failed({.code = "UNAVAILABLE",
                    .reason = "unavailable",
                    .message = fmt::format(
                        "no server is running on the data folder {}; start "
                        "almanac-server, or name one with --data, or with --admin and --token-file",
                        text::printable(folder.string()))});
    }
    options.admin = or_fail(wire::read_endpoints(folder)).admin;
    or_fail(wire::parse_address(options.admin));
  }
  wire::route_grpc_log(nullptr);
  caller_ = {
      .channel = wire::connect(options.admin),
      .service = "AdminService",
      .token = or_fail(wire::read_token(options.token_file.value_or(folder / wire::kTokenFile)))};
}

void Session::call(const google::protobuf::Message& request, google::protobuf::Message& reply,
                   const std::string& request_id) {
  if (!caller_.channel) connect();
  caller_.timeout = request_id.empty() ? kQueryTimeout : std::chrono::seconds(kChangeTimeout);
  auto failure = caller_.call(request, reply);
  if (!failure) return;
  const bool was_lost = failure->code == "UNAVAILABLE" || failure->code == "DEADLINE_EXCEEDED" ||
                        failure->code == "UNIMPLEMENTED";
  const bool never_sent = failure->message.find("failed to connect") != std::string::npos ||
                          failure->code == "UNIMPLEMENTED";
  const bool is_unsure = failure->from_server ? failure->reason == name(Reason::kOutcomeUnknown)
                                              : was_lost && !never_sent;
  if (!failure->from_server && was_lost) {
    failure->message =
        fmt::format("no answer from an admin port at {}: {}. Is almanac-server running?",
                    options.admin, client::describe(*failure));
  }
  if (is_unsure && !request_id.empty()) {
    failure->message += fmt::format(
        "\nTo make it take effect exactly once, repeat the command with --request-id {}",
        request_id);
  }
  throw Failed(*failure);
}

}  // namespace almanac::ctl
