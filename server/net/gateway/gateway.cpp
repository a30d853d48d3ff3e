#include "server/net/gateway/gateway.hpp"

#include "server/net/gateway/openapi.hpp"
#include "server/net/http/errors.hpp"
#include "server/net/listener/gzip.hpp"
#include "shared/base/text/unicode.hpp"

namespace almanac::net::gateway {
namespace {

using http::refusal_response;
using http::response_of;

const http::Fields& any_origin() {
  static const http::Fields kHeaders{{"Access-Control-Allow-Origin", "*"},
                                     {"Access-Control-Expose-Headers", "Almanac-Reason"}};
  return kHeaders;
}

http::Fields headers_of(Side side) {
  http::Fields headers = side == Side::kPlayers ? any_origin() : http::Fields();
  headers.emplace_back("X-Content-Type-Options", "nosniff");
  return headers;
}

http::Response preflight(Side side) {
  http::Fields headers = side == Side::kAdmin ? any_origin() : http::Fields();
  headers.insert(headers.end(), {{"Access-Control-Allow-Methods", "GET, POST"},
                                 {"Access-Control-Allow-Headers", "*, Authorization"},
                                 {"Access-Control-Max-Age", "7200"}});
  return {204, std::move(headers)};
}

std::string media_type_of(const http::Request& request) {
  const auto type = request.header("content-type");
  return text::ascii_lower(text::trim(type.substr(0, type.find(';'))));
}

// Connect has a header of its own for the messages of a stream.
std::string coding_of(const Route& route, const http::Request& request) {
  const auto coding = text::ascii_lower(
      text::trim(request.header(route.open ? "connect-content-encoding" : "content-encoding")));
  return coding == "identity" ? "" : coding;
}

http::Response wrong_method(std::string allowed, std::string why) {
  http::Response response = refusal_response({Reason::kBadArgument, std::move(why)}, 405);
  response.headers.emplace_back("Allow", std::move(allowed));
  return response;
}

// The response that refuses a request whose form does not suit the call, if it does not.
std::optional<http::Response> check_form(const Route& route, const http::Request& request) {
  const auto& method = *route.method;
  if (request.asks_for_websocket && route.open) return std::nullopt;
  if (request.asks_for_websocket)
    return refusal_response(
        {Reason::kBadArgument, method.name() + " is not a stream, so it takes no WebSocket"});
  if (method.client_streaming()) {
    auto response = refusal_response(
        {Reason::kBadArgument, method.name() + " streams both ways, so it needs a WebSocket"}, 426);
    response.headers.emplace_back("Upgrade", "websocket");
    return response;
  }
  const bool is_get = route.open ? request.method == "GET" : request.is_get_or_head();
  if (is_get && route.only_reads) return std::nullopt;
  if (request.method != "POST")
    return route.only_reads
               ? wrong_method("GET, POST", method.name() + " takes a GET or a POST")
               : wrong_method("POST", method.name() + " changes things, so it needs a POST");
  const std::string prefix = route.open ? "application/connect+" : "application/";
  const auto type = media_type_of(request);
  if (type != prefix + "json" && type != prefix + "proto")
    return refusal_response(
        {Reason::kBadArgument,
         fmt::format("a POST to {0} needs the content type {1}json or {1}proto{2}", method.name(),
                     prefix, route.open ? "; a GET gives server-sent events" : "")},
        415);
  if (const auto coding = coding_of(route, request); !coding.empty() && coding != "gzip") {
    auto response =
        refusal_response({Reason::kBadArgument, "a request can be compressed only with gzip"}, 415);
    response.headers.emplace_back("Accept-Encoding", "gzip");
    return response;
  }
  if (!request.query.empty())
    return refusal_response(
        {Reason::kBadArgument, "a POST has its fields in its body, and none in its query"});
  return std::nullopt;
}

Codec codec_of(const http::Request& request) {
  return request.method == "POST" && media_type_of(request).ends_with("proto") ? Codec::kProto
                                                                               : Codec::kJson;
}

http::Response response_with(Result<std::string> reply, Codec codec) {
  if (!reply) return refusal_response(reply.error());
  return codec == Codec::kJson ? response_of("application/json", std::move(*reply) + "\n")
                               : response_of("application/proto", std::move(*reply));
}

// Runs on a worker's thread, so that the client is charged for the inflating too.
void answer_call(const Route& route, UnaryCall& call, bool is_gzip, const auto& respond) {
  if (is_gzip) {
    std::string& body = std::get<Body>(call.request).bytes;
    auto inflated = gunzip(body, route.max_request_bytes());
    if (!inflated)
      return respond(refusal_response(inflated.error(),
                                      inflated.error().reason == Reason::kOverLimit ? 413 : 400));
    body = std::move(*inflated);
  }
  if (route.answer) return respond(response_with(route.answer(call), call.reply_codec));
  route.answer_later(call, [respond, codec = call.reply_codec](Result<std::string> reply) {
    respond(response_with(std::move(reply), codec));
  });
}

}  // namespace

Gateway::Gateway(Listener& listener, const CurrentCertificate* certificate,
                 std::optional<Limiters> limiters, std::vector<std::string> play_origins,
                 const std::filesystem::path& game_folder)
    : side_(limiters ? Side::kPlayers : Side::kAdmin),
      limits_(limiters ? &limiters->admission : nullptr),
      play_origins_{std::move(play_origins), listener.is_loopback() && certificate == nullptr},
      server_(listener, {.handle = std::bind_front(&Gateway::handle, this),
                         .certificate = certificate,
                         .headers = headers_of(side_),
                         .replies = limiters ? &limiters->replies : nullptr,
                         .max_body_bytes = std::bind_front(&Gateway::max_body_bytes, this)}) {
  if (!game_folder.empty()) game_.emplace(game_folder);
}

void Gateway::start(Routes routes) {
  routes_ = std::move(routes);
  for (const Route& route : routes_) by_path_[route.path()] = &route;
  server_.start();
}

void Gateway::close() {
  is_closing_ = true;
  server_.close();
}

std::size_t Gateway::max_body_bytes(const std::string& path) const {
  const auto found = by_path_.find(path);
  return found == by_path_.end() ? rpc::kMaxRequestBytes : found->second->max_request_bytes();
}

void Gateway::handle(http::Connection& connection, http::Request request) {
  const auto found = by_path_.find(request.path);
  if (side_ == Side::kPlayers || (found != by_path_.end() && found->second->answers_any_origin)) {
    if (request.method == "OPTIONS") return connection.respond(preflight(side_));
  } else if (is_from_another_origin(request)) {
    return connection.respond(refusal_response(
        {Reason::kNotYours, "the admin port answers only its own pages, and programs"}));
  }
  if (found == by_path_.end()) return serve_site(connection, request);
  const Route& route = *found->second;
  route.open ? open(route, connection, std::move(request))
             : call(route, connection, std::move(request));
}

void Gateway::serve_site(http::Connection& connection, const http::Request& request) {
  if (request.path == "/healthz" && request.is_get_or_head()) {
    const bool is_well = is_serving_ && !is_closing_;
    auto response = response_of(
        "application/json", fmt::format("{{\"status\":\"{}SERVING\"}}\n", is_well ? "" : "NOT_"),
        is_well ? 200 : 503);
    response.headers.emplace_back("Cache-Control", "no-store");
    return connection.respond(std::move(response));
  }
  if (limits_ != nullptr) {
    const auto allowed = limits_->admit_file(connection.client(), std::chrono::steady_clock::now());
    if (!allowed) return connection.respond(refusal_response(allowed.error()));
  }
  if (game_ && request.is_get_or_head() && BrowserGame::serves(request))
    return serve_game(connection, request);
  auto file = site_file(side_, request);
  const bool is_description = request.path == "/openapi.json";
  if (side_ == Side::kPlayers && request.path.starts_with("/almanac.v1.AdminService/"))
    return connection.respond(refusal_response(
        {Reason::kUnknownName,
         "this port is for players; admin calls go to the server's --admin-http-listen"},
        404));
  if (!file && !is_description)
    return connection.respond(refusal_response(
        {Reason::kUnknownName, fmt::format("this port has no {}; /openapi.json lists its calls",
                                           text::quote(request.path))},
        404));
  if (!request.is_get_or_head())
    return connection.respond(wrong_method("GET, HEAD", "this is a file, which takes only a GET"));
  if (file) return connection.respond(std::move(*file));
  if (description_.empty()) description_ = describe(routes_, side_);
  connection.respond(response_of("application/json", description_));
}

// Its files are large, so an address is charged about what it takes to encrypt and send them.
void Gateway::serve_game(http::Connection& connection, const http::Request& request) {
  constexpr std::chrono::nanoseconds kWorkOfOneByte{2};
  const auto now = std::chrono::steady_clock::now();
  if (const auto allowed = limits_->check_work(connection.client(), now); !allowed)
    return connection.respond(refusal_response(allowed.error()));
  http::Response response = game_->respond(request);
  if (const auto& body = response.shared_body)
    limits_->charge_for_work(connection.client(), kWorkOfOneByte * std::ssize(*body), now);
  connection.respond(std::move(response));
}

// A browser cannot set a header on an event stream or a WebSocket, so the players' port takes the
// secret from the query too.
std::string Gateway::take_bearer(http::Request& request) const {
  std::string bearer(bearer_in(request.header("authorization")));
  if (side_ == Side::kAdmin) return bearer;
  std::erase_if(request.query, [&](const auto& parameter) {
    const bool is_secret = parameter.first == "join_secret" || parameter.first == "joinSecret";
    if (is_secret && bearer.empty()) bearer = parameter.second;
    return is_secret;
  });
  return bearer;
}

void Gateway::call(const Route& route, http::Connection& connection, http::Request request) {
  auto bearer = take_bearer(request);
  if (auto refusal = check_form(route, request)) return connection.respond(std::move(*refusal));
  const bool is_gzip = request.method == "POST" && !coding_of(route, request).empty();
  const Codec codec = codec_of(request);
  const auto call = std::make_shared<UnaryCall>(
      UnaryCall{connection.client(), std::move(bearer),
                request.method == "POST" ? Input(Body{codec, std::move(request.body)})
                                         : Input(std::move(request.query)),
                codec, [this] { return is_closing_.load(); }});
  const auto respond = [this, held = connection.shared_from_this()](http::Response response) {
    response.headers.emplace_back("Cache-Control", "no-store");
    server_.post(
        [held, response = std::move(response)]() mutable { held->respond(std::move(response)); });
  };
  const auto answer = [&route, call, is_gzip, respond] {
    answer_call(route, *call, is_gzip, respond);
  };
  route.submit(*call, {answer, [respond](const Refusal& why) { respond(refusal_response(why)); }});
}

void Gateway::open(const Route& route, http::Connection& connection, http::Request request) const {
  StreamCall call{.connection = connection,
                  .method = *route.method,
                  .is_event_source = request.is_from_event_source(),
                  .bearer = take_bearer(request),
                  .last_event_id = std::string(request.header("last-event-id")),
                  .headers = route.answers_any_origin ? &any_origin() : nullptr};
  if (auto refusal = check_form(route, request)) return connection.respond(std::move(*refusal));
  if (route.is_play && !limits_->needs_invitation()) {
    if (const auto own = play_origins_.check(request); !own)
      return connection.respond(refusal_response(own.error()));
  }
  if (request.asks_for_websocket) {
    auto upgrade = http::accept_websocket(request);
    if (!upgrade) return connection.respond(refusal_response(upgrade.error()));
    const bool is_proto = request.lists("sec-websocket-protocol", kProtoSubprotocol);
    if (is_proto) upgrade->headers.emplace_back("Sec-WebSocket-Protocol", kProtoSubprotocol);
    call.framing = is_proto ? Framing::kWebSocketProto : Framing::kWebSocketJson;
    call.upgrade = std::move(*upgrade);
    if (!request.query.empty()) call.request = Input(std::move(request.query));
  } else if (request.method == "POST") {
    const Codec codec = codec_of(request);
    call.framing = codec == Codec::kJson ? Framing::kConnectJson : Framing::kConnectProto;
    call.request =
        from_envelope(request.body, !coding_of(route, request).empty()).map([&](std::string bytes) {
          return std::optional<Input>(Body{codec, std::move(bytes)});
        });
  } else {
    call.request = Input(std::move(request.query));
  }
  call.is_http_1_0 = request.is_http_1_0 && !request.asks_for_websocket;
  const auto stream = route.open(call);
  stream->start(std::move(call));
}

}  // namespace almanac::net::gateway
