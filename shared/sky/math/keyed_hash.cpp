#include "shared/sky/math/keyed_hash.hpp"

#include <sodium/crypto_shorthash_siphash24.h>

#include <boost/endian/conversion.hpp>

namespace almanac::sky {
namespace {

using Word = std::array<unsigned char, 8>;

std::uint64_t siphash(const std::array<unsigned char, 16>& key, const unsigned char* message,
                      std::size_t size) {
  Word hash;
  crypto_shorthash_siphash24(hash.data(), message, size, key.data());
  return boost::endian::load_little_u64(hash.data());
}

}  // namespace

KeyedHash::KeyedHash(Seed seed, std::string_view name) {
  boost::endian::store_little_u64(key_.data(), raw(seed));
  const auto named =
      siphash(key_, reinterpret_cast<const unsigned char*>(name.data()), name.size());
  boost::endian::store_little_u64(&key_[8], named);
}

std::uint64_t KeyedHash::draw(Purpose purpose, std::int64_t index) const {
  Word message;
  boost::endian::store_little_u64(message.data(),
                                  static_cast<std::uint64_t>(index) << 8U | raw(purpose));
  return siphash(key_, message.data(), message.size());
}

Micro KeyedHash::fraction(Purpose purpose, std::int64_t index) const {
  return Micro::from_millionths(static_cast<std::int64_t>(draw(purpose, index) % Micro::kPerUnit));
}

Micro KeyedHash::offset(Purpose purpose, std::int64_t index) const {
  const auto above_least = draw(purpose, index) % (2 * Micro::kPerUnit + 1);
  return Micro::from_millionths(static_cast<std::int64_t>(above_least) - Micro::kPerUnit);
}

Micro KeyedHash::noise(Purpose purpose, std::int64_t at, std::int64_t spacing) const {
  const auto knot = at / spacing;
  return between(offset(purpose, knot), offset(purpose, knot + 1), at % spacing, spacing);
}

}  // namespace almanac::sky
