// One HTTP POST through libcurl, bounded in time and memory. It follows no redirect.
#pragma once

#include <curl/curl.h>

#include <chrono>
#include <memory>
#include <string>
#include <vector>

#include "shared/base/refusal/refusal.hpp"

namespace almanac::webhooks {

// The URL with `query` added, if it is one of HTTP or HTTPS. No refusal repeats it.
Result<std::string> http_url(std::string_view typed, const std::string& query);

struct Outcome {
  std::string error;                  // empty if the receiver has taken it; it never has the URL
  std::chrono::milliseconds rest{0};  // that the receiver asks for before the next request
};

class Post {
 public:
  Post(const std::string& url, const std::vector<std::string>& headers, const std::string& json);
  Post(const Post&) = delete;
  Post& operator=(const Post&) = delete;

  CURL* handle() const { return handle_.get(); }

  // Call when the transfer has ended.
  Outcome outcome(CURLcode result) const;

 private:
  std::chrono::milliseconds seconds_in(const char* header) const;

  std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> headers_{nullptr,
                                                                       curl_slist_free_all};
  std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> handle_{curl_easy_init(), curl_easy_cleanup};
  std::size_t received_ = 0;
};

}  // namespace almanac::webhooks
