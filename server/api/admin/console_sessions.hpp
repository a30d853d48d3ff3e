// The console's one-time codes, and the sessions that they are exchanged for. They are kept only in
// memory, and only as hashes. The caller passes in the time. Any thread may call it.
#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "shared/base/refusal/refusal.hpp"

namespace almanac::api {

class ConsoleSessions {
 public:
  using Time = std::chrono::steady_clock::time_point;

  static constexpr std::chrono::milliseconds kCodeLife = std::chrono::minutes(5);
  static constexpr std::chrono::milliseconds kSessionLife = std::chrono::hours(12);
  static constexpr std::size_t kMostAtOnce = 1'000;

  // Who made the link. A session is good only while that admin token is.
  struct Grant {
    std::string token_hash;
    std::string author;
  };

  struct Session {
    std::string token;
    Grant grant;
  };

  Result<std::string> create_code(Grant grant, Time now);
  Result<Session> redeem(std::string_view code, Time now);

  std::optional<Grant> find(std::string_view token, Time now) const;
  void end(std::string_view token);

 private:
  struct Entry {
    Grant grant;
    Time expires_at;
  };
  using Entries = std::map<std::string, Entry>;  // by hash

  mutable std::mutex mutex_;
  Entries codes_;
  Entries sessions_;
};

}  // namespace almanac::api
