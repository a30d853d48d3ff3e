// What an admin token may do. calls.hpp gives the scope of each call.
#pragma once

#include <algorithm>
#include <optional>
#include <set>

#include "shared/base/types/enums.hpp"

namespace almanac::api {

enum class Scope { kRead, kWeather, kTime, kPlayers, kTimeline };
constexpr std::string_view noun_for(Scope) { return "scope"; }

// Unset for a token that may do anything.
using Scopes = std::optional<std::set<Scope>>;

// A call that is in no scope needs such a token.
inline constexpr std::optional<Scope> kUnscoped;

inline bool allows(const Scopes& held, std::optional<Scope> needed) {
  return !held || (needed && held->contains(*needed));
}

inline Result<void> check_scope(const Scopes& held, std::optional<Scope> needed) {
  if (allows(held, needed)) return {};
  if (!needed)
    return refuse(Reason::kOutOfScope,
                  "no scope allows this call; it needs a token with no --can, such as admin.token");
  return refuse(Reason::kOutOfScope, "this call needs a token with the scope {0}, from --can {0}",
                sky::name(*needed));
}

}  // namespace almanac::api
