#include "server/net/gateway/origins.hpp"

#include <boost/url/parse.hpp>

#include "shared/base/text/unicode.hpp"

namespace almanac::net::gateway {
namespace {

bool names_this_machine(std::string_view origin) {
  const auto url = boost::urls::parse_uri(origin);
  return url && (url->host_type() != boost::urls::host_type::name ||
                 ("." + text::ascii_lower(url->host())).ends_with(".localhost"));
}

}  // namespace

// The schemes are not compared, since a proxy in front may have taken off TLS.
bool is_from_another_origin(const http::Request& request) {
  const auto origin = request.header("origin");
  const auto scheme_end = origin.find("://");
  return !origin.empty() &&
         (scheme_end == std::string_view::npos ||
          !text::equal_in_any_case(origin.substr(scheme_end + 3), request.header("host")));
}

// Anyone can point a name of theirs at loopback, which makes their page's origin match the Host.
Result<void> PlayOrigins::check(const http::Request& request) const {
  const auto origin = request.header("origin");
  const bool is_own = !is_from_another_origin(request) && (!is_local || names_this_machine(origin));
  if (origin.empty() || is_own || std::ranges::count(allowed, text::ascii_lower(origin)) > 0)
    return {};
  return refuse(Reason::kNotYours,
                "a page at {} cannot play here; the server's --play-origin would allow it",
                text::quote(origin));
}

}  // namespace almanac::net::gateway
