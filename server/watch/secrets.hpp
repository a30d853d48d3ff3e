// Making and comparing tokens and other secrets.
#pragma once

#include <string>
#include <string_view>

namespace almanac::watch {

inline constexpr std::size_t kJoinSecretBytes = 16;

// A cryptographic hash, which also tells requests apart.
std::string digest(std::string_view bytes);

// In a time that does not depend on where they differ.
bool are_equal(std::string_view one, std::string_view other);

std::string to_hex(std::string_view bytes);

// `bytes` random bytes as hexadecimal digits.
std::string random_hex(std::size_t bytes);

}  // namespace almanac::watch
