#include "server/webhooks/post.hpp"

#include <algorithm>
#include <cstdlib>

namespace almanac::webhooks {
namespace {

constexpr std::size_t kMaxUrlBytes = 2'000;
constexpr std::size_t kMaxReplyBytes = 64 << 10U;
constexpr long kTimeoutSeconds = 15;
constexpr long kLongestRestSeconds = 3'600;

std::size_t discard(char* /*bytes*/, std::size_t /*one*/, std::size_t count, void* received) {
  return (*static_cast<std::size_t*>(received) += count) > kMaxReplyBytes ? 0 : count;
}

std::string part_of_url(CURLU* url, CURLUPart which) {
  char* part = nullptr;
  curl_url_get(url, which, &part, 0);
  const std::unique_ptr<char, decltype(&curl_free)> owned(part, curl_free);
  return part == nullptr ? "" : part;
}

}  // namespace

Result<std::string> http_url(std::string_view typed, const std::string& query) {
  if (typed.size() > kMaxUrlBytes)
    return refuse(Reason::kOverLimit, "a webhook's URL has at most {} bytes", kMaxUrlBytes);
  if (std::ranges::any_of(typed, [](char byte) { return byte <= ' ' || byte > '~'; }))
    return refuse(
        Reason::kBadArgument,
        "a webhook's URL cannot have spaces or letters outside ASCII; percent-encode them");
  const std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> url(curl_url(), curl_url_cleanup);
  const CURLUcode code = curl_url_set(url.get(), CURLUPART_URL, std::string(typed).c_str(), 0);
  const auto scheme = part_of_url(url.get(), CURLUPART_SCHEME);
  if (code != CURLUE_OK || (scheme != "http" && scheme != "https"))
    return refuse(Reason::kBadArgument,
                  "a webhook's URL must be a whole address that starts with https:// or http://");
  if (part_of_url(url.get(), CURLUPART_QUERY).find(query) == std::string::npos)
    curl_url_set(url.get(), CURLUPART_QUERY, query.c_str(), CURLU_APPENDQUERY);
  return part_of_url(url.get(), CURLUPART_URL);
}

Post::Post(const std::string& url, const std::vector<std::string>& headers,
           const std::string& json) {
  if (!handle_) throw std::bad_alloc();
  headers_.reset(curl_slist_append(nullptr, "Content-Type: application/json"));
  for (const std::string& header : headers) curl_slist_append(headers_.get(), header.c_str());
  CURL* const easy = handle();
  curl_easy_setopt(easy, CURLOPT_URL, url.c_str());
  curl_easy_setopt(easy, CURLOPT_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(easy, CURLOPT_HTTPHEADER, headers_.get());
  curl_easy_setopt(easy, CURLOPT_USERAGENT, "Almanac/" ALMANAC_VERSION);
  curl_easy_setopt(easy, CURLOPT_COPYPOSTFIELDS, json.c_str());
  curl_easy_setopt(easy, CURLOPT_TIMEOUT, kTimeoutSeconds);
  curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, discard);
  curl_easy_setopt(easy, CURLOPT_WRITEDATA, &received_);
  curl_easy_setopt(easy, CURLOPT_HEADERFUNCTION, discard);
  curl_easy_setopt(easy, CURLOPT_HEADERDATA, &received_);
}

std::chrono::milliseconds Post::seconds_in(const char* header) const {
  curl_header* found = nullptr;
  if (curl_easy_header(handle(), header, 0, CURLH_HEADER, -1, &found) != CURLHE_OK) return {};
  const double seconds = std::strtod(found->value, nullptr);
  return std::chrono::ceil<std::chrono::milliseconds>(std::chrono::duration<double>(
      seconds > 0 ? std::min<double>(seconds, kLongestRestSeconds) : 0));
}

// Only the status counts. A receiver that says 200 and then never ends its reply has the message.
Outcome Post::outcome(CURLcode result) const {
  long status = 0;
  curl_easy_getinfo(handle(), CURLINFO_RESPONSE_CODE, &status);
  if (status < 200) return {curl_easy_strerror(result == CURLE_OK ? CURLE_GOT_NOTHING : result)};
  curl_off_t whole_seconds = 0;  // which libcurl also works out from a date
  curl_easy_getinfo(handle(), CURLINFO_RETRY_AFTER, &whole_seconds);
  Outcome outcome{.rest = std::max<std::chrono::milliseconds>(
                      seconds_in("Retry-After"), std::chrono::seconds(std::clamp<curl_off_t>(
                                                     whole_seconds, 0, kLongestRestSeconds)))};
  if (seconds_in("X-RateLimit-Remaining").count() == 0)
    outcome.rest = std::max(outcome.rest, seconds_in("X-RateLimit-Reset-After"));
  if (status >= 300)
    outcome.error = fmt::format("The receiver answered {}{}", status,
                                status < 400 ? ", and redirects are not followed" : "");
  return outcome;
}

}  // namespace almanac::webhooks
