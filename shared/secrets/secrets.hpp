// Making and comparing tokens and other secrets.
#pragma once

#include <string>
#include <string_view>

namespace almanac::secrets {

inline constexpr std::size_t kJoinSecretBytes = 16;

// A cryptographic hash. It is also used to tell whether two requests are the same.
std::string digest(std::string_view bytes);

// Compares in constant time, so timing does not reveal where the two differ.
bool are_equal(std::string_view one, std::string_view other);

std::string to_hex(std::string_view bytes);

// `bytes` random bytes as hexadecimal digits.
std::string random_hex(std::size_t bytes);

}  // namespace almanac::secrets
