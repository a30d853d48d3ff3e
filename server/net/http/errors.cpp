#include "server/net/http/errors.hpp"

#include <map>
#include <nlohmann/json.hpp>

#include "shared/base/text/unicode.hpp"
#include "shared/rpc/channel.hpp"

namespace almanac::net::http {
namespace {

int status_of(std::string_view code) {
  static const std::map<std::string_view, int> statuses{
      {"invalid_argument", 400},   {"failed_precondition", 400},
      {"out_of_range", 400},       {"unauthenticated", 401},
      {"permission_denied", 403},  {"not_found", 404},
      {"already_exists", 409},     {"aborted", 409},
      {"resource_exhausted", 429}, {"unavailable", 503}};
  const auto found = statuses.find(code);
  return found == statuses.end() ? 500 : found->second;
}

}  // namespace

wire::Json error_of(const Refusal& refusal) {
  const wire::Failure sent = rpc::count_as_sent(refusal);
  return {
      {"code", text::ascii_lower(sent.code)}, {"message", sent.message}, {"reason", sent.reason}};
}

Response refusal_response(const Refusal& refusal, std::optional<int> status) {
  wire::Json error = error_of(refusal);
  // As in gRPC, "not_found" is kept for things in the world.
  if (status == 404) error["code"] = "unimplemented";
  Response response = response_of("application/json", wire::json_line(error) + "\n",
                                  status.value_or(status_of(error["code"].get<std::string>())));
  response.headers.emplace_back("Almanac-Reason", name(refusal.reason));
  if (response.status == 401) response.headers.emplace_back("WWW-Authenticate", "Bearer");
  return response;
}

Response event_source_refusal(const Refusal& refusal) {
  Response response = refusal_response(refusal);
  if (response.status != 429 && response.status != 503) return response;
  response.body.pop_back();
  return {200,
          {{"Content-Type", "text/event-stream"},
           {"Cache-Control", "no-store"},
           {"Almanac-Reason", std::string(name(refusal.reason))}},
          fmt::format("data: {{\"error\":{}}}\n\n", response.body)};
}

}  // namespace almanac::net::http
