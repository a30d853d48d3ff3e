#include "shared/weather/dice.hpp"

#include <sodium/crypto_shorthash_siphash24.h>

#include <span>

namespace almanac::sky {
namespace {

using Word = std::array<unsigned char, 8>;

void put_little_endian(std::uint64_t number, std::span<unsigned char, 8> bytes) {
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    bytes[i] = static_cast<unsigned char>(number >> (8 * i));
  }
}

std::uint64_t siphash(const std::array<unsigned char, 16>& key, const unsigned char* message,
                      std::size_t size) {
  Word hash{};
  crypto_shorthash_siphash24(hash.data(), message, size, key.data());
  std::uint64_t number = 0;
  for (std::size_t i = 0; i < hash.size(); ++i) number |= std::uint64_t{hash[i]} << (8 * i);
  return number;
}

}  // namespace

Dice::Dice(Seed seed, std::string_view name) {
  put_little_endian(raw(seed), std::span(key_).first<8>());
  const auto named =
      siphash(key_, reinterpret_cast<const unsigned char*>(name.data()), name.size());
  put_little_endian(named, std::span(key_).last<8>());
}

std::uint64_t Dice::draw(Purpose purpose, std::int64_t index) const {
  Word message{};
  put_little_endian(static_cast<std::uint64_t>(index) << 8U | raw(purpose), message);
  return siphash(key_, message.data(), message.size());
}

Micro Dice::fraction(Purpose purpose, std::int64_t index) const {
  return Micro::from_millionths(static_cast<std::int64_t>(draw(purpose, index) % Micro::kPerUnit));
}

Micro Dice::offset(Purpose purpose, std::int64_t index) const {
  const auto above_least = draw(purpose, index) % (2 * Micro::kPerUnit + 1);
  return Micro::from_millionths(static_cast<std::int64_t>(above_least) - Micro::kPerUnit);
}

Micro Dice::noise(Purpose purpose, std::int64_t at, std::int64_t spacing) const {
  const auto knot = at / spacing;
  return between(offset(purpose, knot), offset(purpose, knot + 1), at % spacing, spacing);
}

}  // namespace almanac::sky
