// Making and comparing tokens and other secrets.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace almanac::secrets {

inline constexpr std::size_t kJoinSecretBytes = 16;

// A cryptographic hash. It is also used to tell whether two requests are the same.
std::string digest(std::string_view bytes);

// Compares in constant time, so timing does not reveal where the two differ.
bool are_equal(std::string_view one, std::string_view other);

std::string to_hex(std::string_view bytes);

// The form in which a secret is stored.
inline std::string hash_of(std::string_view secret) { return to_hex(digest(secret)); }

// Tells a secret from others in logs and databases, from its stored form. It cannot stand for it.
inline std::string id_of(std::string_view hash) { return std::string(hash.substr(0, 16)); }

using NamedHashes = std::map<std::string, std::string>;  // by name

// `bytes` random bytes as hexadecimal digits.
std::string random_hex(std::size_t bytes);

}  // namespace almanac::secrets
