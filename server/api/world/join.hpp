// Checks the first message of a player's stream.
#pragma once

#include "almanac/v1/play_service.pb.h"
#include "shared/base/refusal/refusal.hpp"
#include "shared/base/secrets/secrets.hpp"

namespace almanac::api {

// A player's token proves that a name is theirs. The world keeps only its hash.
inline Result<std::string> token_hash_of(const v1::Join& join) {
  constexpr std::size_t kMinBytes = 16;
  constexpr std::size_t kMaxBytes = 256;
  if (join.token().size() < kMinBytes || join.token().size() > kMaxBytes)
    return refuse(Reason::kBadArgument, "a token has from {} to {} bytes", kMinBytes, kMaxBytes);
  return secrets::digest(join.token());
}

}  // namespace almanac::api
