// A cryptographic hash, for tokens and for telling requests apart.
#pragma once

#include <sodium/crypto_generichash.h>

#include <string>
#include <string_view>

namespace almanac::rpc {

inline std::string digest(std::string_view bytes) {
  std::string hash(crypto_generichash_BYTES, '\0');
  crypto_generichash(reinterpret_cast<unsigned char*>(hash.data()), hash.size(),
                     reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), nullptr,
                     0);
  return hash;
}

}  // namespace almanac::rpc
