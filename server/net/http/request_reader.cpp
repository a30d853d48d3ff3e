#include "server/net/http/request_reader.hpp"

#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/rfc7230.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/url/parse.hpp>

#include "server/net/http/errors.hpp"
#include "shared/base/text/unicode.hpp"
#include "shared/rpc/channel.hpp"

namespace almanac::net::http {
namespace {

namespace beast_http = boost::beast::http;
using Parser = beast_http::request_parser<beast_http::string_body>;

Response response_for(const boost::system::error_code& error, std::size_t max_body_bytes) {
  if (error == beast_http::error::header_limit)
    return refusal_response(
        {Reason::kOverLimit,
         fmt::format("a request's address and headers have at most {} bytes", kMaxHeaderBytes)},
        431);
  if (error == beast_http::error::body_limit)
    return refusal_response(
        {Reason::kOverLimit,
         fmt::format("this request's body has at most {} bytes", max_body_bytes)},
        413);
  return refusal_response(
      {Reason::kBadArgument,
       fmt::format("this is not a valid request ({}); this port speaks HTTP/1.1, and gRPC has a "
                   "port of its own",
                   error.message())});
}

tl::expected<Request, Response> head_from(const Parser::value_type& parsed) {
  const auto url = parsed.target().starts_with('/')
                       ? boost::urls::parse_origin_form(parsed.target())
                       : boost::urls::parse_absolute_uri(parsed.target());
  // The address is not repeated, since it may hold a secret.
  if (!url)
    return tl::unexpected(refusal_response(
        {Reason::kBadArgument,
         "the address is not valid; percent-encode all but letters, digits and - . _ ~ : in its "
         "values"}));
  Request request{
      .method = parsed.method_string(),
      .path = url->path(),
      .is_http_1_0 = parsed.version() < 11,
      .keeps_alive = parsed.version() >= 11 && parsed.keep_alive(),
      .asks_for_websocket =
          beast_http::token_list(parsed[beast_http::field::upgrade]).exists("websocket")};
  const boost::urls::encoding_opts as_forms_do(/*space_as_plus_=*/true);
  for (const auto& parameter : url->encoded_params()) {
    if (!parameter.key.empty())
      request.query.emplace_back(parameter.key.decode(as_forms_do),
                                 parameter.value.decode(as_forms_do));
  }
  for (const auto& field : parsed)
    request.headers.emplace_back(text::ascii_lower(field.name_string()), field.value());
  return request;
}

}  // namespace

struct RequestReader::Impl {
  // Beast has read the headers, and none of the body.
  tl::expected<void, Response> take_head() {
    auto head = head_from(parser.get());
    if (!head) return tl::unexpected(std::move(head.error()));
    request = std::move(*head);
    const std::size_t length = parser.content_length().value_or(0);
    if (admit_body && (parser.chunked() || length > max_body_bytes)) {
      const auto most =
          admit_body(request, parser.chunked() ? std::nullopt : std::optional(length));
      if (!most) return tl::unexpected(refusal_response(most.error()));
      max_body_bytes = *most;
    }
    if (length > max_body_bytes) return failure(beast_http::error::body_limit);
    parser.body_limit(max_body_bytes);
    return {};
  }

  tl::unexpected<Response> failure(const boost::system::error_code& error) const {
    return tl::unexpected(response_for(error, max_body_bytes));
  }

  AdmitBody admit_body;
  Parser parser;
  Request request;
  std::size_t max_body_bytes = rpc::kMaxRequestBytes;
  std::size_t header_bytes = 0;
  bool has_continued = false;
};

RequestReader::RequestReader(AdmitBody admit_body) : impl_(std::make_unique<Impl>()) {
  impl_->admit_body = std::move(admit_body);
  impl_->parser.header_limit(kMaxHeaderBytes);
  impl_->parser.body_limit(boost::none);
}

RequestReader::~RequestReader() = default;

tl::expected<std::optional<Request>, Response> RequestReader::read(std::string& bytes) {
  Parser& parser = impl_->parser;
  boost::system::error_code error;
  std::size_t used = 0;
  while (!error && !parser.is_done() && used < bytes.size()) {
    const bool is_in_header = !parser.is_header_done();
    const auto count = parser.put(boost::asio::buffer(bytes) + used, error);
    used += count;
    if (!is_in_header) continue;
    impl_->header_bytes += count;
    if (error || !parser.is_header_done()) continue;
    if (auto taken = impl_->take_head(); !taken) return tl::unexpected(std::move(taken.error()));
  }
  bytes.erase(0, used);
  // Beast limits only what one call sees, and sets no limit on the line before a chunk.
  const bool needs_more = error == beast_http::error::need_more;
  if (impl_->header_bytes + (needs_more ? bytes.size() : 0) > kMaxHeaderBytes)
    return impl_->failure(beast_http::error::header_limit);
  if (error && !needs_more) return impl_->failure(error);
  if (!parser.is_done()) return std::nullopt;
  impl_->request.body = std::move(parser.get().body());
  return std::move(impl_->request);
}

bool RequestReader::take_continue() {
  const Parser& parser = impl_->parser;
  return parser.is_header_done() && !std::exchange(impl_->has_continued, true) &&
         boost::beast::iequals(parser.get()[beast_http::field::expect], "100-continue");
}

}  // namespace almanac::net::http
